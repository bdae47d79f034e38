# shellcheck shell=bash
# Defines helpers that find or install a Rust compiler for another platform, such as WebAssembly.

toolchains=${cache:?Source common.sh first}/toolchains

has_std() { compgen -G "$(rustc --print sysroot)/lib/rustlib/$1/lib/libstd-*" >/dev/null; }

# need_target TARGET
need_target() {
  has_std "$1" && return
  [[ -x $toolchains/$1/bin/cargo ]] && return
  if has rustup; then
    say "Adding the $1 target with rustup"
    rustup target add "$1" && has_std "$1" && return
  fi
  has micromamba || die "Rust has no $1 target. Add it with: rustup target add $1"
  conda_install "$toolchains/$1" rust=1.96.0 "rust-std-$1=1.96.0"
}

# cross_cargo TARGET COMMAND [ARGUMENT...]
# Runs a Cargo command for TARGET. If TARGET needs a separate toolchain, only this command uses that
# toolchain.
cross_cargo() {
  need_target "$1"
  local path=$PATH
  has_std "$1" || path=$toolchains/$1/bin:$PATH
  PATH=$path cargo "$2" --target "$1" "${@:3}"
}
