#!/usr/bin/env bash
# Installed from its package, with no source or checkout in reach, `pde` does its jobs.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
name=$("$PDE" --version | tr ' ' -)

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch/target"
tar xzf "$scratch/target/package/$name.crate" -C "$scratch"
# The shared target folder spares building the dependencies again.
cargo install --quiet --locked --debug --path "$scratch/$name" --root "$scratch/root" \
  --target-dir target
rm -r "${scratch:?}/$name"

mkdir "$scratch/empty" "$scratch/home"
cd "$scratch/empty"

# says TEXT ARGUMENT...: the installed program succeeds, and its output holds TEXT.
says() {
  local output
  output=$(env -i HOME="$scratch/home" PATH="$scratch/root/bin:$PATH" pde "${@:2}")
  if [[ $output != *"$1"* ]]; then
    printf 'no "%s" in the output of pde %s:\n%s\n' "$1" "${*:2}" "$output" >&2
    exit 1
  fi
}

says atomic-writes skills align --raw --draft '- Make the state file writes atomic'
says '"state": "ready"' flow start quick-fix --json
says .claude/skills/pde-plan/SKILL.md install claude
says ROADMAP.md project init Orchard --json
