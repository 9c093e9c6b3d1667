#!/usr/bin/env bash
# The real pre-commit program runs a hook of .pre-commit-hooks.yaml from a clone of this repository.
# With HOOK=pde-check it runs the one that builds from source, which takes a release build.
set -euo pipefail

hook=${HOOK:-pde-check-installed}
venv=$PWD/target/pre-commit
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check pre-commit==4.7.0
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
