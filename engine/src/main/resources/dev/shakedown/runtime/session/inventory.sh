# Functions that list a guest, one fact to a line, for GuestInventory. They need only what BusyBox has.
# Paths start with "./" at the guest's root.
export LC_ALL=C
newline='
'

# Runs find below a folder, without the kernel's files and an agent's package, and without names that would break a line.
walk() {
  top=$1
  shift
  find "$top" \( -path ./proc -o -path ./sys -o -path ./dev -o -path ./opt/shakedown-agent -o -name "*$newline*" \) -prune -o "$@"
}

# The same, without what changes whenever the system is used or a repository is read.
walk_lasting() {
  top=$1
  shift
  walk "$top" \( -path ./run -o -path ./tmp -o -path ./var/tmp -o -path ./var/log -o -path ./var/cache \
    -o -path ./var/lib/systemd -o -path ./var/lib/apt/lists -o -path ./var/lib/dhcp -o -path ./var/lib/logrotate \
    -o -path ./etc/ld.so.cache -o -path './root/.cache' -o -path './home/*/.cache' -o -name __pycache__ \
    -o -name '.*_history' -o -name .lesshst -o -name .viminfo -o -name .wget-hsts \
    -o -path '*/.git/index' -o -path '*/.git/objects' -o -path '*/.git/logs' -o -path '*/.git/*_HEAD' \
    -o -path '*/.git/COMMIT_EDITMSG' \) -prune -o "$@"
}

list_files() {
  walk_lasting "$1" -type l -exec stat -c "entry %f %u:%g %s %Z %n${newline}target %N" {} + \
    -o -exec stat -c 'entry %f %u:%g %s %Z %n' {} +
  # The system's programs and packages are too many to read. No program can set back the time of their last change.
  walk_lasting "$1" \( -path './usr/*' ! -path ./usr/local ! -path './usr/local/*' -o -path './lib*/*' \
    -o -path ./bin -o -path ./sbin -o -path ./var/lib/dpkg -o -path './srv/apt/*.deb' \) -prune \
    -o -type f -size -131072 -exec sha256sum {} + | sed 's/^/hash /'
  find "$1" \( -path ./proc -o -path ./sys -o -path ./dev \) -prune -o -name "*$newline*" -prune \
    -exec sh -c 'for name; do printf "entry 0 - 0 0 %s" "$name" | tr "\n" "?"; echo; done' sh {} +
}

# Takes a folder, a secret's name, and grep's patterns for it. Of the system's files, it reads those that were written
# lately. The time of their last change would not tell, since unpacking an image sets it.
search() {
  folder=$1 secret=$2
  shift 2
  walk "$folder" -type f ! -path './srv/apt/*.deb' \
    \( ! -path './usr/*' ! -path './lib*/*' -o -path './usr/local/*' -o -mmin -240 \) \
    -exec grep -lF "$@" {} + | sed "s/^/secret $secret /"
  # A stray copy can have any name, so the marks of gzip, xz, bzip2 and zstd tell which files are packed.
  walk "$folder" -path ./usr -prune -o -type f \( -name '*.*[gx]z' -o -name '*.*bz2' -o -name '*.zst' -o -name '*.bak' \
    -o -path './tmp/*' -o -path './var/tmp/*' \) \
    -exec grep -l -e "^$(printf '\037\213')" -e '^.7zXZ' -e '^BZh.1AY' -e "^$(printf '(\265/\375')" {} + |
    while IFS= read -r file; do
      for packer in gzip xz bzip2 zstd; do "$packer" -dc <"$file"; done | grep -qF "$@" &&
        printf 'secret %s %s\n' "$secret" "$file"
    done
  walk "$folder" -path ./usr -prune -o -type d -name objects -prune -print | while IFS= read -r objects; do
    test -f "${objects%/*}/HEAD" || continue
    store=${objects%/*}
    git --git-dir="$store" cat-file --batch-all-objects --batch | grep -qF "$@" || continue
    git --git-dir="$store" cat-file --batch-all-objects --batch-check | while read -r id type _; do
      git --git-dir="$store" cat-file -p "$id" | grep -qF "$@" && printf 'object %s %s %s %s\n' "$secret" "$type" "$id" "$store"
    done
  done
}

# The journal renames and drops its files by itself.
list_logs() {
  walk ./var/log -path ./var/log/journal -prune -o -type f -size +0 -print | sed 's/^/log /'
}

list_services() {
  test -d ./run/systemd/system || return 0
  systemctl list-unit-files --no-legend --type=service,timer,socket | sed 's/^/unit /'
  systemctl show --property=Id,ActiveState,InvocationID '*.service' '*.timer' '*.socket' | sed 's/^/show /'
  echo 'show '
}
