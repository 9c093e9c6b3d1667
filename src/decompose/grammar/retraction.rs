//! Words with which someone takes back what they have just asked for.

use crate::decompose::lexicon::{List, Shape, Token, Tokens, list};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// "Scratch that" drops the work.
    Outright,
    /// "Actually, no" replaces or narrows it.
    Corrects,
    /// "Actually" and "wait" mean nothing, unless what follows goes against the work.
    Hesitates,
}

/// The retraction that `tokens` start with, and its length with the marks around it.
pub fn at(tokens: &[Token]) -> Option<(Strength, usize)> {
    let is_lead = |token: &&Token| {
        token.shape == Shape::Mark || list::WORDS_BEFORE_RETRACTION.has(&token.word)
    };
    let leads = tokens.ahead(0, 4).iter().take_while(is_lead).count();
    let find = |phrases| (0..=leads).find_map(|start| end_of_any(phrases, tokens, start));
    // "Wait for the build" and "no tests fail" are no hesitation.
    let is_set_off = |at: usize| {
        tokens.has_shape(at + 1, Shape::Mark) || tokens.onward(at + 1).ahead(0, 2).says("do not")
    };
    let hesitates = |at: usize| {
        tokens.word(at) == "actually" || list::HESITATIONS.has(tokens.word(at)) && is_set_off(at)
    };
    let outright = find(list::RETRACTIONS).map(|length| (Strength::Outright, length));
    outright.or_else(|| Some((Strength::Corrects, find(list::CORRECTIONS)?))).or_else(|| {
        let last = (0..leads).rfind(|&at| hesitates(at))?;
        Some((Strength::Hesitates, last + 1 + usize::from(tokens.has_shape(last + 1, Shape::Mark))))
    })
}

/// Commas inside a phrase are passed over. A mark or the end must follow it, since "never mind the
/// tests" and "actually no tests fail" take nothing back. A phrase of three words is plain without.
fn end_of_any(phrases: List, tokens: &[Token], start: usize) -> Option<usize> {
    phrases.entries().find_map(|phrase| {
        let mut at = start;
        for word in phrase.split(' ') {
            at += usize::from(at > start && tokens.word(at) == ",");
            at += (tokens.word(at) == word).then_some(1)?;
        }
        let is_set_off = matches!(tokens.word(at), "," | "-" | ":");
        let is_plain = is_set_off || at == tokens.len() || phrase.split(' ').count() >= 3;
        is_plain.then_some(at + usize::from(is_set_off))
    })
}
