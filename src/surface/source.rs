//! One listed file, and the way to its text.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Harness, Kind, Origin};
use crate::error::Result;
use crate::{files, text};

#[derive(Debug)]
pub struct Source {
    pub kind: Kind,
    /// The name that its path gives it.
    pub name: String,
    pub file: String,
    pub origin: Origin,
    pub harness: Option<Harness>,
    pub plugin: Option<Arc<str>>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// A regular file, with the size that it had when it was listed.
    File {
        path: PathBuf,
        size: u64,
    },
    Text(Cow<'static, str>),
}

impl Source {
    pub fn of_text(
        kind: Kind,
        name: String,
        file: String,
        text: Cow<'static, str>,
        origin: Origin,
    ) -> Self {
        Self { kind, name, file, origin, harness: None, plugin: None, content: Content::Text(text) }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::File { path, .. } => Some(path),
            Content::Text(_) => None,
        }
    }

    /// Clean text, which lies in `buffer` where it can.
    pub fn text<'a>(&'a self, buffer: &'a mut Vec<u8>) -> Result<Cow<'a, str>> {
        let text = match &self.content {
            Content::File { path, size } => {
                files::read_listed(path, *size, buffer).and_then(text::decode)
            }
            Content::Text(text) => Ok(text::clean(text)),
        };
        text.map_err(|error| error.in_file(&self.file))
    }
}
