name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup default stable && rustup update stable
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup default stable && rustup update stable --no-self-update
      - run: cargo clippy --locked --workspace --exclude castout-bench -- -D warnings
      # The tests use the GCC that the runner has on its path.
      - run: cargo test --locked --test windows

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup default stable && rustup update stable
      - run: cargo clippy --locked --workspace --exclude castout-bench -- -D warnings
      - run: cargo test --locked --workspace --exclude castout-bench --no-fail-fast
