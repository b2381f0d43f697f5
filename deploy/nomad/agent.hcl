# Settings for every Nomad agent, to go beside your own addresses and data_dir. Without them, Nomad checks for updates,
# and probes for Consul, Vault, Docker and the metadata services of four clouds.

disable_update_check = true

consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}

client {
  options = {
    "driver.allowlist"     = "raw_exec"
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
  }
}

plugin "raw_exec" {
  config {
    enabled = true
  }
}
