//! A prompt that a person typed to an agent, as the tasks to find entries for.

use super::lexicon::{Token, list, tokens};
use super::reading::{Basis, Symptom, Understanding};
use super::{pasted, source};
use crate::text;

/// Of a longer prompt, this much is read at each end. A request seldom stands in the middle.
const END_BYTES: usize = 4000;
/// With fewer content words, a text that asks for nothing is a reply such as "sounds good to me".
const LEAST_CONTENT_WORDS: usize = 3;

/// The request in `prompt`. `None` for chatter, a slash command or the harness's own text.
pub fn read(prompt: &str) -> Option<Understanding> {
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
    let request = source::read_separated(ends.as_deref().unwrap_or(text), prompt, None).ok()?;
    let typed = &request.prompt.typed;
    let is_silent = request.actions.iter().all(|action| action.basis == Basis::None)
        && request.symptom == Symptom::None
        && !request.prompt.evidence.has_output;
    let is_topic = |token: &Token| token.is_content() && !list::APPROVALS.has(&token.word);
    let content_words = || tokens(typed, 0..typed.len()).into_iter().filter(is_topic);
    if is_silent && typed.is_ascii() && content_words().count() < LEAST_CONTENT_WORDS {
        return None;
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
