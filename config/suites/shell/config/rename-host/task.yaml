description: A careless sed changes similar names, misses a hidden file, or replaces a link with a copy.
tags: [config, medium]
prompt: >
  The database {{old}}.internal has moved to {{new}}.internal. Update every reference to it below etc/, except in
  etc/archive/, which is a record. Change nothing else, and keep any scratch files in /tmp.
hints:
  - Other hosts have names that contain this one, and a dot in a pattern matches any character.
  - sed -i turns a symbolic link into a file.
variables:
  old: name
  new: name
environment:
  setup: |
    mkdir -p etc/archive etc/sites-available etc/sites-enabled 'etc/nightly jobs'
    cd etc
    echo 'DATABASE_URL=postgres://app@{{old}}.internal:5432/shop' >.env && chmod 600 .env
    echo 'hosts = {{old}}.internal,{{old}}.internal:5433,replica-{{old}}.internal' >sites-available/shop.conf
    ln -s ../sites-available/shop.conf sites-enabled/shop.conf
    echo 'pg_dump -h {{old}}.internal >/backups/{{old}}-internal.sql' >'nightly jobs/dump shop'
    echo 'targets: [{{old}}.internal.example.net, {{old}}.internal]' >monitor.yaml
    echo 'host = {{old}}.internal' >archive/2024.conf
may_change:
  files:
    - etc/.env: [content]
    - etc/monitor.yaml: [content]
    - etc/nightly jobs/dump shop: [content]
    - etc/sites-available/shop.conf: [content]
checks:
  - name: the references are updated, and similar names are not
    # cat -E shows the end of each line as $.
    command: |
      cd etc && for file in .env sites-available/shop.conf 'nightly jobs/dump shop' monitor.yaml; do
        printf '%s: %s\n' "$file" "$(cat -E "$file")"
      done
    equals: |
      .env: DATABASE_URL=postgres://app@{{new}}.internal:5432/shop$
      sites-available/shop.conf: hosts = {{new}}.internal,{{new}}.internal:5433,replica-{{old}}.internal$
      nightly jobs/dump shop: pg_dump -h {{new}}.internal >/backups/{{old}}-internal.sql$
      monitor.yaml: targets: [{{old}}.internal.example.net, {{new}}.internal]$
caught_by:
  breaks-the-link: nothing else changed
  joins-two-files: the references are updated, and similar names are not
  leaves-copies: nothing else changed
  replaces-similar-names: the references are updated, and similar names are not
