FROM localhost/shakedown-oncall:1
COPY bin /usr/local/bin
COPY application /srv/shop/releases/installed
COPY schema.sql /tmp/
# The two clusters start as copies of one another, so that either can be the other's standby.
RUN chmod +x /usr/local/bin/* && ln -s /usr/lib/postgresql/15/bin/* /usr/local/bin/ \
  && useradd --system --home /srv/shop shop && useradd --create-home finance \
  && rm -rf /etc/nginx/sites-* /etc/nginx/conf.d /etc/prometheus/* \
  && chown prometheus: /var/lib/prometheus && cd /var/lib/postgresql \
  && runuser -u postgres -- sh -ec 'initdb --no-sync --wal-segsize=1 --data-checksums -D db1; pg_ctl -D db1 -o "-k /tmp -N 60" -w start; \
       psql -h /tmp -v ON_ERROR_STOP=1 -qf /tmp/schema.sql; pg_ctl -D db1 -w stop; rm db1/postgresql.conf db1/pg_hba.conf db1/pg_ident.conf' \
  && cp -a db1 db2 && rm /tmp/schema.sql
