//! One listed file, and the way to its text.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::Origin;
use super::layout::KITS;
use crate::error::Result;
use crate::files::{self, Identity};
use crate::harness::{Harness, Harnesses, Kind};
use crate::text::front_matter::{HEAD_BYTES, Head};
use crate::{limits, text};

#[derive(Debug)]
pub struct Source {
    pub kind: Kind,
    /// The name that its path gives it.
    pub name: String,
    pub file: String,
    pub origin: Origin,
    /// The harness in whose folder it lies.
    pub harness: Option<Harness>,
    /// The harnesses that load a file in this place.
    pub loaders: Harnesses,
    /// The plugin whose name goes before its own.
    pub plugin: Option<Arc<str>>,
    /// The folder of the monorepo's package that holds it.
    pub package: Option<Arc<str>>,
    /// Whether only the name of its folder makes it an entry.
    pub is_guessed: bool,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// A regular file, with the size that it had when it was listed.
    File {
        path: PathBuf,
        size: u64,
        identity: Identity,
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
        let (harness, loaders, plugin, package, is_guessed) = Default::default();
        let content = Content::Text(text);
        Self { kind, name, file, origin, harness, loaders, plugin, package, is_guessed, content }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::File { path, .. } => Some(path),
            Content::Text(_) => None,
        }
    }

    pub fn identity(&self) -> Option<Identity> {
        match self.content {
            Content::File { identity, .. } => Some(identity),
            Content::Text(_) => None,
        }
    }

    pub fn lies_in(&self, folder: &str) -> bool {
        self.file.split('/').any(|name| name == folder)
    }

    pub fn is_in_kit(&self) -> bool {
        KITS.iter().any(|kit| self.lies_in(kit))
    }

    /// Whether it is one person's own note. The lessons that a kit installs are public.
    pub fn is_private(&self) -> bool {
        self.kind == Kind::Learning
            && match self.origin {
                Origin::User => !self.is_in_kit(),
                _ => self.lies_in("agent-memory-local"),
            }
    }

    pub fn size(&self) -> u64 {
        match &self.content {
            Content::File { size, .. } => *size,
            Content::Text(text) => text.len() as u64,
        }
    }

    /// The front matter of a file, without reading the rest.
    pub fn head<'a>(&self, buffer: &'a mut Vec<u8>) -> Option<Head<'a>> {
        let path = self.path().filter(|_| self.size() <= limits::INPUT_BYTES as u64)?;
        Head::cut_from(files::read_start(path, HEAD_BYTES, buffer).ok()?)
    }

    /// Clean text, which lies in `buffer` where it can.
    pub fn text<'a>(&'a self, buffer: &'a mut Vec<u8>) -> Result<Cow<'a, str>> {
        let text = match &self.content {
            Content::File { path, size, .. } => {
                files::read_listed(path, *size, buffer).and_then(text::decode)
            }
            Content::Text(text) => Ok(text::clean(text)),
        };
        text.map_err(|error| error.in_file(&self.file))
    }
}
