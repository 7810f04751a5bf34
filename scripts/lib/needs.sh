# shellcheck shell=bash
# What Shakedown needs from the machine: how to tell that it is there, and what each package manager calls it.

# The engine looks in the same folders.
has_postgres() {
  local folder on_path
  on_path=$(command -v pg_ctl) || on_path=
  for folder in "${SHAKEDOWN_POSTGRES_BIN:-}" "${on_path%/*}" "${tools:?}/bin" /usr/bin /usr/local/pgsql/bin \
    /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /usr/lib/postgresql[0-9]*/bin /usr/lib64/pgsql/postgresql-*/bin \
    {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin; do
    [[ -n $folder && -x $folder/postgres && -x $folder/initdb && -x $folder/pg_ctl ]] || continue
    if [[ $("$folder/pg_ctl" --version 2>/dev/null) =~ \)\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 15)); then
      return 0
    fi
  done
  return 1
}

is_present() {
  case $1 in
    JDK) find_jdk ;;
    Maven) has mvn ;;
    Postgres) has_postgres ;;
    bubblewrap) has bwrap ;;
    socat) has socat ;;
    perl) has perl ;;
    nftables) has nft || [[ -x /usr/sbin/nft ]] ;;
    uidmap) has newuidmap ;;
    OpenTofu) has tofu ;;
    Terraform) has terraform ;;
    ShellCheck) has shellcheck ;;
    npm) has npm ;;
    Chromium) has chromium || has chromium-browser || has google-chrome ;;
    ChromeDriver) has chromedriver ;;
    Prometheus) has prometheus && has promtool ;;
    PgBouncer) pgbouncer --version >/dev/null 2>&1 ;;
    Temporal) has temporal ;;
    Python) /usr/bin/python3 -c 'import ensurepip' 2>/dev/null ;;
    Node) [[ -x /usr/bin/node ]] ;;
    SQLite) [[ -x /usr/bin/sqlite3 ]] ;;
    npx | git | curl | jq) [[ -x /usr/bin/$1 ]] ;;
    DejaVu) [[ -n $(find /usr/share/fonts -name DejaVuSans.ttf 2>/dev/null) ]] ;;
    ca-certificates) [[ -d /etc/ssl/certs ]] ;;
    terraform-provider-*) compgen -G "$tools/plugins/*/hashicorp/${1##*-}" >/dev/null ;;
    actionlint | mmdebstrap | opa) has "$1" ;;
    debian-archive-keyring) [[ -e /usr/share/keyrings/debian-archive-keyring.gpg ]] ;;
    # The one on PATH is often the old Python program.
    docker-compose) [[ -x $tools/bin/docker-compose ]] ;;
  esac
}

# Prints the packages that would meet a need, best first. The arguments are the manager and the need.
packages_for() {
  case $1:$2 in
    apt-get:JDK) echo openjdk-25-jdk-headless openjdk-21-jdk-headless ;;
    dnf:JDK | zypper:JDK) echo java-25-openjdk-devel java-21-openjdk-devel ;;
    pacman:JDK) echo jdk-openjdk ;;
    brew:JDK) echo openjdk ;;
    conda:JDK) echo 'openjdk>=21' ;;
    dnf:Postgres | zypper:Postgres) echo postgresql-server ;;
    brew:Postgres) echo postgresql@18 postgresql@17 ;;
    conda:Postgres) echo 'postgresql>=15' ;;
    *:Postgres) echo postgresql ;;
    conda:terraform-provider-azurerm) echo 'terraform-provider-azurerm>=4.59,<5' ;;
    conda:terraform-provider-aws) echo terraform-provider-aws=6.46.0 ;;
    conda:opa) echo 'opa>=1,<2' ;;
    conda:Temporal) echo temporalio-cli ;;
    conda:npm) echo nodejs ;;
    brew:npm) echo node ;;
    apt-get:Python) echo python3-venv ;;
    *:Python) echo python3 python ;;
    *:Node) echo nodejs nodejs-default ;;
    *:npx) echo npm ;;
    *:SQLite) echo sqlite3 sqlite ;;
    *:DejaVu) echo fonts-dejavu-core dejavu-sans-fonts ttf-dejavu dejavu-fonts ;;
    apt-get:ChromeDriver) echo chromium-driver ;;
    pacman:ChromeDriver) echo chromium ;;
    dnf:ShellCheck | zypper:ShellCheck) echo ShellCheck ;;
    *) echo "$2" | tr '[:upper:]' '[:lower:]' ;;
  esac
}
