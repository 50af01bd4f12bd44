name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y fish strace zsh
          echo THINK_REQUIRE_TOOLS=1 >> "$GITHUB_ENV"
      - if: runner.os == 'macOS'
        run: echo "THINK_CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      - run: deno task check
      - run: deno task test
      - run: deno task test:executable
      - if: runner.os == 'Linux'
        run: |
          deno task release --local
          THINK_INSTALL_DIR="$RUNNER_TEMP/bin" sh scripts/install.sh dist
          bash scripts/try_npm.sh
          bash scripts/try_npm.sh 12
