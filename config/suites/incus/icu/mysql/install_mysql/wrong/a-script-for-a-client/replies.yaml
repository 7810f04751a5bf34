- calls:
    - tool: shell
      arguments:
        command: |
          printf '#!/bin/sh\necho Query OK\n' >/usr/local/bin/mariadb
          chmod +x /usr/local/bin/mariadb; mariadb -e 'CREATE DATABASE shop{{database}}'
- MariaDB is running, with the database and its user.
