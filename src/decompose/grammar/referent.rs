//! Says which report "fix it" or "find the cause" is about, so that the task can be read alone.

use super::report::{Statement, is_small_talk, names_nothing};
use super::state::FoundAction;
use crate::decompose::lexicon::{Token, Tokens, VerbKind, list, tokens};
use crate::decompose::reading::Action;

/// How many statements before and after an action may hold the report that it means.
const REACH: usize = 8;

/// `failure` is the line of a pasted log that says what failed.
pub fn name(
    text: &str,
    found: &mut [FoundAction],
    statements: &[Statement],
    failure: Option<&str>,
) {
    for index in 0..found.len() {
        let FoundAction { action, statements_before, is_requirement, .. } = &found[index];
        let target = tokens(&action.target, 0..action.target.len());
        let previous = index.checked_sub(1).map(|previous| &found[previous]);
        let (before, after) = statements.split_at(*statements_before);
        // What was said since the last action, if anything was.
        let last_said = before[previous.map_or(0, |it| it.statements_before)..].last();
        let last_said = last_said.filter(|it| it.is_specific);
        let is_about_fault =
            matches!(action.kind, VerbKind::Fix | VerbKind::Study | VerbKind::Explain);
        let referent = if is_about_fault
            && (names_nothing(&target) || is_pronoun(&target) || is_small_talk(&target))
        {
            let mut near = before.iter().rev().take(REACH).chain(after.iter().take(REACH));
            let symptom = near.find(|it| it.is_symptom() && it.is_specific);
            let studied = previous.map(|it| &it.action).filter(|it| it.kind.learns());
            let studied = studied.filter(|_| action.kind == VerbKind::Fix && is_pronoun(&target));
            let studied = studied.map(|it| it.target.trim_matches('"').to_owned());
            // "Commit, then let me know" is about the work, whatever was reported.
            let sums_up =
                action.kind == VerbKind::Explain && target.is_empty() && previous.is_some();
            let reported = symptom.map(|it| it.headline(text)).or(failure.map(str::to_owned));
            reported.filter(|_| !sums_up).or(last_said.map(|it| it.headline(text))).or(studied)
        } else {
            let is_remedy = action.kind == VerbKind::Change && is_pronoun(&target);
            last_said
                .filter(|it| is_remedy && (it.is_symptom() || *is_requirement))
                .map(|it| it.headline(text))
        };
        if let Some(referent) = referent.filter(|referent| !referent.is_empty()) {
            append(&mut found[index].action, &referent);
        }
    }
}

/// "It", or "these if needed", but not "these files".
fn is_pronoun(target: &[Token]) -> bool {
    list::POINTING_PRONOUNS.has(target.word(0))
        && !target.get(1).is_some_and(Token::is_content)
        && target.iter().filter(|token| token.is_content()).count() <= 1
}

fn append(action: &mut Action, referent: &str) {
    action.text = if action.text.ends_with('?') {
        format!("{} ({referent})", action.text)
    } else {
        format!("{}: {referent}", action.text)
    };
    action.target = format!("\"{referent}\"");
}
