# shellcheck shell=bash
# Installs with the system's package manager or from conda-forge. Needs common.sh and needs.sh.

# Sets $system and $conda to the managers at hand, if any, and $elevate to what goes before the system's commands.
find_managers() {
  local name
  system='' conda='' elevate=()
  for name in apt-get dnf pacman zypper brew; do
    if [[ -z $system ]] && has $name; then system=$name; fi
  done
  for name in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    if [[ -z $conda ]] && has "$name"; then conda=$name; fi
  done
  if ((EUID != 0)) && [[ $system != brew ]]; then elevate=(sudo); fi
}

is_interactive() {
  [[ -t 0 && -t 2 ]]
}

# Off a terminal, nobody is there to give sudo a password.
can_use_system() {
  [[ -n $system ]] || return 1
  ((${#elevate[@]} == 0)) || { has sudo && { is_interactive || sudo -n true 2>/dev/null; }; }
}

# Prints a command so that it can be pasted into a shell.
show() {
  local word line=' '
  for word; do
    [[ $word =~ ^[-A-Za-z0-9_./@=:+]+$ ]] || word="'${word//\'/\'\\\'\'}'"
    line+=" $word"
  done
  say "$line"
}

# Shows a command and runs it. Its output is shown only if it fails.
run() {
  local output
  show "$@"
  output=$("$@" 2>&1 </dev/null) || {
    say "$(tail -n 20 <<<"$output")"
    return 1
  }
}

# The first argument is `run` or `show`.
elevated() {
  "$1" ${elevate[@]+"${elevate[@]}"} "${@:2}"
}

offers() {
  case $system in
    apt-get) [[ $(LC_ALL=C apt-cache policy "$1") == *Candidate:\ [0-9]* ]] ;;
    dnf) dnf --quiet info "$1" ;;
    pacman) pacman --sync --info "$1" ;;
    zypper) zypper --non-interactive --quiet search --match-exact "$1" ;;
    brew) brew info --formula "$1" ;;
    *) false ;;
  esac >/dev/null 2>&1
}

# Prints the package with which the system's manager can meet a need, or fails.
system_package() {
  local package
  for package in $(packages_for "$system" "$1"); do
    # Before its first update, apt knows no packages. Every release has these.
    if [[ $system:$package =~ ^apt-get:(maven|postgresql|bubblewrap|socat|shellcheck)$ ]] || offers "$package"; then
      echo "$package"
      return
    fi
  done
  return 1
}

# The arguments are `run` or `show`, and the needs. It leaves out those for which the system has no package.
with_system() {
  local action=$1 need package packages=()
  if [[ $system == apt-get && $action == run ]]; then elevated run apt-get update || true; fi
  for need in "${@:2}"; do
    if package=$(system_package "$need"); then packages+=("$package"); fi
  done
  ((${#packages[@]} > 0)) || return 0
  case $system in
    apt-get) with_apt "$action" "${packages[@]}" ;;
    dnf) elevated "$action" dnf install --assumeyes "${packages[@]}" ;;
    pacman) elevated "$action" pacman --sync --needed --noconfirm "${packages[@]}" ;;
    zypper) elevated "$action" zypper --non-interactive install "${packages[@]}" ;;
    brew) "$action" brew install "${packages[@]}" ;;
  esac
}

with_apt() {
  local action=$1 status=0 setting=/etc/postgresql-common/createcluster.d/shakedown.conf
  shift
  if [[ $action == show ]]; then
    elevated show apt-get update
    elevated show apt-get install --no-install-recommends "$@"
    return
  fi
  # Debian's package would create a cluster and run it as a service. Shakedown needs only the programs.
  if [[ " $* " == *' postgresql '* ]]; then
    elevated run sh -c "mkdir -p ${setting%/*} && echo create_main_cluster = off >$setting" || return
  fi
  elevated run env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "$@" || status=$?
  if [[ -e $setting ]]; then elevated run rm "$setting"; fi
  return $status
}

# Copies programs, each from the Debian package of its name or from an earlier one, into the tools folder.
unpack_debian() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p "${tools:?}/bin" || exit
  if ! offers "$1" && can_use_system; then elevated run apt-get update; fi
  for program; do
    [[ -e usr/bin/$program ]] || { run apt-get download "$program" && dpkg --extract "$program"_*.deb .; } || exit
    cp "usr/bin/$program" "$tools/bin/" || exit
  done
)

# Unpacks a BusyBox that needs no library into the tools folder. The tests make small images of it.
unpack_busybox() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p "${tools:?}/busybox" || exit
  if ! offers busybox-static && can_use_system; then elevated run apt-get update; fi
  run apt-get download busybox-static && dpkg --extract busybox-static_*.deb . || exit
  find . -type f -path '*/bin/busybox' -exec cp {} "$tools/busybox/" \;
)

# Unpacks PgBouncer, and the libraries that a system may lack, into the tools folder.
unpack_pgbouncer() (
  folder=${tools:?}/pgbouncer
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p "$folder" "$tools/bin" || exit
  if ! offers pgbouncer && can_use_system; then elevated run apt-get update; fi
  # The libraries' package names differ between releases.
  mapfile -t libraries < <(LC_ALL=C apt-cache depends pgbouncer | sed -En 's/.*Depends: (lib(c-?ares|event).*)/\1/p')
  run apt-get download pgbouncer "${libraries[@]}" || exit
  for package in *.deb; do dpkg --extract "$package" . || exit; done
  find . \( -path '*/sbin/pgbouncer' -o -name 'lib*.so.*' \) -exec cp -P {} "$folder/" \;
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$folder" "$folder/pgbouncer" >"$tools/bin/pgbouncer"
  chmod +x "$tools/bin/pgbouncer"
)

# Unpacks cloud-init and the Python packages that its parsers import into the tools folder. Installed, it would run at boot.
unpack_cloud_init() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p "${tools:?}" || exit
  if ! offers cloud-init && can_use_system; then elevated run apt-get update; fi
  # The packages that these need in turn differ between releases.
  mapfile -t packages < <(LC_ALL=C apt-cache depends --recurse --important python3-{configobj,jinja2,jsonpatch,jsonschema,requests,yaml} |
    grep '^python3-' | grep -v '^python3-minimal$' | sort -u)
  run apt-get download cloud-init "${packages[@]}" || exit
  for package in *.deb; do dpkg --extract "$package" . || exit; done
  PYTHONPATH=usr/lib/python3/dist-packages /usr/bin/python3 -c 'import jsonschema, cloudinit.config.schema' || exit
  rm -rf "$tools/cloud-init" && mv usr/lib/python3/dist-packages "$tools/cloud-init"
)

# The arguments are `run` or `show`, and the needs.
with_conda() {
  local action=$1 need verb=create packages=()
  for need in "${@:2}"; do
    packages+=("$(packages_for conda "$need")")
  done
  if [[ -d ${tools:?} ]]; then
    # Conda refuses a folder that has other things in it, such as a cached image, until it is marked as an environment.
    mkdir -p "$tools/conda-meta" 2>/dev/null && touch "$tools/conda-meta/history"
    verb=install
  fi
  "$action" "${conda:-micromamba}" $verb --yes --prefix "$tools" --override-channels --channel conda-forge "${packages[@]}"
}
