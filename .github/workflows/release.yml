name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  package:
    # The binary runs on the glibc that it was built with, or a later one.
    runs-on: ubuntu-22.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: rustup update stable
      - run: cargo xtask package && cargo xtask sample pantry
      - name: Reproduce a bug with the package that the tag names
        run: |
          name="reenact-${GITHUB_REF_NAME#v}-linux-x86_64"
          tar -xzf "target/package/$name.tar.gz" -C "$RUNNER_TEMP"
          export REENACT_CACHE="$RUNNER_TEMP/cache"
          "$RUNNER_TEMP/$name/bin/reenact" reproduce target/sample/pantry.apk sample/reports/shelf-back.md
      - uses: actions/upload-artifact@v4
        with: { name: package, path: target/package, compression-level: 0 }

  publish:
    needs: [checks, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: package, path: package }
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { ours = $2 == version; next } ours' CHANGELOG.md >notes.md
          test -s notes.md
          gh release create "$GITHUB_REF_NAME" package/* --verify-tag --notes-file notes.md
