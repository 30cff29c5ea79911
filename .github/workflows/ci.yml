name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo clippy --locked --manifest-path crates/cluster/Cargo.toml --all-targets -- --deny warnings

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo xtask sample pantry
      - id: reenact
        uses: ./
        with:
          apk: target/sample/pantry.apk
          report: sample/reports/shelf-back.md
      - run: test "$VERDICT" = reproduced
        env:
          VERDICT: ${{ steps.reenact.outputs.verdict }}
