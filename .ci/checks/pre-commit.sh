#!/usr/bin/env bash
# The real pre-commit program runs a hook of .pre-commit-hooks.yaml from a clone of this repository,
# and both it and prek run the entry that `pde install git-hook` prints.
# With HOOK=pde-check it runs the one that builds from source, which takes a release build.
set -euo pipefail

hook=${HOOK:-pde-check-installed}
venv=$PWD/target/pre-commit
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check pre-commit==4.7.0 prek==0.6.1
"$venv/bin/pre-commit" validate-manifest .pre-commit-hooks.yaml

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/hooks"
git init --quiet "$scratch/project"
cd "$scratch/project"
export PRE_COMMIT_HOME=$scratch/cache
[ "$hook" = pde-check ] || PATH=$(dirname "$PDE"):$PATH

# Runs the hook, and expects its exit code and a text in its output.
expect() {
  local code=$1 text=$2 actual=0
  shift 2
  "$venv/bin/pre-commit" try-repo "$scratch/hooks" "$hook" "$@" >"$scratch/log" 2>&1 || actual=$?
  if [ "$actual" != "$code" ] || ! grep -qF "$text" "$scratch/log"; then
    cat "$scratch/log"
    echo "expected exit code $code and \"$text\", but the code was $actual" >&2
    exit 1
  fi
}

skill=".claude/skills/tide-table/SKILL.md"
mkdir -p "$(dirname "$skill")"
printf '%s\n' --- 'name: tide-table' 'description: @tides, high and low' --- >"$skill"
git add .
git -c user.name=test -c user.email=test@example.com commit --quiet --no-verify -m "Add a skill"
expect 1 "error[front-matter]" --all-files

printf '%s\n' --- 'name: tide-table' 'description: Print the tides of a harbour' --- >"$skill"
echo '- [ ] Run /tide-tabel for Brest' >"harbour plan.md"
git add .
expect 0 'did you mean `/tide-table`?'

# guards_deletion MANAGER SETTINGS START: with the printed entry after START in SETTINGS, a commit
# that only deletes a skill hears of the plan that cites it.
guards_deletion() {
  git init --quiet "$scratch/$1$2"
  cd "$scratch/$1$2"
  git config user.name test
  git config user.email test@example.com
  mkdir -p "$(dirname "$skill")"
  cp "$scratch/project/$skill" "$skill"
  echo '- [ ] Run /tide-table for Brest' >"harbour plan.md"
  printf '%b' "$3" >"$2"
  "$venv/bin/$1" install >"$scratch/log" 2>&1
  { "$PDE" install git-hook --json || true; } |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["changes"][0]["snippet"])' >>"$2"
  "$PDE" install git-hook >/dev/null
  git add .
  git commit --quiet --no-verify -m "Add a skill and a plan"
  git rm --quiet "$skill"
  git commit --quiet -m "Remove the skill" >"$scratch/log" 2>&1 || true
  if ! grep -qF "harbour plan.md" "$scratch/log"; then
    cat "$scratch/log"
    echo "$1 did not check a commit that only deletes" >&2
    exit 1
  fi
}

PATH=$(dirname "$PDE"):$PATH
export PREK_HOME=$scratch/prek-cache
guards_deletion pre-commit .pre-commit-config.yaml 'repos:\n'
guards_deletion prek .pre-commit-config.yaml 'repos:\n'
guards_deletion prek prek.toml ''
