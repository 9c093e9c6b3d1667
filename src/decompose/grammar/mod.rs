//! A small grammar of requests: text to sentences, sentences to clauses, clauses to actions.

mod action;
mod clause;
mod coordination;
mod correction;
mod idiom;
mod joint;
mod links;
mod opening;
mod phrase;
mod pronoun;
mod reader;
mod referent;
mod report;
mod retraction;
mod role;
mod run_on;
mod sense;
mod sentence;
mod split;
mod state;
mod symptom;
mod syntax;
mod tidy;
mod work;

use super::lexicon::{Tokens, VerbKind, tokens};
use super::reading::{Action, Basis, OrderWord, Understanding};
use crate::error::Result;
use crate::limits;
use opening::{Mood, Opening};

pub use sentence::ends_in_abbreviation;

/// `failure` is the line of a pasted log that says what failed.
pub fn read(text: &str, failure: Option<&str>) -> Result<Understanding> {
    limits::check_request_size(text.len())?;
    let mut reader =
        state::ClauseReader { text, has_failure: failure.is_some(), ..Default::default() };
    for sentence in sentence::sentences(text) {
        reader.read_or_correct(sentence);
        limits::check_task_count(reader.found.len())?;
    }
    Ok(tidy::finish(reader, failure))
}

/// One task of a plan as one action, in its own words.
pub fn read_task(text: &str) -> Action {
    let all = tokens(text, 0..text.len());
    let opening = Opening::read(&all, 0);
    let body = all.onward(opening.end);
    let action = match action::task_verb(body) {
        Some(verb) => action::command(text, body, verb),
        None => Action {
            kind: VerbKind::Change,
            verb: "complete".to_owned(),
            ..action::thing(text, body)
        },
    };
    let link = if opening.link == OrderWord::Then { OrderWord::Then } else { OrderWord::None };
    let target = if action.target.is_empty() { text.to_owned() } else { action.target.clone() };
    Action { text: text.to_owned(), target, basis: Basis::Command, link, ..action }
}

/// Whether an item of a list is a rule such as "do not touch the schema". "Avoid …" may be work.
pub fn forbids(text: &str) -> bool {
    let all = tokens(text, 0..text.len());
    Opening::read(&all, 0).mood == Mood::Forbid && all.word(0) != "avoid"
}
