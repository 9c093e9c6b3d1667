#!/usr/bin/env bash
# With the real husky and lefthook, a commit runs what `pde install git-hook` added, and theirs.
set -euo pipefail

tools="$PWD/target/hook-managers"
# The install script of lefthook would put its hooks into this repository.
npm install --ignore-scripts --silent --no-audit --no-fund --no-package-lock --prefix "$tools" \
  husky@9.1.7 lefthook@2.3.3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PATH="$(dirname "$PDE"):$tools/node_modules/.bin:$PATH"
export HOME="$scratch" GIT_CONFIG_NOSYSTEM=1
# Both managers stand still where these say so.
unset CI HUSKY LEFTHOOK
git config --global user.name test
git config --global user.email test@example.com

fail() {
  echo "$(basename "$PWD"): $1" >&2
  cat "$scratch/log" >&2
  exit 1
}

# commit DESCRIPTION: commits a skill with this description.
commit() {
  mkdir -p .claude/skills/kiln
  printf -- '---\nname: kiln\ndescription: %s\n---\nBody\n' "$1" >.claude/skills/kiln/SKILL.md
  git add .claude
  git commit --quiet --message 'Change the skill' >"$scratch/log" 2>&1
}

# guards FILE: the manager's FILE, whose own hook touches `theirs`, gains the check and loses it.
guards() {
  cp "$1" "$scratch/before"
  pde install git-hook >"$scratch/log" 2>&1 || fail "the hook was not installed"
  if commit '"Fire pottery'; then fail "a broken skill was committed"; fi
  grep -q kiln/SKILL.md "$scratch/log" || fail "pde was not what stopped the commit"
  rm -f theirs
  commit 'Fire pottery in the gas kiln' || fail "a sound skill was stopped"
  [ -e theirs ] || fail "the project's own hook no longer runs"
  pde uninstall git-hook >"$scratch/log"
  cmp "$1" "$scratch/before"
  commit '"Fire pottery' || fail "the hook outlived its uninstall"
}

enter() {
  git init --quiet --initial-branch=main "$scratch/$1"
  cd "$scratch/$1"
}

enter husky
husky
echo 'touch theirs' >.husky/pre-commit
guards .husky/pre-commit

enter lefthook-jobs
printf 'pre-commit:\n  jobs:\n    - run: touch theirs\n' >lefthook.yml
lefthook install >/dev/null
guards lefthook.yml

enter lefthook-commands
printf 'pre-commit:\n  commands:\n    theirs:\n      run: touch theirs\n' >.lefthook.yaml
lefthook install >/dev/null
guards .lefthook.yaml
