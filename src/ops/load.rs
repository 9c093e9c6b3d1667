//! The one way to take a plan from text, a file, stdin, a record or a project.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, slashed};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::{Dialect, Plan};
use crate::progress::{PlanSource, Tracked};
use crate::record::Store;
use crate::{decompose, draft, files, text};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Input {
    /// The plan: one task a line, or a plan document
    pub draft: Option<String>,
    /// In place of draft: its file
    pub draft_file: Option<PathBuf>,
    /// In place of draft: a stored plan
    pub id: Option<String>,
    /// The draft's format, if it is misread
    pub dialect: Option<Dialect>,
    /// The draft is a request in prose
    #[serde(default)]
    pub decompose: bool,
}

/// The plan that `input` stands for. Errors and diagnostics name its file.
pub fn load(workspace: &Workspace, input: &Input) -> Result<Plan> {
    match &input.id {
        None => input.parse(&input.read()?),
        Some(_) if input.draft.is_some() || input.draft_file.is_some() => {
            Err(Error::new("give a draft or an `id`, not both"))
        }
        Some(name) => {
            let source = PlanSource::find(workspace, name, Store::get).map_err(|error| {
                let is_text = error.kind == ErrorKind::NotFound && name.contains(' ');
                if is_text {
                    error.help("to give a task or a plan as text, use --draft")
                } else {
                    error
                }
            })?;
            Ok(Tracked::load(workspace, source, input.dialect)?.plan)
        }
    }
}

impl Input {
    /// A `PLAN|ID` argument. A file or pipe that the shell can see is read as a draft, and so is
    /// `-`. Any other name is left to [`PlanSource::find`].
    pub fn named(name: &Path) -> Self {
        let is_draft = name == "-" || name.metadata().is_ok_and(|found| !found.is_dir());
        match name.to_str().filter(|_| !is_draft) {
            Some(id) => Self { id: Some(id.to_owned()), ..Self::default() },
            None => Self { draft_file: Some(name.to_owned()), ..Self::default() },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.draft.is_none() && self.draft_file.is_none() && self.id.is_none()
    }

    /// The file that the draft comes from, if it comes from one.
    pub fn file(&self) -> Option<String> {
        let path = self.draft_file.as_deref().filter(|_| self.draft.is_none());
        path.map(slashed).filter(|path| path != "-")
    }

    /// The draft's text, which is not blank.
    pub fn read(&self) -> Result<String> {
        let text = match (&self.draft, &self.draft_file) {
            (Some(text), _) => text::clean(text).into_owned(),
            (None, Some(path)) => {
                files::read_input(path).map_err(|cause| unreadable(path, cause))?
            }
            (None, None) => return Err(Error::missing(&["draft"])),
        };
        if text.trim().is_empty() {
            let error = Error::new("the draft is empty").help("write one task on each line");
            return Err(Error { file: self.file(), ..error });
        }
        Ok(text)
    }

    fn parse(&self, text: &str) -> Result<Plan> {
        let parsed = if self.decompose {
            decompose::tasks(text).map(|tasks| Plan::listed(tasks, Vec::new()))
        } else {
            draft::parse(text, self.dialect)
        };
        let mut plan = parsed.map_err(|error| Error { file: self.file(), ..error })?;
        if self.draft.is_some() && Path::new(text.trim()).is_file() {
            let message = format!("`{}` was read as a task, and not as a file", text.trim());
            let help = "name a file with --draft-file, or as `draft_file`";
            plan.diagnostics.push(Diagnostic::warning("path-as-draft", message).help(help));
        }
        plan.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.file = self.file());
        Ok(plan)
    }
}

/// Callers of pan-wizard match the start of this message.
fn unreadable(path: &Path, cause: Error) -> Error {
    let reason = match &cause.kind {
        ErrorKind::Io { reason } => reason,
        _ => &cause.message,
    };
    let message = format!("draft file not found or unreadable: {} ({reason})", slashed(path));
    Error { help: cause.help, ..Error::new(message) }
}
