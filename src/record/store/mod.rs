//! The `.pde/` folder. An id is only ever compared with the names found there, never made a path.

mod edit;
mod list;
mod newest;
mod save;
mod scan;

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
pub use list::{RecordListing, RecordSummary, RecordTree};
use scan::RecordPlace;

use super::rules::FIELD;
use super::{SaveOptions, Stored};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::text::Decoded;
use crate::{files, text};

const FOLDER: &str = ".pde";
const LATEST: &str = "latest";

#[derive(Debug, Clone)]
pub struct Store {
    workdir: PathBuf,
    folder: PathBuf,
}

impl Store {
    /// The store in the working folder or, if that has no records, the nearest one above it in the
    /// repository that has some.
    pub fn new(workspace: &Workspace) -> Self {
        let Workspace { cwd, root, .. } = workspace;
        let store_in = |folder: &Path| Self { workdir: cwd.clone(), folder: folder.join(FOLDER) };
        // A `.pde/` may hold only an install's receipt, or the runs of workflows.
        let is_used = |store: &Self| !store.scan().is_ok_and(|(places, _)| places.is_empty());
        let folders = cwd.ancestors().take_while(|folder| cwd != root && folder.starts_with(root));
        folders.map(store_in).find(is_used).unwrap_or_else(|| store_in(cwd))
    }

    /// The store that gets a new record: a child goes to its parent's, and any other record to the
    /// working folder's, as in mcp-pde.
    fn for_saving(&self, options: &SaveOptions) -> Self {
        match options.parent {
            Some(_) => self.clone(),
            None => Self { folder: self.workdir.join(FOLDER), ..self.clone() },
        }
    }

    /// Says so if saving with `options` starts a store that hides this one.
    pub fn second_store(&self, options: &SaveOptions) -> Option<Diagnostic> {
        let above = self.folder.parent().filter(|_| self.for_saving(options).folder != self.folder);
        let above = files::slashed(above?);
        let message = format!("this starts a second store, which hides the one in {above}");
        let help = format!("to use that one, remove .pde/ here and pass `--workdir {above}`");
        Some(Diagnostic::warning("second-store", message).help(help))
    }

    /// The record that `name` means: an id, a unique start of one, or `latest`.
    pub fn get(&self, name: &str) -> Result<Stored> {
        self.found(self.find(name)?)
    }

    /// [`Self::get`] for a caller that writes something from the record.
    pub fn get_for_writing(&self, name: &str) -> Result<Stored> {
        self.found(self.find_for_writing(name)?)
    }

    fn found(&self, (place, skipped): (RecordPlace, Vec<Diagnostic>)) -> Result<Stored> {
        let mut stored = self.open(&place)?.0;
        stored.diagnostics.extend(skipped);
        Ok(stored)
    }

    /// Also gives the files that could not be read, where one of them may have been meant.
    fn find(&self, name: &str) -> Result<(RecordPlace, Vec<Diagnostic>)> {
        if name == LATEST {
            let RecordListing { records, mut diagnostics, .. } = self.list(None, Some(1))?;
            diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Note);
            let latest = records.into_iter().next().ok_or_else(|| self.none_left(&diagnostics))?;
            return Ok((latest.place, diagnostics));
        }
        let places = self.scan()?.0;
        let place = self.choose(name, &places)?;
        Ok((place.clone(), Vec::new()))
    }

    /// For a writer, to whom `latest` must not mean the record before one that is damaged.
    fn find_for_writing(&self, name: &str) -> Result<(RecordPlace, Vec<Diagnostic>)> {
        let (place, skipped) = self.find(name)?;
        if skipped.is_empty() {
            return Ok((place, skipped));
        }
        let made: Option<Timestamp> = self.open(&place)?.0.record.timestamp.parse().ok();
        let may_be_newer = |file: &&String| {
            let changed = fs::metadata(self.workdir.join(file)).and_then(|file| file.modified());
            let changed = changed.ok().and_then(|time| Timestamp::try_from(time).ok());
            changed.is_none() || changed >= made
        };
        match skipped.iter().filter_map(|found| found.file.as_ref()).find(may_be_newer) {
            Some(file) => Err(Error::new("this cannot be read, and may be the latest record")
                .in_file(file)
                .help("mend it, move it out of .pde/, or give an id from `pde list`")),
            None => Ok((place, skipped)),
        }
    }

    fn choose<'a>(&self, name: &str, places: &'a [RecordPlace]) -> Result<&'a RecordPlace> {
        // A folder's name will do too.
        let is_stamp = |stamp: &str| stamp.bytes().all(|byte| byte.is_ascii_digit());
        let id = name.split_once("--").filter(|(stamp, _)| is_stamp(stamp)).map_or(name, |p| p.1);
        if let Some(exact) = places.iter().find(|place| place.id == id) {
            return Ok(exact);
        }
        let starts = |place: &&RecordPlace| {
            !id.is_empty() && place.id.get(..id.len()).is_some_and(|s| s.eq_ignore_ascii_case(id))
        };
        match places.iter().filter(starts).collect::<Vec<_>>()[..] {
            [] => Err(self.not_found(name, places)),
            [only] => Ok(only),
            ref several => {
                let ids: Vec<&str> = several.iter().take(3).map(|place| &*place.id).collect();
                Err(Error::new(format!("{} ids start with `{name}`", several.len()))
                    .help(format!("give more of the id, as in {}", ids.join(" or "))))
            }
        }
    }

    /// Why there is no latest record: there is none at all, or each was `skipped`.
    fn none_left(&self, skipped: &[Diagnostic]) -> Error {
        match skipped.iter().find(|found| found.severity != Severity::Note).cloned() {
            Some(found) => found.into(),
            None => self.not_found(LATEST, &[]),
        }
    }

    fn not_found(&self, name: &str, places: &[RecordPlace]) -> Error {
        let starts = places.iter().map(|place| place.id.get(..name.len()).unwrap_or(&place.id));
        let near = text::suggestion(name, starts.chain([LATEST])).filter(|_| name.len() > 3);
        // Outside a repository nothing is searched for, but a store above is worth naming.
        let has_records = |folder: &&Path| {
            let store = Self { workdir: folder.to_path_buf(), folder: folder.join(FOLDER) };
            store.scan().is_ok_and(|(places, _)| !places.is_empty())
        };
        let mut above = self.workdir.ancestors().skip(1).filter(|_| places.is_empty());
        let help = match above.find(has_records) {
            _ if !places.is_empty() => {
                near.unwrap_or_else(|| "`pde list` shows the ids".to_owned())
            }
            Some(above) => format!("there is none here; try `--workdir {}`", files::slashed(above)),
            None => "there is none here yet; `pde decompose` stores one".to_owned(),
        };
        Error::not_found(format!("Decomposition {} not found", text::shorten(name, 80))).help(help)
    }

    fn open(&self, place: &RecordPlace) -> Result<(Stored, Decoded)> {
        let file = self.shown(&place.file);
        let decoded = self.read(&place.file)?;
        let mut stored = Stored::read(&decoded.text, &file)?;
        let record = &mut stored.record;
        if !record.id.is_empty() && record.id != place.id {
            let message = format!("`id` is \"{}\", but the file's name is used", record.id);
            stored.diagnostics.push(FIELD.says(message).in_file(file));
        }
        record.id.clone_from(&place.id);
        record.parent_pde_id = record.parent_pde_id.take().or_else(|| place.inside.clone());
        Ok((stored, decoded))
    }

    fn read(&self, path: &Path) -> Result<Decoded> {
        let decoded = files::read_stored(path).and_then(|bytes| Decoded::new(&bytes));
        decoded.map_err(|error| error.in_file(self.shown(path)))
    }

    fn shown(&self, path: &Path) -> String {
        files::relative(path, &self.workdir)
    }
}
