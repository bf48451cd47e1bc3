# Builds the command for each system, and attaches the archives to a draft of the tag's release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runner, so that the binary needs the oldest C library.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          # A student's machine may lack the DLLs of Visual C++.
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup default stable && rustup update stable --no-self-update
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - name: Grade a solution with it
        run: built/bin/castout grade cealalta crates/bench/peers/cealalta.cpp --time-limit 20s
      - name: Pack
        working-directory: built/bin
        run: |
          cp ../../README.md ../../LICENSE-* .
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../castout-$TARGET.zip" ./*
          else
            tar -czf "../castout-$TARGET.tar.gz" ./*
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: built/castout-*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum castout-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes castout-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
