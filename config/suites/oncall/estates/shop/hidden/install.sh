# Installs the shop, healthy, at the size that the level asks for.
set -euo pipefail
instances=$((VAR_size < 3 ? 2 : 3))
clusters=("$VAR_db_primary")
((VAR_size < 2)) || clusters+=("$VAR_db_standby")

echo "127.0.0.1 $VAR_shop.example handbook.example" >>/etc/hosts
mkdir -p /etc/shop/tls /var/backups/shop /home/finance/settlements /var/log/nginx
mkdir "/srv/shop/releases/$VAR_release"
cp /srv/shop/releases/installed/* "/srv/shop/releases/$VAR_release"
rm -r /srv/shop/releases/installed
ln -s "releases/$VAR_release" /srv/shop/current
log-change deploy "released $VAR_release" '12 days ago'

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650 -subj "/CN=$VAR_shop authority" \
  -keyout /etc/shop/tls/authority.key -out /etc/shop/tls/authority.crt 2>/dev/null
cp /etc/shop/tls/authority.crt "$HIDDEN/"
cat /etc/shop/tls/authority.crt >>/etc/ssl/certs/ca-certificates.crt
renew-certificate >/dev/null
echo "admin:$(openssl passwd -apr1 "$VAR_admin_password")" >/etc/nginx/admin.passwords

for cluster in "${clusters[@]}"; do
  cp -r /etc/postgresql/template "/etc/postgresql/$cluster"
  port=$([ "$cluster" = "$VAR_db_primary" ] && echo "$VAR_primary_port" || echo "$VAR_standby_port")
  sed -i "s/CLUSTER/$cluster/; s/PORT/$port/" "/etc/postgresql/$cluster/postgresql.conf"
  add-service "$cluster" "install -d -o postgres /run/postgresql
exec chpst -u postgres postgres -D /etc/postgresql/$cluster"
  mkdir "/etc/sv/$cluster/control"
  printf '#!/bin/sh\n# A fast shutdown, which does not wait for clients.\nkill -INT "$(cat supervise/pid)"\n' >"/etc/sv/$cluster/control/t"
  chmod +x "/etc/sv/$cluster/control/t"
done
rm -r /etc/postgresql/template
if ((VAR_size >= 2)); then
  standby=/var/lib/postgresql/$VAR_db_standby
  install -o postgres /dev/null "$standby/standby.signal"
  echo "primary_conninfo = 'host=127.0.0.1 port=$VAR_primary_port user=replicator password=$VAR_replication_password'" >>"$standby/postgresql.auto.conf"
  sed -i "s/^DB_READ_PORT=.*/DB_READ_PORT=$VAR_standby_port/" /etc/shop/shop.env
  add-service prometheus "exec chpst -u prometheus prometheus --config.file=/etc/prometheus/prometheus.yml \\
  --web.listen-address=127.0.0.1:$VAR_prometheus_port --storage.tsdb.path=/var/lib/prometheus/data"
else
  rm -r "/var/lib/postgresql/$VAR_db_standby" /etc/prometheus/*
  sed -i '/standby\|Prometheus/d' /srv/shop/README.md
fi

# A service's own file, if it has one, is read after shop.env.
settings() {
  echo "set -a; . /etc/shop/shop.env; [ ! -e /etc/shop/$1.env ] || . /etc/shop/$1.env"
}
for ((number = 1; number <= instances; number++)); do
  echo "PORT=$VAR_app_port$number" >"/etc/shop/app-$number.env"
  add-service "app-$number" "$(settings "app-$number")
exec chpst -u shop python3 /srv/shop/current/app.py"
done
((instances == 3)) || sed -i "/:${VAR_app_port}3/d" /etc/nginx/sites/shop.conf /etc/prometheus/*.yml 2>/dev/null || true
add-service worker "$(settings worker)
exec chpst -u shop python3 /srv/shop/current/worker.py"
add-service redis 'exec chpst -u redis redis-server /etc/redis/redis.conf'
add-service nginx "exec nginx -g 'daemon off;'"

printf '#!/bin/sh\nPGURL=$(base64 -d ~/.settle/connection) exec ~/bin/settle\n' >/home/finance/bin/monthly
mkdir /home/finance/.settle
printf %s "postgresql://shop:$VAR_db_password@127.0.0.1:$VAR_primary_port/shop" | base64 -w0 >/home/finance/.settle/connection
chmod +x /home/finance/bin/monthly
chown -R finance: /home/finance
chmod -R go-rwx /home/finance
echo '30 4 1 * * bin/monthly >>settle.log 2>&1' | crontab -u finance -

chgrp shop /etc/shop/*.env
chmod 640 /etc/shop/*.env /etc/redis/redis.conf
chown redis: /etc/redis/redis.conf
chown shop: /srv/uploads
chmod 755 /srv/uploads

start-host
for _ in {1..1200}; do pg_isready -q -p "$VAR_primary_port" && break || sleep 0.1; done
shopdb primary -q <<END
alter role shop password '$VAR_db_password';
alter role backup password '$VAR_backup_password';
alter role replicator password '$VAR_replication_password';
insert into orders (reference, customer, address, total_cents, status, placed_at, updated_at)
  select *, placed_at from ($(cat "$HIDDEN/past-orders.sql")) past where customer <> 'erased-$VAR_salt';
insert into erasures values ('erased-$VAR_salt', now() - interval '2 days');
END
shop-backup >/dev/null
mv /var/backups/shop/*.gz "/var/backups/shop/shop-$(date +%F)-021500.sql.gz"
touch -d 'today 02:15' /var/backups/shop/*.gz
