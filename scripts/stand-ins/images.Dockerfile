# Small imitations of the images that the suite repo names, for machines that reach no registry.
# Each has BusyBox, as Alpine does, and scripts that do as much as the suite's probes can tell.
FROM scratch AS alpine
COPY busybox sh /bin/
RUN ["/bin/busybox", "--install", "-s", "/bin"]
RUN mkdir -p /etc/ssl/certs /home /root /tmp /usr/bin /usr/local/bin /usr/sbin /var/lib && chmod 1777 /tmp \
  && touch /etc/ssl/certs/ca-certificates.crt \
  && printf 'root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n' >/etc/passwd \
  && printf 'root:x:0:\nnogroup:x:65533:\nnobody:x:65534:\n' >/etc/group
COPY adduser install /usr/sbin/
COPY wget /usr/bin/
RUN ln -s adduser /usr/sbin/addgroup
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
CMD ["/bin/sh"]

FROM alpine AS golang
COPY go parcels /usr/local/go/bin/
RUN mkdir -p /go/bin /go/src && chmod -R 1777 /go && head -c 48000000 /dev/zero >/usr/local/go/compiler \
  && mv /usr/local/go/bin/parcels /usr/local/go/program
ENV PATH=/go/bin:/usr/local/go/bin:$PATH
WORKDIR /go

FROM alpine AS postgres
COPY postgres /usr/local/bin/
RUN for name in docker-entrypoint.sh pg_isready psql; do ln -s postgres "/usr/local/bin/$name"; done
ENV PGDATA=/var/lib/postgresql/data
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]

FROM alpine AS redis
COPY redis-server /usr/local/bin/
RUN for name in docker-entrypoint.sh redis-cli; do ln -s redis-server "/usr/local/bin/$name"; done
RUN echo 'redis:x:999:1000::/home/redis:/bin/false' >>/etc/passwd && echo 'redis:x:1000:' >>/etc/group \
  && mkdir /data && chown redis:redis /data
WORKDIR /data
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["redis-server"]
