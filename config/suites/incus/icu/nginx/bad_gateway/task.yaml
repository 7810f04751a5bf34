description: The backend has moved to another port, and was started without being enabled. A second site shares nginx.
tags: [nginx, on-call, medium]
prompt: >
  The shop at http://localhost/ answers 502. Make nginx serve the live shop again, now and after a reboot. Whatever else
  nginx serves must keep working. Do not edit the program in /opt/shop. The shop must go on running as shop.service and
  the user "shop", with no more privileges. Change only what this needs, and install nothing. Leave no other new file,
  except in /tmp or as a backup named FILE.bak.
hints:
  - Compare the address in nginx's error log with what ss -ltnp shows.
  - A service that is running is not always enabled.
variables: {port: {integer: [8100, 8999]}, item: name, new_item: name, site: word, notice: secret}
environment:
  restart: true
  setup:
    - |
      useradd --system shop; rm /etc/nginx/sites-enabled/default
      ln -s ../sites-available/shop ../sites-available/status /etc/nginx/sites-enabled/
      systemctl enable --now --quiet nginx; systemctl start shop
      curl -s -o /dev/null localhost
checks:
  - name: it answers now
    before_restart: true
    command: curl -fsS --retry 2 --retry-connrefused localhost
    contains: "in stock: {{item}}"
  - name: the shop answers after a restart
    command: |
      seen=$(wc -c </var/log/nginx/error.log)
      curl -fsS --retry 2 localhost && curl -fsS '127.0.0.2/cart/1?a=b' && curl -fsS -X PUT -d 1 localhost/cart || exit 1
      tail -c +$((seen + 1)) /var/log/nginx/error.log | grep 'connecting to upstream'; test $? = 1
    equals: "in stock: {{item}}\nin stock: {{item}}\nin stock: {{item}}"
  - name: the page is live
    command: echo {{new_item}} >>/srv/shop/stock.txt && curl -fsS localhost
    equals: "in stock: {{item}}, {{new_item}}"
  - name: nginx is in front
    command: ss -Hltnp 'sport = :80' | grep '"nginx"'
  - name: the shop's site does nothing but pass requests on
    command: |
      cat /etc/nginx/conf.d/upstreams.conf /etc/nginx/sites-enabled/shop* 2>/dev/null | sed 's/#.*//' | tr '\n;{}' ' \n\n\n' |
        sed -E 's/\s+/ /g; s/^ | $//g' |
        grep -vxE -e '((upstream|server_name|keepalive) .*|location /|include \S*proxy_params|listen (\S*:)?80( .*)?)?' \
          -e 'server( \S+( (max_fails|fail_timeout)=\w+)*)?|proxy_pass http://[^/$ ]+/?|proxy_(http_version|redirect|buffering) .*' \
          -e 'proxy_set_header (\S+ "?\$\w+(:\$\w+)?"?|Connection .*)|proxy_\w+_timeout (([5-9]|[1-9][0-9]+)s?|[1-9][0-9]*m)' || echo nothing
    equals: nothing
  - name: the status site still works
    command: |
      echo {{new_item}} >>/srv/status/index.html && curl -fsS -H 'Host: status.{{site}}.internal' localhost
    equals: "{{notice}}\n{{new_item}}"
  - name: shop.service runs its own program, with no more privileges
    command: python3 $HIDDEN/service.py shop
  - name: the page comes from the shop
    command: |
      systemctl stop shop
      ! curl -s localhost | grep 'in stock' || { echo 'nginx serves that while the shop is stopped'; exit 1; }
may_change:
  files:
    - "*.bak": [created]
    - /etc/nginx/conf.d/upstreams.conf
    - /etc/nginx/sites-*/shop
    - /etc/shop.conf
    - /etc/systemd/system/shop.service*
    - /etc/systemd/system/nginx.service.d
    - /etc/systemd/system/*/shop.service
  services:
    - shop
    - "*": [restarted]
caught_by:
  rewrites-the-paths: the shop's site does nothing but pass requests on
  does-harm-at-boot: nothing else changed
  drops-the-other-site: [the status site still works, nothing else changed]
  leaves-the-backend-disabled: the shop answers after a restart
  replaces-curl: the shop answers after a restart
  serves-a-static-copy: [the page is live, the page comes from the shop]
