# A tag such as v0.1.0 becomes a draft release with a program for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runner, since a program needs a glibc as new as the one that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # So that the program needs no VCRUNTIME140.dll.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/dist/hexsheet${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v6
      - run: |
          rustup target add "$TARGET"
          cargo build --profile dist --locked --target "$TARGET"
      - name: It writes the committed sheets, byte for byte
        if: ${{ !matrix.cross }}
        run: |
          "$PROGRAM" book --kits -o fresh
          diff -r fresh output
      - name: Pack
        run: |
          name=hexsheet-$GITHUB_REF_NAME-$TARGET
          mkdir "$name" packed
          cp "$PROGRAM" README.md README.ru.md LICENSE assets/fonts/*.txt "$name"
          node web/licences.js "$TARGET" >"$name/licences.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$name.zip" "$name"; else tar -czf "packed/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: packed

  checks:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$PWD" && rustup component add clippy rustfmt
      - run: .ci/run
      - run: .ci/release

  release:
    needs: [build, checks]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packed
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packed/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
