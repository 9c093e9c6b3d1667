#!/usr/bin/env bash
# With no compiler in reach, the wheel aligns a plan from a fresh virtual environment, and serves as
# a hook of the real pre-commit program.
set -euo pipefail

tools=$PWD/target/pre-commit
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check maturin==1.17.0 pre-commit==4.7.0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The dev profile reuses what the tests have built.
"$tools/bin/maturin" build --quiet --profile dev --out "$scratch/dist"
wheel=$(echo "$scratch"/dist/pde_cli-*.whl)

# No index is in reach below, and pre-commit needs this to make any Python environment.
"$tools/bin/pip" download --quiet --disable-pip-version-check --dest "$scratch/links" setuptools

python3 -m venv "$scratch/venv"
mkdir "$scratch/home" "$scratch/bin"
ln -s "$(command -v git)" "$scratch/bin/git"
git init --quiet "$scratch/project"
cp examples/plan.md "$scratch/project"
cd "$scratch/project"

# expect CODE TEXT COMMAND...: with only git on its PATH, the command exits so and prints TEXT.
expect() {
  local code=0
  env -i HOME="$scratch/home" PATH="$scratch/bin" PIP_NO_INDEX=1 PIP_FIND_LINKS="$scratch/links" \
    "${@:3}" >"$scratch/log" 2>&1 || code=$?
  if [ "$code" != "$1" ] || ! grep -qF "$2" "$scratch/log"; then
    cat "$scratch/log"
    echo "expected exit code $1 and \"$2\" from ${*:3}, but the code was $code" >&2
    exit 1
  fi
}

expect 0 "Successfully installed pde" "$scratch/venv/bin/pip" install "$wheel"
expect 0 atomic-writes "$scratch/venv/bin/pde" skills align --raw --draft-file plan.md

# This is the entry that docs/install.md gives.
cat >.pre-commit-config.yaml <<END
repos:
  - repo: local
    hooks:
      - id: pde-check
        name: pde check
        entry: pde check --staged --quiet
        language: python
        additional_dependencies: ["$wheel"]
        require_serial: true
        always_run: true
        verbose: true
END
mkdir -p .claude/skills/kiln
printf '%s\n' --- 'name: kiln' 'description: "Fire pottery' --- >.claude/skills/kiln/SKILL.md
git add .
expect 1 "error[front-matter]" "$tools/bin/pre-commit" run
