//! A plan document as an agent's plan mode writes it: steps among sections of background.

use crate::draft::markdown::{Style, Suspects, steps};
use crate::draft::reader::{Fit, Reader, Source};
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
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

fn fit(source: &Source) -> Fit {
    if steps::task_headings(source.outline()).is_empty() {
        Fit::Possible.when(steps::is_document(source.outline()))
    } else {
        Fit::Likely
    }
}
