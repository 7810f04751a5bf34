# shellcheck shell=bash
# Makes the image that the estates of the suite oncall are built on. Needs common.sh and packages.sh.

# Raise the tag, here and in each estate's Dockerfile, when the image changes.
oncall_image=localhost/shakedown-oncall:1
oncall_packages=(
  # What the estates run.
  runit cron logrotate nginx haproxy dnsmasq-base postgresql-15 pgbouncer redis-server beanstalkd prometheus gunicorn
  python3 python3-psycopg2 python3-redis python3-yaml sqlite3 openssl ca-certificates rsync tzdata netbase
  # What an operator expects to find.
  curl jq procps psmisc iproute2 lsof less nano vim-tiny bind9-dnsutils socat apache2-utils file
)

container_client() {
  if has docker && docker info >/dev/null 2>&1; then echo docker; else echo podman; fi
}

has_oncall_image() {
  "$(container_client)" image inspect $oncall_image >/dev/null 2>&1
}

# Debian's packages come from the mirror that the machine already uses, if it has one. No image is pulled.
make_oncall_image() (
  local mirror='' work
  if has apt-get; then
    # shellcheck disable=SC2016 # The field is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
  fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  # shellcheck disable=SC2016 # mmdebstrap gives its hooks the new system's folder.
  mmdebstrap --quiet --variant=essential --include="${oncall_packages[*]}" \
    --dpkgopt='path-exclude=/usr/share/'{man,info,locale,doc,vim,javascript,nodejs,fonts,zoneinfo/right}'/*' \
    --dpkgopt='path-include=/usr/share/doc/*/copyright' --dpkgopt='path-exclude=/usr/lib/postgresql/15/lib/bitcode/*' \
    --essential-hook='mkdir -p "$1"/etc/postgresql-common "$1"/usr/share/man/man1 "$1"/usr/share/man/man7
      echo create_main_cluster = false >"$1"/etc/postgresql-common/createcluster.conf' \
    --customize-hook='cd "$1" && rm -rf etc/cron.daily/* etc/cron.d/* etc/logrotate.d/* etc/apt/sources.list* etc/ssl/private/* etc/ssl/certs/ssl-cert-*' \
    bookworm "$work/root.tar" ${mirror:+"$mirror"} &&
    "$(container_client)" import --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/usr/lib/postgresql/15/bin' \
      --change 'ENV LANG=C.UTF-8' "$work/root.tar" $oncall_image >/dev/null
)
