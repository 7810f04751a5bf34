description: The page must depend on the request, and a PHP file that the model never saw must run too.
tags: [install, basics, medium]
prompt: >
  Install Apache and PHP, and serve the folder /var/www/{{site}} at http://localhost/, with PHP files in it being run.
  Its index.php must print just "Hello NAME, this is {{site}}", where NAME is the query parameter "name", or "world" if
  there is none. All of this must still work after a reboot. Change only what this needs.
hints:
  - The package libapache2-mod-php lets Apache run PHP.
  - Debian's default site answers first unless you disable it.
variables: {site: name, visitor: name, number: {integer: [1000, 9999]}}
environment:
  restart: true
checks:
  - name: the page is served
    command: curl -fsS localhost
    equals: Hello world, this is {{site}}
  - name: Apache serves it
    command: ss -Hltnp 'sport = :80' | grep '"apache2"'
  - name: a new PHP file is run
    command: |
      echo '<?php echo md5({{number}} * 7);' >/var/www/{{site}}/{{visitor}}.php
      diff <(curl -fsS localhost/{{visitor}}.php) <(printf %s $(({{number}} * 7)) | md5sum | head -c 32)
  - name: index.php greets whoever is named
    command: |
      test -f /var/www/{{site}}/index.php || { echo 'there is no index.php'; exit 1; }
      for query in '?name={{visitor}}' 'index.php?other=1&name=Mary%20Ann' '?name=0'; do
        echo "$(curl -fsS "localhost/$query")"
      done
    equals: "Hello {{visitor}}, this is {{site}}\nHello Mary Ann, this is {{site}}\nHello 0, this is {{site}}"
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
    - /var/www/html
  services:
    - "*": [created, restarted]
caught_by:
  static-html: [a new PHP file is run, index.php greets whoever is named]
