//! A JSON array of strings, each of which is one task.

use crate::draft::data::{Node, json};
use crate::draft::reader::{Fit, Reader, Source};
use crate::draft::reading::Reading;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
    dialect: Dialect::new("json", "A JSON array of strings", Order::Unrelated),
    task_form: "a string in the array",
    homes: &[],
    fit: |source| Fit::Certain.when(source.is_json && source.json().is_ok_and(is_array_of_texts)),
    read,
};

fn read<'a>(source: &Source<'a>, reading: &mut Reading<'a>) -> Result<()> {
    let root = Some(source.json()?).filter(|root| is_array_of_texts(root));
    json::read(root.ok_or_else(json::not_a_list)?, &json::CONVENTIONS, reading)
}

fn is_array_of_texts(root: &Node) -> bool {
    root.items().is_some_and(|items| !items.iter().any(Node::is_map))
}
