//! Finds a verb in any of its forms: listed, parted from its particle, coined or inflected.

use super::list;
use super::token::{Shape, Token, Tokens};
use super::verbs::{Lean, TABLE, Verb, VerbKind};
use super::words::Class;

/// The verb, in its plain form, that `tokens` start with.
pub fn verb_at(tokens: &[Token]) -> Option<Verb> {
    let (first, rest) = tokens.split_first().filter(|(first, _)| first.shape == Shape::Word)?;
    // In "speed it up", the object parts the verb from its particle.
    if list::OBJECT_PRONOUNS.has(rest.word(0))
        && rest.is(1, Class::Particle)
        && let Some(verb) = known(&first.word, rest.ahead(1, 1)).filter(|verb| verb.length == 2)
    {
        return Some(Verb { length: 1, ..verb });
    }
    if let Some((meaning, length)) = TABLE.starting(&first.word, rest, None) {
        let (kind, lean) = meaning?;
        let is_label = (lean == Lean::Either || kind == VerbKind::Ship)
            && list::NOUNS_AFTER_LABEL.has(rest.word(0));
        return Some(Verb { kind, lean: if is_label { Lean::MostlyNoun } else { lean }, length });
    }
    hyphenated(&first.word).or_else(|| coined(first))
}

/// "Cross-check", "right-align".
fn hyphenated(word: &str) -> Option<Verb> {
    let (prefix, last) = word.rsplit_once('-')?;
    let lean = if matches!(prefix, "re" | "auto") { Lean::Either } else { Lean::MostlyNoun };
    Some(Verb { lean, ..known(last, &[])? })
}

/// "Unpin", "dockerize".
fn coined(token: &Token) -> Option<Verb> {
    let word = token.word.as_str();
    let stems = list::VERB_PREFIXES.entries().filter_map(|prefix| word.strip_prefix(prefix));
    let prefixed = stems.filter(|stem| stem.len() > 3).find_map(|stem| known(stem, &[]));
    let has_suffix = word.len() > 6 && list::VERB_SUFFIXES.entries().any(|end| word.ends_with(end));
    let is_noun = match prefixed {
        Some(stem) => stem.lean == Lean::MostlyNoun && !word.starts_with("re"),
        None if has_suffix && token.is_content() => word.ends_with("ise"),
        None => return None,
    };
    let lean = if is_noun { Lean::MostlyNoun } else { Lean::Either };
    Some(Verb { kind: VerbKind::Change, lean, length: 1 })
}

/// The verb that `tokens` start with if its first word has `ending` (`ing`, `ed` or `s`), and that
/// word's plain form.
pub fn inflected(tokens: &[Token], ending: &str) -> Option<(Verb, String)> {
    let (first, rest) = tokens.split_first().filter(|(first, _)| first.shape == Shape::Word)?;
    let stem = first.word.strip_suffix(ending).filter(|stem| stem.is_ascii() && stem.len() > 1)?;
    let (shorter, last) = stem.split_at(stem.len() - 1);
    let forms = [
        Some(format!("{stem}e")).filter(|_| ending != "s"),
        Some(stem.to_owned()),
        Some(shorter.to_owned()).filter(|_| shorter.ends_with(last) || last == "e"),
        stem.trim_end_matches('e').strip_suffix('i').map(|stem| format!("{stem}y")),
    ];
    forms.into_iter().flatten().find_map(|form| Some((known(&form, rest)?, form)))
}

fn known(first: &str, rest: &[Token]) -> Option<Verb> {
    let (meaning, length) = TABLE.starting(first, rest, None)?;
    meaning.map(|(kind, lean)| Verb { kind, lean, length })
}
