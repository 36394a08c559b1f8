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
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/dist/hexsheet${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'Linux'
        run: .ci/dist
      - if: runner.os != 'Linux'
        run: |
          rustup target add "$TARGET"
          cargo build --profile dist --locked --config .cargo/static.toml --target "$TARGET"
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
          if [ "$RUNNER_OS" = Linux ]; then
            cat /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1 >"$name/LICENSE-glibc.txt"
          fi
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
