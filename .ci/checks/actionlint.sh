#!/usr/bin/env bash
# The GitHub workflows pass actionlint, and every shell script passes shellcheck.
set -euo pipefail

actionlint_version=1.7.12
shellcheck_version=0.11.0
tools="$PWD/target/actionlint"
PATH="$PATH:$tools/bin"

if ! command -v actionlint >/dev/null || ! command -v shellcheck >/dev/null; then
  rm -rf "$tools"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
      "actionlint=$actionlint_version" "shellcheck=$shellcheck_version"
  elif command -v go >/dev/null && command -v shellcheck >/dev/null; then
    # A GitHub runner has both.
    GOBIN="$tools/bin" go install "github.com/rhysd/actionlint/cmd/actionlint@v$actionlint_version"
  else
    echo "install actionlint and shellcheck, or micromamba to fetch them" >&2
    exit 1
  fi
fi

actionlint .github/workflows/*.yml
# SC2016 takes the backticks in the messages that scripts expect for commands.
shellcheck --exclude=SC2016 .ci/run .ci/checks/*.sh
