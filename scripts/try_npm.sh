#!/usr/bin/env bash
# Installs the npm package as a user would, outside the checkout, and runs it: from the tarball in
# dist/, through npx, and from a git URL. Run `deno task release --local` first.
# With an argument, such as 12, it uses that version of npm.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tarball=$(ls "$root"/dist/think-reasoning-*.tgz)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home" "$scratch/project/.git" "$scratch/node"
ln -s "$(command -v node)" "$scratch/node/node"
cd "$scratch/project"
if (($#)); then
  npm install --silent --prefix "$scratch/npm" "npm@$1"
  PATH="$scratch/npm/node_modules/.bin:$PATH"
fi
echo "npm $(npm --version)"

as_user() { env -i HOME="$scratch/home" PATH="$scratch/$1/bin:$scratch/node:/usr/bin:/bin" THINK_SESSION=s "${@:2}"; }

main_job() {
  as_user "$1" think new "Why is checkout slow?" > /dev/null
  as_user "$1" think add "Dead end: it is not the $1 cache." > /dev/null
  as_user "$1" think resume | grep -F "not the $1 cache"
}

npm install --silent --global --ignore-scripts --prefix "$scratch/tarball" "$tarball"
main_job tarball
as_user tarball think setup claude > /dev/null

# The hook must work with neither npm's copy nor Node.
rm -rf "$scratch/tarball"
hook=$(node -p "require('$scratch/home/.claude/settings.json').hooks.SessionStart[0].hooks[0].command")
echo '{"hook_event_name":"SessionStart","source":"compact","session_id":"s","cwd":"'"$PWD"'"}' |
  env -i HOME="$scratch/home" /bin/sh -c "$hook" | grep -oF "not the tarball cache"

echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"trial","version":"1"}}}' |
  XDG_STATE_HOME="$scratch/state" XDG_DATA_HOME="$scratch/data" npx --yes "file:$tarball" mcp | grep -oF '"name":"think"'

# As an upgrade would find it: the hooks' copy is of another build.
stamp="$scratch/home/.local/share/think/.think-runtime/stamp"
echo -n "0.0.0 older" > "$stamp"
git clone --quiet --bare "$root" "$scratch/think.git"
npm install --silent --global --install-links --allow-git=all --prefix "$scratch/git" "git+file://$scratch/think.git"
main_job git
grep -qv older "$stamp"
as_user git think doctor | grep -E "^ok .*hook"
