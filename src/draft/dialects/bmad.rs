//! BMAD's stories and build specs, whose tasks are the checkboxes of one section.

use crate::draft::markdown::{Outline, Style, Suspects};
use crate::draft::reader::{DialectFit, DialectReader};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new(
        "bmad",
        "The checkboxes under Tasks / Subtasks in a BMAD story",
        Order::Sequence,
    ),
    task_form: "`- [ ] …` under `## Tasks / Subtasks`",
    homes: &[
        "_bmad-output/implementation-artifacts/*.md",
        "docs/stories/*.md",
        "docs/sprint-artifacts/*.md",
    ],
    fit: |source| DialectFit::Certain.when(!pick(source.outline()).is_empty()),
    read: |source, reading| STYLE.read(source.outline(), reading),
};

const STYLE: Style = Style { pick, suspects: Suspects::Checkboxes, ..Style::NUMBERED };

/// Many a checklist has a part called Execution, so that counts only in a build spec.
fn pick(outline: &Outline) -> Vec<usize> {
    let is_spec = ["tasks acceptance", "code map"]
        .iter()
        .any(|name| !outline.headings_called(name).is_empty());
    let story = outline.headings_called("tasks subtasks");
    outline.checkboxes_under(&if story.is_empty() && is_spec {
        outline.headings_called("execution")
    } else {
        story
    })
}
