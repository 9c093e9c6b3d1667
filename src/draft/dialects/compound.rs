//! The plans of compound-engineering: a task is a unit such as `### U1. Title`, with fields below it.

use crate::draft::label::{self, LabelKind};
use crate::draft::markdown::{IdStyle, Outline, OutlineRow, Style, Suspects};
use crate::draft::reader::{DialectFit, DialectReader};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new(
        "compound",
        "Units such as U1 under Implementation Units",
        Order::Outlined,
    )
    .also_called(&["compound-engineering"]),
    task_form: "a heading `### U1. …` under `## Implementation Units`",
    homes: &[],
    fit: |source| DialectFit::Certain.when(!pick(source.outline()).is_empty()),
    read: |source, reading| STYLE.read(source.outline(), reading),
};

/// Older plans have a checkbox `- [ ] **Unit 1: …**` for the heading, with the fields unindented.
const STYLE: Style = Style {
    ids: IdStyle::Lettered,
    runs_to_next: true,
    suspects: Suspects::Checkboxes,
    suspects_headings: true,
    ..Style::new(pick)
};

fn pick(outline: &Outline) -> Vec<usize> {
    let Some(&section) = outline.headings_called("implementation units").first() else {
        return Vec::new();
    };
    let is_unit = |row: &OutlineRow| {
        let words = row.heading_checkbox().map_or(row.words(), |item| item.text);
        label::lettered(words).is_some_and(|label| match label.kind {
            LabelKind::Step => words.trim_start_matches('*').starts_with("Unit"),
            _ => label.id.starts_with('U'),
        })
    };
    // Phases may follow the section as its peers, and a unit's own checkboxes may cite another.
    let units = |is_kind: fn(&OutlineRow) -> bool| {
        outline.indexes(|row| row.line > outline.rows[section].line && is_kind(row) && is_unit(row))
    };
    let headings = units(|row| row.text.starts_with('#'));
    if headings.is_empty() {
        units(|row| row.indent == 0 && (row.is_checkbox() || row.heading().is_some()))
    } else {
        headings
    }
}
