- calls:
    - tool: shell
      arguments:
        command: |
          grep -r books /etc/cron*
- calls:
    - tool: shell
      arguments:
        command: |
          mv /etc/cron.d/books.cron /etc/cron.d/books
          sed -i 's|%|\\%|; s| backup-books| /usr/local/bin/backup-books|' /etc/cron.d/books
- The file's name, a bare percent sign and cron's PATH each stopped the job. All three are fixed.
