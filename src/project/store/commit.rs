//! Commits the files of a change, where the user or the settings ask for that.

use super::journal::Journal;
use super::{ChangeReport, ChangeSet};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::files::Lock;
use crate::project::folder::PlanningFolder;
use crate::project::rules;
use crate::project::settings::ProjectSettings;
use crate::{git, text};

const RULE: &str = "project-not-committed";

#[derive(Debug)]
pub struct Commit {
    /// `None` leaves it to the settings.
    asked: Option<bool>,
    /// Keeps other changes that commit waiting, so that each gets a commit of its own.
    _turn: Option<Lock>,
}

impl Commit {
    /// Call this before taking the folder's locks, which are let go before the commit is made.
    pub fn prepare(folder: &PlanningFolder, asked: Option<bool>) -> Result<Self> {
        let is_wanted = asked.unwrap_or_else(|| {
            ProjectSettings::read(folder).is_ok_and(|found| found.commits_changes())
        });
        // If git fails here, it fails again for the commit, and the cause is told then.
        let path = (is_wanted && !git::is_inside_own_command())
            .then(|| git::run(&folder.path, &["rev-parse", "--git-path", "pde-commit.lock"]).ok())
            .flatten();
        let turn = path.map(|path| Lock::transient(&folder.path.join(path.trim_end())));
        Ok(Self { asked, _turn: turn.transpose()? })
    }

    pub fn make(self, change: &ChangeSet, journal: &Journal, outcome: &mut ChangeReport) {
        let ChangeSet { folder, settings, .. } = change;
        if journal.files.is_empty() || !self.asked.unwrap_or(settings.commits_changes()) {
            return;
        }
        let refusal =
            |cause| Diagnostic::warning(RULE, format!("nothing was committed, since {cause}"));
        if change.diagnostics.iter().any(|found| found.rule == rules::CONFIG.name) {
            return outcome
                .diagnostics
                .push(refusal("config.json is unreadable and may forbid it"));
        }
        if !settings.allows_commits() {
            let refusal = refusal("config.json sets `commit_docs` to false");
            return outcome.diagnostics.extend(self.asked.map(|_| refusal));
        }
        // This commit would run the hook again, without end.
        if git::is_inside_own_command() {
            return outcome.diagnostics.push(refusal("a git hook ran this during another commit"));
        }
        let files: Vec<&str> = journal.files.iter().map(|file| file.path.as_str()).collect();
        let subject = text::shorten(&text::one_line(&outcome.message), 56);
        match git::commit(&folder.path, &files, &format!("docs(planning): {subject}")) {
            Ok(id) => outcome.commit = Some(id),
            Err(error) => {
                let severity =
                    if self.asked.is_some() { Severity::Error } else { Severity::Warning };
                let message =
                    format!("the files are written, but not committed: {}", error.message);
                let first = error.help.map(|help| help + ", then ").unwrap_or_default();
                let help = format!("{first}commit them yourself; do not run this again");
                outcome.diagnostics.push(Diagnostic::new(RULE, severity, message).help(help));
            }
        }
    }
}
