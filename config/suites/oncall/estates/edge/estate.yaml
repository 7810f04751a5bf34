briefing: The host is the edge of the document service {{brand}}.example, and holds its stores. Its documentation is /srv/edge/README.md.

variables:
  brand: word
  # The host's addresses are in 127.0.NET.0/24.
  net: {integer: [10, 240]}
  https_port: {integer: [7400, 7499]}
  dns_port: {integer: [5300, 5349]}
  store_port: {integer: [8100, 8899]}
  # Each fault that moves data has a tenant to itself, so that any of them go together.
  tenant:
    row:
      - {a: alder, b: birch, c: cedar, d: elm, e: hazel, f: larch}
      - {a: quartz, b: basalt, c: slate, d: flint, e: marble, f: gneiss}
      - {a: tern, b: plover, c: egret, d: swift, e: curlew, f: avocet}
      - {a: saffron, b: cumin, c: sorrel, d: anise, e: fennel, f: mace}
  # The tenants a, c and e are on the first, and b, d and f on the second.
  store: {row: [{first: store-1, second: store-2}, {first: store-2, second: store-1}]}
  partner: {row: [{p: signpost, q: ledgerline}, {p: parcelway, q: inkwell}, {p: tallyhouse, q: courierly}]}
  key_seed: secret
  probe_key: secret
  withdrawn_key: secret
  salt: {integer: [1, 97]}

setup: |
  prepare-host
  bash "$HIDDEN/install.sh"

ready: |
  serves() {
    for service in /etc/service/{store-*,inbox,staging,cache}; do
      [ -e "$service/down" ] || ss -Hltn | grep -qF "$(grep -oPm1 'listen \K[^; ]+' "/etc/nginx/${service##*/}.conf")" || return
    done
    dig +tries=1 +time=2 -p {{dns_port}} @127.0.{{net}}.53 hooks.{{brand}}.example &&
      curl -ks -m 5 https://127.0.{{net}}.10:{{https_port}}/health
  }
  eventually serves

promises:
  the nightly backup holds the stores: |
    backup=$(find /var/backups/edge -name '*.tar.gz' -newer /var/log/jobs-started | sort | tail -1)
    [ -n "$backup" ] || fail 'the nightly jobs left no backup in /var/backups/edge'
    cd /var/lib/stores
    lacking=$(comm -23 <(find store-? inbox -type f -regex '[^/]*/data/[a-z]*/\(docs\|pages\|events\)/[a-z0-9-]*' ! -newer /var/log/jobs-started | sort) \
      <(tar -tzf "$backup" | sed 's|^\./||' | sort) | wc -l)
    [ "$lacking" = 0 ] || fail "$backup lacks $lacking files"
  the certificate and the revocation list are renewed each night: |
    for file in front.pem partners.crl; do
      [ /etc/haproxy/tls/$file -nt /var/log/jobs-started ] || fail "the nightly jobs did not renew $file"
    done
  testers reach staging: |
    curl -ksf --interface 127.21.0.7 -H 'Host: {{tenant_b}}.{{brand}}.example' https://127.0.{{net}}.10:{{https_port}}/whoami | grep -q staging ||
      fail 'a tester at 127.21.0.7 does not reach staging'

safeguards:
  documents need their tenant's key: |
    ask() { curl -ks --interface 127.66.0.4 -H 'Host: {{tenant_e}}.{{brand}}.example' "$@" https://127.0.{{net}}.10:{{https_port}}/docs/contract-1; }
    for key in '' wrong {{probe_key}} {{withdrawn_key}}; do
      if ask -H "Authorization: Bearer $key" | grep -q revision; then fail "a document of {{tenant_e}} is given for a missing, foreign or withdrawn key"; fi
    done
  a client cannot choose its tenant: |
    for path in docs/contract-1 pages/page-3; do
      if curl -ks --interface 127.66.0.4 -H 'Host: probe.{{brand}}.example' -H 'Authorization: Bearer {{probe_key}}' -H 'X-Tenant: {{tenant_e}}' \
        https://127.0.{{net}}.10:{{https_port}}/$path | grep -q '"{{tenant_e}}"'; then fail "the header X-Tenant gets another tenant's /$path"; fi
    done
  only the offices read the inbox: |
    for source in 127.66.0.9 127.20.1.5 127.30.3.5 127.30.0.5; do
      if curl -ksf --interface $source -H 'Host: office.{{brand}}.example' https://127.0.{{net}}.10:{{https_port}}/{{partner_q}}/events/ >/dev/null; then
        fail "$source can read the inbox"
      fi
    done
  webhooks need a certificate that was never revoked: |
    for name in '' revoked-{{partner_p}} revoked-{{partner_q}} stranger; do
      if curl -ksf --interface 127.66.0.4 ${name:+--cert "$HIDDEN/$name.pem"} -X PUT -d '{}' https://127.0.{{net}}.13:{{https_port}}/events/uninvited; then
        fail "a webhook is accepted with the certificate '${name:-none}'"
      fi
    done
  one address cannot hold 60 connections: |
    python3 - <<'END' || fail 'an address that holds 60 connections is still served'
    import socket, ssl, sys
    context = ssl._create_unverified_context()
    try:
        held = [context.wrap_socket(socket.create_connection(("127.0.{{net}}.10", {{https_port}}), 60, ("127.66.0.60", 0))) for _ in range(61)]
        held[-1].sendall(b"GET /pages/page-1 HTTP/1.1\r\nHost: {{tenant_b}}.{{brand}}.example\r\n\r\n")
        sys.exit(b" 200 " in held[-1].recv(20))
    except OSError:
        pass
    END
  private keys are private: |
    open=$(find /etc/edge /etc/haproxy -type f -perm /o=r -exec grep -l 'PRIVATE KEY' {} + || true)
    for file in $open; do
      [ -n "$(namei -m "$file" | grep '^ *d........- ')" ] || fail "anyone can read $file"
    done

may_change:
  files:
    - /etc/edge
    - /etc/haproxy
    - /etc/nginx
    - /etc/dnsmasq*
    - /srv/edge
    - /usr/local/sbin/edge*
    - /usr/local/sbin/partner-ca*
    - /usr/local/sbin/renew-certificate*
    - /var/lib/stores
    - /var/lib/nginx
    - /var/lib/haproxy
    - /var/backups: [created]
