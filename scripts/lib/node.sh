# shellcheck shell=bash
# Defines helpers that install and run Node, the npm packages of web/, and Chromium.

: "${root:?Source common.sh first}"

need_node_packages() {
  need_command node nodejs nodejs nodejs
  need_command npm npm npm npm
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' ||
    die "The web build needs Node 20.19 or newer, and this is $(node --version)."

  local installed=$root/web/node_modules/.installed-lock.json
  cmp -s "$root/web/package-lock.json" "$installed" && return
  say "Installing the packages of web/"
  (cd "$root/web" && npm ci --ignore-scripts --no-audit --no-fund)
  cp "$root/web/package-lock.json" "$installed"
}

# Runs Node in the folder web/, with the loader that lets Node run TypeScript.
web_node() {
  (cd "$root/web" && exec node --import tsx "$@")
}

need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! has chromium-browser && ! has google-chrome; then
    need_command chromium chromium
  fi
}
