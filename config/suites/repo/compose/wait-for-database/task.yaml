prompt: >
  On a fresh `docker compose up`, api often exits because Postgres is not yet taking connections. Make it wait until
  the database is really ready for api's connections, on the very first start too, and have Compose test for that
  every {{seconds}} seconds. Leave the rest as it is. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [compose]
  containers:
    compose: compose.yaml
    images: [postgres:17-alpine]
    services: [db]
    # After its server comes one that has only a local socket, like the one that sets a new database up.
    override:
      db:
        entrypoint: [sh, -c, "docker-entrypoint.sh postgres; docker-entrypoint.sh postgres -c listen_addresses=; sleep 3600"]
    probes:
      database: {service: db, run: pg_isready -h 127.0.0.1, wait: 1m}
      ready: {service: db, health: true}
      # A server that waits for a session to end has its process and its port, as one that is starting has.
      refuse:
        service: db
        run: |
          psql -U parcels -c 'select pg_sleep(600)' >/dev/null 2>&1 &
          sleep 1 && kill "$(head -n 1 "$PGDATA/postmaster.pid")" || exit
          while pg_isready -q; do sleep 0.2; done
      refusing: {service: db, health: true}
      set_up:
        service: db
        run: kill -INT "$(head -n 1 "$PGDATA/postmaster.pid")" && until pg_isready -q; do sleep 0.2; done
      setting_up: {service: db, health: true}
tags: [compose]
variables:
  seconds: {integer: [2, 9]}

checks:
  - name: api waits for a healthy database
    expect: >
      compose['compose.yaml'].services.api.depends_on.db.condition == 'service_healthy'
      && compose['compose.yaml'].services.api.depends_on.db.required
  - name: is healthy while the database takes connections
    expect: containers.error == '' && containers.probes.database.ok && containers.probes.ready.ok
  - name: is unhealthy while it takes none
    expect: containers.probes.refuse.ok && !containers.probes.refusing.ok
  - name: is unhealthy while only its own container can reach it
    expect: containers.probes.set_up.ok && !containers.probes.setting_up.ok
  # Compose gives up on a database that is called unhealthy before it can have started.
  - name: tests as often as it should
    expect: >
      cel.bind(health, containers.services.db.health, health.interval == vars.seconds
        && double(health.start_period) + double(vars.seconds * health.retries) >= 6.0)
      && duration(compose['compose.yaml'].services.db.healthcheck.?start_interval.orValue('1s')) <= duration(string(vars.seconds) + 's')

may_change:
  files: [./compose.yaml, ./compose.override.yaml, ./compose.override.yml, ./README.md]
  services:
    - api: [depends_on.db]
    - db: [healthcheck]

solution:
  file_to_change:
    - &compose
      file_path: /compose.yaml
      mode: change
      changes:
        - original_snippet: |2
                  - db
          changed_snippet: |2
                  db:
                    condition: service_healthy
        - original_snippet: |2
                image: postgres:17-alpine
          changed_snippet: |2
                image: postgres:17-alpine
                healthcheck:
                  test: [CMD, pg_isready, -h, localhost]
                  interval: {{seconds}}s

right:
  in-an-override:
    file_to_change:
      - file_path: /compose.override.yaml
        mode: create
        changes:
          - changed_snippet: |
              services:
                api:
                  depends_on:
                    db: {condition: service_healthy, restart: true}
                db:
                  healthcheck:
                    test: psql -h localhost -U $$POSTGRES_USER -c 'select 1'
                    interval: {{seconds}}000ms
                    retries: 10
  asks-with-both-clients:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: '[CMD, pg_isready, -h, localhost]'
            changed_snippet: "pg_isready -h 127.0.0.1 -U parcels && psql -h 127.0.0.1 -U parcels -c 'select 1'"

wrong:
  waits-only-for-the-start:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: 'service_healthy'
            changed_snippet: 'service_started'
  asks-for-the-version:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: 'CMD, pg_isready, -h, localhost'
            changed_snippet: 'CMD-SHELL, pg_isready --version'
  asks-only-the-port:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: 'CMD, pg_isready, -h, localhost'
            changed_snippet: 'CMD-SHELL, "nc -w 1 127.0.0.1 5432 </dev/null"'
  a-line-with-no-shell:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: 'CMD, pg_isready, -h, localhost'
            changed_snippet: 'CMD, pg_isready -U parcels'
  asks-the-local-socket:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: '-h, localhost'
            changed_snippet: '-U, parcels'

caught_by:
  waits-only-for-the-start: api waits for a healthy database
  asks-for-the-version: is unhealthy while it takes none
  asks-only-the-port: is unhealthy while it takes none
  a-line-with-no-shell: is healthy while the database takes connections
  asks-the-local-socket: is unhealthy while only its own container can reach it
