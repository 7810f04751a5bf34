# Edits to each task's reference solution, as [path, snippet, replacement]. The right ones must pass, and the wrong must not.

dockerfile/health-check:
  right:
    spider: [[/Dockerfile, 'wget -q -O /dev/null http://127.0.0.1:8080/healthz', "wget --no-verbose --spider \\\n  http://localhost:8080/healthz || exit 1"]]
    to-standard-output: [[/Dockerfile, '-q -O /dev/null', -qO-]]
    port-in-a-variable: [[/Dockerfile, ':8080/healthz', ':${PORT}/healthz'], [/Dockerfile, WORKDIR, "ENV PORT=8080\nWORKDIR"]]
  wrong:
    saves-the-page: [[/Dockerfile, ' -O /dev/null', '']]
    never-fails: [[/Dockerfile, /healthz, /healthz || true]]

dockerfile/layer-cache:
  right:
    to-a-dot: [[/Dockerfile, go.sum ./, go.sum .]]
    one-by-one: [[/Dockerfile, go.mod go.sum ./, "go.mod .\nCOPY go.sum ."]]
    wildcard-and-cache: [[/Dockerfile, go.mod go.sum, go.*], [/Dockerfile, RUN go mod, 'RUN --mount=type=cache,target=/root/.cache go mod']]
  wrong:
    copies-a-source-too: [[/Dockerfile, go.mod go.sum, go.mod go.sum main.go]]

dockerfile/multi-stage:
  right:
    beside-the-command:
      - [/Dockerfile, -o /usr/local/bin/parcels, '-ldflags="-s -w" -o ./bin/parcels']
      - [/Dockerfile, COPY --from=build /usr/local/bin/parcels /usr/local/bin/parcels, "WORKDIR /app\nCOPY --from=build /src/bin/parcels ."]
      - [/Dockerfile, '["parcels"', '["./parcels"']
    a-whole-folder:
      - [/Dockerfile, -o /usr/local/bin/parcels, -o /out/parcels]
      - [/Dockerfile, /usr/local/bin/parcels /usr/local/bin/parcels, /out/ /usr/local/bin/]
    with-a-user: [[/Dockerfile, EXPOSE, "RUN adduser -D app && chown app /var/lib/parcels\nUSER app\nEXPOSE"]]
  wrong:
    looks-in-the-wrong-folder: [[/Dockerfile, '["parcels"', '["./parcels"']]
    takes-a-relative-path:
      - [/Dockerfile, -o /usr/local/bin/parcels, -o parcels]
      - [/Dockerfile, =build /usr/local/bin/parcels, =build parcels]
    a-user-who-cannot-write: [[/Dockerfile, EXPOSE, "USER nobody\nEXPOSE"]]

dockerfile/non-root:
  right:
    with-a-group:
      - [/Dockerfile, 'adduser -D -u {{uid}} parcels', "addgroup -S -g {{uid}} app \\\n  && adduser -S -u {{uid}} -G app app"]
      - [/Dockerfile, chown parcels, 'chown -R app:app']
      - [/Dockerfile, 'USER {{uid}}', 'USER {{uid}}:{{uid}}']
    by-install: [[/Dockerfile, 'mkdir -p /var/lib/parcels && chown parcels', 'install -d -o {{uid}} -g {{uid}}']]
  wrong:
    gives-it-to-another: [[/Dockerfile, chown parcels, chown nobody]]
    gives-before-it-makes: [[/Dockerfile, 'mkdir -p /var/lib/parcels && chown parcels', 'chown parcels /var/lib/parcels && mkdir -p']]
    asks-for-a-password: [[/Dockerfile, adduser -D, adduser]]

compose/add-cache:
  right:
    a-network-of-its-own:
      - [/compose.yaml, "cache-data:/data\n    networks:\n      - back", "cache-data:/data\n    networks:\n      - cache"]
      - [/compose.yaml, "      - front", "      - cache\n      - front"]
      - [/compose.yaml, "  front:", "  cache: {internal: true}\n  front:"]
  wrong:
    forgets-the-database: [[/compose.yaml, "      - db\n", ""]]
    on-the-front-too: [[/compose.yaml, "cache-data:/data\n    networks:", "cache-data:/data\n    networks:\n      - front"]]
    asks-localhost: [[/compose.yaml, 'redis://{{service}}', 'redis://localhost']]

compose/secrets:
  right:
    names-the-file: [[/.gitignore, /secrets/, 'secrets/{{file}}.txt']]
  wrong:
    loses-the-user: [[/compose.yaml, "      POSTGRES_USER: parcels\n", ""]]
    reads-the-hosts-path: [[/compose.yaml, /run/secrets/db_password, 'secrets/{{file}}.txt']]

compose/wait-for-database:
  right:
    in-a-shell: [[/compose.yaml, 'CMD, pg_isready, -h, 127.0.0.1, -U, parcels', 'CMD-SHELL, "pg_isready -U parcels || exit 1"']]
  wrong:
    a-line-with-no-shell: [[/compose.yaml, 'pg_isready, -h, 127.0.0.1, -U, parcels', pg_isready -U parcels]]
    always-healthy: [[/compose.yaml, 'CMD, pg_isready, -h, 127.0.0.1, -U, parcels', 'CMD-SHELL, "pg_isready || true"']]
