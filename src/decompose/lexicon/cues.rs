//! The phrases that stand before a clause's verb and say how it is meant.

use std::sync::LazyLock;

use super::list::List;
use super::phrases::Phrases;
use super::token::Token;
use super::words::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Filler,
    /// One more thing, in no order.
    Also,
    Then,
    First,
    Foremost,
    /// The other branch of a condition.
    Otherwise,
    /// Narrows what was just asked.
    Detail,
    /// Looks like a cue, but starts the clause itself.
    Stop,
    /// A subject, which is part of the opening only if a request follows.
    Person,
    Ask,
    /// A request whose verb ends in -ing.
    AskDoing,
    /// A wish to do something.
    Wish,
    /// A wish for help, which often only announces the requests after it.
    Help,
    /// A wish to have something.
    Want,
    Hedge,
    /// A hedged request.
    Suggest,
    /// A hedged request whose verb ends in -ing.
    SuggestDoing,
    /// A prohibition, unless it has a subject.
    Not,
    Forbid,
}

const CUES: &[(Cue, List)] = {
    use Cue::*;
    &include!(concat!(env!("OUT_DIR"), "/cues.rs"))
};

static TABLE: LazyLock<Phrases<Cue>> = LazyLock::new(|| Phrases::new(CUES.iter().copied()));

/// The cue that `tokens` start with. An adverb may stand inside it, as in "would also like to".
pub fn cue_at(tokens: &[Token]) -> Option<(Cue, usize)> {
    TABLE.at_skipping(tokens, Some(Class::Adverb))
}
