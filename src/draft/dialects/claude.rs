//! A plan document as an agent's plan mode writes it: steps among sections of background.

use crate::draft::markdown::{Style, Suspects, steps};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("claude", "The steps of a plan document", Order::Outlined),
    task_form: "a numbered heading, or as an item under `## Steps`",
    homes: &[
        "docs/plans/*.md",
        "docs/plans/*/*.md",
        "plans/*.md",
        "plans/*/*.md",
        ".claude/plans/*.md",
        ".flow/specs/*.md",
        "thoughts/shared/plans/*.md",
    ],
    fit,
    read: |source, reading| STYLE.read(source.outline(), reading),
};

const STYLE: Style =
    Style { suspects: Suspects::Items, suspects_headings: true, ..Style::new(steps::pick) };

fn fit(source: &DraftSource) -> DialectFit {
    if steps::task_headings(source.outline()).is_empty() {
        DialectFit::Possible.when(steps::is_document(source.outline()))
    } else {
        DialectFit::Likely
    }
}
