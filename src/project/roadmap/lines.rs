//! What one line of a roadmap says about a phase, a plan or a milestone.

use regex::regex;

use super::MilestoneState;
use crate::project::names::{PhaseNumber, PlanId, leading_version, without_code};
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
    let bare = undecorated(text);
    let word = regex!(r"^(?i)phase\s*").find(bare)?;
    let (number, rest) = PhaseNumber::leading(without_code(&bare[word.end()..]))?;
    let is_range = rest.strip_prefix(DASHES).is_some_and(|end| end.starts_with(char::is_numeric));
    if is_range || rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let pattern = regex!(r"^[*\s]*(?:\([^)]*\))?\s*(:|\.|[-–—]*)(?:\*\*\s)?\s*(.*)");
    let (_, [separator, name]) = pattern.captures(rest)?.extract();
    // Bold marks end the name if they close the title or stand around all of it.
    let is_in_bold = text[..text.len() - name.len()].matches("**").count() % 2 == 1;
    let closed = || regex!(r"^(.*?)\*\*(?:[^*]|$)").captures(name).filter(|_| is_in_bold);
    let bold = closed().or_else(|| regex!(r"^\*\*([^*]+)\*\*(?:$|\s+[-–—(✅])").captures(name));
    let name = bold.map_or(name, |bold| bold.extract::<1>().1[0]);
    let is_certain = name.is_empty() || !separator.is_empty();
    // Notes after the name may be stale, so they give no state.
    let notes = regex!(
        r"(?x) (?: \s* \(
            (?: inserted | shipped | planned | completed? | in\ progress | backlog | done )
            (?: \s* (?:on\ |in\ )? (?:[-–—:,;✅✓0-9]|v[0-9]) [^(]* )?
        \) )* [\s✅✓✔]* $"
    );
    let end = notes.find(&name.to_ascii_lowercase()).map_or(name.len(), |notes| notes.start());
    Some(PhaseTitle { number, name: unescaped(&name[..end]), is_certain })
}

/// A phase's `name` as the roadmap has to spell it, so that it reads back whole.
pub fn written_phase_name(name: &str) -> String {
    let is_safe = phase_title(&format!("Phase 1: {name}")).is_some_and(|read| read.name == name);
    if is_safe { name.to_owned() } else { escaped(name) }
}

/// The same for a milestone's name.
pub fn written_milestone_name(name: &str) -> String {
    let heading = format!("v1 {name}");
    let is_safe = milestone_title(&heading).is_some_and(|read| unescaped(read.name) == name);
    if is_safe { name.to_owned() } else { escaped(name) }
}

/// `name` with character references, which Markdown shows as the characters, in place of every
/// mark that could end it or tell of progress.
fn escaped(name: &str) -> String {
    let is_mark =
        |c| "(*:&".contains(c) || [&DASHES[..], &DONE_MARKS, &OPEN_MARKS].concat().contains(&c);
    name.chars()
        .map(|c| if is_mark(c) { format!("&#{};", u32::from(c)) } else { c.into() })
        .collect()
}

pub fn unescaped(name: &str) -> String {
    if !name.contains("&#") {
        return name.to_owned();
    }
    let character = |found: &regex::Captures| {
        let character = found[1].parse().ok().and_then(char::from_u32).filter(|c| !c.is_control());
        character.map_or(found[0].to_owned(), String::from)
    };
    regex!("&#([0-9]+);").replace_all(name, character).into_owned()
}

/// The ids in a value such as `[AUTH-01, AUTH-02]`. `TBD` and remarks are none.
pub fn requirement_ids(value: &str) -> Vec<String> {
    let value = regex!(r"\([^)]*\)|<!--.*").replace_all(value, " ");
    let ids = regex!(r"(?-u:\b)[A-Z][0-9A-Z_]*(?:-[0-9A-Z_]+)*-?[0-9]+(?:\.[0-9]+)*[a-z]?(?-u:\b)");
    crate::text::distinct(ids.find_iter(&value).map(|id| id.as_str()))
}

/// A checklist line for a phase, and whether it is ticked.
pub fn phase_item(item: &ListItem) -> Option<(PhaseTitle, bool)> {
    let is_marked_done = item.text.starts_with(DONE_MARKS);
    if item.checkbox.is_none() && !is_marked_done && !item.text.starts_with(OPEN_MARKS) {
        return None;
    }
    let is_bold = item.text.contains("**");
    let mut title = phase_title(item.text).filter(|title| title.is_certain || is_bold)?;
    // A shipped phase's name ends at its count of plans, so it may hold dashes and brackets.
    let count = regex!(r" \([0-9]+/[0-9]+ plans").find(&title.name);
    let remark = || regex!(r" (?:--?|[–—]) | \(").find(&title.name).filter(|_| !is_bold);
    if let Some(end) = count.or_else(remark) {
        title.name.truncate(end.start());
    }
    Some((title, item.is_ticked() || (item.checkbox.is_none() && is_marked_done)))
}

/// The id and title in `01-02: text` or `01-02-PLAN.md — text`, under the phase `section`.
pub fn plan_item<'a>(text: &'a str, section: Option<&PhaseNumber>) -> Option<(PlanId, &'a str)> {
    let text = undecorated(text);
    let text = text.strip_prefix("Plan ").unwrap_or(text);
    // A bare `AUTH-01-02` is more likely a requirement than a plan after a project code.
    let (id, rest) =
        PlanId::leading(if text.contains("-PLAN") { without_code(text) } else { text })?;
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
    pub progress: MilestoneState,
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
    let end = name_end(rest);
    // Marks that stay in the name may still hint at the progress, as `(next up)` does.
    let tail = &rest[rest.find(['(', '✅', '🚧', '📋']).map_or(end, |mark| mark.min(end))..];
    let name = rest[..end].trim_end_matches(is_separator);
    let progress = progress_of(lead, tail);
    let is_named_one = !name.is_empty()
        && phase_title(name).is_none()
        && lead.contains(['🚧', '📋', '✅'])
        && progress_of("", tail) != MilestoneState::Unmarked;
    let version = version.or(is_named_one.then_some(name))?;
    Some(MilestoneTitle { version, name, progress, phases: phase_range(tail).map(|found| found.1) })
}

/// Where a milestone's name ends: at its bold marks, or at an emoji or a note on its phases or progress.
fn name_end(text: &str) -> usize {
    // Patterns that ignore case are several times slower to compile.
    let text = &text.to_ascii_lowercase();
    let dash =
        || regex!(r"[-–—][-–—:\s]*(?:phases?\s*[0-9]|shipped|in progress|planned)").find(text);
    let bracket = regex!(
        r"(?x) [✅🚧📋] \s* (?: $ | [-–—(*0-9] | shipped | complete | done | in\ progress | planned )
        | \( (?:
            [^()]*? (?: shipped | in\ progress | phases?\ [0-9] | [0-9]{4}-[0-9]{2} | [✅🚧📋] )
            | (?: planned | completed? | done | active | current | next | future | not\ started )
              (?: \ milestone | \ up )? \s* [-–—:,;)]
        )"
    );
    let bold = regex!(r"\*\*(?:[^*]|$)").find(text);
    let ends = [bold.or_else(dash), bracket.find(text)];
    ends.into_iter().flatten().map(|end| end.start()).min().unwrap_or(text.len())
}

fn progress_of(lead: &str, tail: &str) -> MilestoneState {
    let around = format!("{lead} {tail}").to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| around.contains(word));
    if lead.contains('🚧') {
        MilestoneState::Active
    } else if lead.contains('📋') {
        MilestoneState::Planned
    } else if is_shipped(&format!("{lead} {tail}")) || says(&["(shipped", "(complete"]) {
        MilestoneState::Shipped
    } else if says(&["🚧", "in progress", "current", "active"]) {
        MilestoneState::Active
    } else if says(&["📋", "planned", "next", "future"]) {
        MilestoneState::Planned
    } else {
        MilestoneState::Unmarked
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
