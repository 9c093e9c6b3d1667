//! Imperatives that ask for no work.

use crate::decompose::lexicon::{Class, Token, Tokens, listed};

const REMARKS: &str = "note that, note :, keep in mind, \
    bear in mind, thank you, let me know if you, let me be, have a nice, make sense, take your time";
const UNTOUCHED: &str = "alone, untouched, unchanged, intact, as is, as-is, as it is, as they are, \
    the same, the way, out of, identical, to me, for later, for tomorrow, for now, for another, where it is";

/// "Note that …", "see below", "thank you".
pub fn only_tells(tokens: &[Token], at: usize) -> bool {
    let start = tokens.ahead(at, 16);
    // In "note that in the log", nothing is told.
    let tells = |token: &Token| token.is(Class::Auxiliary) || token.is(Class::Report);
    if start.word(1) == "that" && start.is(2, Class::Preposition) && !start.iter().any(tells) {
        return false;
    }
    let opens = |idiom: &str| idiom.split(' ').zip(0..).all(|(word, at)| start.word(at) == word);
    if opens("make sense of") {
        return false;
    }
    listed("be remember assume suppose", start.word(0))
        || start.word(0) == "have" && start.word(1).ends_with("ed")
        || opens("look ,")
        || opens("see")
            && !start.is(1, Class::Subordinator)
            && start.ahead(1, 4).iter().any(|token| listed("above below attached", &token.word))
        || REMARKS.split(", ").any(opens)
}

/// "Leave it alone", "forget the modal", "stop asking me".
pub fn sets_a_rule(tokens: &[Token], at: usize) -> bool {
    let clause = tokens.ahead(at, 12).split(|token| token.word == ",").next().unwrap_or_default();
    match clause.word(0) {
        "keep" if clause.says("but") => true,
        "leave" | "keep" => clause.says_any(UNTOUCHED),
        "take" => clause.says("into account") || clause.says("into consideration"),
        "stop" => clause.word(1).ends_with("ing") && (clause.says("you") || clause.says("me")),
        "forget" | "scratch" => clause.len() <= 5,
        _ => false,
    }
}
