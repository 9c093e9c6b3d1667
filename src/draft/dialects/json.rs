//! A JSON array of strings, each of which is one task.

use crate::draft::data::{Node, json};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::Result;
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("json", "A JSON array of strings", Order::Unrelated),
    task_form: "a string in the array",
    homes: &[],
    fit: |source| {
        DialectFit::Certain.when(source.is_json && source.json().is_ok_and(is_array_of_texts))
    },
    read,
};

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let root = Some(source.json()?).filter(|root| is_array_of_texts(root));
    json::read(root.ok_or_else(json::not_a_list)?, &json::CONVENTIONS, reading)
}

fn is_array_of_texts(root: &Node) -> bool {
    root.items().is_some_and(|items| !items.iter().any(Node::is_map))
}
