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
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      # Steps that share a build of the dependencies are in the same job. Together the jobs run every step.
      matrix:
        include:
          - { name: lint, steps: rustfmt shellcheck actionlint tsc eslint prettier clippy-headless }
          - { name: windows, steps: clippy-windows }
          - { name: headless, steps: test postgres conformance }
          - { name: desktop, steps: clippy test-window desktop install }
          - { name: web, steps: web size browser }
    runs-on: ubuntu-24.04
    timeout-minutes: 50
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
          key: ci-${{ matrix.name }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: ci-${{ matrix.name }}-
      - run: bash .ci/run ${{ matrix.steps }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ matrix.name }}
          path: ${{ env.MINOFALL_SCREENSHOTS }}
          if-no-files-found: ignore
