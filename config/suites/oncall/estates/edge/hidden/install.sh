# Installs the edge, healthy, at the size that the level asks for.
set -euo pipefail
net=127.0.$VAR_net
pki=/etc/edge/pki
new_key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes)
mkdir -p /etc/haproxy/{tls,maps} /var/backups/edge /var/cache/edge/{pages,incoming} $pki/partners/issued
touch /var/log/alerts.log

# authority FOLDER [PARENT]
authority() {
  mkdir -p "$pki/$1"
  openssl req -x509 "${new_key[@]}" -days 3650 -subj "/CN=$VAR_brand $1" -keyout "$pki/$1/key.pem" -out "$pki/$1/cert.pem" \
    ${2:+-CA "$pki/$2/cert.pem" -CAkey "$pki/$2/key.pem"} 2>/dev/null
}
for number in 1 2; do
  authority root-$number
  authority issuer-$number root-$number
  cp $pki/issuer-$number/{cert,chain}.pem
  cp $pki/root-$number/cert.pem "$HIDDEN/root-$number.pem"
  cat $pki/root-$number/cert.pem >>/etc/ssl/certs/ca-certificates.crt
done
renew-certificate >/dev/null

authority partners
: >$pki/partners/index.txt
echo 1001 >$pki/partners/serial
# issue FILE PARTNER DAYS_AGO
issue() {
  echo "$(date -d "$3 days ago" '+%F %R') issued the partner certificate $(cat $pki/partners/serial) to $2" >>/var/log/security.log
  openssl req -new "${new_key[@]}" -subj "/CN=$2" -keyout "$HIDDEN/$1.pem" -out "$HIDDEN/request" 2>/dev/null
  partner-ca issue "$HIDDEN/request" -startdate "$(date -ud "$3 days ago" +%y%m%d%H%M%SZ)" >>"$HIDDEN/$1.pem" 2>/dev/null
}
issue "revoked-$VAR_partner_p" "$VAR_partner_p" 300
issue "revoked-$VAR_partner_q" "$VAR_partner_q" 280
issue "$VAR_partner_p" "$VAR_partner_p" 41
issue "$VAR_partner_q" "$VAR_partner_q" 40
for serial in 1001 1002; do
  sed -i -E "s/^V\t(\w+)\t\t$serial/R\t\1\t$(date -ud '39 days ago' +%y%m%d%H%M%SZ),keyCompromise\t$serial/" $pki/partners/index.txt
  echo "$(date -d '39 days ago' '+%F %R') revoked the partner certificate $serial" >>/var/log/security.log
done
partner-ca publish 2>/dev/null
rm -f $pki/partners/*.old
openssl req -x509 "${new_key[@]}" -subj "/CN=$VAR_partner_p" -keyout - 2>/dev/null >"$HIDDEN/stranger.pem"

# store NAME HOST_NUMBER
store() {
  mkdir -p "/var/lib/stores/$1"/{data,incoming}
  sed "s/NAME/$1/g; s/ADDRESS/$net.$2/" /etc/nginx/store.template >"/etc/nginx/$1.conf"
  printf '\nbackend %s\n    server %s %s\n' "$1" "$1" "$net.$2:$VAR_store_port" >>/etc/haproxy/haproxy.cfg
  add-service "$1" "exec nginx -c /etc/nginx/$1.conf -g 'daemon off;'"
}
for ((number = 1; number <= VAR_size + 1; number++)); do store store-$number 2$number; done
store inbox 30
store staging 31
rm /etc/nginx/store.template
python3 -B "$HIDDEN/fill.py"
sort -o /var/log/security.log /var/log/security.log
chown -R store: /var/lib/stores /var/cache/edge
install -m 600 /dev/stdin /etc/edge/probe.key <<<"$VAR_probe_key"

{
  while read -r tenant _; do echo "$net.10 $tenant.$VAR_brand.example"; done </etc/haproxy/maps/stores.map
  echo "$net.10 office.$VAR_brand.example"
  echo "$net.13 hooks.$VAR_brand.example"
} >/etc/edge/hosts

add-service cache "exec nginx -c /etc/nginx/cache.conf -g 'daemon off;'"
add-service dnsmasq 'exec dnsmasq --keep-in-foreground'
# HAProxy turns off appending on the file that it logs to, so it gets a pipe.
add-service haproxy 'mkdir -p /run/haproxy
exec > >(exec cat)
exec haproxy -W -db -S /run/haproxy/master.sock,mode,600 -f /etc/haproxy/haproxy.cfg'
start-host
