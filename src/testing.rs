//! What the property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Seeded and short, so that every run tries the same cases.
pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(0x7064_6521),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Text made of arbitrary characters and of the `pieces` that mean something to a parser.
pub fn text_with(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        6 => proptest::sample::select(pieces).prop_map(String::from),
        2 => proptest::sample::select(&["\n", " ", "é", "测", "\t"][..]).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    proptest::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}
