//! The `issues.jsonl` of beads: an object on each line.

use crate::draft::data::{Conventions, Node, json};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("beads", "One JSON issue on each line", Order::Declared),
    task_form: "an object with an `id` and a `title`",
    homes: &[".beads/issues.jsonl"],
    fit,
    read,
};

fn fit(source: &DraftSource) -> DialectFit {
    let is_bead = |task: &Node| {
        task.get("status").is_some()
            && task.get("id").and_then(Node::scalar).is_some_and(|id| id.contains('-'))
    };
    // `bd list --json` gives an array, whose issues are told by their type.
    let is_lines = || {
        source.text.trim_start().starts_with('{')
            && source.json().is_ok_and(|root| root.items().is_some())
    };
    let first = source.first_json_task();
    DialectFit::Certain.when(
        first.is_some_and(|task| is_bead(task) && (is_lines() || task.get("issue_type").is_some())),
    )
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    json::read(source.json()?, &Conventions { is_export: true, ..json::CONVENTIONS }, reading)?;
    reading.slots.iter_mut().for_each(Vec::clear);
    reading.way_to_mark =
        "beads writes this file from its database, so run `bd close ID` or `bd reopen ID`";
    Ok(())
}
