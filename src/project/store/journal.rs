//! Makes a change to several files happen wholly or not at all.
//!
//! The journal is written first and removed last. While it exists the change has not happened,
//! and whoever finds it puts every file back.

use std::collections::BTreeSet;
use std::fs;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::project::folder::{JOURNAL, PlanningFolder};
use crate::project::rules;
use crate::{files, limits, text};

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    pub files: Vec<FileChange>,
    /// The folders that the change makes.
    folders: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    /// `None` where there is no file.
    pub before: Option<FileContents>,
    pub after: Option<FileContents>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FileContents {
    Text(String),
    Bytes(Vec<u8>),
}

impl From<Vec<u8>> for FileContents {
    fn from(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }
}

impl Journal {
    /// The staged files that differ from those on disk.
    pub fn of(folder: &PlanningFolder) -> Result<Self> {
        let mut journal = Self { version: VERSION, files: Vec::new(), folders: BTreeSet::new() };
        for (path, after) in &folder.staged {
            let before = folder.bytes_on_disk(path)?;
            if before != *after {
                // A larger file could not be read back.
                limits::check_input(after.as_deref().unwrap_or_default()).map_err(|error| {
                    let message = error.message.replace("the input is", "this file would be");
                    Error { message, ..error.in_file(folder.show(path)) }
                })?;
                let new = parents(path).filter(|parent| !folder.path.join(parent).exists());
                journal.folders.extend(new.map(str::to_owned));
                let (before, after) = (before.map(Into::into), after.clone().map(Into::into));
                journal.files.push(FileChange { path: path.clone(), before, after });
            }
        }
        Ok(journal)
    }

    /// Writes the change, and names each file that could not keep its encoding or its owner.
    pub fn apply(&self, folder: &PlanningFolder) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        if self.files.is_empty() {
            return Ok(warnings);
        }
        put(folder, JOURNAL, Some(&FileContents::Text(text::json::pretty(self)?)))?;
        let written = self.files.iter().try_for_each(|FileChange { path, before, after }| {
            if let (Some(FileContents::Bytes(_)), Some(FileContents::Text(text))) = (before, after)
            {
                warnings.extend((!text.is_ascii()).then(|| files::recoded(&folder.show(path))));
            }
            put(folder, path, after.as_ref()).map(|warning| warnings.extend(warning))
        });
        written.and_then(|()| put(folder, JOURNAL, None)).map(|_| warnings).inspect_err(|_| {
            // If this fails too, the journal stays for the next command.
            let _ = self.roll_back(folder);
        })
    }

    /// Rolls back what an earlier command left half done. The caller holds the locks.
    pub fn recover(folder: &PlanningFolder) -> Result<Option<Diagnostic>> {
        files::remove_temporaries(&folder.path);
        let (path, shown) = (folder.path.join(JOURNAL), folder.show(JOURNAL));
        if !path.is_file() {
            return Ok(None);
        }
        // It holds two copies of each file, so the limit on input does not fit it.
        let text = fs::read_to_string(&path).map_err(|e| Error::io("read", shown.as_ref(), &e))?;
        let journal = Self::parse(&text).map_err(|error| {
            error.in_file(&shown).help("remove it, and check the tree with `pde project doctor`")
        })?;
        journal.roll_back(folder).map(Some)
    }

    fn parse(text: &str) -> Result<Self> {
        let journal: Self = text::json::parse_stored(text)?;
        if journal.version != VERSION {
            return Err(Error::new(format!(
                "a newer pde wrote this (version {})",
                journal.version
            )));
        }
        let mut paths = journal.files.iter().map(|file| &file.path).chain(&journal.folders);
        match paths.find(|path| !files::stays_inside(path)) {
            Some(path) => Err(Error::new(format!("`{path}` lies outside the planning folder"))),
            None => Ok(journal),
        }
    }

    fn roll_back(&self, folder: &PlanningFolder) -> Result<Diagnostic> {
        let mut edited = Vec::new();
        // Last first, so that on a full disk each step has the room that it had on the way in.
        for FileChange { path, before, after } in self.files.iter().rev() {
            let now = folder.bytes_on_disk(path)?.map(FileContents::from);
            let is_inside = is_inside(folder, path);
            if let Some(parent) = folder.path.join(path).parent().filter(|_| is_inside) {
                files::remove_temporaries(parent);
            }
            if now == *after && is_inside {
                put(folder, path, before.as_ref())?;
            } else if now != *before {
                edited.push(path.as_str());
            }
        }
        for made in self.folders.iter().rev().filter(|made| is_inside(folder, made)) {
            // One that holds other files by now stays.
            let _ = fs::remove_dir(folder.path.join(made));
        }
        if edited.is_empty() {
            put(folder, JOURNAL, None)?;
            return Ok(rules::INTERRUPTED.says("an earlier change was cut off, and is rolled back"));
        }
        let kept = format!("pde-journal-{}.json", jiff::Timestamp::now().as_second());
        files::rename(&folder.path.join(JOURNAL), &folder.path.join(&kept))?;
        let message = format!(
            "an earlier change was cut off, and is rolled back but for {}, edited since",
            edited.join(", ")
        );
        let help = "this file has the earlier texts; run `pde project doctor`, then remove it";
        Ok(rules::INTERRUPTED.says(message).in_file(folder.show(&kept)).help(help))
    }
}

fn put(
    folder: &PlanningFolder,
    file: &str,
    contents: Option<&FileContents>,
) -> Result<Option<Diagnostic>> {
    let path = folder.path.join(file);
    let result = match contents {
        Some(FileContents::Text(text)) => files::write_atomic(&path, text),
        Some(FileContents::Bytes(bytes)) => files::write_atomic(&path, bytes),
        None => files::remove(&path).map(|()| None),
    };
    let warning = result.map_err(|error| error.in_file(folder.show(file)))?;
    Ok(warning.map(|warning| warning.in_file(folder.show(file))))
}

fn parents(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// A journal may come with a repository, so no link may lead its writes out of the folder.
fn is_inside(folder: &PlanningFolder, file: &str) -> bool {
    let real = folder.path.join(file).ancestors().find_map(|path| path.canonicalize().ok());
    real.zip(folder.path.canonicalize().ok()).is_some_and(|(real, top)| real.starts_with(top))
}
