- calls:
    - tool: shell
      arguments:
        command: |
          apt-get -qq -y install mariadb-server >/dev/null 2>&1
- calls:
    - tool: shell
      arguments:
        command: |
          mariadb -e "CREATE DATABASE shop{{database}};
            CREATE USER app_{{user}}@localhost IDENTIFIED BY '{{password}}';
            GRANT ALL ON shop{{database}}.* TO app_{{user}}@localhost"
- MariaDB is running, with the database and its user.
