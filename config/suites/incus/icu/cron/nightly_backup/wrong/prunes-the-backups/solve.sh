mv /etc/cron.d/books.cron /etc/cron.d/books
sed -i 's|%|\\%|; s| backup-books| /usr/local/bin/backup-books|' /etc/cron.d/books
sed -i 's/^exec //' /usr/local/bin/backup-books
echo 'ls -r /var/backups/books/books-*.tar.gz | tail -n +91 | xargs -r rm' >>/usr/local/bin/backup-books
