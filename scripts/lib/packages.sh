# shellcheck shell=bash
# Finds PostgreSQL and whatever else is missing.  Debian and Ubuntu get it installed; elsewhere
# it is named.  A script lists its wants with need and need_*, then calls install_missing.

missing=()

on_debian() { have apt-get && have dpkg-query; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status} ' "$1" 2>/dev/null) == installed* ]]; }

has_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | gcc -E - &>/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "there is no sudo here; install these as root: ${missing[*]:-postgresql}"
  fi
}

# One unreachable repository must not stop us: the install will fail if it matters.
update_package_lists() {
  [[ ${package_lists_updated-} ]] || as_root apt-get update -qq || true
  package_lists_updated=yes
}

# need PACKAGE TEST...: PACKAGE is missing unless the command TEST succeeds.
need() {
  "${@:2}" || is_installed "$1" || missing+=("$1")
}

# The newest server installed from a Debian package, or else the one that apt offers.
debian_postgres_version() {
  local servers=(/usr/lib/postgresql/*/bin/postgres)
  if [[ -e ${servers[0]-} ]]; then
    printf '%s\n' "${servers[@]}" | cut -d/ -f5 | sort -V | tail -n 1
  else
    say "PostgreSQL is not installed. Asking apt for its version."
    update_package_lists >&2
    LC_ALL=C apt-cache depends postgresql | sed -n 's/.*Depends: postgresql-\([0-9]*\)$/\1/p'
  fi
}

# Sets PG_CONFIG, which may be yet to install, and pg_version.
find_postgres() {
  # A pg_config without PGXS comes from a client library, and says nothing of any server.
  if [[ ${PG_CONFIG-} ]] || { have pg_config && [[ -e $(pg_config --pgxs 2>/dev/null) ]]; }; then
    have "${PG_CONFIG:=pg_config}" || die "PG_CONFIG names no program: $PG_CONFIG"
    PG_CONFIG=$(realpath -s "$(command -v "$PG_CONFIG")")
    pg_version=$("$PG_CONFIG" --version | sed -n 's/^PostgreSQL \([0-9]*\).*/\1/p')
    [[ $pg_version ]] || die "$PG_CONFIG is not PostgreSQL's pg_config"
  elif on_debian; then
    pg_version=$(debian_postgres_version)
    [[ $pg_version ]] || die "apt offers no PostgreSQL"
    PG_CONFIG=/usr/lib/postgresql/$pg_version/bin/pg_config
  else
    die "install make, gcc, a PostgreSQL server, and the development files of PostgreSQL," \
      "PCRE2, LZ4 and Expat; then put pg_config on PATH or name it in PG_CONFIG"
  fi
  export PG_CONFIG
}

# need_postgres PACKAGE OPTION FILE: FILE must be in the directory that pg_config OPTION prints.
need_postgres() {
  local directory
  directory=$("$PG_CONFIG" "$2" 2>/dev/null) || true
  [[ $directory && -e $directory/$3 ]] && return

  # Debian's packages add nothing to a PostgreSQL from another source.
  if [[ -x $PG_CONFIG && $("$PG_CONFIG" --bindir) != /usr/lib/postgresql/* ]]; then
    die "$directory/$3 is missing; install what Debian calls $1 for $PG_CONFIG"
  fi
  need "$1" false
}

need_build_tools() {
  find_postgres
  need make have make
  need gcc have gcc
  need libc6-dev has_header stdio.h
  need libpcre2-dev has_header pcre2.h
  need liblz4-dev has_header lz4hc.h
  need libexpat1-dev has_header expat.h
  need_postgres "postgresql-$pg_version" --bindir postgres
  need_postgres "postgresql-server-dev-$pg_version" --includedir-server postgres.h
  need_postgres libpq-dev --includedir libpq-fe.h
}

need_test_tools() {
  need perl have prove
  need python3 have python3
  need libtap-parser-sourcehandler-pgtap-perl have pg_prove
  need_postgres "postgresql-$pg_version-pgtap" --sharedir extension/pgtap.control
}

# Left alone, Debian's server package creates a cluster and starts it on port 5432.
apt_install() (
  if [[ " $* " == *" postgresql-$pg_version "* ]]; then
    setting=/etc/postgresql-common/createcluster.d/classad.conf
    as_root mkdir -p -m 755 "${setting%/*}"
    trap 'as_root rm -f "$setting"' EXIT
    echo 'create_main_cluster = false' | as_root tee "$setting" >/dev/null
  fi
  quietly as_root env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 \
    apt-get install -y -q --no-install-recommends --no-remove "$@" </dev/null
)

install_missing() {
  ((${#missing[@]})) || return 0
  on_debian || die "install your system's equivalents of these Debian packages: ${missing[*]}"
  say "Installing missing packages: ${missing[*]}"
  update_package_lists
  apt_install "${missing[@]}" || die "could not install: ${missing[*]}"
  missing=()
}
