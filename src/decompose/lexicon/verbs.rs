//! Verbs, by the kind of work that they ask for and by how often they are nouns instead.

use std::sync::LazyLock;

use super::list::{self, List};
use super::phrases::Phrases;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum VerbKind {
    Design,
    Study,
    /// Giving the person an answer.
    Explain,
    /// Getting ready for the work that follows.
    Prepare,
    Create,
    #[default]
    Change,
    Fix,
    Remove,
    Connect,
    Run,
    Test,
    Document,
    Tell,
    Ship,
}

impl VerbKind {
    /// Whether it alters the product, so that testing and shipping wait for it.
    pub fn builds(self) -> bool {
        use VerbKind::{Change, Connect, Create, Fix, Prepare, Remove};
        matches!(self, Prepare | Create | Change | Fix | Remove | Connect)
    }

    /// Whether it only finds something out.
    pub fn learns(self) -> bool {
        matches!(self, Self::Design | Self::Study | Self::Explain)
    }
}

/// Whether a word is more often a verb ("create") or a noun ("list").
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    MostlyVerb,
    Either,
    MostlyNoun,
}

#[derive(Debug, Clone, Copy)]
pub struct Verb {
    pub kind: VerbKind,
    pub lean: Lean,
    /// In tokens: a phrasal verb has several.
    pub length: usize,
}

const VERBS: &[((VerbKind, Lean), List)] = {
    use {Lean::*, VerbKind::*};
    &include!(concat!(env!("OUT_DIR"), "/verbs.rs"))
};

/// A compound has no meaning as a verb.
pub(super) static TABLE: LazyLock<Phrases<Option<(VerbKind, Lean)>>> = LazyLock::new(|| {
    let verbs = VERBS.iter().map(|&(meaning, verbs)| (Some(meaning), verbs));
    Phrases::new(verbs.chain([(None, list::COMPOUND_NOUNS)]))
});
