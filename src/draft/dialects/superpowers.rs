//! The plans of Superpowers: a task is a `Task N` heading, with its steps below.

use crate::draft::markdown::{Style, steps};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("superpowers", "`Task N` headings with steps", Order::Sequence),
    task_form: "a heading `### Task 1: …`",
    homes: &["docs/superpowers/plans/*.md"],
    fit,
    read: |source, reading| STYLE.read(source.outline(), reading),
};

const STYLE: Style = Style { suspects_headings: true, ..Style::new(steps::task_headings) };

fn fit(source: &DraftSource) -> DialectFit {
    if steps::task_headings(source.outline()).is_empty() {
        DialectFit::No
    } else if ["superpowers:", "**Step 1"].iter().any(|sign| source.text.contains(sign)) {
        DialectFit::Certain
    } else {
        DialectFit::Likely.when(source.text.contains("**Files:**"))
    }
}
