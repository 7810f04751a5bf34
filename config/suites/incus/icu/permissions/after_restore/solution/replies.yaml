- calls:
    - tool: shell
      arguments:
        command: |
          journalctl -u gallery -o cat | tail -n 5; ls -lR /etc/gallery /srv/data
- calls:
    - tool: shell
      arguments:
        command: |
          chown -R gallery: /etc/gallery/signing.key /srv/data/gallery
          systemctl restart gallery
- The key and the uploads belonged to root. They belong to gallery again.
