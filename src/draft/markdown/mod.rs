//! Drafts in Markdown or plain text. A dialect picks the rows that start tasks; the rest is shared.

mod guess;
mod list;
mod outline;
mod row;
mod sections;
mod shapes;
mod steps;
mod task;

use rustc_hash::{FxHashMap, FxHashSet};

use super::label::{self, LabelKind};
use super::{Dialect, UNCLOSED_BLOCK, dependencies};
use crate::error::Result;
use crate::plan::{Plan, Task};
use crate::{limits, text};

pub use guess::guess;
pub use outline::Outline;
use row::Row;
use sections::Role;

pub fn read(outline: &Outline, dialect: Dialect) -> Result<Plan> {
    let rows = &outline.rows;
    let mut picks = pick(outline, dialect);
    picks.retain(|&at| !rows[at].words().is_empty());
    limits::check_task_count(picks.len())?;
    drop_remarks(&mut picks, outline);
    let mut draft = Plan::new(dialect);
    let mut is_read = vec![false; rows.len()];
    for (&at, next) in picks.iter().zip(picks.iter().copied().skip(1).chain([rows.len()])) {
        let end = at + 1 + outline.body(at).take(next - at - 1).count();
        // Before it is built, which is what takes time.
        limits::check_task_size(rows[at..end].iter().map(|row| row.text.len()).sum())
            .map_err(|error| error.at_line(rows[at].line))?;
        is_read[at..end].fill(true);
        let section = rows[at].under.map(|heading| section_name(rows[heading].words()));
        draft.push(Task { section, ..task::build(&rows[at], &rows[at + 1..end], dialect) })?;
    }
    number_by_markers(&mut draft.tasks, &picks, outline);
    link_parents(&mut draft.tasks, &picks, outline);
    let unread = || outline.indexed().filter(|(at, _)| !is_read[*at]);
    let labels = picks.iter().filter_map(|&at| label::label(rows[at].words()));
    let kind = labels.map(|label| label.kind).next().unwrap_or(LabelKind::Number);
    dependencies::resolve(&mut draft, kind, unread().map(|(_, row)| row.words()));
    report_left_out(&mut draft, outline, &is_read);
    if let Some(line) = outline.unclosed_fence {
        let message = "this code fence is never closed, so nothing below it is a task";
        let warning = UNCLOSED_BLOCK.says(message).at_line(line);
        draft.diagnostics.push(warning.help("close it with the same marks that open it"));
    }
    Ok(draft)
}

fn pick(outline: &Outline, dialect: Dialect) -> Vec<usize> {
    let has_code =
        |row: &Row| guess::checkbox_label(row).is_some_and(|label| label.kind == LabelKind::Code);
    match dialect {
        Dialect::Speckit => outline.places(has_code),
        Dialect::Kiro | Dialect::Openspec => outline.places(Row::is_checkbox),
        Dialect::Superpowers => steps::task_headings(outline),
        Dialect::Claude => steps::pick(outline),
        Dialect::Cursor => guess::cursor_todos(outline),
        _ => list::pick(outline),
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
    let mut places: FxHashMap<String, usize> = FxHashMap::default();
    for (place, (task, &at)) in tasks.iter_mut().zip(picks).enumerate() {
        let row = &outline.rows[at];
        let holds = |&(outer, above): &(usize, &Row)| match row.heading() {
            Some(_) => outline.headings_over(at).any(|heading| heading == picks[outer]),
            None => above.under == row.under && above.indent + 1 < row.indent,
        };
        while open.pop_if(|outer| !holds(outer)).is_some() {}
        let by_id = || places.get(task.id.as_deref()?.rsplit_once('.')?.0).copied();
        task.parent = open.last().map(|&(outer, _)| outer).or_else(by_id);
        places.extend(task.id.clone().map(|id| (id, place)));
        open.push((place, row));
    }
}

/// Tells of what could be a task but is neither one nor part of one.
fn report_left_out(draft: &mut Plan, outline: &Outline, is_read: &[bool]) {
    let dialect = draft.dialect;
    let is_doubtful = |row: &Row| match dialect {
        Dialect::List => row.item().is_some() || row.role != Role::Background,
        _ if row.role == Role::Background => false,
        Dialect::Claude => row.item().is_some(),
        // These dialects mark their tasks, and keep plain lists for remarks.
        _ => {
            row.is_checkbox()
                || (row.item().is_some()
                    && label::label(row.words())
                        .is_some_and(|label| label.kind != LabelKind::Phase && label.is_set_off))
        }
    };
    let unread = list::entries(outline).into_iter().filter(|&at| !is_read[at]);
    let rows = unread.map(|at| &outline.rows[at]).filter(|row| is_doubtful(row));
    let quoted = outline.indexed().filter(|(at, row)| !is_read[*at] && is_quoted_checkbox(row));
    let mut lines: Vec<usize> =
        rows.chain(quoted.map(|(_, row)| row)).map(|row| row.line).collect();
    lines.sort_unstable();
    match dialect {
        Dialect::List => draft.leave_out(
            &lines,
            "line",
            "write tasks as `- [ ] …`, outside sections of notes or criteria",
        ),
        _ => {
            let help = format!("write {}, or use `--dialect list`", dialect.task_form());
            draft.leave_out(&lines, "list item", &help);
            if matches!(dialect, Dialect::Claude | Dialect::Superpowers) {
                let headings = steps::passed_over(outline, is_read);
                let lines: Vec<usize> = headings.iter().map(|&at| outline.rows[at].line).collect();
                draft.leave_out(
                    &lines,
                    "heading",
                    "start the heading of every task with `Task N:`",
                );
            }
        }
    }
}

fn is_quoted_checkbox(row: &Row) -> bool {
    let item = row.text.strip_prefix('>').and_then(text::markdown::list_item);
    item.is_some_and(|item| item.checkbox.is_some())
}
