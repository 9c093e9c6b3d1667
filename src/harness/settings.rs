//! Reads a harness's file of settings, be it JSON, JSON with comments or TOML.

use std::path::Path;

use serde_json::Value;
use toml_edit::Item;

use crate::error::{Error, Result};
use crate::{files, limits, text};

/// The value in the file, or null if there is no file.
pub fn read(path: &Path) -> Result<Value> {
    if !path.exists() {
        return Ok(Value::Null);
    }
    let text = files::read_text(path)?;
    limits::check_values(text.as_bytes())?;
    if is_toml(path) {
        let document = toml_edit::Document::parse(text)
            .map_err(|cause| Error::new(format!("invalid TOML: {}", cause.message())))?;
        return Ok(from_toml(document.as_item()));
    }
    // The strict parser is the faster one, and explains a fault better.
    text::json::parse(&text).or_else(|error| {
        jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(|_| error)
    })
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

/// The value that `keys` lead to, or null.
pub fn value_at<'a>(settings: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().fold(settings, |value, key| &value[key])
}

/// Numbers and dates switch nothing, so they become null.
fn from_toml(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| (key, from_toml(item))).collect();
    }
    if item.is_array() || item.is_array_of_tables() {
        return (0..).map_while(|index: usize| item.get(index)).map(from_toml).collect();
    }
    item.as_str().map(Value::from).or(item.as_bool().map(Value::from)).unwrap_or_default()
}
