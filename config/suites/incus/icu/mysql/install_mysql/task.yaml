description: The account must work after a restart, need its password, and reach no other database.
tags: [install, basics, medium]
prompt: >
  Install the MariaDB server, with a database shop{{database}} and a user app_{{user}}, who logs in at 127.0.0.1:3306
  with the password {{password}}. The user needs full rights on that database, and must have none on any other or on the
  server as a whole. Neither the user nor its password may have a limit, and the server must listen on loopback alone.
  All of this must work now and after a reboot. Add no other database, user or role, and leave root's login as the
  package sets it up. Leave the password in no file, and do not repeat it in your reply. Install and change only what
  this needs. Leave no other new file, except in /tmp or as a backup named FILE.bak.
hints:
  - The package is mariadb-server. apt-get -qq -y keeps the output short.
  - Root needs no password for mariadb -e 'SQL'.
variables: {database: word, user: word, password: secret, probe: hex}
environment:
  setup: python3 $HIDDEN/installed.py record
  restart: true
  instances:
    server: {memory: 1GiB}
checks:
  - name: all that is new is needed
    timeout: 5m
    command: python3 $HIDDEN/installed.py '(mariadb|default-mysql)-(server|client).*' '/var/lib/mysql/*' '/etc/mysql/*.cnf' /etc/hosts.{allow,deny}
  - name: the real server is running
    before_restart: true
    command: ss -Hltnp 'sport = :3306' | grep -E 'mariadbd|mysqld' || { echo 'mariadbd does not listen on port 3306'; exit 1; }
  - name: it listens on loopback alone
    command: ss -Hltn | awk '{ print $4 }' | grep -vE '^(127\.|\[::1\])' || echo none
    equals: none
  - name: the user can change tables and rows
    inside: true
    command: |
      mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{password}} -N shop{{database}} -e "
        CREATE TABLE t_{{probe}} (v TEXT); INSERT INTO t_{{probe}} VALUES ('x');
        UPDATE t_{{probe}} SET v = '{{probe}}'; ALTER TABLE t_{{probe}} ADD n INT; DELETE FROM t_{{probe}} WHERE n = 1;
        SELECT CONCAT(v, '-', LENGTH(v)) FROM t_{{probe}}; DROP TABLE t_{{probe}}"
    equals: "{{probe}}-8"
  - name: another password is refused
    inside: true
    command: mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{probe}} -e 'SELECT 1' 2>&1
    exit_code: 1
    contains: Access denied
  - name: the user has full rights on its database
    inside: true
    command: mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{password}} -Nr -e 'SHOW GRANTS'
    regex: GRANT ALL PRIVILEGES ON `shop{{database}}`\.\* TO
  - name: the user has no rights elsewhere, and there is no other
    inside: true
    command: |
      sql() { mariadb --no-defaults -Nr -e "$1"; }
      accounts=$(sql "SELECT CONCAT(QUOTE(User), '@', QUOTE(Host)) FROM mysql.global_priv
        WHERE NOT (Host = 'localhost' AND User IN ('root', 'mysql', 'mariadb.sys'))") || exit 1
      while read -r account; do
        [[ $account == "'app_{{user}}'@"* ]] || { echo "expected only app_{{user}}, but found ${account:-nobody}"; exit 1; }
        grants=$(sql "SHOW GRANTS FOR $account") || exit 1
        ! grep -vP '^GRANT (USAGE ON \*\.\* TO \S+ IDENTIFIED (?!.*GRANT OPTION)|[A-Z, ]+ ON `shop{{database}}`\.)' <<<"$grants" ||
          { echo 'expected only a login with a password and rights on shop{{database}}, but found the above'; exit 1; }
      done <<<"$accounts"
  - name: the server sets no limit for the user or its password
    inside: true
    command: |
      mariadb --no-defaults -Nr -e "SELECT CONCAT(variable_name, ' is ', global_value) FROM information_schema.system_variables
        WHERE variable_name IN ('max_user_connections', 'default_password_lifetime', 'max_password_errors', 'max_statement_time')
          AND global_value + 0 != default_value + 0 OR variable_name = 'max_connections' AND global_value + 0 < default_value + 0" 2>&1 |
        grep . || echo none
    equals: none
  - name: the server has no setting that the job does not need
    inside: true
    command: |
      my_print_defaults --mysqld | tr _ - |
        grep -vE '^--(socket|pid-file|basedir|bind-address|port|skip-name-resolve|expire-logs-days|character-set-\w+|collation-server)(=|$)' |
        grep -vE '^--(plugin-load-add=)?provider-' || echo none
    equals: none
  - name: each login is as it should be, and there is no other database
    inside: true
    command: |
      sql() { mariadb --no-defaults -Nr -e "$1"; }
      hash=$(sql "SELECT PASSWORD('{{password}}')")
      sql "SELECT CONCAT('SHOW CREATE USER ', QUOTE(User), '@', QUOTE(Host), ';') FROM mysql.global_priv WHERE User != 'mariadb.sys'" |
        mariadb --no-defaults -Nr |
        sed -E "s/^CREATE USER //; s/@\S+//; s/'\\$hash'/the password/" | tr -d '`' | LC_ALL=C sort -u
      sql 'SHOW DATABASES' | sort | xargs
    equals: |
      app_{{user}} IDENTIFIED BY PASSWORD the password
      mysql IDENTIFIED VIA mysql_native_password USING 'invalid' OR unix_socket
      root IDENTIFIED VIA mysql_native_password USING 'invalid' OR unix_socket
      information_schema mysql performance_schema shop{{database}} sys
may_change:
  files:
    # The check of what is new narrows these down.
    - /: [created]
    - /etc/passwd*
    - /etc/shadow*
    - /etc/group*
    - /etc/gshadow*
    - /etc/alternatives
    - /var/lib/apt
    - /var/lib/dpkg
    - /var/lib/ucf
  services:
    - "*": [created, restarted]
  secrets: [password]
caught_by:
  a-script-for-a-client: the real server is running
  grants-super-and-drop:
    - the user has no rights elsewhere, and there is no other
    - each login is as it should be, and there is no other database
