//! What installing or uninstalling did.

use serde::Serialize;

use super::target::InstallTarget;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Error;

#[derive(Debug, Clone, Serialize)]
pub struct InstallReport {
    pub targets: Vec<InstallTarget>,
    pub dry_run: bool,
    pub changes: Vec<InstallChange>,
    /// What is left for the person to do.
    pub next: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The first part that failed. The others were still done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct InstallChange {
    pub action: ChangeKind,
    pub file: String,
    pub what: String,
    /// What to add by hand, where it could not be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snippet: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Updated,
    Unchanged,
    Removed,
    /// The user's own version stands in its place, or another target still needs it.
    Kept,
    Failed,
}

impl InstallReport {
    pub(super) fn new(targets: Vec<InstallTarget>, dry_run: bool) -> Self {
        let (changes, next, diagnostics) = Default::default();
        Self { targets, dry_run, changes, next, diagnostics, error: None }
    }

    pub(super) fn note(&mut self, action: ChangeKind, file: &str, what: &str) {
        self.changes.push(InstallChange {
            action,
            file: file.into(),
            what: what.into(),
            snippet: None,
        });
    }

    pub(super) fn fail(&mut self, file: &str, what: &str, snippet: Option<String>, error: Error) {
        self.blame(file, error);
        let (file, what) = (file.into(), what.into());
        self.changes.push(InstallChange { action: ChangeKind::Failed, file, what, snippet });
    }

    /// Turns a change that was noted into a failure, since its file could not be written.
    pub(super) fn retract(
        &mut self,
        file: &str,
        what: &str,
        snippet: Option<String>,
        error: &Error,
    ) {
        self.blame(file, error.clone());
        let is_unmade = |change: &&mut InstallChange| {
            matches!(change.action, ChangeKind::Added | ChangeKind::Updated | ChangeKind::Removed)
                && change.file == file
                && change.what == what
        };
        if let Some(change) = self.changes.iter_mut().find(is_unmade) {
            (change.action, change.snippet) = (ChangeKind::Failed, snippet);
        }
    }

    fn blame(&mut self, file: &str, error: Error) {
        let diagnostic = error.in_file(file).into_diagnostic("left-untouched", Severity::Error);
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub(super) fn concluded(mut self) -> Self {
        let failure = self.diagnostics.iter().find(|found| found.severity == Severity::Error);
        self.error = failure.map(Diagnostic::summary);
        self
    }
}
