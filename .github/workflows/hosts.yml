name: hosts

# The hosts change weekly, and nothing tells us when a hook or a transcript does.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  latest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Allow the network namespace that isolates the hosts
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Try the latest versions, and fail if they were skipped
        shell: bash
        run: |
          deno task hosts --latest | tee "$RUNNER_TEMP/hosts.log"
          ! grep -q '^SKIPPED' "$RUNNER_TEMP/hosts.log"
