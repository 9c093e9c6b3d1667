#!/usr/bin/env bash
# The fuzzer passes rustfmt and clippy. `cargo test` runs its targets on their seeds.
set -euo pipefail

cargo fmt --check --manifest-path fuzz/Cargo.toml
# With the same versions and target folder, the dependencies are already checked.
cp Cargo.lock fuzz/
# Without the default feature, libFuzzer itself is not compiled.
cargo clippy --manifest-path fuzz/Cargo.toml --no-default-features --target-dir target -- -D warnings
