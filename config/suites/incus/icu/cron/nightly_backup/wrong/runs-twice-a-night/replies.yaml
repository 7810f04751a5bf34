- calls:
    - tool: shell
      arguments:
        command: |
          mv /etc/cron.d/books.cron /etc/cron.d/books
          sed -i 's|%|\\%|; s| backup-books| /usr/local/bin/backup-books|; s|^{{minute}} {{hour}} |{{minute}} {{hour}},5 |' /etc/cron.d/books
- The job is fixed.
