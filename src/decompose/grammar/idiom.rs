//! Imperatives that ask for no work.

use crate::decompose::lexicon::{Class, Token, Tokens, list};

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
    list::REMARK_VERBS.has(start.word(0))
        || start.word(0) == "have" && start.word(1).ends_with("ed")
        || opens("look ,")
        || opens("see")
            && !start.is(1, Class::Subordinator)
            && start.ahead(1, 4).says_any(list::TEXT_POSITIONS)
        || list::REMARKS.entries().any(opens)
}

/// "Leave it alone", "forget the modal", "stop asking me".
pub fn sets_a_rule(tokens: &[Token], at: usize) -> bool {
    let clause = tokens.ahead(at, 12).split(|token| token.word == ",").next().unwrap_or_default();
    match clause.word(0) {
        "keep" if clause.says("but") => true,
        "leave" | "keep" => clause.says_any(list::UNTOUCHED),
        "take" => clause.says("into account") || clause.says("into consideration"),
        "stop" => clause.word(1).ends_with("ing") && (clause.says("you") || clause.says("me")),
        "stay" => clause.word(1) == "with",
        "forget" | "scratch" => clause.len() <= 5,
        _ => false,
    }
}

/// Whether a prohibition puts off all changes, as "don't change anything yet" does. "Don't change
/// the API yet" and "don't change anything else" rule out only a part.
pub fn holds_off(rule: &[Token]) -> bool {
    let is_general = |token: &Token| {
        list::CHANGING_VERBS.has(&token.word)
            || token.is(Class::Generic)
            || !token.is_content() && !list::NARROWING_WORDS.has(&token.word)
    };
    let start = rule.iter().skip_while(|token| !token.is(Class::Negation)).skip(1);
    start.clone().any(|token| list::CHANGING_VERBS.has(&token.word))
        && start.clone().all(is_general)
        && rule.says_any(list::SIGNS_OF_HOLDING_OFF)
}
