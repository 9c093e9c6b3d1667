//! The part of an entry that fits a task. Its sections are ranked as if each were an entry.

use schemars::JsonSchema;
use serde::Serialize;

use super::BYTES_PER_TOKEN;
use crate::align::{self, Match};
use crate::error::Result;
use crate::plan::Task;
use crate::surface::{Entry, Kind, Surface};
use crate::text::escape::{terminal, visible, yaml_string};
use crate::text::markdown::{Section, Sections};
use crate::text::{self, front_matter};

/// An entry of more tokens is not worth reading whole for one task.
pub const LONG_ENTRY: usize = 1000;
/// A longer section is taken apart into its subsections.
const LONGEST_SECTION_BYTES: usize = 2400;
const LONGEST_INTRODUCTION_BYTES: usize = 600;
#[rustfmt::skip]
const SIGNPOSTS: [&str; 7] = [
    "when to use", "when to activate", "when not to use", "overview", "related skills",
    "adjacent skills", "see also",
];
const LONGEST_HEADING: usize = 48;
/// Real entries have a few dozen.
const MOST_SECTIONS: usize = 1000;
/// A brief points to a part only from this score, since a wrong pointer hides the rest of the entry.
const LEAST_POINTER: u32 = 35;
/// Room for the lines that an excerpt adds of its own.
const MARKER_BYTES: usize = 120;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EntryPart {
    pub heading: String,
    /// Its first and last line in the file.
    pub lines: [usize; 2],
}

/// A part with its text.
#[derive(Clone)]
struct PartText {
    part: EntryPart,
    text: String,
}

/// The part of a long `entry` that clearly fits `task` best.
pub fn best(entry: &Entry, task: &Task, options: &align::Options) -> Option<EntryPart> {
    // An entry's own count may be too high, where only its head was read.
    let is_long = |(text, _): &(String, usize)| text::estimate_tokens(text) > LONG_ENTRY;
    let (text, first_line) = entry.text().ok().filter(is_long)?;
    let (piece, found) = ranked(&text, first_line, task, options).ok()?.into_iter().next()?;
    (found.score >= LEAST_POINTER).then_some(piece.part)
}

/// What of `entry` fits `task`, within the options' token budget, and which parts that is.
pub fn excerpt(
    entry: &Entry,
    task: &str,
    options: &align::Options,
) -> Result<(String, Vec<EntryPart>)> {
    let (text, first_line) = entry.text()?;
    let mut room = options.token_budget.saturating_mul(BYTES_PER_TOKEN);
    let mut ranked = ranked(&text, first_line, &Task::new(task, 1), options)?.into_iter();
    let Some((best, _)) = ranked.next() else {
        let matter = front_matter::parse(&text);
        let first = first_line + matter.body_line - 1;
        let start = cut(&piece("", first, matter.body), room);
        return Ok((format!("(no part stands out for this task)\n{start}"), Vec::new()));
    };
    let mut excerpt = cut(&best, room);
    room = room.saturating_sub(excerpt.len());
    let mut parts = vec![best.part];
    for (other, _) in ranked.filter(|(_, found)| found.confidence.is_some()) {
        if other.text.len() + MARKER_BYTES <= room {
            let shown = format!("\n{}", cut(&other, room));
            room -= shown.len();
            excerpt += &shown;
            parts.push(other.part);
        }
    }
    Ok((excerpt, parts))
}

/// `piece` below its line numbers, and cut at the end of a line if it does not fit in `room`.
fn cut(PartText { part, text }: &PartText, room: usize) -> String {
    let [first, last] = part.lines;
    let kept = &text[..text.floor_char_boundary(room.saturating_sub(MARKER_BYTES))];
    if kept.len() == text.len() {
        return format!("(lines {first}-{last})\n{text}\n");
    }
    let kept = kept.rsplit_once('\n').map_or(kept, |(lines, _)| lines);
    let end = first + kept.matches('\n').count();
    format!("(lines {first}-{last})\n{kept}\n(the token budget ends at line {end})\n")
}

/// The pieces of `text`, which starts on `first_line` of its file, that have something of `task`, best first.
fn ranked(
    text: &str,
    first_line: usize,
    task: &Task,
    options: &align::Options,
) -> Result<Vec<(PartText, Match)>> {
    let pieces = pieces(text, first_line);
    let as_entry = |(index, PartText { part, text }): (usize, &PartText)| {
        let text = format!("---\ndescription: {}\n---\n{text}", yaml_string(&part.heading));
        (Kind::Reference, part.heading.clone(), index.to_string(), text)
    };
    let surface = Surface::of_texts(pieces.iter().enumerate().map(as_entry));
    let mut options = options.clone();
    (options.independent, options.min_score) = (true, 1);
    let aligned = align::align(std::slice::from_ref(task), &surface, &options)?.tasks;
    let found = aligned.into_iter().flat_map(|task| task.matches.into_iter().chain(task.near));
    let with_piece = |one: Match| Some((pieces.get(one.file.parse::<usize>().ok()?)?.clone(), one));
    Ok(found.filter_map(with_piece).collect())
}

/// The sections below the title, so that no two overlap.
fn pieces(text: &str, first_line: usize) -> Vec<PartText> {
    let matter = front_matter::parse(text);
    let (mut pieces, mut next_line) = (Vec::new(), 0);
    let sections = Sections::new(matter.body);
    let bytes = |section: Section| section.lines.iter().map(|line| line.text.len()).sum::<usize>();
    for section in sections.iter().take(MOST_SECTIONS) {
        if section.line < next_line {
            continue;
        }
        let is_whole = section.level > 1 && bytes(section) <= LONGEST_SECTION_BYTES;
        let section = if is_whole { section } else { section.without_subsections() };
        next_line = section.line + section.lines.len() + 1;
        if bytes(section) > 0 && !is_signpost(section, bytes(section)) {
            let heading = format!("{} {}", "#".repeat(section.level), section.title);
            let lines = section.lines.iter().map(|line| line.text);
            let lines: Vec<&str> = std::iter::once(&*heading).chain(lines).collect();
            let first = first_line + matter.body_line + section.line - 2;
            pieces.push(piece(section.title, first, &lines.join("\n")));
        }
    }
    pieces
}

/// Whether `section` only says what the entry is for, or what others are. It has the words of every
/// task that the entry fits, and so would often win.
fn is_signpost(section: Section, bytes: usize) -> bool {
    let title = section.title.to_lowercase();
    let is_below_title =
        section.level == 1 && section.line <= 3 && bytes <= LONGEST_INTRODUCTION_BYTES;
    is_below_title || SIGNPOSTS.iter().any(|start| title.starts_with(start))
}

fn piece(heading: &str, first: usize, text: &str) -> PartText {
    let text = terminal(text.trim_end()).into_owned();
    let heading = text::shorten(&visible(heading), LONGEST_HEADING);
    PartText {
        part: EntryPart { heading, lines: [first, first + text.matches('\n').count()] },
        text,
    }
}
