//! What one line of a roadmap says about a phase, a plan or a milestone.

use regex::regex;

use super::Progress;
use crate::project::names::{PhaseNumber, PlanId, leading_version};
use crate::text::markdown::ListItem;

const DASHES: [char; 3] = ['-', '–', '—'];
const DONE_MARKS: [char; 3] = ['✅', '✓', '✔'];
const OPEN_MARKS: [char; 5] = ['🚧', '📋', '⬜', '🔄', '⏳'];

#[derive(Debug)]
pub struct PhaseTitle {
    pub number: PhaseNumber,
    pub name: String,
    /// False for `Phase 2 notes`, where nothing sets the name off from the number.
    pub is_certain: bool,
}

/// `Phase 2: Name`, with any emphasis or emoji before it.
pub fn phase_title(text: &str) -> Option<PhaseTitle> {
    let text = undecorated(text);
    let (number, rest) = PhaseNumber::leading(&text[regex!(r"^(?i)phase\s*").find(text)?.end()..])?;
    let is_range = rest.strip_prefix(DASHES).is_some_and(|end| end.starts_with(char::is_numeric));
    if is_range || rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let pattern = regex!(r"^[*\s]*(?:\([^)]*\))?\s*([-–—:.*\s]*)(.*?)(?:\*\*|$)");
    let (_, [separator, name]) = pattern.captures(rest)?.extract();
    let is_certain = name.is_empty() || !separator.is_empty();
    // Notes after the name may be stale, so they give no state.
    let notes = regex!(
        r"(?i)(?:\s*\((?:inserted|shipped|planned|complete|in progress|backlog|done)[^(]*\))*[\s✅✓✔]*$"
    );
    Some(PhaseTitle { number, name: notes.replace(name, "").into_owned(), is_certain })
}

/// A checklist line for a phase, and whether it is ticked.
pub fn phase_item(item: &ListItem) -> Option<(PhaseTitle, bool)> {
    let is_marked_done = item.text.starts_with(DONE_MARKS);
    if item.checkbox.is_none() && !is_marked_done && !item.text.starts_with(OPEN_MARKS) {
        return None;
    }
    let is_bold = item.text.contains("**");
    let mut title = phase_title(item.text).filter(|title| title.is_certain || is_bold)?;
    if !is_bold && let Some(end) = regex!(r" (?:--?|[–—]) | \(").find(&title.name) {
        title.name.truncate(end.start());
    }
    Some((title, item.is_ticked() || (item.checkbox.is_none() && is_marked_done)))
}

/// The id and title in `01-02: text` or `01-02-PLAN.md — text`, under the phase `section`.
pub fn plan_item<'a>(text: &'a str, section: Option<&PhaseNumber>) -> Option<(PlanId, &'a str)> {
    let text = undecorated(text);
    let (id, rest) = PlanId::leading(text.strip_prefix("Plan ").unwrap_or(text))?;
    let (attached, _) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let is_set_off = regex!(r"^(?:\S*-PLAN|[*`\]]*\s*:|\s+[-–—])").is_match(rest);
    // `3-5 retries` is a range and `2026-01-02` a date.
    let is_bare_id = section == Some(&id.phase)
        && text.contains(&format!("-{}", id.own_part()))
        && !attached.starts_with(|c: char| c.is_alphanumeric() || c == '.');
    let title = rest[attached.len()..].trim_start_matches(is_separator);
    (is_set_off || is_bare_id).then_some((id, title))
}

#[derive(Debug)]
pub struct MilestoneTitle<'a> {
    /// The name again, if the milestone has no version.
    pub version: &'a str,
    pub name: &'a str,
    pub progress: Progress,
    pub phases: Option<(PhaseNumber, PhaseNumber)>,
}

/// `🚧 v1.1 Name (In Progress)`, or `✅ **v1.0 Name** - Phases 1-4 (shipped 2026-01-02)`.
pub fn milestone_title(text: &str) -> Option<MilestoneTitle<'_>> {
    let mut rest = undecorated(text);
    while let Some(word) = regex!(r"^(?i)(?:milestone|roadmap|current|active|next)\b").find(rest) {
        rest = undecorated(&rest[word.end()..]);
    }
    let lead = &text[..text.len() - rest.len()];
    let (version, rest) = leading_version(rest).map_or((None, rest), |(v, rest)| (Some(v), rest));
    let rest = rest.trim_start_matches(is_separator);
    let (name, tail) = rest.split_at(name_end(rest));
    let name = name.trim_end_matches(is_separator);
    let progress = progress_of(lead, tail);
    let is_named_one = !name.is_empty()
        && phase_title(name).is_none()
        && lead.contains(['🚧', '📋', '✅'])
        && progress_of("", tail) != Progress::Unmarked;
    let version = version.or(is_named_one.then_some(name))?;
    Some(MilestoneTitle { version, name, progress, phases: phase_range(tail).map(|found| found.1) })
}

fn name_end(text: &str) -> usize {
    let note = || regex!(r"(?i)[-–—][-–—:\s]*(?:phase|shipped|in progress|planned)").find(text);
    let ends =
        [text.find("**").or_else(|| Some(note()?.start())), text.find(['(', '✅', '🚧', '📋'])];
    ends.into_iter().flatten().min().unwrap_or(text.len())
}

fn progress_of(lead: &str, tail: &str) -> Progress {
    let around = format!("{lead} {tail}").to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| around.contains(word));
    if lead.contains('🚧') {
        Progress::Active
    } else if lead.contains('📋') {
        Progress::Planned
    } else if is_shipped(&format!("{lead} {tail}")) || says(&["(shipped", "(complete"]) {
        Progress::Shipped
    } else if says(&["🚧", "in progress", "current", "active"]) {
        Progress::Active
    } else if says(&["📋", "planned", "next", "future"]) {
        Progress::Planned
    } else {
        Progress::Unmarked
    }
}

/// Whether the summary of a `<details>` block says that what it holds has shipped. The first mark
/// decides, since a later one may be about a single phase.
pub fn is_shipped(summary: &str) -> bool {
    let start = summary.split(OPEN_MARKS).next().unwrap_or_default();
    start.contains('✅')
        || (start.contains("SHIPPED") && !start.contains("NOT SHIPPED"))
        || start.to_lowercase().contains("shipped 20")
}

/// `Phases 1-4` or `Phase 3` in `text`: the words as written, and the first and last number.
pub fn phase_range(text: &str) -> Option<(&str, (PhaseNumber, PhaseNumber))> {
    let start = &text[text.find("Phase")?..];
    let numbers = start["Phase".len()..].trim_start_matches('s').trim_start();
    let (first, rest) = PhaseNumber::leading(numbers)?;
    let end = rest.strip_prefix(DASHES).map(|end| end.trim_start_matches('-'));
    let (last, rest) = end.and_then(PhaseNumber::leading).unwrap_or((first.clone(), rest));
    Some((&start[..start.len() - rest.len()], (first, last)))
}

/// The phase that a table row is about: `2. Auth`, `Phase 2: Auth`, or `2` and then `Auth`.
pub fn phase_row(cells: &[&str]) -> Option<(PhaseNumber, String)> {
    let first = undecorated(cells.first()?);
    let title = phase_title(first).or_else(|| phase_title(&format!("Phase {first}")))?;
    let second = || cells.get(1).map(|cell| cell.trim().to_owned()).unwrap_or_default();
    Some((title.number, if title.name.is_empty() { second() } else { title.name }))
}

fn undecorated(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

fn is_separator(c: char) -> bool {
    c == ':' || c.is_whitespace() || DASHES.contains(&c)
}
