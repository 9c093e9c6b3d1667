//! The one way to write a `.planning/` folder: under GSD's locks, wholly or not at all.

mod commit;
mod journal;
mod locks;

use jiff::ZonedDateTime;
use serde::Serialize;

use commit::Commit;
use journal::Journal;
use locks::Locks;

use super::document::EditedText;
use super::folder::PlanningFolder;
use super::rules;
use super::settings::ProjectSettings;
use super::status::{Suggestion, next_step};
use super::tree::ProjectTree;
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;

/// Where a change goes, and whether it is committed. `None` leaves that to config.json.
#[derive(Debug, Clone, Copy)]
pub struct ChangeTarget<'a> {
    pub workspace: &'a Workspace,
    pub commit: Option<bool>,
}

/// What a command that writes did.
#[derive(Debug, Default, Serialize)]
pub struct ChangeReport {
    pub message: String,
    /// The milestone, phase, plan or quick task that it was about.
    pub id: Option<String>,
    /// The file that it was mainly about.
    pub file: Option<String>,
    pub written: Vec<String>,
    pub removed: Vec<String>,
    pub commit: Option<String>,
    pub next: Option<Suggestion>,
    /// An error here means that the files were written, but could not be committed.
    pub diagnostics: Vec<Diagnostic>,
}

impl ChangeReport {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// `file` is a path inside the planning folder.
    pub(super) fn about(self, id: impl ToString, file: &str) -> Self {
        Self { id: Some(id.to_string()), file: Some(file.to_owned()), ..self }
    }
}

/// Edits that are not written yet. Reading through it shows them.
#[derive(Debug)]
pub struct ChangeSet {
    pub folder: PlanningFolder,
    pub settings: ProjectSettings,
    pub now: ZonedDateTime,
    pub diagnostics: Vec<Diagnostic>,
}

impl ChangeTarget<'_> {
    /// Runs `edit` under the locks, and writes what it staged unless it fails.
    pub(super) fn change(
        self,
        edit: &mut dyn FnMut(&mut ChangeSet) -> Result<ChangeReport>,
    ) -> Result<ChangeReport> {
        let folder = PlanningFolder::find(self.workspace)?;
        let commit = Commit::prepare(&folder, self.commit)?;
        let locks = Locks::acquire(&folder)?;
        let mut diagnostics = Vec::from_iter(Journal::recover(&folder)?);
        let settings = ProjectSettings::read(&folder).unwrap_or_else(|error| {
            diagnostics.push(error.into_diagnostic(rules::CONFIG.name, Severity::Warning));
            ProjectSettings::default()
        });
        let mut change = ChangeSet { folder, settings, now: ZonedDateTime::now(), diagnostics };
        let outcome = edit(&mut change)?;
        let journal = Journal::of(&change.folder)?;
        change.diagnostics.extend(journal.apply(&change.folder)?);
        let mut outcome = change.report(&journal, outcome);
        // Git runs hooks, and one of them may call `pde` or GSD, which would wait for these locks.
        drop(locks);
        commit.make(&change, &journal, &mut outcome);
        Ok(outcome)
    }
}

impl ChangeSet {
    /// The tree with this change in it. One with a merge conflict is not edited.
    pub fn tree(&self) -> Result<ProjectTree> {
        let tree = ProjectTree::read(&self.folder)?;
        match tree.diagnostics.iter().find(|found| found.rule == rules::CONFLICT.name).cloned() {
            Some(conflict) => Err(conflict.into()),
            None => Ok(tree),
        }
    }

    /// Whether no staged file differs from the one on disk.
    pub fn is_empty(&self) -> Result<bool> {
        Ok(Journal::of(&self.folder)?.files.is_empty())
    }

    pub fn date(&self) -> String {
        self.now.strftime("%Y-%m-%d").to_string()
    }

    pub fn minute(&self) -> String {
        self.now.strftime("%Y-%m-%d %H:%M").to_string()
    }

    pub fn put(&mut self, file: &str, contents: impl Into<Vec<u8>>) {
        self.folder.staged.insert(file.to_owned(), Some(contents.into()));
    }

    /// Adds a file, unless there is one.
    pub fn create(&mut self, file: &str, contents: impl Into<Vec<u8>>) {
        if !self.folder.has(file) {
            self.put(file, contents);
        }
    }

    pub fn remove(&mut self, file: &str) {
        self.folder.staged.insert(file.to_owned(), None);
    }

    pub fn edit(&mut self, file: &str, edit: impl FnOnce(&mut EditedText)) -> Result<()> {
        let bytes = self.folder.bytes(file)?.unwrap_or_default();
        let mut document =
            EditedText::new(&bytes).map_err(|e| e.in_file(self.folder.show(file)))?;
        edit(&mut document);
        self.put(file, document.bytes());
        Ok(())
    }

    fn report(&self, journal: &Journal, outcome: ChangeReport) -> ChangeReport {
        let folder = &self.folder;
        let shown = |is_written: bool| {
            let files = journal.files.iter().filter(|file| file.after.is_some() == is_written);
            files.map(|file| folder.show(&file.path)).collect()
        };
        let next = || {
            ProjectTree::read(folder).ok().map(|tree| next_step(folder, &tree, &tree.position()))
        };
        ChangeReport {
            file: outcome.file.map(|file| folder.show(&file)),
            written: shown(true),
            removed: shown(false),
            next: outcome.next.or_else(next),
            diagnostics: self.diagnostics.clone(),
            ..outcome
        }
    }
}
