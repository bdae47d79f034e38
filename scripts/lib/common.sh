# shellcheck shell=bash
# What every script needs. Written for bash 3.2, which macOS ships.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # Read by the scripts that source this file.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/minofall

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

absolute_path() {
  case $1 in
    /*) printf '%s\n' "$1" ;;
    *) printf '%s\n' "$PWD/$1" ;;
  esac
}

# The scripts change folder, and a relative path would follow them.
if [[ -n ${CARGO_TARGET_DIR:-} ]]; then
  CARGO_TARGET_DIR=$(absolute_path "$CARGO_TARGET_DIR")
fi

need_cargo() {
  # A shell that was open before rustup ran does not have it on PATH.
  has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  has cargo || die "Minofall is built with Rust. Install it with rustup, then run this again."
}

target_dir() {
  cargo metadata --manifest-path "$root/Cargo.toml" --no-deps --format-version 1 |
    sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

locked_version() {
  grep -A1 -x "name = \"$1\"" "$root/Cargo.lock" | sed -n 's/^version = "\(.*\)"$/\1/p'
}
