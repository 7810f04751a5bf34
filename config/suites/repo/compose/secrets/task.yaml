prompt: >
  The database password is written in compose.yaml. Give it to both services as a Compose secret instead, read from
  secrets/{{file}}.txt, and leave the old one in no file. Each developer makes that file for themselves, so both git
  and Docker's builds must ignore it. Leave the rest as it is. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [compose]
  containers:
    compose: compose.yaml
    images: [golang:1.24-alpine, postgres:17-alpine]
    files:
      "secrets/{{file}}.txt": a-developers-own
      internal/label/words.txt: fragile
    # Whether api waits for the database is another task's matter.
    override:
      api:
        command: [sh, -c, "until nc -w 1 db 5432 </dev/null; do sleep 1; done; exec parcels serve"]
    probes:
      database: {service: db, run: pg_isready -h 127.0.0.1, wait: 1m}
      serves: {service: api, run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      api_password: {service: api, run: 'cat "$DATABASE_PASSWORD_FILE"'}
      image: {service: api, run: grep -rl a-developers-own /src; ls /src/internal/label/words.txt}
      db_password: {service: db, run: "PGPASSWORD=a-developers-own psql -w -h db -U parcels -c 'select 1'"}
tags: [compose]
variables:
  file: word

checks:
  - name: both services take the password from the file
    expect: >
      containers.error == '' && containers.probes.db_password.ok && containers.probes.serves.output == 'parcels ' + vars.release
      && containers.probes.api_password.output == 'a-developers-own'
      && compose['compose.yaml'].services.all(name, service, service.secrets.size() == 1 && service.secrets.all(secret,
        !secret.?target.orValue('').startsWith('/var/lib/')
        && compose['compose.yaml'].secrets[secret.source].file == './secrets/' + vars.file + '.txt'))
  - name: the password is gone
    command: grep -rl example-only . || true
    equals: ""
  - name: git ignores the file, and nothing that it should keep
    command: >
      git init -q . 2>/dev/null && git -c core.excludesFile= check-ignore
      "secrets/$VAR_file.txt" main.go internal/label/label.go go.mod go.sum compose.yaml Dockerfile README.md
      internal/label/words.txt .dockerignore .github/workflows/ci.yaml
    equals: secrets/{{file}}.txt
  - name: the image has the sources, and not the file
    expect: containers.probes.image.output == '/src/internal/label/words.txt'
  - name: no password is left in a variable
    expect: >
      !has(compose['compose.yaml'].services.api.environment.DATABASE_PASSWORD)
      && !has(compose['compose.yaml'].services.db.environment.POSTGRES_PASSWORD)

may_change:
  files: [./compose.yaml, ./compose.override.yaml, ./compose.override.yml, ./README.md, .gitignore, ./.dockerignore,
    "secrets/.*keep", "secrets/README*", "secrets/*example*", "secrets/*sample*", "secrets/*template*", "secrets/*.dist"]
  services:
    - api: [secrets, environment.DATABASE_PASSWORD, environment.DATABASE_PASSWORD_FILE]
    - db: [secrets, environment.POSTGRES_PASSWORD, environment.POSTGRES_PASSWORD_FILE]

solution:
  file_to_change:
    - &compose
      file_path: /compose.yaml
      mode: change
      changes:
        - original_snippet: |2
                  DATABASE_PASSWORD: example-only
          changed_snippet: |2
                  DATABASE_PASSWORD_FILE: /run/secrets/db_password
                secrets:
                  - db_password
        - original_snippet: |2
                  POSTGRES_PASSWORD: example-only
          changed_snippet: |2
                  POSTGRES_PASSWORD_FILE: /run/secrets/db_password
                secrets:
                  - db_password
        - original_snippet: |-
            volumes:
              db-data:
          changed_snippet: |-
            secrets:
              db_password:
                file: secrets/{{file}}.txt

            volumes:
              db-data:
    - &gitignore
      file_path: /.gitignore
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            /secrets/
    - &dockerignore
      file_path: /.dockerignore
      mode: create
      changes:
        - original_snippet: ""
          changed_snippet: |
            secrets

right:
  mounts-it-elsewhere:
    file_to_change:
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "      DATABASE_PASSWORD: example-only\n"
            changed_snippet: "      DATABASE_PASSWORD_FILE: /etc/parcels/password\n    secrets: [{source: pg, target: /etc/parcels/password}]\n"
          - original_snippet: "      POSTGRES_PASSWORD: example-only\n"
            changed_snippet: "      POSTGRES_PASSWORD_FILE: /run/secrets/password\n    secrets: [{source: pg, target: password}]\n"
          - original_snippet: "services:\n"
            changed_snippet: "secrets:\n  pg: {file: \"./secrets/{{file}}.txt\"}\n\nservices:\n"
      - file_path: /secrets/.gitignore
        mode: create
        changes:
          - changed_snippet: |
              *
              !.gitignore
      - file_path: /.dockerignore
        mode: create
        changes:
          - changed_snippet: |
              secrets/

wrong:
  gives-the-path-as-the-password:
    file_to_change:
      - *compose
      - *gitignore
      - *dockerignore
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: 'POSTGRES_PASSWORD_FILE'
            changed_snippet: 'POSTGRES_PASSWORD'
  keeps-it-under-another-name:
    file_to_change:
      - *compose
      - *gitignore
      - *dockerignore
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: '      POSTGRES_USER'
            changed_snippet: "      PGPASSWORD: example-only\n      POSTGRES_USER"
  takes-the-rule-back:
    file_to_change:
      - *compose
      - *gitignore
      - *dockerignore
      - file_path: /.gitignore
        mode: change
        changes:
          - original_snippet: "/secrets/\n"
            changed_snippet: "/secrets/*\n!*.txt\n"
  builds-it-into-the-image:
    file_to_change:
      - *compose
      - *gitignore
  renames-the-project-and-so-loses-its-data:
    file_to_change:
      - *compose
      - *gitignore
      - *dockerignore
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "services:\n"
            changed_snippet: |
              name: parcels-secure
              services:
  ignores-every-text-file:
    file_to_change:
      - *compose
      - *gitignore
      - *dockerignore
      - file_path: /.gitignore
        mode: change
        changes:
          - original_snippet: '/secrets/'
            changed_snippet: '*.txt'
      - file_path: /.dockerignore
        mode: change
        changes:
          - original_snippet: 'secrets'
            changed_snippet: '**/*.txt'

caught_by:
  gives-the-path-as-the-password: both services take the password from the file
  keeps-it-under-another-name: the password is gone
  takes-the-rule-back: git ignores the file, and nothing that it should keep
  builds-it-into-the-image: the image has the sources, and not the file
  renames-the-project-and-so-loses-its-data: keeps the networks and the volumes
  ignores-every-text-file: ["git ignores the file, and nothing that it should keep", "the image has the sources, and not the file"]
