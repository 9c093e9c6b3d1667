//! Puts the noun in place of "it" and "them", so that each task can be read alone.

use super::phrase::object;
use super::state::FoundAction;
use crate::decompose::lexicon::{Class, Token, Tokens, VerbKind, inflected, list};
use crate::decompose::reading::{Action, Basis};
use crate::text::capitalised;

/// What a statement is about: "the arrow" in "the arrow is upside down" or "there is an arrow".
pub fn subject(text: &str, statement: &[Token]) -> Option<String> {
    const LONGEST_SUBJECT: usize = 6;
    if statement.word(0) == "there" && statement.is(1, Class::Auxiliary) {
        return object(text, statement.onward(2));
    }
    let start = statement.ahead(0, LONGEST_SUBJECT + 1);
    let verb = start.iter().position(|token| token.is(Class::Auxiliary) || token.is(Class::Report));
    let verb =
        verb.or_else(|| (1..start.len()).find(|&at| inflected(&start[at..], "s").is_some()))?;
    let last = start[..verb].iter().rposition(Token::is_content)?;
    let subject = &start[..=last];
    let is_plain =
        subject.iter().all(|it| it.is_content() || it.is(Class::Determiner) || it.word == "and");
    let words = subject.source(text);
    let words = words.strip_prefix("The ").map(|rest| format!("the {rest}")).unwrap_or(words);
    is_plain.then_some(words)
}

/// What "it" means after "we don't need the banner". After another refusal that names a thing, it
/// is unclear, and stays "it".
pub fn after_refusal(text: &str, refusal: &[Token]) -> String {
    let verb = refusal.iter().position(|token| matches!(&*token.word, "need" | "want"));
    verb.and_then(|verb| object(text, refusal.onward(verb + 1))).unwrap_or_else(|| "it".to_owned())
}

pub fn resolve(found: &mut [FoundAction]) {
    let mut previous: Option<usize> = None;
    for index in 0..found.len() {
        let this = &found[index];
        // What is fixed or looked into is the fault, not the thing that has it.
        let changes = matches!(this.action.kind, VerbKind::Change | VerbKind::Remove)
            || this.action.verb == "merge";
        let noun = previous.and_then(|previous| left_by(&found[previous], &this.action));
        let subject = this.subject.clone().filter(|_| changes);
        // What was just made is not what is removed, if something else was spoken of since.
        let removes = this.action.kind == VerbKind::Remove;
        let noun = if removes { subject.or(noun) } else { noun.or(subject) };
        if this.action.basis != Basis::Implied {
            previous = Some(index);
        }
        if let Some(noun) = noun {
            replace(&mut found[index].action, noun);
        }
    }
}

/// The object of `before`, if `action` can work on it.
fn left_by(found: &FoundAction, action: &Action) -> Option<String> {
    let before = &found.action;
    // What was fixed or removed is not what is then tested or shipped.
    let is_gone = matches!(before.kind, VerbKind::Fix | VerbKind::Remove) && !found.is_taken_back;
    // What is fixed is the fault that was found, not the test that found it.
    let names_fault =
        || before.object.iter().any(|it| it.split(' ').any(|word| list::FAULT_NOUNS.has(word)));
    let is_other =
        action.kind == VerbKind::Fix && !list::FINDING_VERBS.has(&before.verb) && !names_fault();
    // The "it" of "make it so" is no thing.
    let is_empty = matches!(action.verb.as_str(), "make" | "ensure");
    before.object.clone().filter(|_| !is_gone && !is_other && !is_empty)
}

fn replace(action: &mut Action, noun: String) {
    // "Test it", or else "add tests for it".
    let last = action.target.rsplit_once(" for ").or(action.target.rsplit_once(" of "));
    let start = last
        .filter(|(_, last)| matches!(*last, "it" | "them"))
        .map_or(0, |(_, last)| action.target.len() - last.len());
    let (lead, rest) = action.target.split_at(start);
    let pronoun = rest.split([' ', ',']).next().unwrap_or_default();
    let agrees = match pronoun.to_lowercase().as_str() {
        "it" => !noun.ends_with('s') || noun.ends_with("ss") || noun.contains('.'),
        "them" | "they" => noun.ends_with('s') || noun.contains(" and "),
        _ => false,
    };
    if !agrees || action.verb == "do" || rest.starts_with("it so ") {
        return;
    }
    let target = format!("{lead}{noun}{}", &rest[pronoun.len()..]);
    if let Some(rest) = action.text.strip_prefix(&capitalised(&action.target)) {
        action.text = capitalised(&format!("{target}{rest}"));
    } else if let Some(at) = action.text.find(&format!(" {}", action.target)) {
        action.text.replace_range(at + 1..=at + action.target.len(), &target);
    } else {
        return;
    }
    action.target = target;
    if start == 0 {
        action.object = Some(noun);
    }
}
