//! Tells what a person typed from what was pasted around it, before the grammar reads anything.
//!
//! Pasted text is evidence. It gives files, a technology and the fact of a failure, never a task.

mod evidence;
mod likeness;

pub use evidence::Paste;

use super::lexicon::list;
use crate::text::markdown::{self, LineKind};

/// Lines must look this much like a program's output, together, to count as a paste.
const COST_TO_START_PASTE: i32 = 4;
/// People mostly leave a blank line after a paste, or else add only one last line of their own.
const COST_TO_END_AT_GAP: i32 = 1;
const COST_TO_END_AT_LAST_LINE: i32 = 3;
const COST_TO_END_ELSEWHERE: i32 = 5;

#[derive(Debug, Default)]
pub struct Separated {
    /// The text without what was pasted. Every line keeps its number.
    pub typed: String,
    pub evidence: Paste,
    /// How much was taken for pasted by its look alone, with no fence or other mark around it.
    pub unmarked_bytes: usize,
    /// The harness wrote all of it.
    pub is_from_harness: bool,
}

/// One line, of which `text[..pasted]` is known to be pasted by its marks.
struct PromptLine<'a> {
    text: &'a str,
    pasted: usize,
}

pub fn separate(text: &str) -> Separated {
    let is_notice = list::HARNESS_NOTICES.entries().any(|it| text.trim_start().starts_with(it));
    let mut marks = Marks::default();
    let mut marked = |line: markdown::Line<'_>| match line.kind {
        LineKind::Code => line.text.len(),
        _ if is_notice => line.text.len(),
        _ => marks.pasted_length(line.text),
    };
    let lines: Vec<PromptLine> = markdown::lines(text.trim_end())
        .map(|line| PromptLine { text: line.text, pasted: marked(line) })
        .collect();

    let (mut prompt, mut pasted) = (Separated::default(), Vec::new());
    for (line, is_output) in lines.iter().zip(output_lines(&lines)) {
        let (marked, rest) = line.text.split_at(line.pasted);
        let (typed, output) = rest.split_at(if is_output { 0 } else { typed_length(rest) });
        pasted.extend([marked, output].into_iter().filter(|part| !part.trim().is_empty()));
        prompt.unmarked_bytes += output.len();
        prompt.typed.push_str(typed);
        prompt.typed.push('\n');
    }
    prompt.typed.truncate(prompt.typed.trim_end().len());
    let opens_with_block =
        opening_tag(text.trim_start()).is_some_and(|tag| list::HARNESS_TAGS.has(tag));
    prompt.is_from_harness = is_notice || opens_with_block && prompt.typed.is_empty();
    prompt.evidence = Paste::of(&pasted);
    prompt
}

/// Follows the pastes that have marks of their own: tagged blocks, diffs, conflicts, quotations and tables.
#[derive(Default)]
struct Marks {
    /// The tag that will end the open block.
    closing_tag: Option<String>,
    in_diff: bool,
    in_conflict: bool,
    after_gap: bool,
}

impl Marks {
    /// How many bytes at the start of `line` are pasted.
    fn pasted_length(&mut self, line: &str) -> usize {
        self.in_conflict |= line.starts_with("<<<<<<< ");
        if self.in_conflict {
            self.in_conflict = !line.starts_with(">>>>>>>");
            return line.len();
        }
        let start = self.end_of_blocks(line);
        let content = line[start..].trim();
        let after_gap = std::mem::replace(&mut self.after_gap, content.is_empty());
        let is_bullet = after_gap && line.starts_with("- ");
        let goes_on = content.is_empty() || line.starts_with([' ', '+', '-', '\\']) && !is_bullet;
        self.in_diff = line.starts_with("@@ -") || self.in_diff && goes_on;
        let is_table_row = content.starts_with('|') && content.matches('|').count() > 1;
        if self.in_diff || is_table_row || content.starts_with('>') { line.len() } else { start }
    }

    /// Where the tagged blocks that `line` continues or starts with come to an end.
    fn end_of_blocks(&mut self, line: &str) -> usize {
        let mut end = 0;
        loop {
            if self.closing_tag.is_none() {
                let is_pasted =
                    |tag: &&str| list::HARNESS_TAGS.has(tag) || list::OUTPUT_TAGS.has(tag);
                let tag = opening_tag(line[end..].trim_start()).filter(is_pasted);
                self.closing_tag = tag.map(|tag| format!("</{tag}>"));
            }
            let Some(tag) = &self.closing_tag else { return end };
            let Some(at) = line[end..].find(tag.as_str()) else { return line.len() };
            end += at + tag.len();
            self.closing_tag = None;
        }
    }
}

fn opening_tag(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    Some(&rest[..rest.find(['>', ' ', '\n'])?])
}

/// Which lines are a program's output, judged by their look and by their neighbours.
///
/// This is the Viterbi algorithm with two states. It finds the labelling that agrees best with the
/// scores of the lines, less a cost for each change between typed and pasted.
fn output_lines(lines: &[PromptLine]) -> Vec<bool> {
    let (mut typed, mut pasted) = (0, -COST_TO_START_PASTE);
    // For each line, whether the best way to each state comes from a pasted line.
    let mut from_pasted = Vec::with_capacity(lines.len());
    let mut after_gap = false;
    for (index, line) in lines.iter().enumerate() {
        let rest = &line.text[line.pasted..];
        let score = likeness::score(rest);
        // A program's advice is worded as a request, so its wording says nothing of who wrote it.
        // After a gap it may be the person's last word, unless more follows it directly.
        let goes_on = lines.get(index + 1).is_some_and(|next| !next.text.trim().is_empty());
        let may_be_advice = score < 0 && index > 0 && (!after_gap || goes_on && pasted > typed);
        let is_advice = may_be_advice && likeness::is_advice(rest);
        let score = if is_advice { 0 } else { score };
        let cost_to_end = if after_gap {
            COST_TO_END_AT_GAP
        } else if index + 1 == lines.len() {
            COST_TO_END_AT_LAST_LINE
        } else {
            COST_TO_END_ELSEWHERE
        };
        let (ended, started) = (pasted - cost_to_end, typed - COST_TO_START_PASTE);
        from_pasted.push([ended > typed, pasted > started]);
        (typed, pasted) = (typed.max(ended), pasted.max(started) + score);
        after_gap = rest.trim().is_empty();
    }
    let mut is_pasted = pasted > typed;
    let step_back = |from: &[bool; 2]| {
        let before = from[usize::from(is_pasted)];
        std::mem::replace(&mut is_pasted, before)
    };
    let mut labels: Vec<bool> = from_pasted.iter().rev().map(step_back).collect();
    labels.reverse();
    labels
}

/// How much of a typed line stands before a paste, as in "fix this: TypeError: x is undefined".
fn typed_length(line: &str) -> usize {
    let is_paste = |&end: &usize| {
        let rest = line[end..].trim_start();
        likeness::opens_like_output(rest)
            && likeness::score(rest) > COST_TO_START_PASTE
            && !rest.contains(". ")
    };
    let mut ends = line.match_indices(": ").take(3).map(|(colon, _)| colon + 1);
    ends.find(is_paste).unwrap_or(line.len())
}
