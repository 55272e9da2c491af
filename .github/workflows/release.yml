# Builds the binaries and the wheels for a tag such as v0.1.0, tries each, and attaches them to a release.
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
          # A binary needs the glibc that it was built with, so these use an older system's.
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: quay.io/pypa/manylinux_2_28_x86_64}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: quay.io/pypa/manylinux_2_28_aarch64}
          - {runner: macos-latest, target: aarch64-apple-darwin}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/dist/relbook${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install Rust, and choose a Python
        if: matrix.container
        run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - name: Build
        env:
          COMPATIBILITY: ${{ matrix.container && 'manylinux_2_28' || '' }}
        run: |
          rustup target add "$TARGET"
          python -m pip install maturin==1.17.0
          maturin build --profile dist --target "$TARGET" --out dist ${COMPATIBILITY:+--compatibility "$COMPATIBILITY"}
      - name: Try it
        run: |
          test "$("$BINARY" --version)" = "relbook ${GITHUB_REF_NAME#v}"
          PYTHON=python bash .ci/wheel-test dist
      - name: Pack
        run: |
          name=relbook-$GITHUB_REF_NAME-$TARGET
          mkdir "$name"
          cp "$BINARY" README.md LICENSE-* "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum relbook-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes relbook-* SHA256SUMS
