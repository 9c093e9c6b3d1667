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
    let hesitation = |at: usize| {
        let word = (list::HESITATIONS.has(tokens.word(at)) && is_set_off(at)).then_some(1);
        let end = at + tokens.phrase_at(at, list::PLAIN_HESITATIONS).or(word)?;
        Some((Strength::Hesitates, end + usize::from(tokens.has_shape(end, Shape::Mark))))
    };
    let outright = find(list::RETRACTIONS).map(|length| (Strength::Outright, length));
    let corrects = || find(list::CORRECTIONS).map(|length| (Strength::Corrects, length));
    outright.or_else(corrects).or_else(|| (0..=leads).rev().find_map(hesitation))
}

/// Whether `tokens`, which follow a comma, start a retraction.
pub fn interrupts(tokens: &[Token]) -> bool {
    end_of_any(list::INTERRUPTIONS, tokens, 0).is_some()
}

/// Commas inside a phrase are passed over. A mark or the end must follow it, since "never mind the
/// tests" and "actually no tests fail" take nothing back.
fn end_of_any(phrases: List, tokens: &[Token], start: usize) -> Option<usize> {
    phrases.entries().find_map(|phrase| {
        let mut at = start;
        for word in phrase.split(' ') {
            at += usize::from(at > start && tokens.word(at) == ",");
            at += (tokens.word(at) == word).then_some(1)?;
        }
        let is_set_off = matches!(tokens.word(at), "," | "-" | ":");
        let is_plain = is_set_off || at == tokens.len();
        is_plain.then_some(at + usize::from(is_set_off))
    })
}
