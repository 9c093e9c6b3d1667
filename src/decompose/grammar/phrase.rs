//! Noun phrases: what an action works on, and whether it points back at earlier work.

use crate::decompose::lexicon::{Class, Shape, Token, Tokens, list};
use crate::text::words;

/// A longer noun phrase reads badly in place of "it".
const LONGEST_OBJECT: usize = 5;
const MOST_TOPICS: usize = 24;

/// The first noun phrase of `tokens`, without its determiner.
pub fn phrase(tokens: &[Token]) -> &[Token] {
    let is_lead = |token: &&Token| {
        token.is(Class::Determiner)
            || token.is(Class::Particle)
            || token.is(Class::Adverb)
            || token.word == "with"
    };
    let mut rest = tokens.onward(tokens.iter().take_while(is_lead).count());
    if rest.word(1) == "of" && list::GROUP_NOUNS.has(rest.word(0)) {
        rest = rest.onward(2);
    }
    let is_part = |token: &&Token| {
        token.is_content() && !matches!(token.word.as_str(), "called" | "named" | "covering")
    };
    &rest[..rest.iter().take_while(is_part).count()]
}

/// The noun that the first noun phrase of `tokens` is about.
pub fn head(tokens: &[Token]) -> Option<&Token> {
    phrase(tokens).last()
}

/// The first noun phrase as a later sentence would name it, if it is short and beyond doubt.
pub fn object(text: &str, tokens: &[Token]) -> Option<String> {
    let phrase =
        Some(phrase(tokens)).filter(|phrase| (1..=LONGEST_OBJECT).contains(&phrase.len()))?;
    // In "the size of the cache" or "the logo and the title", "it" may mean another noun.
    let after =
        tokens.iter().find(|token| phrase.last().is_some_and(|last| token.start > last.start));
    if after.is_some_and(|token| matches!(token.word.as_str(), "of" | "and" | ","))
        || matches!(tokens.word(0), "my" | "your")
    {
        return None;
    }
    let is_name = matches!(phrase, [only] if only.shape == Shape::Name || only.is_capitalised)
        && !tokens.is(0, Class::Determiner);
    Some(format!("{}{}", if is_name { "" } else { "the " }, phrase.source(text)))
}

/// The stems of the words in `tokens` that name something.
pub fn topics(tokens: &[Token]) -> Vec<String> {
    let names = tokens.iter().filter(|token| {
        token.is_content() && token.shape != Shape::Number && !token.is(Class::Generic)
    });
    names
        .take(MOST_TOPICS)
        .map(|token| words::stem(token.word.trim_end_matches("'s").trim_matches(['`', '"', '\''])))
        .collect()
}

pub fn refers_back(tokens: &[Token]) -> bool {
    let mut has_own_noun = false;
    for (at, token) in tokens.iter().enumerate().take(16) {
        let stands_alone = !tokens.get(at + 1).is_some_and(Token::is_content);
        let points_back = match token.word.as_str() {
            // "Check that the suite is green" points at nothing.
            "that" if tokens.is(at + 1, Class::Determiner) => false,
            "that" | "this" => stands_alone && (at == 0 || tokens.is(at - 1, Class::Preposition)),
            "two" | "both" => stands_alone && !has_own_noun,
            "one" => stands_alone && tokens.word(at + 1) != "of",
            "there" => stands_alone && !tokens.is(at + 1, Class::Auxiliary),
            // After a noun of its own, "its" and "it" mostly mean that noun.
            "its" | "their" => !has_own_noun,
            "each" => !has_own_noun && (stands_alone || tokens.word(at + 1) == "one"),
            "it" | "them" => !has_own_noun || list::PREPOSITIONS_BEFORE_IT.has(tokens.word(at - 1)),
            _ => token.is(Class::Reference),
        };
        if points_back {
            return true;
        }
        has_own_noun |= token.is_content();
    }
    false
}
