//! Codex's ExecPlans: the checkboxes under Progress are the tasks, and other sections retell them.

use crate::draft::markdown::{Outline, Style, Suspects};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new(
        "execplan",
        "The checkboxes under Progress in a Codex ExecPlan",
        Order::Sequence,
    )
    .also_called(&["codex"]),
    task_form: "`- [ ] …` under `## Progress`",
    homes: &[
        "docs/execplans/*.md",
        "docs/exec-plans/*/*.md",
        ".agent/execplans/*.md",
        ".agents/plans/*.md",
    ],
    fit,
    read,
};

fn fit(source: &DraftSource) -> DialectFit {
    let has = |name| !source.outline().headings_called(name).is_empty();
    let is_marked =
        ["surprises discoveries", "surprises and discoveries", "decision log"].into_iter().any(has);
    DialectFit::Certain.when(is_marked && !pick(source.outline()).is_empty())
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    Style { suspects: Suspects::Checkboxes, ..Style::new(pick) }.read(source.outline(), reading)?;
    for task in &mut reading.plan.tasks {
        task.text = without_timestamp(&task.text).unwrap_or(&task.text).to_owned();
    }
    Ok(())
}

fn pick(outline: &Outline) -> Vec<usize> {
    outline.checkboxes_under(&outline.headings_called("progress"))
}

/// What follows `(2026-03-01 14:05Z)`.
fn without_timestamp(text: &str) -> Option<&str> {
    let (stamp, rest) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    let is_date = stamp
        .split_once('-')
        .is_some_and(|(year, _)| year.len() == 4 && year.parse::<u16>().is_ok());
    Some(rest.trim_start_matches([' ', ':'])).filter(|rest| is_date && !rest.is_empty())
}
