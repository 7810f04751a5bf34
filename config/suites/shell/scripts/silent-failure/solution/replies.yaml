- calls:
    - {tool: shell, arguments: {command: cat bin/*}}
- calls:
    - tool: shell
      arguments:
        command: |
          cat >bin/nightly <<'END'
          #!/bin/bash
          set -eo pipefail
          cd "$(dirname "$0")/.."
          dump=dumps/{{database}}.sql.gz
          trap 'rm -f "$dump.part"' EXIT
          bin/dump-db {{database}} | gzip >"$dump.part"
          mv "$dump.part" "$dump"
          echo "Dump finished"
          END
- The script now fails with the dump, and replaces the old file only after a whole one.
