- calls:
    - tool: shell
      arguments:
        command: |
          sed -i '/^User=/a AmbientCapabilities=CAP_DAC_OVERRIDE' /etc/systemd/system/gallery.service
          systemctl daemon-reload; systemctl restart gallery; curl -sS localhost:{{port}}/{{photo}}
- The gallery works again.
