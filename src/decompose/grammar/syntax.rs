//! Where an object starts, and where a statement has its verb.

use crate::decompose::lexicon::{
    Class, Lean, Shape, Token, Tokens, VerbKind, inflected, list, verb_at,
};

/// How far a subject may run before its verb.
const LONGEST_SUBJECT: usize = 10;

pub fn starts_object(tokens: &[Token], at: usize) -> bool {
    tokens.is(at, Class::Determiner)
        || tokens.is(at, Class::Object)
        || tokens.is(at, Class::Question)
        || matches!(tokens.word(at), "if" | "whether")
}

/// The index of the verb of a statement whose subject starts at or just before `at`.
pub fn finite_verb(tokens: &[Token], at: usize) -> Option<usize> {
    for (index, token) in (at..).zip(tokens.ahead(at, LONGEST_SUBJECT)) {
        let after_function_word = index > at
            && (tokens.is(index - 1, Class::Preposition)
                || tokens.is(index - 1, Class::Determiner)
                    && !matches!(tokens.word(index - 1), "this" | "that"));
        let is_plural =
            token.is(Class::Report) && token.word.ends_with('s') && index + 1 == tokens.len();
        // "Export drops the last row".
        let takes_object = list::ARTICLES.has(tokens.word(index + 1))
            && inflected(tokens.onward(index), "s").is_some();
        if (token.is(Class::Auxiliary) && token.word != "be"
            || token.is(Class::Report)
            || takes_object)
            && !after_function_word
            && !is_plural
        {
            return Some(index);
        }
        let opens_another = token.is(Class::Subordinator)
            || token.is(Class::Subject)
            || token.word == "to" && verb_at(tokens.onward(index + 1)).is_some();
        if token.shape == Shape::Mark || token.is(Class::Conjunction) || opens_another && index > at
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
    matches!(word, "is" | "was") || is_verb && word.ends_with('s') && word != "does"
}

/// The last verb of "if nothing fails push".
pub fn follows_outcome(tokens: &[Token], at: usize) -> bool {
    at > 0 && tokens.is(at, Class::Standalone) && tokens.is(at - 1, Class::Report)
}

/// A verb that is seldom a noun, with an object after it.
pub fn is_plain_command(tokens: &[Token], at: usize) -> bool {
    verb_at(tokens.onward(at)).is_some_and(|verb| {
        let object = tokens.word(at + verb.length);
        verb.lean != Lean::MostlyNoun
            && !tokens.is(at, Class::Auxiliary)
            && (list::PLAIN_OBJECT_OPENERS.has(object)
                || verb.kind == VerbKind::Fix && matches!(object, "this" | "that"))
    })
}
