#!/usr/bin/env bash
# The official MCP SDK for Python calls everything that `pde serve` lists.
set -euo pipefail

venv=target/mcp-client
client=tests/peers/mcp_client.py

[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check mcp==2.4.1 ruff==0.17.8 mypy==2.5.0

"$venv/bin/ruff" format --no-cache --line-length 100 --check "$client"
# With no source folders, ruff does not take src/mcp for the `mcp` package.
"$venv/bin/ruff" check --no-cache --line-length 100 --config 'src = []' "$client"
"$venv/bin/mypy" --strict --cache-dir "$venv/mypy-cache" "$client"
"$venv/bin/python" "$client" "$PDE"
