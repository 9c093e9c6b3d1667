//! The things that go into a file. Each is added by insertion alone, so that taking it out gives
//! back the very text that was there.

mod json;
mod jsonc;
mod lefthook;
mod lines;
mod script;
mod toml;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use json::has_object;
pub use script::SHEBANG;

use crate::error::Result;
use crate::text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum InstallItem {
    /// A whole file.
    File {
        fingerprint: String,
        #[serde(skip)]
        content: FileText,
    },
    /// A JSON value under the last of `keys`.
    JsonMember { keys: Vec<String>, value: Value },
    /// A hook in the JSON array under the last of `keys`.
    JsonHook { keys: Vec<String>, value: Value },
    /// A TOML table, with its header.
    TomlTable { keys: Vec<String>, lines: String },
    /// Lines at the top of a shell script.
    Script { lines: String },
    /// A command that lefthook runs before a commit.
    Lefthook { run: String },
}

/// A file's text. It is not stored, and the fingerprint beside it decides what is equal.
#[derive(Debug, Clone, Default)]
pub struct FileText(String);

impl PartialEq for FileText {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What adding an item made beside the item itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Undo {
    made_file: bool,
    /// How many of the JSON objects and arrays around it are new.
    made_levels: usize,
    /// The white space of the empty JSON object or array that it went into.
    #[serde(skip_serializing_if = "String::is_empty")]
    blank: String,
    /// In a file of lines, exactly what was inserted.
    #[serde(skip_serializing_if = "String::is_empty")]
    inserted: String,
}

#[derive(Debug, PartialEq)]
pub enum Edit<T> {
    Done(T),
    /// It is already there, or already gone.
    Needless,
    /// Its place holds something else, which is the user's.
    Differs,
}

impl<T> Edit<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Edit<U> {
        match self {
            Self::Done(value) => Edit::Done(change(value)),
            Self::Needless => Edit::Needless,
            Self::Differs => Edit::Differs,
        }
    }
}

impl Undo {
    /// If an item is installed again, undoing it must still remove what its first install made.
    pub fn inherit(&mut self, earlier: Option<&Self>) {
        if let Some(earlier) = earlier {
            self.made_file |= earlier.made_file;
            self.made_levels = self.made_levels.max(earlier.made_levels);
        }
    }
}

impl InstallItem {
    pub fn file(content: &str) -> Self {
        Self::File { fingerprint: fingerprint(content), content: FileText(content.to_owned()) }
    }

    /// The text with this item in it. `None` is a file that does not exist.
    pub fn add(&self, saved: Option<&str>) -> Result<Edit<(String, Undo)>> {
        let text = saved.unwrap_or_default();
        let outcome = match self {
            Self::File { fingerprint: ours, content } => match saved.map(fingerprint) {
                None => Edit::Done((content.0.clone(), Undo::default())),
                Some(theirs) if theirs == *ours => Edit::Needless,
                Some(_) => Edit::Differs,
            },
            Self::JsonMember { keys, value } => json::JsonSlot::member(keys, value).add(text)?,
            Self::JsonHook { keys, value } => json::JsonSlot::hook(keys, value).add(text)?,
            Self::TomlTable { keys, lines } => toml::add(text, keys, lines)?,
            Self::Script { lines } => script::add(saved, lines),
            Self::Lefthook { run } => lefthook::add(text, run)?,
        };
        Ok(outcome.map(|(text, undo)| (text, Undo { made_file: saved.is_none(), ..undo })))
    }

    /// The text without this item, or `None` where nothing is left of a file that it made.
    pub fn remove(&self, saved: Option<&str>, undo: &Undo) -> Result<Edit<Option<String>>> {
        let Some(text) = saved else { return Ok(Edit::Needless) };
        let outcome = match self {
            Self::File { fingerprint: ours, .. } if fingerprint(text) == *ours => {
                return Ok(Edit::Done(None));
            }
            Self::File { .. } => Edit::Differs,
            Self::JsonMember { keys, value } => {
                json::JsonSlot::member(keys, value).remove(text, undo)?
            }
            Self::JsonHook { keys, value } => {
                json::JsonSlot::hook(keys, value).remove(text, undo)?
            }
            Self::TomlTable { keys, lines } => toml::remove(text, keys, lines, undo)?,
            Self::Script { lines } => script::remove(text, lines, undo),
            Self::Lefthook { run } => lefthook::remove(text, run, undo)?,
        };
        Ok(outcome
            .map(|rest| Some(rest).filter(|rest| !(undo.made_file && rest.trim().is_empty()))))
    }

    /// What a person would add by hand.
    pub fn snippet(&self) -> Option<String> {
        match (self, self.add(Some(""))) {
            (Self::File { .. }, _) => None,
            (_, Ok(Edit::Done((text, _)))) => Some(text),
            _ => None,
        }
    }
}

/// Git may change a file's line ends, and that is no edit.
fn fingerprint(content: &str) -> String {
    text::fingerprint(&text::clean(content))
}

#[cfg(test)]
mod tests;
