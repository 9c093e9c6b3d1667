//! Spec-kit's `tasks.md`: a task is a checkbox with an id such as `T001`.

use crate::draft::label::LabelKind;
use crate::draft::markdown::{Outline, Style, checklist};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("speckit", "Checkboxes with ids such as T001", Order::Sequence)
        .also_called(&["spec-kit"]),
    task_form: "`- [ ] T001 …`",
    homes: &["specs/*/tasks.md", ".specify/specs/*/tasks.md"],
    fit,
    read: |source, reading| Style { pick, ..Style::NUMBERED }.read(source.outline(), reading),
};

/// The file also holds checklists about itself, which can outnumber a short plan.
fn fit(source: &DraftSource) -> DialectFit {
    let codes = pick(source.outline()).len();
    DialectFit::Certain.when(codes >= 3 || checklist::is_majority(codes, source.outline()))
}

fn pick(outline: &Outline) -> Vec<usize> {
    outline.indexes(|row| checklist::label(row).is_some_and(|label| label.kind == LabelKind::Code))
}
