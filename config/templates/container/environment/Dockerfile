# Shakedown makes this small image of your machine's own bash and usual programs, so it needs no registry.
# For a package manager, start from another, such as debian:12-slim.
FROM localhost/shakedown-base:1
COPY reporter /usr/local/bin/
RUN chmod +x /usr/local/bin/reporter && echo 'folder=/tmp' >/etc/reporter.conf
WORKDIR /root
