//! Where an object starts, and where a statement has its verb.

use crate::decompose::lexicon::{Class, Shape, Token, Tokens, inflected, listed, verb_at};

/// How far a subject may run before its verb.
const LONGEST_SUBJECT: usize = 10;

pub fn starts_object(tokens: &[Token], at: usize) -> bool {
    tokens.is(at, Class::Determiner)
        || tokens.is(at, Class::Object)
        || tokens.is(at, Class::Question)
        || matches!(tokens.word(at), "if" | "whether")
}

/// The place of the verb of a statement whose subject starts at or just before `at`.
pub fn finite_verb(tokens: &[Token], at: usize) -> Option<usize> {
    for (place, token) in (at..).zip(tokens.ahead(at, LONGEST_SUBJECT)) {
        let after_function_word = place > at
            && (tokens.is(place - 1, Class::Preposition)
                || tokens.is(place - 1, Class::Determiner)
                    && !matches!(tokens.word(place - 1), "this" | "that"));
        let is_plural =
            token.is(Class::Report) && token.word.ends_with('s') && place + 1 == tokens.len();
        // "Export drops the last row".
        let takes_object = listed("the a an", tokens.word(place + 1))
            && inflected(tokens.onward(place), "s").is_some();
        if (token.is(Class::Auxiliary) && token.word != "be"
            || token.is(Class::Report)
            || takes_object)
            && !after_function_word
            && !is_plural
        {
            return Some(place);
        }
        let opens_another = token.is(Class::Subordinator)
            || token.is(Class::Subject)
            || token.word == "to" && verb_at(tokens.onward(place + 1)).is_some();
        if token.shape == Shape::Mark || token.is(Class::Conjunction) || opens_another && place > at
        {
            return None;
        }
    }
    None
}

/// Whether the word at `at` is a verb like "is" or "posts". "And" joins no plain verb to such a one.
pub fn is_third_person(tokens: &[Token], at: usize) -> bool {
    let word = tokens.word(at);
    let is_verb = tokens.is(at, Class::Report) || at > 0 && tokens.word(at - 1) == "it";
    listed("is was", word) || is_verb && word.ends_with('s') && word != "does"
}
