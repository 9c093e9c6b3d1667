//! Writes the candidates into a brief until its budget is spent.

use std::cmp::Reverse;

use super::BYTES_PER_TOKEN;
use super::choose::{Offer, Round};
use super::labels::Labels;
use super::options::BriefOptions;
use super::output::{Brief, BriefEntry, Level, WHOLE_PLAN, size};
use super::part;
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity, located};
use crate::files;
use crate::plan::Task;
use crate::surface::{self, Entry, Kind, Origin};
use crate::text::escape::{shell_word, visible};
use crate::text::{self, front_matter};

// In characters. Descriptions start short so that more entries fit, and grow if room is left.
const SHORT_ABOUT: usize = 70;
const LONG_ABOUT: usize = 160;
const RULE: usize = 260;
const WHY: usize = 48;
const NOTE: usize = 200;
/// Common starts of a description, which are shortened to "When".
const OPENERS: [&str; 4] =
    ["Use when ", "Use this when ", "Use this skill when ", "This skill should be used when "];
const PLAN_NAME_BYTES: usize = 60;
const MOST_NOTES: usize = 3;
/// The most that the last line suggests.
const LARGEST_BUDGET: usize = 999_900;
/// About what a rule or a part adds to an entry, in bytes.
const DETAIL_BYTES: usize = 200;

pub struct Writer<'a> {
    pub workspace: &'a Workspace,
    pub tasks: &'a [Task],
    pub labels: Option<Labels>,
    pub options: &'a BriefOptions<'a>,
}

impl Writer<'_> {
    /// `open` is the number of tasks that the brief is for.
    pub fn fill(&self, candidates: &[Offer], open: usize, found: Vec<Diagnostic>) -> Brief {
        let budget = self.options.align.token_budget;
        let longest_frame = Brief {
            summary: self.summary(open),
            notes: found.iter().take(1).map(|_| String::new()).collect(),
            left_out: candidates.len(),
            more: last_line(candidates.len().max(2), found.len(), LARGEST_BUDGET),
            ..Brief::default()
        };
        let mut room = budget.saturating_mul(BYTES_PER_TOKEN).saturating_sub(size(&longest_frame));
        let (notes, diagnostics) = notes(found, if self.options.with_notes { room / 3 } else { 0 });
        room -= notes.iter().map(size).sum::<usize>();
        let (mut chosen, missing_bytes) = self.take(candidates, &mut room);
        for (candidate, item) in &mut chosen {
            if candidate.entry.kind != Kind::Learning && item.level != Level::Guess {
                let about = about(candidate.entry, LONG_ABOUT);
                grow(item, BriefEntry { about, ..item.clone() }, &mut room);
            }
        }
        chosen.sort_by_key(|(one, item)| (!one.best.1.general, Reverse(item.level), one.best.0));
        let left_out = candidates.len() - chosen.len();
        let enough =
            budget.saturating_add(missing_bytes / BYTES_PER_TOKEN).min(LARGEST_BUDGET - 100);
        let untold = diagnostics
            .iter()
            .filter(|one| self.options.with_notes && is_worth_a_note(one))
            .count();
        Brief {
            summary: self.summary(open),
            entries: chosen.into_iter().map(|(_, item)| item).collect(),
            notes,
            left_out,
            more: last_line(left_out, untold, enough / 100 * 100 + 100),
            diagnostics,
        }
    }

    /// The candidates that fit in `room`, and about how many bytes the others need.
    fn take<'c, 'e>(
        &self,
        candidates: &'c [Offer<'e>],
        room: &mut usize,
    ) -> (Vec<(&'c Offer<'e>, BriefEntry)>, usize) {
        let (mut chosen, mut missing_bytes) = (Vec::new(), 0);
        let (whole_room, mut last_round) = (*room, Round::Duplicates);
        for candidate in candidates {
            let mut item = self.item(candidate);
            let bytes = size(&item);
            if chosen.is_empty() && bytes > *room {
                // The smallest budgets still name the best entry.
                item.about.clear();
            }
            if candidate.round <= last_round && size(&item) <= *room {
                *room -= size(&item);
                if let Some(detailed) = self.detailed(candidate, &item) {
                    grow(&mut item, detailed, room);
                }
                chosen.push((candidate, item));
                continue;
            }
            missing_bytes += bytes + if has_detail(candidate) { DETAIL_BYTES } else { 0 };
            // An entry that is larger than the whole budget must not block the later rounds.
            if bytes <= whole_room {
                last_round = last_round.min(candidate.round);
            }
        }
        (chosen, missing_bytes)
    }

    fn item(&self, candidate: &Offer) -> BriefEntry {
        let (entry, level, found) = (candidate.entry, candidate.level(), candidate.best.1);
        let ranges = |labels: &Labels, level| labels.ranges(&candidate.tasks(level));
        let (tasks, maybe) = match &self.labels {
            None => Default::default(),
            Some(_) if found.general => (WHOLE_PLAN.to_owned(), String::new()),
            Some(labels) if level == Level::Strong => {
                (ranges(labels, level), ranges(labels, Level::Possible))
            }
            Some(labels) => (ranges(labels, level), String::new()),
        };
        BriefEntry {
            name: line(&entry.name, usize::MAX),
            kind: entry.kind,
            level,
            tasks,
            maybe,
            by_line: self.labels.as_ref().is_some_and(Labels::are_lines) && !found.general,
            why: line(&found.why, WHY),
            about: about(entry, SHORT_ABOUT),
            read: line(&self.location(entry), usize::MAX),
            part: None,
            entry: entry.clone(),
        }
    }

    /// `item` with a lesson's rule, or with the part of a long entry that fits its best task.
    fn detailed(&self, candidate: &Offer, item: &BriefEntry) -> Option<BriefEntry> {
        let entry = Some(candidate.entry).filter(|_| has_detail(candidate))?;
        let mut item = item.clone();
        if entry.kind == Kind::Learning {
            let rule = surface::rule(front_matter::parse(&entry.text().ok()?.0).body);
            let told = rule.map(|rule| with_subject(rule, &entry.description));
            item.about = line(told.as_ref().unwrap_or(&entry.description), RULE);
        } else {
            let task = &self.tasks[candidate.best.0];
            item.part = part::best(entry, task, &self.options.align);
        }
        Some(item)
    }

    /// Where to read `entry`: a path that opens from the working folder, unless the caller named
    /// its root.
    fn location(&self, entry: &Entry) -> String {
        let Workspace { cwd, home, .. } = self.workspace;
        let Some(path) = &entry.path else {
            return format!("pde skills show {}", shell_word(&entry.name));
        };
        let in_home = home.as_ref().and_then(|home| path.strip_prefix(home).ok());
        let file = match in_home {
            _ if path.starts_with(cwd) => self.workspace.display(path),
            _ if entry.origin == Origin::Root => entry.file.clone(),
            Some(inner) => format!("~/{}", files::slashed(inner)),
            None => files::slashed(path),
        };
        match entry.line.zip(entry.last_line) {
            Some((first, last)) => format!("{file}, lines {first}-{last}"),
            None => file,
        }
    }

    fn summary(&self, open: usize) -> String {
        if open == 0 {
            return "Every task is done or cancelled, so nothing applies.".to_owned();
        }
        let by = self.labels.as_ref().map(|labels| format!(", by {}", labels.noun));
        let (tasks, by) = (text::counted(open, "open task"), by.unwrap_or_default());
        let of = self.options.plan_name.as_deref().map(|name| format!(" of {}", name_end(name)));
        let of = of.unwrap_or_default();
        format!("For {tasks}{of}{by}. Use what is strong, check the rest, add no work.")
    }
}

/// The end of a plan's name, which is the part that tells it from others.
fn name_end(name: &str) -> String {
    let name = visible(name);
    let start = name.ceil_char_boundary(name.len().saturating_sub(PLAN_NAME_BYTES));
    format!("{}{}", if start > 0 { "…" } else { "" }, &name[start..])
}

fn last_line(entries: usize, notes: usize, budget: usize) -> String {
    let entries_text = if entries == 1 { "1 entry".into() } else { format!("{entries} entries") };
    let notes_text = text::counted(notes, "note");
    let command = "pde skills align";
    match (entries, notes) {
        (0, 0) => "Nothing was left out.".to_owned(),
        (0, _) => format!("Left out: {notes_text}; see `{command} --json`."),
        (_, 0) => {
            format!("Left out: {entries_text}; use `{command} --brief --token-budget {budget}`.")
        }
        _ => format!(
            "Left out: {entries_text}, {notes_text}; use `{command} --brief --token-budget {budget}`."
        ),
    }
}

/// The diagnostics that a planner must not miss, as far as they fit in `room`, and the others.
fn notes(mut diagnostics: Vec<Diagnostic>, mut room: usize) -> (Vec<String>, Vec<Diagnostic>) {
    diagnostics.sort_by_key(|one| !surface::is_notice(one));
    let mut notes = Vec::new();
    diagnostics.retain(|one| {
        if notes.len() == MOST_NOTES || !is_worth_a_note(one) {
            return true;
        }
        // The reader knows which plan it gave.
        let summary =
            if is_of_plan(one) { located(None, one.line, &one.message) } else { one.summary() };
        let note = line(&format!("{}: {summary}", one.severity), NOTE);
        let Some(rest) = room.checked_sub(size(&note)) else { return true };
        room = rest;
        notes.push(note);
        false
    });
    (notes, diagnostics)
}

/// Whether it says that tasks or entries may be missing from the brief.
fn is_worth_a_note(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity != Severity::Note
        || surface::is_notice(diagnostic)
        || is_of_plan(diagnostic)
}

fn is_of_plan(diagnostic: &Diagnostic) -> bool {
    crate::draft::RULES.iter().any(|rule| rule.name == diagnostic.rule)
}

/// A fix such as "Pass the flag." needs its lesson's title to say what it is for.
fn with_subject(rule: String, description: &str) -> String {
    let title = description.trim_end_matches(['.', '…']);
    let says_it = rule.contains(title) || description.contains(rule.trim_end_matches('.'));
    if says_it || title.len() + rule.len() + 2 > RULE { rule } else { format!("{title}: {rule}") }
}

fn has_detail(candidate: &Offer) -> bool {
    let is_long = candidate.entry.tokens > part::LONG_ENTRY && !candidate.best.1.general;
    candidate.level() != Level::Guess && (candidate.entry.kind == Kind::Learning || is_long)
}

/// Replaces `item` with `larger` if the difference fits in `room`.
fn grow(item: &mut BriefEntry, larger: BriefEntry, room: &mut usize) {
    if let Some(rest) = room.saturating_add(size(item)).checked_sub(size(&larger)) {
        (*item, *room) = (larger, rest);
    }
}

fn about(entry: &Entry, most: usize) -> String {
    let warning = if entry.manual_only { "Only a person may invoke it. " } else { "" };
    let opener = OPENERS.iter().find_map(|opener| entry.description.strip_prefix(opener));
    let whole = opener.map_or_else(|| entry.description.clone(), |rest| format!("When {rest}"));
    let short = line(&whole, most);
    // If the cut falls inside a later sentence, that half sentence is dropped.
    let sentences = short.strip_suffix('…').and_then(|cut| cut.rsplit_once(". "));
    match sentences.filter(|(kept, _)| kept.len() > most / 2) {
        Some((kept, _)) => format!("{warning}{kept}."),
        None => format!("{warning}{short}"),
    }
}

/// `text` as one line of at most `most` characters, without any that a person could not see.
fn line(text: &str, most: usize) -> String {
    text::shorten(&visible(text), most)
}
