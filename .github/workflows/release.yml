# A tag such as v0.1.0 drafts a release with an archive and a wheel for each system. Run by hand, it
# only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Each is built where it can run. Linked statically, a Linux binary needs no particular glibc
        # and starts sooner, and a Windows one needs no Visual C++ runtime. macOS allows no such link.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, static: true }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, static: true }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, static: true }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.static && '-C target-feature=+crt-static' || '' }}
    steps:
      # The skills are compiled in, and must have the same line ends on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the wheel and install it
        run: |
          python -m pip install maturin==1.17.0
          maturin build --target "$TARGET" --compatibility pypi --out dist
          python -m pip install dist/*.whl
      - name: Try the wheel's binary and pack it
        run: |
          pde=$(command -v pde)
          if [ "$RUNNER_OS" = Windows ]; then pde="${pde%.exe}.exe"; fi
          version=$("$pde" --version | cut -d ' ' -f 2)
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::the tag is $GITHUB_REF_NAME, but Cargo.toml says $version"
            exit 1
          fi
          "$pde" skills align --draft-file examples/plan.md --raw

          name="pde-$version-$TARGET"
          mkdir -p "$name/completions"
          cp "$pde" README.md LICENSE "$name"
          "$pde" man "$name/man"
          "$pde" completions bash > "$name/completions/pde.bash"
          "$pde" completions zsh > "$name/completions/_pde"
          "$pde" completions fish > "$name/completions/pde.fish"
          "$pde" completions powershell > "$name/completions/_pde.ps1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pde* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes pde* SHA256SUMS
