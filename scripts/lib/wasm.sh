# shellcheck shell=bash
# Finds or installs the tools that turn the game into WebAssembly.

wasm_target=wasm32-unknown-unknown
wasm_toolchain=${cache:?Source common.sh first}/wasm-toolchain
# Debian 12's version, 108, breaks wasm-bindgen's output.
binaryen_version=121

has_wasm_std() {
  compgen -G "$(rustc --print sysroot)/lib/rustlib/$wasm_target/lib/libstd-*" >/dev/null
}

need_wasm_toolchain() {
  has_wasm_std && return
  [[ -x $wasm_toolchain/bin/cargo ]] && return
  if has rustup; then
    say "Adding the $wasm_target target with rustup"
    rustup target add "$wasm_target" && has_wasm_std && return
  fi
  has micromamba || die "Rust has no $wasm_target target. Add it with: rustup target add $wasm_target"
  conda_install "$wasm_toolchain" rust=1.96.0 "rust-std-$wasm_target=1.96.0" "binaryen=$binaryen_version"
}

# Cargo with a compiler that has the wasm target. Native builds keep the usual one.
wasm_cargo() {
  need_wasm_toolchain
  if has_wasm_std; then
    cargo "$@"
  else
    PATH=$wasm_toolchain/bin:$PATH cargo "$@"
  fi
}

# The tool must match the library's version exactly.
wasm_bindgen() {
  local version folder
  version=$(locked_version wasm-bindgen)
  folder=$cache/wasm-bindgen-$version
  if [[ ! -x $folder/bin/wasm-bindgen ]]; then
    say "Installing wasm-bindgen $version into $folder"
    cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --root "$folder"
  fi
  "$folder/bin/wasm-bindgen" "$@"
}

# Prints the path of a wasm-opt that is new enough, or fails.
find_wasm_opt() {
  local tool version
  for tool in "$wasm_toolchain/bin/wasm-opt" "$cache/binaryen/bin/wasm-opt" wasm-opt; do
    has "$tool" || continue
    version=$("$tool" --version | sed -n 's/^wasm-opt version \([0-9]*\).*/\1/p')
    if ((${version:-0} >= binaryen_version)); then
      command -v "$tool"
      return
    fi
  done
  return 1
}

need_wasm_opt() {
  find_wasm_opt >/dev/null || conda_install "$cache/binaryen" "binaryen=$binaryen_version"
}

shrink_wasm() {
  local tool
  if ! tool=$(find_wasm_opt); then
    say "No wasm-opt (binaryen $binaryen_version or newer): the site will work, but is a larger download."
    return
  fi
  say "Shrinking the wasm, which takes a minute or more"
  "$tool" -Oz --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue --enable-mutable-globals "$1" -o "$1"
}
