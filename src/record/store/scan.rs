//! Finds the record files in the store by their names, at any depth. It follows no link.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Store;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files;
use crate::record::rules::UNREADABLE;

const SKIPPED: &str = "record-skipped";

#[derive(Debug, Clone)]
pub struct RecordPlace {
    pub id: String,
    pub file: PathBuf,
    /// A flat file from before records had folders. It is never written.
    pub is_legacy: bool,
    /// The id of the record whose folder holds this one's.
    pub inside: Option<String>,
}

impl RecordPlace {
    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }
}

#[derive(Default)]
pub(super) struct Contents {
    pub places: Vec<RecordPlace>,
    pub folders: Vec<PathBuf>,
    skipped: Vec<Diagnostic>,
}

impl Store {
    /// One place for each id, in the order of the ids, and what was skipped.
    pub(super) fn scan(&self) -> Result<(Vec<RecordPlace>, Vec<Diagnostic>)> {
        let mut all = match self.contents(&self.folder) {
            Ok(top) => top,
            Err(cause) if cause.kind() == ErrorKind::NotFound && self.workdir.is_dir() => {
                Contents::default()
            }
            Err(cause) => {
                let missing = if self.workdir.is_dir() { &self.folder } else { &self.workdir };
                return Err(Error::io("open the folder", missing, &cause));
            }
        };
        while !all.folders.is_empty() {
            let level = std::mem::take(&mut all.folders);
            let found = files::map_in_parallel(&level, || (), |(), folder| self.contents(folder));
            for (folder, contents) in level.iter().zip(found) {
                match contents {
                    Ok(contents) => {
                        all.places.extend(contents.places);
                        all.folders.extend(contents.folders);
                        all.skipped.extend(contents.skipped);
                    }
                    Err(cause) => {
                        let error = Error::io("open the folder", folder, &cause);
                        let error = error.in_file(self.shown(folder));
                        all.skipped.push(error.into_diagnostic(UNREADABLE.name, Severity::Warning));
                    }
                }
            }
        }
        all.places
            .sort_by(|a, b| (&a.id, a.is_legacy, &a.file).cmp(&(&b.id, b.is_legacy, &b.file)));
        all.places.dedup_by(|copy, kept| {
            if copy.id == kept.id && !copy.is_legacy {
                let reason = format!("{} has the same id", self.shown(&kept.file));
                all.skipped.push(self.skipped(&copy.file, &reason));
            }
            copy.id == kept.id
        });
        Ok((all.places, all.skipped))
    }

    pub(super) fn contents(&self, folder: &Path) -> std::io::Result<Contents> {
        let is_legacy = folder.as_os_str() == self.folder.as_os_str();
        let mut contents = Contents::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, kind) = (entry.file_name(), entry.file_type()?);
            let name = name.to_string_lossy();
            let stem = name.strip_suffix(".json");
            if name.starts_with('.') {
                continue;
            } else if kind.is_dir() {
                contents.folders.push(entry.path());
            } else if !kind.is_file() && (stem.is_some() || name.contains("--")) {
                contents
                    .skipped
                    .push(self.skipped(&entry.path(), "it is a link or a special file"));
            } else if let Some(stem) = stem {
                let Some(id) = stem.strip_prefix("pde-").or(is_legacy.then_some(stem)) else {
                    contents.skipped.push(self.skipped(&entry.path(), "it is not a record"));
                    continue;
                };
                let inside = folder.parent().filter(|_| !is_legacy).and_then(id_of_folder);
                contents.places.push(RecordPlace {
                    id: id.into(),
                    file: entry.path(),
                    is_legacy,
                    inside,
                });
            }
        }
        Ok(contents)
    }

    fn skipped(&self, path: &Path, reason: &str) -> Diagnostic {
        Diagnostic::note(SKIPPED, format!("skipped, since {reason}")).in_file(self.shown(path))
    }
}

fn id_of_folder(folder: &Path) -> Option<String> {
    Some(folder.file_name()?.to_str()?.split_once("--")?.1.to_owned())
}
