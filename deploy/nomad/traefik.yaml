# Traefik in front of the Nomad job. It listens on loopback until you give it a public address and TLS.

global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  web:
    address: 127.0.0.1:8080

providers:
  nomad:
    watch: true
    exposedByDefault: false
    endpoint:
      address: http://127.0.0.1:4646
