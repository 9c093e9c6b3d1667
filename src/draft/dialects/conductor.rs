//! The `plan.md` of a Conductor track: checkboxes that start with `Task:`, and their parts.

use crate::draft::markdown::{OutlineRow, Style, checklist};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("conductor", "Checkboxes that start with `Task:`", Order::Sequence),
    task_form: "`- [ ] Task: …`",
    homes: &["conductor/tracks/*/plan.md", "conductor/archive/*/plan.md"],
    fit,
    read,
};

/// The task that ends each phase, and waits for a person.
const STOP: &str = "Conductor - User Manual Verification";

fn fit(source: &DraftSource) -> DialectFit {
    let outline = source.outline();
    let is_task = |row: &OutlineRow| {
        row.is_checkbox() && row.words().trim_start_matches('*').starts_with("Task:")
    };
    let tasks = outline.indexes(is_task);
    let has_stop = tasks.iter().any(|&at| outline.rows[at].text.contains(STOP));
    DialectFit::Certain
        .when(has_stop || (!tasks.is_empty() && checklist::is_majority(tasks.len(), outline)))
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    Style::new(|outline| outline.indexes(OutlineRow::is_checkbox))
        .read(source.outline(), reading)?;
    for task in &mut reading.plan.tasks {
        let labels = ["Task: ", "Subtask: ", "Sub-task: "];
        let text =
            labels.iter().find_map(|label| task.text.strip_prefix(label)).unwrap_or(&task.text);
        task.text = without_commit(text).to_owned();
        task.checkpoint |= task.text.starts_with(STOP);
        if let Some(section) = &mut task.section {
            section.truncate(section.find(" [checkpoint:").unwrap_or(section.len()));
        }
    }
    Ok(())
}

/// A finished task is followed by the short hash of its commit, bare or in brackets.
fn without_commit(text: &str) -> &str {
    let is_hash = |word: &str| {
        let hash = word.trim_matches(['[', ']', '(', ')', '`']);
        // "Defaced" is made of hexadecimal digits too.
        hash.len() == 7
            && hash.bytes().all(|b| b.is_ascii_hexdigit())
            && (hash != word
                || (hash.contains(char::is_numeric) && hash.contains(char::is_alphabetic)))
    };
    text.rsplit_once(' ').filter(|(_, last)| is_hash(last)).map_or(text, |(words, _)| words)
}
