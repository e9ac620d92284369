# Postgres, the API and two workers. Set POSTGRES_PASSWORD and TIEOUT_ADMIN_TOKEN, then: docker compose up --build
name: tieout

x-tieout: &tieout
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  DATABASE_URL: postgres://tieout@postgres:5432/tieout
  # Kept out of the URL, where some characters would need escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tieout]
      interval: 2s
      retries: 30

  api:
    <<: *tieout
    command: [serve, --host, 0.0.0.0, --port, "8080", --no-worker]
    environment:
      <<: *database
      TIEOUT_ADMIN_TOKEN: ${TIEOUT_ADMIN_TOKEN:?choose an admin token}
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *tieout
    command: [worker]
    environment:
      <<: *database
      # Replicas share the host, and their slots must not add up to more than its cores.
      TIEOUT_SLOTS: ${TIEOUT_SLOTS:-1}
    # What bubblewrap needs: see docs/sandbox.md.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges=true
    # The image's check asks the API, which a worker does not serve.
    healthcheck:
      disable: true
    # Time to finish a tool that runs to its limit.
    stop_grace_period: 6m
    deploy:
      replicas: 2

volumes:
  postgres:
