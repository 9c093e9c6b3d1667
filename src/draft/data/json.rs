//! JSON and JSON Lines as nodes.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;

use super::lists::Lists;
use super::node::{Node, Value};
use super::record::{Conventions, TaskFields};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::{Slot, offset_in};
use crate::error::{Error, Result};
use crate::{limits, text};

pub const CONVENTIONS: Conventions =
    Conventions { words: ["pending", "done"], is_export: false, add_status };

/// Reads the lists of tasks in `root`, of which there must be one.
pub fn read<'a>(root: &Node<'a>, how: &Conventions, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let mut lists = Lists::new(reading, how);
    if !lists.read_root(root)? {
        return Err(not_a_list());
    }
    lists.finish("JSON value");
    Ok(())
}

pub fn not_a_list() -> Error {
    Error::new("this JSON is not a list of tasks")
        .help("give an array of strings, or for `--dialect taskmaster` an object with `tasks`")
}

/// A status goes after the quote that closes the title.
fn add_status<'a>(text: &'a str, title: &Node<'a>) -> Option<Slot<'a>> {
    let after = text[offset_in(text, title.at) + title.at.len()..].strip_prefix('"')?;
    Some(Slot::mark(&after[..0], r#", "status": "done""#))
}

/// Whether `text` is meant as JSON, valid or not. A checkbox or a link also starts with `[`.
pub fn is_json(text: &str) -> bool {
    let mut text = text.trim();
    while let Some((_, rest)) = text.strip_prefix("//").and_then(|text| text.split_once('\n')) {
        text = rest.trim_start();
    }
    let Some(inner) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    inner.starts_with(['"', '{', '“', '\''])
        || text::json::parse::<serde::de::IgnoredAny>(text).is_ok()
}

/// The value in `text`. Tasks that stand one on each line are given as a list.
pub fn parse(text: &str) -> Result<Node<'_>> {
    // This comes first, since mending the JSON would not help.
    limits::check_values(text.as_bytes())?;
    let help =
        |error: Error| error.help("mend the JSON, or read it as lines with `--dialect list`");
    let lines = || text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let first = lines().next().filter(|(line, _)| line.trim_end().ends_with('}'));
    let is_task = |node: Node| TaskFields::of(&node).is_tracked();
    if !first.is_some_and(|(line, _)| parse_one(line).is_ok_and(is_task)) {
        return parse_one(text).map_err(help);
    }
    let items = lines().map(|(line, number)| parse_one(line).map_err(|e| help(e.at_line(number))));
    Ok(Node { at: &text[..0], value: Value::List(items.collect::<Result<_>>()?) })
}

fn parse_one(text: &str) -> Result<Node<'_>> {
    // The strict parser words the errors and bounds the depth. The other one knows the positions.
    text::json::parse::<serde_json::Value>(text)?;
    let tree = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())
        .map_err(|cause| Error::new(format!("invalid JSON: {cause}")))?;
    Ok(tree.value.map_or(Node { at: text, value: Value::Null }, |value| node(text, value)))
}

fn node<'a>(text: &'a str, value: ast::Value<'a>) -> Node<'a> {
    let written = &text[value.start()..value.end()];
    let entry =
        |entry: ast::ObjectProp<'a>| (entry.name.into_string().into(), node(text, entry.value));
    let value = match value {
        ast::Value::StringLit(string) => {
            return Node::text(&written[1..written.len() - 1], string.value);
        }
        ast::Value::NumberLit(_) | ast::Value::BooleanLit(_) => {
            return Node { at: written, value: Value::Literal(written.into()) };
        }
        ast::Value::Array(list) => {
            Value::List(list.elements.into_iter().map(|item| node(text, item)).collect())
        }
        ast::Value::Object(object) => {
            Value::Map(object.properties.into_iter().map(entry).collect())
        }
        ast::Value::NullKeyword(_) => Value::Null,
    };
    Node { at: &written[..0], value }
}
