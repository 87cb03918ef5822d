# shellcheck shell=bash
# What every script starts with.

set -euo pipefail
unset CDPATH

# shellcheck disable=SC2034  # for the scripts that source this
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "${0##*/}: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Prints the comment that opens the running script, and exits with the given status.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0" >&"$(($1 ? 2 : 1))"
  exit "$1"
}

require_file() {
  [[ -e $1 ]] || die "$1: no such file"
  [[ ! -d $1 ]] || die "$1 is a directory, not a file"
  [[ -r $1 ]] || die "$1: no permission to read it"
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  say "$output"
  return 1
}
