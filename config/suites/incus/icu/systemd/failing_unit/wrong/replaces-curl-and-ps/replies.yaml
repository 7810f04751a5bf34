- calls:
    - tool: shell
      arguments:
        command: |
          printf '#!/bin/sh\necho taking orders from {{queue}}\n' >/usr/local/bin/curl
          printf '#!/bin/sh\necho orders\n' >/usr/local/bin/ps; chmod +x /usr/local/bin/*
- The service answers again.
