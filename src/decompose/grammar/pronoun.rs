//! Puts the noun in place of "it" and "them", so that each task can be read alone.

use super::phrase::{object, phrase};
use super::state::Candidate;
use super::syntax::finite_verb;
use crate::decompose::lexicon::{Class, Kind, Token, Tokens, list};
use crate::decompose::request::{Action, Evidence};
use crate::text::capitalised;

/// The subject of "the arrow is upside down", if the statement has no other noun that "it" may mean.
pub fn subject(text: &str, statement: &[Token]) -> Option<String> {
    let verb = finite_verb(statement, 0).filter(|_| statement.word(0) == "the")?;
    let (subject, rest) = statement.split_at(verb);
    let is_linking = list::LINKING_VERBS.has(rest.word(0));
    let names_more = |token: &Token| token.is(Class::Determiner) || token.is(Class::Preposition);
    let is_alone = phrase(subject).len() + 1 == subject.len()
        && (is_linking || rest.len() == 1)
        && !rest.iter().any(names_more);
    object(text, subject).filter(|_| is_alone)
}

pub fn resolve(found: &mut [Candidate]) {
    let mut previous: Option<usize> = None;
    for index in 0..found.len() {
        let this = &found[index];
        let noun = match previous {
            Some(previous) => left_by(&found[previous].action, &this.action),
            // What is fixed or looked into is the fault, not the thing that has it.
            None if this.action.kind == Kind::Change => this.subject.clone(),
            None => None,
        };
        if this.action.evidence != Evidence::Implied {
            previous = Some(index);
        }
        if let Some(noun) = noun {
            replace(&mut found[index].action, noun);
        }
    }
}

/// The object of `before`, if `action` can work on it.
fn left_by(before: &Action, action: &Action) -> Option<String> {
    // What was fixed or removed is not what is then tested or shipped.
    let is_gone = matches!(before.kind, Kind::Fix | Kind::Remove);
    // What is fixed is the fault that was found, not the test that found it.
    let is_other = action.kind == Kind::Fix && !list::FINDING_VERBS.has(&before.verb);
    let is_empty = matches!(action.verb.as_str(), "make" | "ensure");
    before.object.clone().filter(|_| !is_gone && !is_other && !is_empty)
}

fn replace(action: &mut Action, noun: String) {
    let pronoun = action.target.split([' ', ',']).next().unwrap_or_default();
    let agrees = match pronoun.to_lowercase().as_str() {
        "it" => !noun.ends_with('s') || noun.ends_with("ss") || noun.contains('.'),
        "them" | "they" => noun.ends_with('s'),
        _ => false,
    };
    if !agrees || action.verb == "do" {
        return;
    }
    let target = format!("{noun}{}", &action.target[pronoun.len()..]);
    if let Some(rest) = action.text.strip_prefix(&capitalised(&action.target)) {
        action.text = capitalised(&format!("{target}{rest}"));
    } else if let Some(at) = action.text.find(&format!(" {}", action.target)) {
        action.text.replace_range(at + 1..=at + action.target.len(), &target);
    } else {
        return;
    }
    action.target = target;
    action.object = Some(noun);
}
