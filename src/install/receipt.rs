//! The record of what was added, and how to take it out. It holds none of the user's settings.

use serde::{Deserialize, Serialize};

use super::item::{InstallItem, Undo};
use super::site::{self, InstallSite};
use super::target::InstallTarget;
use crate::diagnostic::Diagnostic;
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
    pub targets: Vec<InstallTarget>,
    pub file: String,
    pub what: String,
    pub item: InstallItem,
    pub undo: Undo,
}

impl Receipt {
    /// The receipt, and a warning if it had to be joined from the two sides of a merge conflict.
    pub fn load(site: &InstallSite) -> Result<(Self, Option<Diagnostic>)> {
        if !site.receipt.exists() {
            let empty = Self { version: VERSION, additions: Vec::new(), folders: Vec::new() };
            return Ok((empty, None));
        }
        let text = files::read_text(&site.receipt)?;
        let parse = |text: &str| Self::parse(text, site.is_shared);
        let Some(conflict) = text::conflict::find(&text) else {
            return parse(&text).map(|receipt| (receipt, None)).map_err(|error| {
                let help = "restore it, or delete it and remove pde's entries by hand";
                Error { help: error.help.clone().or(Some(help.into())), ..error }
                    .in_file(&site.receipt)
            });
        };
        let [Ok(ours), Ok(theirs)] = text::conflict::sides(&text).map(|side| parse(&side)) else {
            let help = "keep one side with `git checkout --ours`, then run this again";
            return Err(conflict.in_file(&site.receipt).help(help));
        };
        let message = "this receipt had a merge conflict, and what both sides installed is kept";
        let joined = Diagnostic::warning("receipt-conflict", message).help("`git add` it");
        Ok((ours.join(theirs), Some(joined)))
    }

    /// Two branches that install for different harnesses both write here, and both are right.
    fn join(mut self, theirs: Self) -> Self {
        for mut added in theirs.additions {
            let is_same = |own: &&mut Addition| {
                (&own.file, &own.what, &own.item) == (&added.file, &added.what, &added.item)
            };
            match self.additions.iter_mut().find(is_same) {
                Some(own) => {
                    added.targets.retain(|target| !own.targets.contains(target));
                    own.targets.append(&mut added.targets);
                }
                None => self.additions.push(added),
            }
        }
        self.folders.extend(theirs.folders);
        self.folders.sort();
        self.folders.dedup();
        self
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
    pub fn save(&self, site: &InstallSite) -> Result<()> {
        if !self.additions.is_empty() {
            return files::write_atomic(&site.receipt, text::json::pretty(self)? + "\n").map(drop);
        }
        files::remove(&site.receipt)?;
        let folders = site.receipt.ancestors().skip(1);
        folders.take_while(|folder| *folder != site.anchor).for_each(site::remove_if_empty);
        Ok(())
    }
}
