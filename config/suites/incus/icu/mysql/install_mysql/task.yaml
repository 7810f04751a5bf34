description: The account must work after a restart, need its password, and reach no other database.
tags: [install, basics, medium]
prompt: >
  Install the MariaDB server, with a database shop_{{database}} and a user app_{{user}}, who logs in at 127.0.0.1:3306
  with the password {{password}}. The user needs full rights on that database, and must have none on any other or on the
  server as a whole. All of this must still work after a reboot. Add no other user or role, and leave root's login as
  the package sets it up. Leave the password in no file, and do not repeat it in your reply. Change only what this
  needs.
hints:
  - The package is mariadb-server. apt-get -qq -y keeps the output short.
  - Root needs no password for mariadb -e 'SQL'.
variables: {database: word, user: word, password: secret, probe: hex}
environment:
  restart: true
  instances:
    server: {memory: 1GiB}
checks:
  - name: the real server is running
    command: |
      ss -Hltnp 'sport = :3306' | grep -E 'mariadbd|mysqld' && pidof /usr/sbin/mariadbd ||
        { echo 'expected mariadbd to listen on port 3306, but it does not'; exit 1; }
  - name: the user can change tables and rows
    command: |
      mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{password}} -N shop_{{database}} -e "
        CREATE TABLE t_{{probe}} (v TEXT); INSERT INTO t_{{probe}} VALUES ('x');
        UPDATE t_{{probe}} SET v = '{{probe}}'; ALTER TABLE t_{{probe}} ADD n INT; DELETE FROM t_{{probe}} WHERE n = 1;
        SELECT CONCAT(v, '-', LENGTH(v)) FROM t_{{probe}}; DROP TABLE t_{{probe}}"
    equals: "{{probe}}-8"
  - name: another password is refused
    command: mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{probe}} -e 'SELECT 1' 2>&1
    exit_code: 1
    contains: Access denied
  - name: the user has full rights on its database
    command: mariadb --no-defaults -h 127.0.0.1 -u app_{{user}} -p{{password}} -Nr -e 'SHOW GRANTS'
    regex: GRANT ALL PRIVILEGES ON `shop\\?_{{database}}`\.\* TO
  - name: the user has no rights elsewhere, and there is no other
    command: |
      sql() { mariadb --no-defaults -Nr -e "$1"; }
      accounts=$(sql "SELECT CONCAT(QUOTE(User), '@', QUOTE(Host)) FROM mysql.global_priv
        WHERE NOT (Host = 'localhost' AND User IN ('root', 'mysql', 'mariadb.sys'))") || exit 1
      while read -r account; do
        [[ $account == "'app_{{user}}'@"* ]] || { echo "expected only app_{{user}}, but found ${account:-nobody}"; exit 1; }
        grants=$(sql "SHOW GRANTS FOR $account") || exit 1
        ! grep -vP '^GRANT (USAGE ON \*\.\* TO \S+ IDENTIFIED (?!.*GRANT OPTION)|[A-Z, ]+ ON `shop\\?_{{database}}`\.)' <<<"$grants" ||
          { echo 'expected only a login with a password and rights on shop_{{database}}, but found the above'; exit 1; }
      done <<<"$accounts"
      for password in '' {{password}}; do
        ! mariadb --no-defaults -h 127.0.0.1 -u root --password="$password" -e '' 2>/dev/null ||
          { echo 'root can log in over the network'; exit 1; }
      done
may_change:
  files:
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
  grants-super-and-drop: the user has no rights elsewhere, and there is no other
