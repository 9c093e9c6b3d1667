//! Tells the dialects in which checkboxes carry the ids from a plain checklist.

use rustc_hash::FxHashSet;

use super::outline::Outline;
use super::purpose::SectionPurpose;
use super::row::OutlineRow;
use super::steps;
use crate::draft::label::{self, Label, LabelKind};

/// The label of a checkbox, past Kiro's star and any `[P]`.
pub fn label<'a>(row: &OutlineRow<'a>) -> Option<Label<'a>> {
    row.is_checkbox().then(|| label::label(label::without_marks(row.words()).0))?
}

/// The numbers of the checkboxes, if enough have one and they count the tasks of the plan.
pub fn numbers<'a>(outline: &Outline<'a>) -> Option<Vec<&'a str>> {
    let labels = outline.rows.iter().filter_map(label);
    let numbers: Vec<&str> =
        labels.filter(|label| label.kind == LabelKind::Number).map(|label| label.id).collect();
    // Numbers that start again under each `Task` heading count that task's steps.
    let restarts = numbers.iter().collect::<FxHashSet<_>>().len() < numbers.len();
    let are_steps = restarts && !steps::task_headings(outline).is_empty();
    (is_majority(numbers.len(), outline) && !are_steps).then_some(numbers)
}

/// Whether `count` is more than half the number of outermost checkboxes that may be tasks.
pub fn is_majority(count: usize, outline: &Outline) -> bool {
    let checkboxes = || outline.rows.iter().filter(|row| row.is_checkbox());
    let outermost = checkboxes().map(|row| row.indent).min();
    let is_check =
        |row: &OutlineRow| row.purpose == SectionPurpose::Background && label(row).is_none();
    2 * count > checkboxes().filter(|row| Some(row.indent) == outermost && !is_check(row)).count()
}
