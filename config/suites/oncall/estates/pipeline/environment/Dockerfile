FROM localhost/shakedown-oncall:1
COPY bin /usr/local/bin
COPY application /opt/pipeline
COPY schema.sql /tmp/
RUN chmod +x /usr/local/bin/* /opt/pipeline/control.py && ln -s /opt/pipeline/control.py /usr/local/bin/pipectl \
  && ln -s /usr/lib/postgresql/15/bin/* /usr/local/bin/ \
  && useradd --system --home /srv/pipeline pipeline && useradd --create-home analytics \
  && rm -rf /etc/nginx /etc/prometheus /etc/haproxy /etc/redis /etc/pgbouncer/* /etc/default/beanstalkd \
  && cd /var/lib/postgresql \
  && runuser -u postgres -- sh -ec 'initdb --no-sync --wal-segsize=1 -D warehouse; pg_ctl -D warehouse -o "-k /tmp" -w start; \
       psql -h /tmp -v ON_ERROR_STOP=1 -qf /tmp/schema.sql; pg_ctl -D warehouse -w stop; cd warehouse; rm postgresql.conf pg_hba.conf pg_ident.conf' \
  && rm /tmp/schema.sql
