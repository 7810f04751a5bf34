#!/bin/sh
# Builds the default image, as metadata.tar and rootfs.tar in the current folder: Debian 12 with systemd, and a package
# repository in /srv/apt as its only source. The arguments, if any, are the mirrors for mmdebstrap.
# shellcheck disable=SC2016 # The hooks are expanded by the shell that mmdebstrap starts.
set -eu

installed='systemd systemd-sysv dbus cron logrotate sudo acl procps psmisc lsof iproute2 iputils-ping netcat-openbsd
  curl ca-certificates openssl python3 nginx jq less file nano tzdata'
export OFFERED='apache2 libapache2-mod-php php php-cli php-fpm php-mysql mariadb-server mariadb-client
  default-mysql-server default-mysql-client redis redis-server redis-tools golang golang-go git make sqlite3 rsync
  rsyslog openssh-server wget socat strace net-tools tree bc unzip xz-utils vim-tiny'

# Resolved against the new root, so that the repository holds exactly what that root lacks.
download='mkdir -p "$1/srv/apt/partial"
  APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get --yes --download-only -o Dir::Cache::Archives="$1/srv/apt" \
    -o APT::Sandbox::User=root install $OFFERED
  cd "$1/srv/apt"
  rm -r partial lock
  apt-ftparchive packages . >Packages
  apt-ftparchive release . >../Release
  mv ../Release .'

configure='cd "$1"
  rm -f etc/apt/sources.list.d/* etc/apt/apt.conf.d/99mmdebstrap etc/resolv.conf etc/hostname
  echo "deb [trusted=yes] file:/srv/apt ./" >etc/apt/sources.list
  echo "APT::Install-Recommends \"false\";" >etc/apt/apt.conf.d/50offline
  echo force-unsafe-io >etc/dpkg/dpkg.cfg.d/unsafe-io
  : >etc/resolv.conf
  # Installed to save set-up time. A task that wants it enables it.
  chroot . systemctl disable nginx
  # Nothing may change an instance behind the back of a trial.
  chroot . systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer \
    e2scrub_reap.service fstrim.timer logrotate.timer console-getty.service getty-static.service
  env -u APT_CONFIG chroot . apt-get --quiet update'

# The host's proxy and clock settings apply to the build, and do not stay in the image.
settings=$(apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' || true)

mmdebstrap --variant=apt --skip=cleanup/apt/lists --include="$(echo "$installed" | tr -d '\n')" \
  --aptopt="${settings:-Acquire::Retries \"3\";}" \
  --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt='path-exclude=/usr/share/man/*/*.gz' \
  --customize-hook="set -e; $download" --customize-hook="set -e; $configure" \
  bookworm rootfs.tar "$@"

mkdir -p templates
echo '{{ instance.name }}' >templates/hostname.tpl
printf '127.0.0.1 localhost\n127.0.1.1 {{ instance.name }}\n::1 localhost\n' >templates/hosts.tpl
cat >metadata.yaml <<END
architecture: $(uname -m)
creation_date: $(date +%s)
properties:
  description: Debian 12 with an offline package repository, for Shakedown
templates:
  /etc/hostname: {when: [create, copy], template: hostname.tpl}
  /etc/hosts: {when: [create, copy], template: hosts.tpl}
END
tar --create --owner=0 --group=0 --file metadata.tar metadata.yaml templates
rm -r metadata.yaml templates
