#!/bin/sh
# Installs think from a release, without root.
#
#   sh install.sh URL-OR-FOLDER
#
# The URL or folder is the one that holds SHA256SUMS and the archives.
# think goes into $THINK_INSTALL_DIR, by default ~/.local/bin.
set -eu

fail() {
  printf 'install.sh: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

[ $# -eq 1 ] || fail "no release was named" "run: sh install.sh URL-OR-FOLDER, the place that holds SHA256SUMS"
release=${1%/}
folder=${THINK_INSTALL_DIR:-${HOME:?set HOME or THINK_INSTALL_DIR}/.local/bin}
executable=think

case $(uname -m) in
  x86_64 | amd64) processor=x86_64 ;;
  aarch64 | arm64) processor=aarch64 ;;
  *) fail "there is no release for $(uname -m)" "from a checkout, run: deno task install" ;;
esac
case $(uname -s) in
  Linux) target=$processor-unknown-linux-gnu ;;
  Darwin) target=$processor-apple-darwin ;;
  MINGW* | MSYS* | CYGWIN*) target=$processor-pc-windows-msvc executable=think.exe ;;
  *) fail "there is no release for $(uname -s)" "from a checkout, run: deno task install" ;;
esac

scratch=$(mktemp -d)
staged=$folder/.$$.$executable
trap 'rm -rf "$scratch" "$staged"' EXIT
trap 'exit 1' HUP INT TERM

has() { command -v "$1" > /dev/null 2>&1; }

fetch() {
  case $release in
    http://* | https://* | file://*)
      if has curl; then curl -fsSL -o "$scratch/$1" "$release/$1"; else wget -q -O "$scratch/$1" "$release/$1"; fi ;;
    *) cp -- "$release/$1" "$scratch/$1" ;;
  esac || fail "cannot get $release/$1" "name the URL or folder that holds SHA256SUMS and the archives"
}

fetch SHA256SUMS
line=$(tr -d '\r' < "$scratch/SHA256SUMS" | grep -E "^[0-9a-f]{64} [ *]think-[^/ ]+-${target}[^/ ]*\.tar\.gz$" | head -n 1)
[ -n "$line" ] || fail "the release has no archive for $target" "from a checkout, run: deno task install"
archive=think-${line#*think-}
fetch "$archive"

if has sha256sum; then sum=$(sha256sum < "$scratch/$archive"); else sum=$(shasum -a 256 < "$scratch/$archive"); fi
[ "${sum%% *}" = "${line%% *}" ] || fail "$archive does not match its checksum" "nothing was installed; download the release again"

tar -xzf "$scratch/$archive" -C "$scratch" "$executable"
{ mkdir -p "$folder" && cp "$scratch/$executable" "$staged" && chmod 755 "$staged"; } ||
  fail "cannot write to $folder" "set THINK_INSTALL_DIR to a folder of your own"
version=$("$staged" --version) || fail "the executable does not run on this system" "on Linux it needs glibc; from a checkout, run: deno task install"
# By rename, so that a running think is not disturbed.
# Windows cannot replace one, but can move it aside.
case $executable in *.exe) mv -f "$folder/$executable" "$folder/$executable.old" 2> /dev/null || true ;; esac
mv -f "$staged" "$folder/$executable"

printf 'Installed %s as %s\n' "$version" "$folder/$executable"
case :$PATH: in
  *:"$folder":*) ;;
  *) printf 'Add %s to your PATH.\n' "$folder" ;;
esac
echo "Next, run: think setup HOST, such as think setup claude"
