# See docs/deploying.md.
name: humanpar

x-humanpar: &humanpar
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["keys:/data"]
  environment:
    HUMANPAR_DATABASE_URL: postgresql://humanpar:${POSTGRES_PASSWORD:?see docs/deploying.md}@database:5432/humanpar
    HUMANPAR_PUBLIC_URL: ${HUMANPAR_PUBLIC_URL:-}
    HUMANPAR_TRUSTED_PROXIES: ${HUMANPAR_TRUSTED_PROXIES:-}
    HUMANPAR_METRICS_TOKEN: ${HUMANPAR_METRICS_TOKEN:-}
    HUMANPAR_ALLOWED_HOSTS: ${HUMANPAR_ALLOWED_HOSTS:-}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: humanpar
      POSTGRES_DB: humanpar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploying.md}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, humanpar]
      interval: 2s
      retries: 60

  server:
    <<: *humanpar
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      database: {condition: service_healthy}

  worker:
    <<: *humanpar
    command: [humanpar, worker, --json]
    # It has no port to ask. The server's metrics count live workers.
    healthcheck: {disable: true}
    depends_on:
      server: {condition: service_healthy}

volumes:
  database:
  keys:
