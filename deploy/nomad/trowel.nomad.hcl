# A fleet of Trowel processes. docs/many-worlds.md says how to run it.

variable "program" {
  type        = string
  description = "The path of bin/trowel, which must be the same on every client."
}

variable "url" {
  type        = string
  description = "The address that players use, such as https://build.example.com/."
}

variable "game" {
  type        = string
  description = "A bundled game, or the path of a game's folder on every client."
  default     = "sandbox"
}

variable "processes" {
  type    = number
  default = 2
}

variable "memory_mib" {
  type    = number
  default = 2048
}

job "trowel" {
  group "trowel" {
    count = var.processes

    spread {
      attribute = "${node.unique.id}"
    }

    # A process that is told to stop hands its worlds to the others.
    update {
      max_parallel     = 1
      min_healthy_time = "3s"
      auto_revert      = true
    }

    network {
      port "http" {}
    }

    service {
      name     = "trowel"
      provider = "nomad"
      port     = "http"
      tags = [
        "traefik.enable=true",
        "traefik.http.routers.trowel.rule=PathPrefix(`/`) && !PathRegexp(`/metrics$`)",
        # Traefik tries another process only if the first took none of the request.
        "traefik.http.routers.trowel.middlewares=trowel-retry",
        "traefik.http.middlewares.trowel-retry.retry.attempts=3",
        "traefik.http.services.trowel.loadbalancer.healthcheck.path=/healthz",
        "traefik.http.services.trowel.loadbalancer.healthcheck.interval=2s",
        "traefik.http.services.trowel.loadbalancer.healthcheck.timeout=1s",
      ]

      check {
        type     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "1s"
      }
    }

    task "serve" {
      driver         = "raw_exec"
      kill_signal    = "SIGTERM"
      kill_timeout   = "20s"
      shutdown_delay = "1s"

      config {
        command = var.program
        args = [
          "serve", var.game,
          "--worlds", "${DATABASE_URL}",
          "--host", "${NOMAD_IP_http}",
          "--port", "${NOMAD_PORT_http}",
          "--url", var.url,
          "--max-memory-mib", format("%d", floor(var.memory_mib * 3 / 4)),
        ]
      }

      # The working copies of the open worlds.
      env {
        TMPDIR = "${NOMAD_TASK_DIR}"
      }

      # The password stays out of the command line, where any user of the machine could read it.
      template {
        destination = "secrets/database.env"
        env         = true
        data        = <<-TEXT
          {{ with nomadVar "nomad/jobs/trowel" }}
          DATABASE_URL={{ .url.Value | toJSON }}
          PGPASSWORD={{ .password.Value | toJSON }}
          {{ end }}
        TEXT
      }

      resources {
        cpu    = 500
        memory = var.memory_mib
      }
    }
  }
}
