name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Build every target with the current runtime
        run: deno task release
      - name: Install the archive, and check that the tag names its version
        run: |
          THINK_INSTALL_DIR="$RUNNER_TEMP/bin" sh scripts/install.sh dist
          "$RUNNER_TEMP/bin/think" --version | grep -F "think ${GITHUB_REF_NAME#v} ("
      - name: Install the npm package, and run it
        run: bash scripts/try_npm.sh
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.tar.gz dist/*.tgz dist/SHA256SUMS scripts/install.sh
        env:
          GH_TOKEN: ${{ github.token }}
