# PostgreSQL, and a build of the project in THESAURUS_PROJECT. See docs/how-to/database.md.
name: thesaurus

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: thesaurus
      POSTGRES_DB: thesaurus
      POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}
    command: postgres -c max_wal_size=4GB -c jit=off
    shm_size: 1gb
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # By TCP, because the temporary server of the first start already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=thesaurus]
      interval: 2s
      timeout: 3s
      retries: 30
      start_period: 1m

  build: &build
    build: .
    command: build
    init: true
    user: ${THESAURUS_USER:-0:0}
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      THESAURUS_CONFIG: /project/thesaurus.toml
      THESAURUS_DATABASE_URL: postgresql://thesaurus@postgres/thesaurus
      # Outside the URL, where characters such as @ and / would need escaping.
      PGPASSWORD: *password
    volumes:
      - type: bind
        source: ${THESAURUS_PROJECT:-.}
        target: /project
      - cache:/cache
    networks: [default, cluster]

  # Builds when it starts, then daily at THESAURUS_BUILD_AT, in UTC. See docs/how-to/schedule-builds.md.
  nightly:
    <<: *build
    profiles: [nightly]
    restart: unless-stopped
    entrypoint: [sh, -c]
    command:
      - |
        at=$$(date -u -d "$$0" +%s) || exit
        while :; do
          thesaurus build --log-json
          sleep $$((86400 - ($$(date +%s) - at + 86400) % 86400))
        done
      - ${THESAURUS_BUILD_AT:-03:17}

  # For `scheduler = "tcp://scheduler:8786"`. See docs/how-to/cluster.md. Dask runs whatever it is sent,
  # so no port of these two may be published.
  scheduler:
    build: .
    profiles: [cluster]
    init: true
    restart: unless-stopped
    user: ${THESAURUS_USER:-0:0}
    entrypoint: [dask]
    command: [scheduler, --no-dashboard, --dashboard-address=127.0.0.1:8787]
    networks: [cluster]

  worker:
    build: .
    profiles: [cluster]
    init: true
    restart: unless-stopped
    user: ${THESAURUS_USER:-0:0}
    entrypoint: [dask]
    command: [worker, "tcp://scheduler:8786", --nthreads=1, --no-dashboard]
    depends_on: [scheduler]
    deploy:
      replicas: ${THESAURUS_WORKERS:-2}
    # They find there the models that the build has downloaded, so they need no way out.
    volumes:
      - cache:/cache
    networks: [cluster]

networks:
  cluster:
    internal: true

volumes:
  database:
  cache:
