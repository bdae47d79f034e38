# shellcheck shell=bash
# Installs and runs the tool that makes the JavaScript bindings for a WebAssembly module.

# shellcheck disable=SC2034 # The scripts that source this file use the variable.
wasm_target=wasm32-unknown-unknown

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
