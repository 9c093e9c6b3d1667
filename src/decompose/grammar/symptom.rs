//! Whether a statement says that something is wrong, or is only a remark or a correction.

use crate::decompose::lexicon::{Class, List, Token, Tokens, VerbKind, inflected, list, tokens};
use crate::decompose::reading::{Action, Basis, Symptom};
use crate::text::words;

/// In tokens. Each negation looks around itself, so the bound keeps cost linear.
const LONGEST: usize = 80;

pub fn of(tokens: &[Token]) -> Symptom {
    let tokens = tokens.ahead(0, LONGEST);
    if tokens.says_any(list::SIGNS_OF_NO_HARM) {
        return Symptom::None;
    }
    let at_word = |at: usize| {
        if is_step(tokens, at) || has_sign(tokens, at, list::SIGNS_OF_FAILURE) {
            Symptom::Clear
        } else if tokens.is(at, Class::Negation) {
            of_denial(tokens, at)
        } else if has_sign(tokens, at, list::SIGNS_OF_FAULT) {
            Symptom::Faint
        } else {
            Symptom::None
        }
    };
    let clearest = (0..tokens.len()).map(at_word).max().unwrap_or_default();
    // "You are in the wrong folder" and "that is wrong" are said of the agent's last step.
    let blames = tokens.word(0) == "you" && !tokens.says("broke") || tokens.says("that is wrong");
    // "When we get a 404, we should stop" says what is wanted.
    let prescribes = tokens.says_any(list::SIGNS_OF_INTENT);
    if blames || prescribes { clearest.min(Symptom::Faint) } else { clearest }
}

/// "Look at the failing job" and "why is it not saved?" tell of a fault. "Handle the error" does not.
pub fn of_action(action: &Action) -> Symptom {
    let studies = action.kind == VerbKind::Study || action.verb.contains("look");
    let is_report = action.basis == Basis::Reported;
    if !(studies || is_report || matches!(action.kind, VerbKind::Test | VerbKind::Explain)) {
        return Symptom::None;
    }
    let target = if is_report { action.target.trim_matches('"') } else { &action.target };
    let words = tokens(target, 0..target.len());
    match of(&words) {
        symptom if is_report || words.says_any(list::SIGNS_OF_PUZZLEMENT) => symptom,
        Symptom::Clear if studies => Symptom::Clear,
        _ => Symptom::None,
    }
}

pub fn is_symptom(tokens: &[Token]) -> bool {
    of(tokens) != Symptom::None
}

/// "When I save" and "after clicking" lead up to what went wrong.
fn is_step(tokens: &[Token], at: usize) -> bool {
    let is_speaker = list::SPEAKERS.has(tokens.word(at + 1));
    list::STEP_OPENERS.has(tokens.word(at))
        && match at {
            0 => is_speaker || inflected(tokens.onward(1), "ing").is_some(),
            _ => tokens.word(at + 1) == "i",
        }
}

/// Whether one of `signs` starts at `at` and tells what happens. "No errors", "that would fail" and
/// "error handling" do not.
fn has_sign(tokens: &[Token], at: usize, signs: List) -> bool {
    let Some(length) = tokens.phrase_at(at, signs) else { return false };
    let before = &tokens[at.saturating_sub(2)..at];
    let is_unreal = |token: &Token| token.is(Class::Negation) || list::MODALS.has(&token.word);
    !before.iter().any(is_unreal) && !list::NOUNS_AFTER_FAULT.has(tokens.word(at + length))
}

/// What the negation at `at` says.
fn of_denial(tokens: &[Token], at: usize) -> Symptom {
    let is_passed =
        |token: &&Token| token.is(Class::Adverb) || list::WORDS_BEFORE_DENIED_VERB.has(&token.word);
    let denied = tokens.onward(at + 1 + tokens.onward(at + 1).iter().take_while(is_passed).count());
    let before = &tokens[..at];
    let helper = before.last().map_or("", |token| &token.word);
    let subject = before.iter().rfind(|it| !it.is(Class::Auxiliary) && !it.is(Class::Adverb));
    let is_opinion = denied.ahead(0, 2).says_any(list::OPINION_WORDS);
    // "Per user, not per team" corrects, and "no errors" is good news.
    let is_contrast = matches!(helper, "," | "and" | "but" | "or") && tokens.word(at) == "not";
    if denied.is_empty() || is_opinion || is_contrast || list::SIGNS_OF_FAILURE.has(denied.word(0))
    {
        return Symptom::None;
    }
    let is_noticed = list::NOTICING_WORDS.has(denied.word(0));
    let is_behaviour = list::BEHAVIOUR_STEMS.has(&words::stem(denied.word(0)));
    match subject.map_or("", |subject| &subject.word) {
        // People deny much about themselves, and blame the agent, with nothing broken.
        "i" if is_noticed || matches!(helper, "can" | "could") => Symptom::Clear,
        "we" if is_noticed => Symptom::Faint,
        "i" | "we" | "you" => Symptom::None,
        _ if is_behaviour && tokens.word(at) != "no" => Symptom::Clear,
        _ => Symptom::Faint,
    }
}
