//! Adds a record. Its folder is filled out of sight and then moved into place, so it needs no lock.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::record::{Record, SaveOptions, export};
use crate::{files, limits, text};

pub const AGENTS_FILE: &str = "AGENTS.md";
const STAGING_PREFIX: &str = ".new-";
/// A staging folder older than this belongs to a writer that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
/// Below a folder with a longer path, a child's files could pass macOS's limit of 1,024 bytes.
const LONGEST_PARENT_PATH: usize = 900;

impl Store {
    /// Stores a new record, and returns it with its folder, parent and Markdown path filled in.
    pub fn save(&self, mut record: Record, options: &SaveOptions) -> Result<Record> {
        let store = self.for_saving(options);
        let mut home = store.folder.clone();
        if let Some(name) = &options.parent {
            let parent =
                self.find_for_writing(name).and_then(|(place, _)| self.open(&place).map(|_| place));
            let parent = parent.map_err(|error| Error {
                kind: ErrorKind::Failure,
                message: format!("cannot use the parent: {}", error.message),
                ..error
            })?;
            // Any other child stands at the top, and `parent_pde_id` alone gives its place.
            if !parent.is_legacy && parent.folder().as_os_str().len() <= LONGEST_PARENT_PATH {
                home = parent.folder().to_owned();
            }
            record.parent_pde_id = Some(parent.id);
        }
        let name = folder_name(&record);
        let folder = home.join(&name);
        record.folder_name = Some(name);
        let json = text::json::pretty(&record)?;
        limits::check_stored(&json)?;
        let mut contents = record_files(&record.id, json, export::markdown(&record)).to_vec();
        record.markdown_path = Some(files::slashed(&folder.join(&contents[1].0)));
        contents.extend(options.agents_md.then(|| (AGENTS_FILE.into(), export::agents(&record))));
        store.add_folder(&folder, &contents)?;
        Ok(record)
    }

    /// Makes `folder` appear with all of `contents`, or not at all.
    pub(super) fn add_folder(&self, folder: &Path, contents: &[(PathBuf, String)]) -> Result<()> {
        self.remove_abandoned();
        let staging = self.folder.join(format!("{STAGING_PREFIX}{}", uuid::Uuid::new_v4()));
        let written = contents
            .iter()
            .try_for_each(|(name, text)| files::write_atomic(&staging.join(name), text).map(drop))
            .and_then(|()| files::rename(&staging, folder));
        written.map_err(|error| {
            let _ = fs::remove_dir_all(&staging);
            error.in_file(self.shown(&self.folder))
        })
    }

    fn remove_abandoned(&self) {
        let is_abandoned = |entry: &fs::DirEntry| {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)
                && age().is_some_and(|age| age > ABANDONED_AFTER)
        };
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(is_abandoned)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

pub fn record_files(id: &str, json: String, markdown: String) -> [(PathBuf, String); 2] {
    [(format!("pde-{id}.json").into(), json), (format!("pde-{id}.md").into(), markdown)]
}

/// The stamp is in local time, as mcp-pde's is.
pub fn folder_name(record: &Record) -> String {
    let time: Timestamp = record.timestamp.parse().unwrap_or_else(|_| Timestamp::now());
    format!("{}--{}", time.to_zoned_datetime(TimeZone::system()).strftime("%y%m%d%H%M"), record.id)
}
