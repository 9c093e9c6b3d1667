//! Fills in the planning documents under `templates/`, and keeps users' text as text in them.

use regex::regex;

use crate::assets;
use crate::error::{Error, Result};
use crate::text::{self, escape};

/// The template `name` with each `{{key}}` replaced. Values are not looked into.
pub fn fill(name: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = assets::template(name).unwrap_or_default().split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (key, after) in pieces.filter_map(|piece| piece.split_once("}}")) {
        let value = values.iter().find(|(name, _)| *name == key).map(|(_, value)| *value);
        debug_assert!(value.is_some(), "{name} needs a value for {key}");
        filled.extend([value.unwrap_or_default(), after]);
    }
    filled
}

/// `text` for the middle of a Markdown line, where it opens no tag or comment.
pub fn inline(text: &str) -> String {
    let line = text::one_line(&text::clean(text));
    let line = regex!(r"<(!--|/*(?i:details|summary)(?-u:\b))").replace_all(&line, "&lt;$1");
    escape::terminal(&line).into_owned()
}

/// `text` as a line of its own, or as the text of a list item.
pub fn line(text: &str) -> String {
    escape::markdown_line(&inline(text))
}

/// The name of something new.
pub fn name(text: &str, what: &str) -> Result<String> {
    let name = inline(text);
    if !name.contains(char::is_alphanumeric) {
        return Err(Error::usage(format!("the {what} has no letter or digit")));
    }
    Ok(name)
}

pub fn bullets(items: &[String]) -> String {
    items.iter().map(|item| format!("- {}", line(item))).collect::<Vec<_>>().join("\n")
}

/// What follows a YAML key whose own indent is `indent`.
pub fn yaml_list(items: &[String], indent: usize) -> String {
    let item = |item: &String| {
        format!("\n{:indent$}  - {}", "", escape::yaml_string(&text::one_line(item)))
    };
    if items.is_empty() { " []".to_owned() } else { items.iter().map(item).collect() }
}
