//! How far a reading can be trusted. It falls with all that was guessed or left unread.

use super::reading::{Action, Basis, Understanding};
use super::vague::VaguePhrase;
use crate::diagnostic::Diagnostic;

// In percent.
const VAGUE_PHRASE: usize = 15;
const OTHER_GUESSED_TASK: usize = 10;
const CORRECTION: usize = 20;
const UNMARKED_PASTE: usize = 4;
const UNREAD_WORDS_PER_POINT: usize = 3;
const MOST_FOR_UNREAD_WORDS: usize = 30;
/// Each task of prose is one more chance to have split it wrongly.
const FURTHER_TASK: usize = 3;
const FREE_TASKS: usize = 3;
const MOST_FOR_FURTHER_TASKS: usize = 20;
const LEAST: usize = 20;
/// Below this, the result says that it is doubtful.
const LOW: f64 = 0.6;

/// That `action` is asked for as it is worded. `vague` are its vague phrases.
pub fn of_action(action: &Action, vague: &[VaguePhrase]) -> f64 {
    percent(action, vague) as f64 / 100.0
}

/// That the whole request was understood, whose `main` action has the `vague` phrases.
pub fn of_request(request: &Understanding, main: &Action, vague: &[VaguePhrase]) -> f64 {
    let others = request.actions.iter().filter(|action| action.text != main.text);
    let guessed = others.filter(|action| action.basis == Basis::Guessed).count();
    let unread: usize = request.background.iter().map(|said| said.split(' ').count()).sum();
    let from_prose =
        request.actions.iter().filter(|action| !action.is_item && !action.is_implicit());
    let further = from_prose.count().saturating_sub(FREE_TASKS);
    let doubt = guessed * OTHER_GUESSED_TASK
        + request.corrections * CORRECTION
        + (unread / UNREAD_WORDS_PER_POINT).min(MOST_FOR_UNREAD_WORDS)
        + (further * FURTHER_TASK).min(MOST_FOR_FURTHER_TASKS)
        + usize::from(request.prompt.unmarked_bytes > 0) * UNMARKED_PASTE;
    percent(main, vague).saturating_sub(doubt).max(LEAST) as f64 / 100.0
}

pub fn warning(confidence: f64) -> Option<Diagnostic> {
    let message = "much of the request was guessed or left unread, so check the tasks";
    let help = "for a second reading, give the output of `pde build-prompt` to a model";
    (confidence < LOW).then(|| Diagnostic::warning("low-confidence", message).help(help))
}

fn percent(action: &Action, vague: &[VaguePhrase]) -> usize {
    let percent = match action.basis {
        Basis::Command => 95,
        Basis::Indirect | Basis::Reported => 80,
        Basis::Guessed => 70,
        Basis::Implied => 60,
        Basis::Hedged => 50,
        Basis::None => return LEAST,
    };
    if vague.is_empty() { percent } else { percent - VAGUE_PHRASE }
}
