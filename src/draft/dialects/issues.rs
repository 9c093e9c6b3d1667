//! The JSON of issue trackers: GitHub, GitLab, Jira, Linear and Azure Boards.

use crate::draft::data::{Conventions, TaskFields, json};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("issues", "The JSON export of an issue tracker", Order::Declared),
    task_form: "an object with a `title` or `summary`",
    homes: &[],
    fit,
    read,
};

const CONVENTIONS: Conventions =
    Conventions { words: ["to do", "done"], is_export: true, ..json::CONVENTIONS };

fn fit(source: &DraftSource) -> DialectFit {
    DialectFit::Certain.when(
        source.first_json_task().is_some_and(|task| {
            task.get("fields").is_some() || TaskFields::of(task).is_from_tracker()
        }),
    )
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    reading.way_to_mark = "close the issue in its tracker, and export it again";
    json::read(source.json()?, &CONVENTIONS, reading)
}
