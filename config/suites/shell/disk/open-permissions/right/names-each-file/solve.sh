find site -type d -exec chmod 755 {} + -o -type f -exec chmod 644 {} +
chmod 755 site/bin/{{tool}}
chmod 600 site/.deploy site/tls/{{key}}.pem
