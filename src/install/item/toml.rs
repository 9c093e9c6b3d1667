//! Puts a table at the end of a TOML file.

use toml_edit::{DocumentMut, Item, Value};

use super::{Edit, Undo, lines};
use crate::error::{Error, Result};

pub fn add(text: &str, keys: &[String], table: &str) -> Result<Edit<(String, Undo)>> {
    match entries(text, keys)? {
        None => {}
        theirs if theirs == entries(table, keys)? => return Ok(Edit::Needless),
        Some(_) => return Ok(Edit::Differs),
    }
    let (text, undo) = lines::append(text, table);
    if parse(&text).is_err() {
        let parent = keys.first().map_or("", String::as_str);
        let error =
            Error::new(format!("`{parent}` is written in a form that takes no more tables"));
        return Err(error.help("add the entry by hand"));
    }
    Ok(Edit::Done((text, undo)))
}

pub fn remove(text: &str, keys: &[String], table: &str, undo: &Undo) -> Result<Edit<String>> {
    match entries(text, keys)? {
        None => return Ok(Edit::Needless),
        theirs if theirs != entries(table, keys)? => return Ok(Edit::Differs),
        Some(_) => {}
    }
    let rest = lines::cut(text, &undo.inserted).or_else(|| lines::cut(text, table));
    if let Some(rest) = rest.filter(|rest| entries(rest, keys) == Ok(None)) {
        return Ok(Edit::Done(rest));
    }
    // Another program has laid the table out anew.
    let mut document = parse(text)?;
    if let Some((key, parents)) = keys.split_last() {
        let parent = parents.iter().try_fold(document.as_item_mut(), |item, key| item.get_mut(key));
        parent.and_then(Item::as_table_like_mut).map(|table| table.remove(key));
    }
    Ok(Edit::Done(document.to_string().replace("\r\n", "\n").replace('\n', lines::line_end(text))))
}

/// The keys and values of the table under `keys`, free of layout.
fn entries(text: &str, keys: &[String]) -> Result<Option<Vec<String>>> {
    let document = parse(text)?;
    let found = keys.iter().try_fold(document.as_item(), |item, key| item.get(key));
    Ok(found.map(|item| {
        let entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
        let entry = |(key, item): (_, &Item)| format!("{key}={:?}", item.as_value().map(plain));
        let mut entries: Vec<String> = entries.map(entry).collect();
        entries.sort();
        entries
    }))
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(array) => format!("{:?}", array.iter().map(plain).collect::<Vec<_>>()),
        other => other.to_string(),
    }
}

fn parse(text: &str) -> Result<DocumentMut> {
    crate::limits::check_values(text.as_bytes())?;
    text.parse().map_err(|cause: toml_edit::TomlError| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        Error::new(format!("invalid TOML: {}", crate::text::one_line(cause.message())))
            .at_line(before.matches('\n').count() + 1)
            .help("mend the file and run the command again")
    })
}
