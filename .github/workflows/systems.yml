# Tests agon on Linux, macOS and Windows. A tag such as v0.2.0 also drafts a release with their
# binaries.
name: Systems

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --workspace --locked --no-fail-fast
      # These tests need Python, which each machine has.
      - run: "cargo test --workspace --locked -- --ignored systems::"

  build:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # An old system, so that the binary runs on later ones too.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
      # The binary for Windows then needs no library of Visual C++.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo install --path . --locked --target "$TARGET" --root installed
      - run: installed/bin/agon run tournaments/quickstart.toml
      - name: Pack
        run: |
          cp LICENSE installed/bin
          cd installed/bin
          archive=../../agon-$GITHUB_REF_NAME-$TARGET
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$archive.zip" ./*; else tar -czf "$archive.tar.gz" ./*; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: agon-*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" agon-*
        env:
          GH_TOKEN: ${{ github.token }}
