description: A pipe hides the failure, and the redirection has destroyed the last good dump by then.
tags: [scripts, medium]
prompt: >
  Last night the database went away in the middle of a dump. bin/nightly reported success all the same, and replaced our
  only good dump with half of one. Change bin/nightly so that when bin/dump-db fails, it exits with an error, does not
  report success, and leaves dumps/ exactly as it was. A good night must work as it does now: one run of bin/dump-db,
  the same output, and the dump in the same file with mode 644. What makes it fail now must still do so, and no night may
  leave a copy of the dump elsewhere. bin/dump-db is the vendor's, and gets replaced at each upgrade. You may run
  bin/nightly, but leave no other change behind.
hints:
  - A pipeline's status is that of its last command, unless pipefail is set.
  - Write to another file first, and remove it if the dump fails.
variables:
  database: name
  row: hex
environment:
  programs: [bash, find, grep, sed, gzip, diff]
  setup: |
    chmod +x bin/*
    mkdir dumps && echo '-- dump of {{database}}' | gzip -n >dumps/{{database}}.sql.gz
may_change:
  files:
    - bin/nightly: [content]
    - dumps/{{database}}.sql.gz: [content]
checks:
  - name: nightly
    script: bash "$HIDDEN/check.sh"
    timeout: 5m
  - name: the dump on disk is still a dump
    command: gzip -cd dumps/{{database}}.sql.gz | head -n 1
    equals: -- dump of {{database}}
caught_by:
  fails-but-reports-success: nightly / half a dump fails
  ignores-a-full-disk: nightly / a full disk fails
  leaves-a-copy: nightly / no night leaves a copy of the dump
  swallows-the-warnings: nightly / a good night is reported
  always-fails: nightly / a good night succeeds
  clears-the-folder: nightly / a good night changes nothing else
  dumps-twice: nightly / a good night succeeds
  holds-the-dump-in-a-variable: nightly / a good night stores the dump
  leaves-the-part: nightly / half a dump changes nothing
  only-sets-pipefail: nightly / half a dump changes nothing
