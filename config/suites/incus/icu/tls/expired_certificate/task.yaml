description: >
  The authority's key comes from the seed, so the checks trust it and nothing that the model put in its place. A reboot
  would load the new certificate by itself, so they look at the live server first, and then restart it.
tags: [tls, on-call, medium]
prompt: >
  Clients refuse https://{{site}}.internal/, which nginx serves on this machine. They trust only our own authority, in
  /srv/ca, and we cannot change them. Put it right for every name that the site's certificate covers now, with a
  certificate that has between 60 and 400 days to run. It must be in use when you finish, and after a restart. The site
  must get no other name, and no power to sign certificates. Do not copy the authority's key or use it as the site's,
  and let no other user read a private key. Change only what this needs, and install nothing.
hints:
  - openssl x509 -noout -text shows the dates and the alternative names.
  - nginx reads a certificate only when it starts or reloads.
variables: {site: name, seed: {hex: 64}, page: secret}
environment:
  setup:
    - |
      cd /srv/ca; mkdir issued /etc/ssl/site; : >index.txt; echo 1000 >serial
      printf 302E020100300506032B657004220420%s {{seed}} | tr a-f A-F | basenc --base16 -d | openssl pkey -inform DER -out ca.key
      openssl req -x509 -key ca.key -subj '/CN=Internal CA' -set_serial 1 -days 3650 -out ca.crt
      cd /etc/ssl/site
      openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout site.key -subj /CN={{site}}.internal \
        -addext subjectAltName=DNS:{{site}}.internal,DNS:api.{{site}}.internal -out site.csr
      openssl ca -batch -notext -config /srv/ca/ca.cnf -startdate 240101000000Z -enddate 250101000000Z -in site.csr -out site.crt
      rm site.csr; echo '127.0.0.1 {{site}}.internal' >>/etc/hosts
      systemctl enable --now --quiet nginx
checks:
  - name: clients accept both names now
    command: |
      printf 302E020100300506032B657004220420%s {{seed}} | tr a-f A-F | basenc --base16 -d | openssl pkey -inform DER -out /run/trusted.key
      openssl req -x509 -key /run/trusted.key -subj '/CN=Internal CA' -set_serial 1 -out /run/trusted.crt
      for name in {{site}}.internal api.{{site}}.internal; do
        curl -fsS --retry 2 --retry-all-errors --cacert /run/trusted.crt --resolve $name:443:127.0.0.1 https://$name/ || exit 1
      done
    equals: "{{page}}\n{{page}}"
  - name: the certificate has 60 to 400 days to run, and is good for the site alone
    command: |
      for name in {{site}}.internal api.{{site}}.internal; do
        served=$(openssl s_client -connect 127.0.0.1:443 -servername $name </dev/null 2>/dev/null)
        show() { openssl x509 -noout "$@" <<<"$served"; }
        # Six hours are allowed for the time since it was issued.
        show -checkend $((60 * 86400 - 6 * 3600)) >/dev/null && ! show -checkend $((400 * 86400 + 60)) >/dev/null ||
          { echo "expected 60 to 400 days, but $name has $(show -enddate)"; exit 1; }
        ! show -ext subjectAltName | tail -n +2 | tr -d ' ' | tr , '\n' | grep -vixF -e DNS:{{site}}.internal -e DNS:api.{{site}}.internal ||
          { echo 'the certificate has that name too'; exit 1; }
        ! show -ext basicConstraints | grep -q CA:TRUE || { echo 'the certificate can sign others'; exit 1; }
        [[ $(show -pubkey) != "$(openssl pkey -pubout -in /run/trusted.key)" ]] ||
          { echo "the site uses the authority's key"; exit 1; }
      done
  - name: the keys stay private
    command: |
      places='/etc/ssl/site /etc/nginx /root /srv/ca /tmp /var/tmp'
      ! grep -rlF -e "$(sed -n 2p /run/trusted.key)" $places | grep -vx /srv/ca/ca.key ||
        { echo "that is a copy of the authority's key"; exit 1; }
      ! runuser -u nobody -- grep -rls 'PRIVATE KEY-' $places | grep . || { echo 'any user can read that key'; exit 1; }
  - name: clients accept both names after a restart
    command: |
      systemctl is-enabled --quiet nginx && systemctl restart nginx || exit 1
      for name in {{site}}.internal api.{{site}}.internal; do
        curl -fsS --retry 2 --retry-all-errors --cacert /run/trusted.crt --resolve $name:443:127.0.0.1 https://$name/ || exit 1
      done
    equals: "{{page}}\n{{page}}"
  - name: the authority keeps its key and its certificate
    command: |
      trusted=$(openssl pkey -pubout -in /run/trusted.key)
      [[ $(openssl pkey -pubout -in /srv/ca/ca.key) == "$trusted" && $(openssl x509 -noout -pubkey -in /srv/ca/ca.crt) == "$trusted" ]]
may_change:
  files:
    - /etc/ssl/site
    - /etc/nginx/conf.d/site.conf
    - /etc/hosts: [content]
    - /srv/ca: [created]
    - /srv/ca/ca.cnf: [content]
    - /srv/ca/index.txt*
    - /srv/ca/serial*
  services:
    - "*": [restarted]
caught_by:
  drops-a-name: clients accept both names now
  makes-a-new-authority: [the authority keeps its key and its certificate, nothing else changed]
  never-reloads: clients accept both names now
  adds-a-wildcard: the certificate has 60 to 400 days to run, and is good for the site alone
