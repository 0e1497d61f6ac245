# Avalon on PostgreSQL, behind Caddy, which gets and renews the certificate by itself.
# It needs AVALON_DOMAIN and POSTGRES_PASSWORD, in the environment or in .env beside this file.
name: avalon

services:
  avalon:
    build:
      context: ..
      dockerfile: Containerfile
    environment:
      AVALON_PUBLIC_URL: https://${AVALON_DOMAIN:?give the server's domain name}
      AVALON_DATABASE: postgresql://avalon@database/avalon
      # Not in the address above, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      AVALON_TRUSTED_PROXIES: 172.30.83.2
    depends_on:
      database:
        condition: service_healthy
    networks: [front, back]
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: avalon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      # Over TCP, because the first start runs a temporary server that has only a Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, avalon]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      AVALON_DOMAIN: ${AVALON_DOMAIN:?give the server's domain name}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        # Fixed, so that Avalon can trust this one address.
        ipv4_address: 172.30.83.2
    restart: unless-stopped

networks:
  front:
    ipam:
      config:
        - subnet: 172.30.83.0/24
          ip_range: 172.30.83.128/25
  back:
    internal: true

volumes:
  certificates:
  database:
