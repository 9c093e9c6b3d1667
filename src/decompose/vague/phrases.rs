//! The vague phrases, by what each leaves open.

use std::sync::LazyLock;

use crate::decompose::lexicon::{List, Phrases};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vagueness {
    Hedge,
    Condition,
    Method,
    Amount,
    Quality,
    OpenList,
    Time,
}

const PHRASES: &[(Vagueness, List)] = {
    use Vagueness::*;
    &include!(concat!(env!("OUT_DIR"), "/vague.rs"))
};

pub static TABLE: LazyLock<Phrases<Vagueness>> =
    LazyLock::new(|| Phrases::new(PHRASES.iter().copied()));
