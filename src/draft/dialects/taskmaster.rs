//! Task Master's `tasks.json`, and other JSON whose tasks are objects.

use crate::draft::json;
use crate::draft::reader::{Fit, Reader};
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
    dialect: Dialect::new("taskmaster", "JSON objects with titles and subtasks", Order::Declared)
        .also_called(&["task-master"]),
    task_form: "an object with a `title` in `tasks`",
    fit: |source| Fit::Certain.when(json::is_json(source.text)),
    read: |source, reading| json::read(source.text, true, reading),
};
