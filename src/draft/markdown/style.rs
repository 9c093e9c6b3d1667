//! Reads the tasks that a dialect picks from an outline, and reports what it passed over.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::Outline;
use super::purpose::Purpose;
use super::row::Row;
use super::{list, steps, task};
use crate::draft::dependencies;
use crate::draft::label::{self, LabelKind};
use crate::draft::reading::{Reading, UNCLOSED_BLOCK};
use crate::error::Result;
use crate::plan::Task;
use crate::{limits, text};

/// How one dialect uses Markdown.
pub struct Style {
    /// The indexes of the rows that start tasks, in order.
    pub pick: fn(&Outline) -> Vec<usize>,
    /// `1.2` or `T3` at the start of an item is its id, even with no punctuation after it.
    pub has_bare_ids: bool,
    pub suspects: Suspects,
    /// A numbered heading that is no task is reported too.
    pub suspects_headings: bool,
}

/// The rows that are reported as left out when they belong to no task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suspects {
    Lines,
    Items,
    /// Checkboxes and items with an id, for dialects that keep plain lists for remarks.
    Marked,
}

impl Style {
    /// Every checkbox is a task, with a number as its id.
    pub const NUMBERED: Self =
        Self { has_bare_ids: true, ..Self::new(|outline| outline.indexes(Row::is_checkbox)) };

    pub const fn new(pick: fn(&Outline) -> Vec<usize>) -> Self {
        Self { pick, has_bare_ids: false, suspects: Suspects::Marked, suspects_headings: false }
    }

    pub fn read(&self, outline: &Outline, reading: &mut Reading) -> Result<()> {
        let rows = &outline.rows;
        let mut picks = (self.pick)(outline);
        picks.retain(|&at| !rows[at].words().is_empty());
        limits::check_task_count(picks.len())?;
        drop_remarks(&mut picks, outline);
        let mut is_read = vec![false; rows.len()];
        for (&at, next) in picks.iter().zip(picks.iter().copied().skip(1).chain([rows.len()])) {
            let end = at + 1 + outline.body(at).take(next - at - 1).count();
            // Building a task is what takes time, so its size is checked first.
            limits::check_task_size(rows[at..end].iter().map(|row| row.text.len()).sum())
                .map_err(|error| error.at_line(rows[at].line))?;
            is_read[at..end].fill(true);
            let section = rows[at].under.map(|heading| section_name(rows[heading].words()));
            let task = task::build(&rows[at], &rows[at + 1..end], self.has_bare_ids);
            reading.push(Task { section, ..task })?;
        }
        number_by_markers(&mut reading.plan.tasks, &picks, outline);
        link_parents(&mut reading.plan.tasks, &picks, outline);
        let unread = outline.indexed().filter(|(at, _)| !is_read[*at]);
        let label = picks.iter().find_map(|&at| label::label(rows[at].words()));
        let kind = label.map_or(LabelKind::Number, |label| label.kind);
        dependencies::resolve(&mut reading.plan, kind, unread.map(|(_, row)| row.words()));
        self.report_left_out(reading, outline, &is_read);
        if let Some(line) = outline.unclosed_fence {
            let message = "this code fence is never closed, so nothing below it is a task";
            let help = "close it with the same marks that open it";
            reading.plan.diagnostics.push(UNCLOSED_BLOCK.at(line, message).help(help));
        }
        Ok(())
    }

    /// Tells of what could be a task but is neither one nor part of one.
    fn report_left_out(&self, reading: &mut Reading, outline: &Outline, is_read: &[bool]) {
        let has_id = |row: &Row| {
            label::label(row.words()).is_some_and(|id| id.kind != LabelKind::Phase && id.is_set_off)
        };
        let is_suspect = |row: &&Row| match self.suspects {
            Suspects::Lines => row.item().is_some() || row.purpose != Purpose::Background,
            _ if row.purpose == Purpose::Background => false,
            Suspects::Items => row.item().is_some(),
            Suspects::Marked => row.is_checkbox() || (row.item().is_some() && has_id(row)),
        };
        let unread = list::entries(outline).into_iter().filter(|&at| !is_read[at]);
        let rows = unread.map(|at| &outline.rows[at]).filter(is_suspect);
        let quoted = outline.indexed().filter(|(at, row)| !is_read[*at] && is_quoted_checkbox(row));
        let mut lines: Vec<usize> =
            rows.chain(quoted.map(|(_, row)| row)).map(|row| row.line).collect();
        lines.sort_unstable();
        if self.suspects == Suspects::Lines {
            let help = "write tasks as `- [ ] …`, outside sections of notes or criteria";
            reading.leave_out(&lines, "line", help);
        } else {
            let help = format!("write each task as {}, or use `--dialect list`", reading.task_form);
            reading.leave_out(&lines, "list item", &help);
        }
        if self.suspects_headings {
            let headings = steps::passed_over(outline, is_read);
            let lines: Vec<usize> = headings.iter().map(|&at| outline.rows[at].line).collect();
            reading.leave_out(&lines, "heading", "start the heading of every task with `Task N:`");
        }
    }
}

/// Drops what only speaks of earlier tasks from another section, as "T002 has a test" does.
fn drop_remarks(picks: &mut Vec<usize>, outline: &Outline) {
    let mut sections: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    picks.retain(|&at| {
        let row = &outline.rows[at];
        let Some(label) = label::label(row.words()) else { return true };
        let is_elsewhere = |id| sections.get(id).is_some_and(|&under| under != row.under);
        let goes_on = !label.is_set_off && label.rest.starts_with(char::is_lowercase);
        let is_remark = match label.id.split_once('-') {
            _ if !matches!(label.kind, LabelKind::Task | LabelKind::Code) => false,
            Some((first, last)) if is_elsewhere(first) && is_elsewhere(last) => !label.is_set_off,
            _ => goes_on && is_elsewhere(label.id),
        };
        // Where every task starts in lower case, that is no sign.
        if !goes_on {
            sections.entry(label.id).or_insert(row.under);
        }
        !is_remark
    });
}

fn section_name(title: &str) -> String {
    const LONGEST_NAME: usize = 200;
    let title = text::shorten(&title[..title.floor_char_boundary(8 * LONGEST_NAME)], LONGEST_NAME);
    label::undecorated(&title).trim().trim_end_matches(':').to_owned()
}

/// The numbers of an ordered list are ids, unless they repeat.
fn number_by_markers(tasks: &mut [Task], picks: &[usize], outline: &Outline) {
    let numbers = picks.iter().map(|&at| outline.rows[at].number());
    let mut seen = FxHashSet::default();
    if tasks.iter().all(|task| task.id.is_none())
        && numbers.clone().flatten().all(|n| seen.insert(n))
    {
        tasks.iter_mut().zip(numbers).for_each(|(task, n)| task.id = n.map(str::to_owned));
    }
}

/// A task's parent is the one that it is nested in, or else the one whose id starts its own.
fn link_parents(tasks: &mut [Task], picks: &[usize], outline: &Outline) {
    let mut open: Vec<(usize, &Row)> = Vec::new();
    let mut indexes: FxHashMap<String, usize> = FxHashMap::default();
    for (index, (task, &at)) in tasks.iter_mut().zip(picks).enumerate() {
        let row = &outline.rows[at];
        let holds = |&(outer, above): &(usize, &Row)| match row.heading() {
            Some(_) => outline.headings_over(at).any(|heading| heading == picks[outer]),
            None => above.under == row.under && above.indent + 1 < row.indent,
        };
        while open.pop_if(|outer| !holds(outer)).is_some() {}
        let by_id = || indexes.get(task.id.as_deref()?.rsplit_once('.')?.0).copied();
        task.parent = open.last().map(|&(outer, _)| outer).or_else(by_id);
        indexes.extend(task.id.clone().map(|id| (id, index)));
        open.push((index, row));
    }
}

fn is_quoted_checkbox(row: &Row) -> bool {
    let item = row.text.strip_prefix('>').and_then(text::markdown::list_item);
    item.is_some_and(|item| item.checkbox.is_some())
}
