//! The JSON of issue trackers: GitHub, GitLab, Jira, Linear and Azure Boards.

use crate::draft::data::{Conventions, Record, json};
use crate::draft::reader::{Fit, Reader, Source};
use crate::draft::reading::Reading;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
    dialect: Dialect::new("issues", "The JSON export of an issue tracker", Order::Declared),
    task_form: "an object with a `title` or `summary`",
    homes: &[],
    fit,
    read,
};

const CONVENTIONS: Conventions =
    Conventions { words: ["to do", "done"], is_export: true, ..json::CONVENTIONS };

fn fit(source: &Source) -> Fit {
    Fit::Certain.when(
        source
            .first_json_task()
            .is_some_and(|task| task.get("fields").is_some() || Record::of(task).is_from_tracker()),
    )
}

fn read<'a>(source: &Source<'a>, reading: &mut Reading<'a>) -> Result<()> {
    reading.way_to_mark = "close the issue in its tracker, and export it again";
    json::read(source.json()?, &CONVENTIONS, reading)
}
