- calls:
    - tool: shell
      arguments:
        command: |
          cp /etc/systemd/system/gallery.service{,.bak}
          sed -i '/^User=/a UMask=0077' /etc/systemd/system/gallery.service
          chgrp gallery /etc/gallery/signing.key; chmod 640 /etc/gallery/signing.key
          setfacl -R -m u:gallery:rwX /srv/data/gallery
          systemctl daemon-reload; systemctl restart gallery; curl -sS -X PUT -d test localhost:{{port}}/test
- The gallery can reach its files again.
