//! A JSON array of strings, each of which is one task.

use crate::draft::json;
use crate::draft::reader::{Fit, Reader};
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
    dialect: Dialect::new("json", "A JSON array of strings", Order::Unrelated),
    task_form: "a string in the array",
    fit: |source| Fit::Certain.when(json::is_array_of_texts(source.text)),
    read: |source, reading| json::read(source.text, false, reading),
};
