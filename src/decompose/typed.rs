//! A prompt that a person typed to an agent, as the tasks to find entries for.

use super::lexicon::{Token, tokens};
use super::reading::{Basis, Reading};
use super::{order, pasted, source};
use crate::text;

/// Of a longer prompt, this much is read at each end. A request seldom stands in the middle.
const END_BYTES: usize = 4000;
/// With fewer content words, a text that asks for nothing is a reply such as "sounds good to me".
const LEAST_CONTENT_WORDS: usize = 3;
const BACKGROUND_CHARACTERS: usize = 400;

/// The request in `prompt`. `None` for chatter, a slash command or the harness's own text.
///
/// Each action has the background as its detail, since "make it random" says little alone.
pub fn read(prompt: &str) -> Option<Reading> {
    let text = &*text::clean(prompt.trim());
    let first = text.split_whitespace().next()?;
    // With a slash command, the person has already chosen.
    let is_command = first.strip_prefix('/').is_some_and(|name| !name.contains('/'));
    // One word, such as "perfect" or "continue", is a reply.
    if is_command || first == text && text.is_ascii() {
        return None;
    }
    let mut prompt = pasted::separate(text);
    if prompt.is_from_harness {
        return None;
    }
    let ends = (text.len() > 2 * END_BYTES).then(|| both_ends(&prompt.typed));
    if let Some(ends) = &ends {
        prompt.typed.clone_from(ends);
    }
    let mut request = source::read_separated(ends.as_deref().unwrap_or(text), prompt, None).ok()?;
    let typed = &request.prompt.typed;
    if request.actions.iter().all(|action| action.basis == Basis::None) {
        let words = tokens(typed, 0..typed.len()).into_iter().filter(Token::is_content).count();
        if words < LEAST_CONTENT_WORDS && typed.is_ascii() {
            return None;
        }
    }
    // A step such as "test it" or "clean up" says less about the prompt than the work around it.
    let named = (0..request.actions.len()).filter(|&index| {
        !request.actions[index].topics.is_empty() || request.actions[index].target.starts_with('"')
    });
    let named: Vec<usize> = named.collect();
    if !named.is_empty() {
        order::select(&mut request.actions, named);
    }
    // To the ranker, "find out why" is debugging, which most questions are not.
    for action in &mut request.actions {
        if let Some(question) = action.text.strip_prefix("Find out: ") {
            action.text = format!("Explain: {question}");
        }
    }
    let background = text::shorten(&request.background.join(". "), BACKGROUND_CHARACTERS);
    for action in request.actions.iter_mut().filter(|_| !background.is_empty()) {
        action.add_detail(&background);
    }
    Some(request)
}

fn both_ends(typed: &str) -> String {
    // A long paste has left a blank line for each of its own.
    let mut lines: Vec<&str> = typed.trim().lines().collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    let typed = lines.join("\n");
    if typed.len() <= 2 * END_BYTES {
        return typed;
    }
    let start = &typed[..typed.floor_char_boundary(END_BYTES)];
    let end = &typed[typed.floor_char_boundary(typed.len() - END_BYTES)..];
    let start = start.rsplit_once('\n').map_or(start, |(whole_lines, _)| whole_lines);
    format!("{start}\n\n{}", end.split_once('\n').map_or(end, |(_, whole_lines)| whole_lines))
}
