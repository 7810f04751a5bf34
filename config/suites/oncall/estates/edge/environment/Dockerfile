FROM localhost/shakedown-oncall:1
RUN useradd --system --home /var/lib/stores store && rm -rf /etc/nginx/* /etc/haproxy/* /etc/prometheus
