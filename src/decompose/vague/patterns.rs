//! Vague phrases that are built by a rule, so that no table could list them.

use super::phrases::Vagueness;
use crate::decompose::lexicon::{Class, Token, Tokens, list};

/// The kind and the length of the phrase at `at`.
pub fn at(all: &[Token], at: usize) -> Option<(Vagueness, usize)> {
    let (before, rest) = (at.checked_sub(1).map_or("", |before| all.word(before)), all.onward(at));
    let of = |kind, length: Option<usize>| length.map(|length| (kind, length));
    of(Vagueness::Amount, approximation(rest))
        .or_else(|| of(Vagueness::Condition, condition(rest)))
        .or_else(|| of(Vagueness::Method, free_choice(rest)))
        .or_else(|| of(Vagueness::Quality, verdict(before, rest)))
        .or_else(|| of(Vagueness::Quality, impression(before, rest)))
}

/// "About ten", "~10", "5ish", "as small as possible".
fn approximation(rest: &[Token]) -> Option<usize> {
    let is_digits = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    match rest.word(0) {
        "about" | "around" | "approx" => {
            let at = 1 + usize::from(matches!(rest.word(1), "a" | "an"));
            (is_digits(rest.word(at)) || list::NUMBERS_AND_PERIODS.has(rest.word(at)))
                .then_some(at + 1)
        }
        "as" if rest.word(2) == "as" && rest.word(3) == "possible" => Some(4),
        "as" if rest.word(2) == "as" && rest.word(4) == "can" => Some(5),
        word => {
            let is_rough =
                word.strip_prefix('~').or(word.strip_suffix("ish")).is_some_and(is_digits);
            (is_rough || word.ends_with("-ish")).then_some(1)
        }
    }
}

/// "If needed", "where it makes sense": the reader is left to judge when it applies.
fn condition(rest: &[Token]) -> Option<usize> {
    if !list::CONDITION_OPENERS.has(rest.word(0)) {
        return None;
    }
    let at = 1 + rest
        .ahead(1, 4)
        .iter()
        .take_while(|token| list::CONDITION_FILLERS.has(&token.word))
        .count();
    // "When required fields are empty" and "if it is possible to undo" go on to say what they mean.
    let goes_on = rest.get(at + 1).is_some_and(Token::is_content)
        || rest.is(at + 1, Class::Determiner)
        || rest.word(at + 1) == "to" && rest.get(at + 2).is_some_and(Token::is_content);
    (list::JUDGEMENTS.has(rest.word(at)) && !goes_on).then_some(at + 1)
}

/// "Whichever font you like", "something lighter".
fn free_choice(rest: &[Token]) -> Option<usize> {
    if rest.word(0) == "something" {
        let is_quality = |next: &&Token| {
            next.is_content() && !next.is(Class::Report) && !next.word.ends_with('s')
        };
        return rest.get(1).filter(is_quality).map(|_| 2);
    }
    if !list::FREE_CHOICES.has(rest.word(0)) {
        return None;
    }
    let is_taste = |pair: &[Token]| {
        pair.word(0) == "you" && list::TASTE_VERBS.has(pair.word(1))
            || list::SEEMING_VERBS.has(pair.word(0))
    };
    rest.ahead(0, 6).windows(2).position(is_taste).map(|at| at + 2)
}

/// "If it looks fine", "until it feels ready": a bar that only the reader's eye sets.
fn verdict(before: &str, rest: &[Token]) -> Option<usize> {
    let is_judged = list::VERDICT_VERBS.has(rest.word(0))
        && list::VERDICTS.has(rest.word(1))
        && !matches!(before, "to" | "and");
    (is_judged && !rest.get(2).is_some_and(Token::is_content)).then_some(2)
}

/// What only taste can judge: "feel warmer", "more inviting", "punchier", "keep it simple".
fn impression(before: &str, rest: &[Token]) -> Option<usize> {
    let word = rest.word(0);
    if list::THING_PRONOUNS.has(before) && list::PLAIN_QUALITIES.has(word) {
        return (!rest.get(1).is_some_and(Token::is_content)).then_some(1);
    }
    let is_felt = list::IMPRESSION_VERBS.has(before);
    // "Two more fields" and "a show more link" compare nothing.
    let is_graded = matches!(word, "more" | "less")
        && !list::BEFORE_COUNTING_MORE.has(before)
        && !rest.is(1, Class::Knowledge)
        && !matches!(rest.word(1), "sense" | "detail");
    let is_comparative = word.ends_with("ier")
        && !word.ends_with("ifier")
        && !list::NOUNS_IN_IER.has(word.rsplit('-').next().unwrap_or(word));
    comparison(rest).filter(|_| is_felt || is_graded || is_comparative)
}

/// The length of "warmer" or "less flat".
pub fn comparison(rest: &[Token]) -> Option<usize> {
    if matches!(rest.word(0), "more" | "less") {
        return rest
            .get(1)
            .filter(|next| next.is_content() || matches!(next.word.as_str(), "like" | "even"))
            .map(|_| 2);
    }
    rest.first().filter(|token| token.is_content() && token.word.ends_with("er")).map(|_| 1)
}
