//! Fuzzes the target that `PDE_FUZZ` names. One program for them all needs one build.

#![no_main]

use std::sync::LazyLock;

use pde::fuzzing::{FuzzTarget, TARGETS};

static TARGET: LazyLock<FuzzTarget> = LazyLock::new(|| {
    let asked = std::env::var("PDE_FUZZ").unwrap_or_default();
    let found = TARGETS.into_iter().find(|(name, _)| *name == asked);
    found.unwrap_or_else(|| panic!("set PDE_FUZZ to one of {:?}", TARGETS.map(|(name, _)| name))).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
