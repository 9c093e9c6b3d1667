#!/usr/bin/env bash
# The tool that fits the ranker's weights passes rustfmt, clippy and its tests, and fits real output.
set -euo pipefail

fit=(--manifest-path tools/fit/Cargo.toml)
cargo fmt --check "${fit[@]}"
# With the same versions and target folder, most dependencies are already built.
cp Cargo.lock tools/fit/
cargo clippy "${fit[@]}" --all-targets --target-dir target -- -D warnings
cargo test "${fit[@]}" --target-dir target
cargo run --quiet "${fit[@]}" --target-dir target -- "$PDE" src/align/rank/table.rs tools/fit/example.jsonl |
  grep -E '^example +left out +1\.000'
# It notices when its scores are not the binary's.
sed 's/^    intercept \[[^,]*/    intercept [9.0/' src/align/rank/table.rs >target/other-table.rs
{ cargo run --quiet "${fit[@]}" --target-dir target -- "$PDE" target/other-table.rs tools/fit/example.jsonl 2>&1 || true; } |
  grep 'otherwise than this tool'
