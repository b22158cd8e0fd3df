# One server behind HAProxy. Put the certificate chain and its key in deploy/oncemore.pem, readable
# by uid 99, and any ONCEMORE_* settings in deploy/oncemore.env; then, from the project's root:
#   docker compose -f deploy/compose.yaml up -d
# It needs Compose 2.24 or later.
name: oncemore

services:
  oncemore:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # No port is published: with ONCEMORE_TRUST_PROXY, only the proxy may reach it.
    environment:
      ONCEMORE_TRUST_PROXY: "1"
    env_file:
      - path: oncemore.env
        required: false
    volumes:
      - rooms:/var/lib/oncemore
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    image: haproxy:lts
    depends_on:
      oncemore:
        condition: service_started
        restart: true
    environment:
      CERTIFICATE: /run/secrets/certificate
      HTTPS_ADDRESS: "ipv4@:8443,ipv6@:8443"
      HTTP_ADDRESS: "ipv4@:8080,ipv6@:8080"
      NODE: oncemore:7411
      # certbot runs on the host, which the proxy's own loopback does not reach.
      CERTBOT: host.docker.internal:8402
    extra_hosts: ["host.docker.internal:host-gateway"]
    ports: ["443:8443", "80:8080"]
    volumes:
      - ./haproxy/single.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    secrets: [certificate]
    restart: unless-stopped

secrets:
  certificate:
    file: oncemore.pem

volumes:
  rooms:
