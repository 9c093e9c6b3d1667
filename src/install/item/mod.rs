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
pub enum Item {
    /// A whole file.
    File {
        fingerprint: String,
        #[serde(skip)]
        content: Content,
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
pub struct Content(String);

impl PartialEq for Content {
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
pub enum Outcome<T> {
    Done(T),
    /// It is already there, or already gone.
    Needless,
    /// Its place holds something else, which is the user's.
    Differs,
}

impl<T> Outcome<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Done(value) => Outcome::Done(change(value)),
            Self::Needless => Outcome::Needless,
            Self::Differs => Outcome::Differs,
        }
    }
}

impl Undo {
    /// An item that the user took out and that comes back still answers for what it made at first.
    pub fn inherit(&mut self, earlier: Option<&Self>) {
        if let Some(earlier) = earlier {
            self.made_file |= earlier.made_file;
            self.made_levels = self.made_levels.max(earlier.made_levels);
        }
    }
}

impl Item {
    pub fn file(content: &str) -> Self {
        Self::File { fingerprint: fingerprint(content), content: Content(content.to_owned()) }
    }

    /// The text with this item in it. `None` is a file that does not exist.
    pub fn add(&self, saved: Option<&str>) -> Result<Outcome<(String, Undo)>> {
        let text = saved.unwrap_or_default();
        let outcome = match self {
            Self::File { fingerprint: ours, content } => match saved.map(fingerprint) {
                None => Outcome::Done((content.0.clone(), Undo::default())),
                Some(theirs) if theirs == *ours => Outcome::Needless,
                Some(_) => Outcome::Differs,
            },
            Self::JsonMember { keys, value } => json::Slot::member(keys, value).add(text)?,
            Self::JsonHook { keys, value } => json::Slot::hook(keys, value).add(text)?,
            Self::TomlTable { keys, lines } => toml::add(text, keys, lines)?,
            Self::Script { lines } => script::add(saved, lines),
            Self::Lefthook { run } => lefthook::add(text, run)?,
        };
        Ok(outcome.map(|(text, undo)| (text, Undo { made_file: saved.is_none(), ..undo })))
    }

    /// The text without this item, or `None` where nothing is left of a file that it made.
    pub fn remove(&self, saved: Option<&str>, undo: &Undo) -> Result<Outcome<Option<String>>> {
        let Some(text) = saved else { return Ok(Outcome::Needless) };
        let outcome = match self {
            Self::File { fingerprint: ours, .. } if fingerprint(text) == *ours => {
                return Ok(Outcome::Done(None));
            }
            Self::File { .. } => Outcome::Differs,
            Self::JsonMember { keys, value } => {
                json::Slot::member(keys, value).remove(text, undo)?
            }
            Self::JsonHook { keys, value } => json::Slot::hook(keys, value).remove(text, undo)?,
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
            (_, Ok(Outcome::Done((text, _)))) => Some(text),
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
