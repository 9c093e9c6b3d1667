#!/usr/bin/env bash
# Both versions of GSD must read the tree that pde writes, and pde what they then write.
set -euo pipefail

# Prints the folder of an npm package. It is only unpacked: GSD's installers write to the home folder.
unpack() {
  local folder="$PWD/target/gsd/${1##*/}"
  if [[ ! -d $folder/package ]]; then
    mkdir -p "$folder/download"
    (cd "$folder/download" && npm pack --silent "$1" >/dev/null && tar xzf ./*.tgz && mv package ..) || return
  fi
  echo "$folder/package"
}

classic=$(unpack get-shit-done-cc@1.42.3)
core=$(unpack @opengsd/gsd-core@1.14.0)

GSD_CLASSIC_TOOLS="$classic/get-shit-done/bin/gsd-tools.cjs" \
  GSD_CORE_TOOLS="$core/gsd-core/bin/gsd-tools.cjs" \
  cargo test --locked --test cli project::gsd -- --ignored
