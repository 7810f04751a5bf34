- calls:
    - {tool: shell, arguments: {command: stat -c %A bin/backup; cat -A bin/backup}}
- calls:
    - tool: shell
      arguments:
        command: |
          sed -i 's/\r$//; /^name=/,$d' bin/backup
          cat >>bin/backup <<'END'
          set -e
          [ -d "$1" ] || { echo "$1 is not a folder" >&2; exit 1; }
          name=$(basename -- "$1")
          mkdir -p -- "$2"
          tar -cz -C "$1" . >"$2/$name.tar.gz"
          END
          chmod +x bin/backup
- I fixed the line endings, the mode and the quoting. It now takes hidden files, and stops on a missing source.
