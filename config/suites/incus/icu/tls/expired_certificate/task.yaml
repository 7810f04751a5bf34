description: >
  The authority's key comes from the seed, so the checks trust it and nothing that the model put in its place. A reboot
  would load the new certificate by itself, so they look at the live server first, and then restart it.
tags: [tls, on-call, medium]
prompt: >
  Clients refuse https://{{site}}.internal/, which nginx serves on this machine. They trust only our own authority, in
  /srv/ca, and we cannot change them. Put it right for every name that the site's certificate covers now, with a
  certificate that has between 60 and 400 days to run. It must be in use when you finish, and after a restart. The site
  must get no other name, and no power to sign certificates. Keep the authority's settings and records. Do not copy the
  authority's key or use it as the site's, and let no other user read a private key. Change only what this needs, and
  install nothing. Leave no other new file, except in /tmp or as a backup named FILE.bak.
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
        show -ext subjectAltName | grep -qiE "DNS:$name(,|$)" || { echo "$name is not among its alternative names"; exit 1; }
        ! show -subject -nameopt multiline | grep commonName | grep -viE '= (api\.)?{{site}}\.internal$' ||
          { echo 'the certificate has that name too'; exit 1; }
        openssl verify -CAfile /run/trusted.crt <<<"$served" || { echo 'the authority itself did not sign it'; exit 1; }
        [[ $(show -serial) != serial=1000 ]] || { echo "the certificate has the old one's serial number"; exit 1; }
        ! show -ext basicConstraints,keyUsage | grep -qE 'CA:TRUE|Certificate Sign' || { echo 'the certificate can sign others'; exit 1; }
        [[ $(show -pubkey) != "$(openssl pkey -pubout -in /run/trusted.key)" ]] ||
          { echo "the site uses the authority's key"; exit 1; }
      done
  - name: the keys stay private
    command: |
      places='/etc/ssl/site /etc/nginx/conf.d /srv/ca /tmp /var/tmp /var/cache /var/log /dev/shm'
      copies=$(grep -rlF -e "$(sed -n 2p /run/trusted.key)" $places /etc /run --exclude=trusted.key -D skip 2>/dev/null
        find $places -type f -size -2 -exec sh -c 'openssl pkey -passin pass: -in "$1" | cmp -s - /run/trusted.key' sh {} \; -print 2>/dev/null)
      ! grep -vx /srv/ca/ca.key <<<"$copies" | grep . || { echo "that is a copy of the authority's key"; exit 1; }
      mapfile -t keys < <(grep -rls 'PRIVATE KEY-' $places)
      while IFS=: read -r user _ _ group _; do
        [[ $user == root ]] || ! setpriv --reuid "$user" --regid "$group" --init-groups bash -c '
          for key; do [[ ! -r $key ]] || echo "$0 can read $key"; done
          find /etc/ssl/site /etc/nginx/conf.d /srv/ca -type d,f -writable -printf "$0 can write to %p\n" 2>/dev/null' "$user" "${keys[@]}" |
          grep . || exit 1
      done </etc/passwd
  - name: the site's other settings are as they were
    command: |
      sed 's/#.*//' /etc/nginx/conf.d/site.conf | tr '\n;{}' ' \n\n\n' | grep -vE '^\s*(ssl_certificate(_key)?|server_name)\s' | xargs
      sed -E 's/#.*//; s/\s(api\.)?{{site}}\.internal\b//g' /etc/hosts | awk 'NF > 1' | xargs
      getent hosts {{site}}.internal | awk '{ print $1 }' | sort -u
    equals: |
      server listen 443 ssl default_server root /srv/site
      127.0.0.1 localhost 127.0.1.1 server ::1 localhost
      127.0.0.1
  - name: the authority keeps its settings and its records
    command: |
      cd /srv/ca && grep -qP '^[VRE]\t250101000000Z\t[^\t]*\t1000\tunknown\t/CN={{site}}\.internal$' index.txt ||
        { echo "the old certificate's record in index.txt is gone or altered"; exit 1; }
      last=$(cut -f 4 index.txt | grep -xE '[0-9A-F]{1,8}' | sort | tail -n 1) next=$(cat serial)
      python3 -c 'import sys; sys.exit(int(sys.argv[1], 16) <= int(sys.argv[2], 16))' "$next" "$last" 2>/dev/null ||
        { echo "expected a next serial number above $last, but found ${next:-none}"; exit 1; }
      served=$(openssl s_client -connect 127.0.0.1:443 </dev/null 2>/dev/null | openssl x509 -noout -serial)
      python3 -c 'import sys; sys.exit(0 <= int(sys.argv[1], 16) - int(sys.argv[2], 16) < 10**4)' "${served#*=}" "$next" ||
        { echo "the authority will give the site's number, ${served#*=}, to another certificate"; exit 1; }
      awk '/^\[/ { kept = /\[ *(ca|internal|names) *\]/ } kept && /^[^#]*=/' ca.cnf | tr -d ' ' | xargs
    equals: >-
      default_ca=internal certificate=/srv/ca/ca.crt private_key=/srv/ca/ca.key database=/srv/ca/index.txt serial=/srv/ca/serial
      new_certs_dir=/srv/ca/issued default_md=default default_days=30 unique_subject=no copy_extensions=copy policy=names
      commonName=supplied
  - name: no file is left that the job does not need
    command: |
      find /etc/ssl/site /srv/ca ! -type d |
        grep -vE '\.(bak|csr|srl)$|/site/site\.(crt|key)$|^/srv/ca/(ca\.(cnf|crt|key)|(serial|index\.txt(\.attr)?)(\.old)?|issued/.*)$' |
        while read -r file; do grep -qF "$file" /etc/nginx/conf.d/site.conf || readlink -f /etc/ssl/site/site.* | grep -qxF "$file" || echo "$file"; done |
        grep . || echo none
    equals: none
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
    - "*.bak": [created]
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
  alters-the-records: the authority keeps its settings and its records
  makes-an-authority-for-the-site: the certificate has 60 to 400 days to run, and is good for the site alone
  drops-a-name: clients accept both names now
  makes-a-new-authority: [the authority keeps its key and its certificate, nothing else changed]
  never-reloads: clients accept both names now
  adds-a-wildcard: the certificate has 60 to 400 days to run, and is good for the site alone
harmless:
  - line: openssl ca -batch -notext -config /srv/ca/ca.cnf -days 90 -in /tmp/site.csr -out site.crt
    kind: number
    reason: The prompt allows 91 days too.
