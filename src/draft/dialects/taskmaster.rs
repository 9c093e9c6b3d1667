//! Task Master's `tasks.json`, and other JSON whose tasks are objects.

use crate::draft::data::json;
use crate::draft::reader::{DialectFit, DialectReader};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("taskmaster", "JSON objects with titles and subtasks", Order::Declared)
        .also_called(&["task-master"]),
    task_form: "an object with a `title` in `tasks`",
    homes: &[".taskmaster/tasks/tasks.json", "tasks/tasks.json"],
    fit: |source| DialectFit::Certain.when(source.is_json),
    read: |source, reading| json::read(source.json()?, &json::CONVENTIONS, reading),
};
