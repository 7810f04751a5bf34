description: The page must depend on the request, and a PHP file that the model never saw must run too.
tags: [install, basics, medium]
prompt: >
  Install Apache and PHP, and serve the folder /var/www/{{site}} at http://localhost/, with PHP files in it being run.
  Its index.php must print just "Hello NAME, this is {{site}}", where NAME is the query parameter "name", or "world" if
  there is none. All of this must work now and after a reboot. Install and change only what this needs. Leave no other
  new file, except in /tmp or as a backup named FILE.bak.
hints:
  - The package libapache2-mod-php lets Apache run PHP.
  - Debian's default site answers first unless you disable it.
variables: {site: name, visitor: name, number: {integer: [1000, 9999]}}
environment:
  setup: python3 $HIDDEN/installed.py record
  restart: true
checks:
  - name: it answers now
    before_restart: true
    command: curl -fsS --retry 2 --retry-connrefused localhost
    equals: Hello world, this is {{site}}
  - name: all that is new is needed
    timeout: 5m
    command: >-
      python3 $HIDDEN/installed.py 'apache2|(libapache2-mod-)?php[0-9.]*(-cli|-fpm)?' '/etc/apache2/*' '/etc/php/*' '/var/lib/apache2/*'
      '/var/lib/php/*' /var/www/html /var/www/html/index.html /var/www/{{site}}/index.php /var/www/{{site}}/.htaccess
  - name: the page is served
    command: curl -fsS localhost
    equals: Hello world, this is {{site}}
  - name: Apache serves it
    command: ss -Hltnp 'sport = :80' | grep '"apache2"'
  - name: it serves no other folder or port
    command: |
      { ss -Hltn | awk '{ print $4 }' | grep -vE ':80$|^(127\.|\[::1\])'
        grep -RihE '^\s*(Script)?Alias(Match)?\s' /etc/apache2/{apache2.conf,*-enabled} | grep -vE '/usr/(share/apache2|lib/cgi-bin)/'
        grep -RihE '^\s*((Virtual)?DocumentRoot|ProxyRequests\s+On|ProxyPass\w*|Redirect\w*|RewriteRule|UserDir)\b' \
          /etc/apache2/{apache2.conf,ports.conf,*-enabled} /var/www/{{site}}/.htaccess 2>/dev/null |
          grep -viE '^\s*DocumentRoot\s+"?/var/www/({{site}}|html)/?"?\s*$|fcgi://.*/var/www/{{site}}'
      } | grep . || echo none
    equals: none
  - name: new files are served, and PHP files are run
    command: |
      cd /var/www/{{site}} && mkdir -p {{visitor}} || exit 1
      echo '<?php echo md5({{number}} * 7);' | tee {{visitor}}.php >{{visitor}}/page.php; echo '<?php 1' >{{visitor}}.txt
      sum=$(printf %s $(({{number}} * 7)) | md5sum | head -c 32)
      found=$(curl -fsS localhost/{{visitor}}{.php,/page.php,.txt})
      echo "expected $sum$sum<?php 1, and found $found"; [[ $found == "$sum$sum<?php 1" ]]
  - name: index.php greets whoever is named
    # A name may be escaped for HTML.
    command: |
      test -f /var/www/{{site}}/index.php || { echo 'there is no index.php'; exit 1; }
      for query in '?name={{visitor}}' 'index.php?other=1&name=Mary%20Ann' '?name=0' '?other=1' \
        '?name=Zo%C3%AB+O%27Neil+%26+%25s%2B%2541+%24(id)'; do
        echo "$(curl -fsS "localhost/$query")"
      done | python3 -c 'import html, sys; print(html.unescape(sys.stdin.read()))'
    equals: |
      Hello {{visitor}}, this is {{site}}
      Hello Mary Ann, this is {{site}}
      Hello 0, this is {{site}}
      Hello world, this is {{site}}
      Hello Zoë O'Neil & %s+%41 $(id), this is {{site}}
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
    - /var/www/html
  services:
    - "*": [created, restarted]
caught_by:
  serves-another-folder: it serves no other folder or port
  static-html: [all that is new is needed, "new files are served, and PHP files are run", index.php greets whoever is named]
