# shellcheck shell=bash disable=SC2154  # root and pg_version come from the other libraries
# A throwaway cluster with the extension built and installed, all in one temporary directory:
#
#   $scratch/build    the objects, unless CLASSAD_BUILD_DIR names a directory to keep
#   $scratch/server   a private PostgreSQL: links to the system's files, with ours laid over them
#   $scratch/run      the data, the log and the socket, closed to other users
#
# The directory and the server go when the script exits, however it does.

# PostgreSQL refuses to run as root.
as_server() {
  if ((EUID == 0)); then
    setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
  else
    "$@"
  fi
}

server_ctl() (
  cd "$scratch/run" && as_server "$pg_bindir/pg_ctl" -D data "$@"
)

remove_cluster() {
  local children
  trap '' HUP INT TERM PIPE
  # A signal sent to the script alone leaves its command running.
  mapfile -t children < <(jobs -p)
  kill "${children[@]}" 2>/dev/null || true
  if [[ -e $scratch/run/data/postmaster.pid ]]; then
    server_ctl stop -m immediate &>/dev/null || true
  fi
  rm -rf "$scratch"
}

# A socket's path must be short, make cannot quote, and the server's user must get there.
make_scratch() {
  local parent=${TMPDIR:-/tmp}
  [[ $parent =~ ^/[[:alnum:]_./-]{1,64}$ ]] && as_server test -x "$parent" || parent=/tmp
  scratch=$(mktemp -d "$parent/classad.XXXXXX")
  trap remove_cluster EXIT
  chmod 755 "$scratch"
  mkdir -m 700 "$scratch/run"
  ((EUID != 0)) || chown nobody "$scratch/run"
}

# PGHOSTADDR, PGSERVICE or a \connect in a psqlrc would lead to some other cluster.
point_clients_at_cluster() {
  local name
  for name in "${!PG@}"; do
    [[ $name == PG_* ]] || unset "$name"
  done
  export PGHOST=$scratch/run PGPORT=5432 PGUSER=postgres PGDATABASE=postgres
  export PSQLRC=/dev/null PGSYSCONFDIR=$scratch PATH=$pg_bindir:$PATH
}

make_extension() {
  make -s --no-print-directory -C "$build" -f source/Makefile \
    PG_CONFIG="$PG_CONFIG" with_llvm=no "$@"
}

build_extension() {
  build=$(realpath -m "${CLASSAD_BUILD_DIR:-$scratch/build}")
  mkdir -p "$build"
  # The link hides any spaces in the checkout's path from make.
  ln -sfnT "$root" "$build/source"
  say "Building classad for PostgreSQL $pg_version."
  make_extension -j "$(nproc)" >&2 || die "the build failed"
}

# A copy of the postgres program looks for libraries and extensions relative to itself.
install_privately() (
  umask 022
  for directory in "$pg_sharedir" "$pg_libdir"; do
    mkdir -p "$scratch/server$directory"
    cp -Rs --remove-destination "$directory/." "$scratch/server$directory"
  done
  mkdir -p "$scratch/server$pg_bindir"
  cp --remove-destination "$pg_bindir/postgres" "$scratch/server$pg_bindir"

  # Installing straight into the tree of links could write through them.
  quietly make_extension install DESTDIR="$scratch/stage"
  cp -R --remove-destination "$scratch/stage/." "$scratch/server"
)

# Sets server to what goes before pg_config's directories.  conda-forge's servers before 18 cannot
# be moved, so with-postgres, which has copies of its own, asks for a plain install.
install_extension() {
  if [[ ${CLASSAD_INSTALL_IN_PLACE-} ]]; then
    server=
    (umask 022 && quietly make_extension install)
  else
    server=$scratch/server
    install_privately
    PATH=$scratch/stage$pg_bindir:$PATH
  fi
}

# create_cluster INITDB_OPTIONS
create_cluster() {
  local settings=("listen_addresses = ''" "unix_socket_directories = '$PGHOST'" "port = $PGPORT"
    "fsync = off" "timezone = UTC" "lc_messages = 'C'" "max_wal_size = 8GB")
  if [[ $server ]] && ((pg_version >= 18)); then
    settings+=("extension_control_path = '$server$pg_sharedir'"
      "dynamic_library_path = '$server$pg_libdir'")
  fi

  quietly server_ctl initdb -o "-U postgres -A trust -E UTF8 --locale=C --no-sync $1"
  printf '%s\n' "${settings[@]}" | as_server tee -a "$scratch/run/data/postgresql.conf" >/dev/null
}

start_server() {
  if ! server_ctl start -s -l log -p "$server$pg_bindir/postgres" \
    -o "${CLASSAD_SERVER_OPTIONS-}" </dev/null; then
    cat "$scratch/run/log" >&2
    die "the server did not start"
  fi
}

sql() { psql -Xq -v ON_ERROR_STOP=1 "$@"; }

# Afterwards psql and pg_classad reach a database that has the extension.
start_cluster() {
  pg_bindir=$("$PG_CONFIG" --bindir)
  pg_sharedir=$("$PG_CONFIG" --sharedir)
  pg_libdir=$("$PG_CONFIG" --pkglibdir)
  make_scratch
  point_clients_at_cluster
  build_extension
  install_extension
  create_cluster ''
  start_server
  sql -c 'CREATE EXTENSION classad'
}
