//! The entries that a text cites: by their file, or by their name in a way that asks for their use.

use super::mentions::{Names, SIGNS, is_one_of};
use super::query::refusals;
use crate::plan::Skill;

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
    let mut found: Vec<Citation> = Vec::new();
    for line in text.lines() {
        for entry in in_line(line, names) {
            if found.iter().all(|known| known.entry != entry) {
                found.push(Citation { entry, is_advice: Skill::cited_in(line.trim()).is_some() });
            }
        }
    }
    found
}

fn in_line(line: &str, names: &Names) -> Vec<usize> {
    let is_gap = |c: char| c.is_whitespace() || "<>()[],;|\"'".contains(c);
    let may_be_marked = |chunk: &&str| {
        chunk.bytes().any(|byte| b"-_:`/$@".contains(&byte)) || chunk.contains(".md")
    };
    let mut marked =
        line.split_ascii_whitespace().filter(may_be_marked).flat_map(|chunk| chunk.split(is_gap));
    if !marked.any(|chunk| names.meant_by(trimmed(chunk)).next().is_some()) {
        return Vec::new();
    }
    let line = refusals::separate(line).0;
    let chunks: Vec<&str> = line.split(is_gap).filter(|chunk| !chunk.is_empty()).collect();
    let words: Vec<&str> = chunks.iter().map(|chunk| trimmed(chunk)).collect();
    let is_citing = words.iter().any(|word| is_one_of(word, &KINDS) || is_one_of(word, &USING));
    let mut cited = Vec::new();
    for (index, (chunk, word)) in chunks.iter().zip(&words).enumerate() {
        let mut before = words[index.saturating_sub(REACH)..index].iter().rev();
        let lead = before.find(|word| is_one_of(word, &EDITING) || is_one_of(word, &USING));
        let is_file = word.ends_with(".md") || word.ends_with(".mdc");
        // A name of one word is also just a word, unless it is marked.
        let is_marked =
            word.contains(['-', '_', ':']) || word.starts_with(SIGNS) || chunk.contains('`');
        if !lead.is_some_and(|lead| is_one_of(lead, &EDITING))
            && (is_file || is_citing && is_marked)
        {
            cited.extend(names.meant_by(word));
        }
    }
    cited
}

fn trimmed(chunk: &str) -> &str {
    let chunk = chunk.split('#').next().unwrap_or(chunk);
    let chunk =
        chunk.trim_start_matches(|c: char| !c.is_alphanumeric() && !SIGNS.contains(&c) && c != '.');
    chunk.trim_end_matches(|c: char| !c.is_alphanumeric())
}
