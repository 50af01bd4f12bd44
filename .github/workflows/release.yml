name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      # Provenance is refused unless the package names the repository that built it.
      - name: Name this repository in the package
        run: npm pkg set "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - name: Build every target with the current runtime
        run: deno task release
      - name: Install the npm package, and run it
        run: bash scripts/try_npm.sh
      - name: Gather the release
        run: mkdir release && cp dist/*.tar.gz dist/*.tgz dist/SHA256SUMS scripts/install.sh release/
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Start the archive, and check that the tag names its version
        shell: bash
        env:
          TARGET: ${{ matrix.target }}
        run: |
          tar -xzf think-*-"$TARGET".tar.gz
          ./think --version | grep -F "think ${GITHUB_REF_NAME#v} ("
          ./think new 'Why is checkout slow?'
          ./think add 'Dead end: it is not the cache.'
          ./think resume | grep -F 'not the cache'

  publish:
    needs: start
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # npm takes the job's own identity, once the package lists this workflow as a trusted publisher.
      - name: Publish to npm
        run: npm publish ./think-reasoning-*.tgz --provenance --access public
      - name: Publish the archives
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
