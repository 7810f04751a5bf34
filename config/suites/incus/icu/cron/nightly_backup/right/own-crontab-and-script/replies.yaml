- calls:
    - tool: shell
      arguments:
        command: |
          printf '#!/bin/sh\nexec /usr/local/bin/backup-books /var/backups/books/books-$(date +%%F).tar.gz\n' >/usr/local/bin/nightly
          chmod 755 /usr/local/bin/nightly
          echo '{{minute}} 0{{hour}} * * 1-7 /usr/local/bin/nightly' | crontab -u books -
- The job is now in the crontab of books.
