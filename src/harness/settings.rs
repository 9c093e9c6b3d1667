//! Reads a harness's file of settings, be it JSON, JSON with comments or TOML.

use std::path::{Path, PathBuf};

use serde_json::Value;
use toml_edit::Item;

use super::table::Harness;
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::{files, limits, text};

/// One file of a harness's settings.
#[derive(Debug)]
pub struct Settings {
    pub harness: Harness,
    pub path: PathBuf,
    pub is_users: bool,
    pub value: Value,
}

impl Settings {
    /// The project's files, after the user's if `of_user`, and an error for each that is damaged.
    pub fn all(workspace: &Workspace, of_user: bool) -> (Vec<Self>, Vec<Error>) {
        let (mut all, mut errors) = (Vec::new(), Vec::new());
        for harness in Harness::ALL {
            let names = &harness.row().settings;
            let is_read = of_user && !names.user.is_empty();
            let folders = if is_read { harness.user_folders(workspace) } else { Vec::new() };
            let user =
                folders.iter().rev().flat_map(|it| names.user.iter().map(|name| it.join(name)));
            let project = names.project.iter().map(|name| (workspace.root.join(name), false));
            for (path, is_users) in user.map(|path| (path, true)).chain(project) {
                match read(&path) {
                    Ok(Value::Null) => {}
                    Ok(value) => all.push(Self { harness, path, is_users, value }),
                    Err(error) => {
                        errors.push(error.in_file(files::relative(&path, &workspace.root)))
                    }
                }
            }
        }
        (all, errors)
    }
}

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

/// The items of a list, or a lone value as a list of one.
pub fn one_or_many(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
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
