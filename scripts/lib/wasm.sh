# shellcheck shell=bash
# Finds or installs the tools that turn the game into WebAssembly.

# shellcheck disable=SC2034 # The scripts that source this file use the variable.
wasm_target=wasm32-unknown-unknown
# This is the oldest accepted version of binaryen, which provides wasm-opt. Debian 12's version, 108, breaks
# wasm-bindgen's output.
binaryen_version=121

# Runs the wasm-bindgen tool, installing it first if needed. Its version must exactly match the wasm-bindgen
# library in Cargo.lock.
wasm_bindgen() {
  local version folder
  version=$(locked_version wasm-bindgen)
  folder=${cache:?Source common.sh first}/wasm-bindgen-$version
  if [[ ! -x $folder/bin/wasm-bindgen ]]; then
    say "Installing wasm-bindgen $version into $folder"
    # The tool runs for only a few seconds, so it is built in the quickest way: unoptimised, without debug info,
    # and without the TLS library that only its test runner needs.
    cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$folder" \
      --debug --config profile.dev.debug=false --no-default-features
  fi
  "$folder/bin/wasm-bindgen" "$@"
}

# Prints the path of a wasm-opt that is new enough, or fails.
find_wasm_opt() {
  local tool version
  for tool in "$cache/binaryen/bin/wasm-opt" wasm-opt; do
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

# optimise_wasm FILE.wasm OPTION...
optimise_wasm() {
  local tool
  if ! tool=$(find_wasm_opt); then
    say "No wasm-opt (binaryen $binaryen_version or newer): the site will work, but is a larger download."
    return
  fi
  say "Optimising ${1##*/}, which can take a minute or more"
  "$tool" "${@:2}" --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue --enable-mutable-globals "$1" -o "$1"
}
