name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    needs: site
    strategy:
      matrix:
        include:
          # The binary is built in an older Ubuntu's image, so that it runs with glibc 2.35 and later.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", platform: linux-x86_64, target: x86_64-unknown-linux-gnu, binary: minofall }
          - { runner: windows-latest, platform: windows-x86_64, target: x86_64-pc-windows-msvc, binary: minofall.exe }
          - { runner: macos-latest, platform: macos-arm64, target: aarch64-apple-darwin, binary: minofall }
          - { runner: macos-latest, platform: macos-x86_64, target: x86_64-apple-darwin, binary: minofall }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - name: Install what the image lacks
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends build-essential ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: ${{ matrix.target }}
      - name: Install system libraries
        if: runner.os == 'Linux'
        run: |
          source scripts/lib/common.sh
          source scripts/lib/packages.sh
          need_window_libraries
      - run: cargo build --locked --release --target ${{ matrix.target }}
      # The server finds the site beside the program.
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: scripts/package "$GITHUB_REF_NAME" ${{ matrix.platform }} target/${{ matrix.target }}/release/${{ matrix.binary }} dist
      # A server has no sound or display libraries to load.
      - name: Package the server without the window
        if: runner.os == 'Linux'
        run: |
          cargo build --locked --release --target ${{ matrix.target }} --no-default-features --features server
          scripts/package "$GITHUB_REF_NAME" server-${{ matrix.platform }} target/${{ matrix.target }}/release/minofall dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.platform }}
          path: target/archives/minofall-*
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run web size
      - run: scripts/package "$GITHUB_REF_NAME" web dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: archive-web
          path: target/archives/minofall-*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  publish:
    needs: [desktop, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - name: Publish the archives
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum minofall-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes minofall-* SHA256SUMS
