//! The record of what was added, and how to take it out. It holds none of the user's settings.

use serde::{Deserialize, Serialize};

use super::item::{Item, Undo};
use super::site::{self, Site};
use super::target::Target;
use crate::error::{Error, Result};
use crate::{files, text};

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    version: u32,
    /// In the order they were made.
    pub additions: Vec<Addition>,
    /// The folders that were made for them.
    pub folders: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Addition {
    /// It stays until the last of these is uninstalled.
    pub targets: Vec<Target>,
    pub file: String,
    pub what: String,
    pub item: Item,
    pub undo: Undo,
}

impl Receipt {
    pub fn load(site: &Site) -> Result<Self> {
        if !site.receipt.exists() {
            return Ok(Self { version: VERSION, additions: Vec::new(), folders: Vec::new() });
        }
        Self::parse(&files::read_text(&site.receipt)?, site.is_shared).map_err(|error| {
            let help = "restore it, or delete it and remove pde's entries by hand";
            Error { help: error.help.clone().or(Some(help.into())), ..error }.in_file(&site.receipt)
        })
    }

    fn parse(text: &str, is_shared: bool) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = text::json::parse(text)?;
        if version > VERSION {
            let message = format!("this receipt has version {version}, from a newer pde");
            return Err(Error::new(message).help("upgrade pde"));
        }
        let receipt: Self = text::json::parse(text)?;
        let named = receipt.additions.iter().map(|added| &added.file).chain(&receipt.folders);
        match named.into_iter().find(|path| is_shared && !files::stays_inside(path)) {
            Some(path) => Err(Error::new(format!("`{path}` lies outside the project"))),
            None => Ok(receipt),
        }
    }

    /// A receipt with nothing left to undo goes, and so do its folders.
    pub fn save(&self, site: &Site) -> Result<()> {
        if !self.additions.is_empty() {
            return files::write_atomic(&site.receipt, text::json::pretty(self)? + "\n");
        }
        files::remove(&site.receipt)?;
        let folders = site.receipt.ancestors().skip(1);
        folders.take_while(|folder| *folder != site.anchor).for_each(site::remove_if_empty);
        Ok(())
    }
}
