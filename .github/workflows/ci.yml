name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # The runner's own Chrome: Ubuntu's chromium is a snap.
      CHROMIUM: /usr/bin/google-chrome
      MINOFALL_SCREENSHOTS: /tmp/minofall-screenshots
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot read a shallow clone.
          fetch-depth: 0
      # Pinned, because each new clippy brings new warnings.
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/minofall
            ~/.cargo/registry
          key: ci-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: ci-
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshots
          path: ${{ env.MINOFALL_SCREENSHOTS }}
          if-no-files-found: ignore
