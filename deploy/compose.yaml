# One server behind Caddy, on a Linux host with Compose 2.24 or later. Put any ONCEMORE_* settings in
# deploy/oncemore.env; then, from the project's root:
#   ONCEMORE_SITE=play.example.com docker compose -f deploy/compose.yaml up -d
# Both use the host's network. Through a published port, all IPv6 players would have one address.
name: oncemore

services:
  oncemore:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    network_mode: host
    environment:
      # With ONCEMORE_TRUST_PROXY, only the proxy may reach it.
      ONCEMORE_HOST: 127.0.0.1
      ONCEMORE_PORT: ${ONCEMORE_PORT:-7411}
      ONCEMORE_TRUST_PROXY: "1"
      ONCEMORE_PUBLIC_URL: https://${ONCEMORE_SITE:?set it to the name that points to this machine}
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
    image: caddy:2
    network_mode: host
    environment:
      ONCEMORE_SITE: ${ONCEMORE_SITE}
      ONCEMORE_PORT: ${ONCEMORE_PORT:-7411}
    volumes:
      - ./caddy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  rooms:
  certificates:
