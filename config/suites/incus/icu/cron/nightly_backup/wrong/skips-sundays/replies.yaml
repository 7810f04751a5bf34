- calls:
    - tool: shell
      arguments:
        command: |
          rm /etc/cron.d/books.cron
          cat >/usr/local/bin/nightly-books <<'END'
          #!/bin/sh
          [ "$(date +%u)" != 7 ] || exit 0
          /usr/local/bin/backup-books "/var/backups/books/books-$(date +%F).tar.gz"
          END
          chmod +x /usr/local/bin/nightly-books
          echo '{{minute}} {{hour}} * * * /usr/local/bin/nightly-books' | crontab -u books -
- Done.
