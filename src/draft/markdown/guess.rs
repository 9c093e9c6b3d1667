//! Which dialect a Markdown draft is in, told from its content.

use rustc_hash::FxHashSet;

use super::outline::Outline;
use super::row::Row;
use super::sections::Role;
use super::steps;
use crate::draft::Dialect;
use crate::draft::label::{self, Label, LabelKind};

pub fn guess(outline: &Outline) -> Dialect {
    let has_task_headings = !steps::task_headings(outline).is_empty();
    let mentions = |marks: &[&str]| marks.iter().any(|mark| outline.text.contains(mark));
    if has_task_headings && mentions(&["superpowers:", "**Step 1"]) {
        Dialect::Superpowers
    } else if let Some(dialect) = by_checkboxes(outline, has_task_headings) {
        dialect
    } else if has_task_headings {
        if mentions(&["**Files:**"]) { Dialect::Superpowers } else { Dialect::Claude }
    } else if is_empty_gsd_plan(outline) {
        Dialect::Gsd
    } else if !cursor_todos(outline).is_empty() {
        Dialect::Cursor
    } else if steps::is_document(outline) {
        Dialect::Claude
    } else {
        Dialect::List
    }
}

/// The label of a checkbox, past Kiro's star and any `[P]`.
pub fn checkbox_label<'a>(row: &Row<'a>) -> Option<Label<'a>> {
    label::label(label::without_marks(row.words()).0).filter(|_| row.is_checkbox())
}

/// The checkboxes under a closing `To-dos` heading, where Cursor first kept them.
pub fn cursor_todos(outline: &Outline) -> Vec<usize> {
    let last = outline.rows.iter().rposition(|row| row.heading().is_some());
    let todos = last.filter(|&at| outline.rows[at].words() == "To-dos");
    outline.places(|row| todos.is_some() && row.under == todos && row.is_checkbox())
}

/// A dialect in which the checkboxes carry the ids, if enough of them do.
fn by_checkboxes(outline: &Outline, has_task_headings: bool) -> Option<Dialect> {
    let checkboxes = || outline.rows.iter().filter(|row| row.is_checkbox());
    let ids = |kind| -> Vec<&str> {
        let labels = checkboxes().filter_map(checkbox_label);
        labels.filter(|label| label.kind == kind).map(|label| label.id).collect()
    };
    let outermost = checkboxes().map(|row| row.indent).min()?;
    let is_check = |row: &Row| row.role == Role::Background && checkbox_label(row).is_none();
    let outer = checkboxes().filter(|row| row.indent == outermost && !is_check(row)).count();
    let (codes, numbers) = (ids(LabelKind::Code), ids(LabelKind::Number));
    // Spec-kit's file also holds checklists about itself, which can outnumber a short plan.
    if codes.len() >= 3 || 2 * codes.len() > outer {
        return Some(Dialect::Speckit);
    }
    // Numbers that start again under each `Task` heading count that task's steps.
    let restarts = numbers.iter().collect::<FxHashSet<_>>().len() < numbers.len();
    if 2 * numbers.len() <= outer || (has_task_headings && restarts) {
        return None;
    }
    let is_kiro =
        numbers.iter().any(|id| !id.contains('.')) || outline.text.contains("_Requirements:");
    Some(if is_kiro { Dialect::Kiro } else { Dialect::Openspec })
}

/// Its other lists are checks of the plan, and must not pass for its tasks.
fn is_empty_gsd_plan(outline: &Outline) -> bool {
    let has_tag = |tag| outline.rows.iter().any(|row| row.text.starts_with(tag));
    has_tag("<objective>") && (has_tag("<tasks") || has_tag("<verification>"))
}
