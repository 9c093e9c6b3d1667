#!/usr/bin/env bash
# This repository's own skills, workflows and sample plan pass the strictest check.
set -euo pipefail

"$PDE" check --strict
