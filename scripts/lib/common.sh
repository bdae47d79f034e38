# shellcheck shell=bash
# Defines the helpers that every script uses. This file must work in bash 3.2, which is the version that macOS
# ships.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # The scripts that source this file use the variable.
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

# The target folder is made absolute, because the scripts change their working folder.
if [[ -n ${CARGO_TARGET_DIR:-} ]]; then
  CARGO_TARGET_DIR=$(absolute_path "$CARGO_TARGET_DIR")
fi

need_cargo() {
  # A shell that was opened before rustup was installed does not have cargo on its PATH.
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
