//! The entries that a text cites: by their file, or by their name in a way that asks for their use.

use super::mentions::{Names, SIGNS, is_one_of};
use super::query::refusals;
use crate::plan::Skill;
use crate::text;

/// In a line with one of these, the name of an entry is a citation.
const KINDS: [&str; 12] = [
    "skill",
    "skills",
    "agent",
    "agents",
    "subagent",
    "executor",
    "rule",
    "rules",
    "lesson",
    "lessons",
    "learning",
    "learnings",
];
const USING: [&str; 14] = [
    "use",
    "using",
    "load",
    "invoke",
    "run",
    "follow",
    "following",
    "read",
    "see",
    "per",
    "apply",
    "via",
    "delegate",
    "consult",
];
/// After these, the entry is what the task works on.
const EDITING: [&str; 14] = [
    "create", "modify", "edit", "update", "delete", "remove", "rename", "add", "write", "rewrite",
    "move", "fix", "new", "change",
];
const REACH: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Citation {
    pub entry: usize,
    /// It has the form in which `pde` writes its own advice into a plan.
    pub is_advice: bool,
}

/// Each entry once, in order.
pub fn find(text: &str, names: &Names) -> Vec<Citation> {
    find_beside(&[], text, names)
}

/// [`find`] for the entries that are not `known`.
pub fn find_beside(known: &[usize], text: &str, names: &Names) -> Vec<Citation> {
    let mut found: Vec<Citation> = Vec::new();
    for line in text::lines_with_ends(text) {
        let is_new = |entry: &usize, found: &[Citation]| {
            !known.contains(entry) && found.iter().all(|other| other.entry != *entry)
        };
        if !marked_names(line, names).any(|entry| is_new(&entry, &found)) {
            continue;
        }
        for entry in in_line(line, names) {
            if is_new(&entry, &found) {
                found.push(Citation { entry, is_advice: Skill::cited_in(line.trim()).is_some() });
            }
        }
    }
    found
}

/// The lines of `text` that could cite something, unless none of them does.
pub fn citing_lines(text: &str, names: &Names) -> Option<String> {
    let may_cite = |line: &&str| marked_names(line, names).next().is_some();
    let lines: Vec<&str> = text::lines_with_ends(text).filter(may_cite).collect();
    lines.iter().any(|line| !in_line(line, names).is_empty()).then(|| lines.concat())
}

/// The entries that `text` could be citing: those whose name it writes with a sign that no plain
/// word has, such as a hyphen or a slash. This is much quicker to tell than whether it cites them.
fn marked_names(text: &str, names: &Names) -> impl Iterator<Item = usize> {
    let mut rest = text;
    let chunks = std::iter::from_fn(move || {
        let is_mark = |byte| matches!(byte, b'-' | b'_' | b':' | b'`' | b'/' | b'$' | b'@' | b'.');
        let (before, after) = rest.as_bytes().split_at(rest.bytes().position(is_mark)?);
        let start = before.iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1);
        let end = before.len() + after.iter().take_while(|it| !it.is_ascii_whitespace()).count();
        let chunk = &rest[start..end];
        rest = &rest[end..];
        // At the end of a word such a sign is only punctuation, unless it closes a code span.
        Some(if after.len() - rest.len() > 1 || after[0] == b'`' { chunk } else { "" })
    });
    let words = chunks.filter(|chunk| !chunk.is_empty()).flat_map(|chunk| chunk.split(is_gap));
    words.flat_map(|word| names.meant_by(trimmed(word)))
}

fn is_gap(c: char) -> bool {
    matches!(c, '<' | '>' | '(' | ')' | '[' | ']' | ',' | ';' | '|' | '"' | '\'')
        || c.is_whitespace()
}

fn in_line(line: &str, names: &Names) -> Vec<usize> {
    let line = refusals::separate(line).0;
    let chunks: Vec<&str> = line.split(is_gap).filter(|chunk| !chunk.is_empty()).collect();
    let words: Vec<&str> = chunks.iter().map(|chunk| trimmed(chunk)).collect();
    let is_citing = words.iter().any(|word| is_one_of(word, &KINDS) || is_one_of(word, &USING));
    let mut cited = Vec::new();
    for (index, (chunk, word)) in chunks.iter().zip(&words).enumerate() {
        let is_file = word.ends_with(".md") || word.ends_with(".mdc");
        // A name of one word is also just a word, unless it is marked.
        let is_marked = word.bytes().any(|byte| matches!(byte, b'-' | b'_' | b':'))
            || word.starts_with(SIGNS)
            || chunk.as_bytes().contains(&b'`');
        let is_edited = || {
            let mut before = words[index.saturating_sub(REACH)..index].iter().rev();
            let lead = before.find(|word| is_one_of(word, &EDITING) || is_one_of(word, &USING));
            lead.is_some_and(|lead| is_one_of(lead, &EDITING))
        };
        if (is_file || is_citing && is_marked) && !is_edited() {
            cited.extend(names.meant_by(word));
        }
    }
    cited
}

fn trimmed(chunk: &str) -> &str {
    let chunk = chunk.bytes().position(|byte| byte == b'#').map_or(chunk, |at| &chunk[..at]);
    let chunk =
        chunk.trim_start_matches(|c: char| !c.is_alphanumeric() && !SIGNS.contains(&c) && c != '.');
    chunk.trim_end_matches(|c: char| !c.is_alphanumeric())
}
