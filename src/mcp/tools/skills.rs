//! The tools that align a draft with the installed skills, and read one of them.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use crate::align::{self, Alignment, Options};
use crate::config::{Workspace, expand_home};
use crate::draft;
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::record::Store;
use crate::surface::{self, Kind, Scope, Selection, Shown};
use crate::{decompose, files};

#[derive(Deserialize, JsonSchema)]
struct Sources {
    /// Whose skills to read. Default: all
    scope: Option<Scope>,
    /// Read only these folders
    #[serde(default)]
    source_roots: Vec<PathBuf>,
    /// Add pde's built-in library
    #[serde(default)]
    builtin: bool,
}

impl Sources {
    fn selection(self, workspace: &Workspace) -> Selection {
        let roots =
            self.source_roots.iter().map(|root| workspace.cwd.join(expand_home(root))).collect();
        Selection { roots, scope: self.scope.unwrap_or_default(), builtin: self.builtin }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Align {
    /// The plan: one task a line, or a plan document
    draft: Option<String>,
    /// In place of draft: its file
    draft_file: Option<PathBuf>,
    /// In place of draft: a stored plan
    id: Option<String>,
    /// The draft is a request in prose
    #[serde(default)]
    decompose: bool,
    /// Entries for each task, up to 10. Default: 3
    top: Option<usize>,
    /// From 1 to 100
    min_score: Option<u32>,
    /// For the vocabulary. Default: 1500
    token_budget: Option<usize>,
    /// Default: 50 for a plain list
    max_tasks: Option<usize>,
    #[serde(flatten)]
    sources: Sources,
}

impl Tool for Align {
    const NAME: &str = "pde_align";
    const DESCRIPTION: &str = "Find the installed skills that suit each task of a draft plan. \
        Use `matches`; `near` entries did not pass.";
    type Reply = Alignment;

    fn run(self, workspace: &Workspace) -> Result<Alignment> {
        let mut options =
            Options::new(workspace).asking(self.top, self.min_score, self.token_budget);
        options.max_tasks = self.max_tasks.or(options.max_tasks);
        let draft = self.read(workspace)?;
        align::align_draft(draft, workspace, &self.sources.selection(workspace), &options)
    }
}

impl Align {
    fn read(&self, workspace: &Workspace) -> Result<Plan> {
        let text = match (&self.draft, &self.draft_file, &self.id) {
            (Some(text), _, None) => text.clone(),
            // Only a regular file: stdin is the protocol's, and a pipe could hold up the server.
            (None, Some(file), None) => files::read_text(&workspace.cwd.join(expand_home(file)))?,
            (None, None, Some(id)) => {
                let stored = Store::new(workspace).get(id)?;
                return Ok(Plan::listed(stored.tasks(), stored.diagnostics));
            }
            (None, None, None) => return Err(Error::new("Missing required parameter: draft")),
            (.., Some(_)) => return Err(Error::new("give a draft or an `id`, not both")),
        };
        if self.decompose {
            return Ok(Plan::listed(decompose::tasks(&text)?, Vec::new()));
        }
        draft::parse(&text, None)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Skill {
    /// The name or file that pde_align gave
    name: String,
    kind: Option<Kind>,
    #[serde(flatten)]
    sources: Sources,
}

impl Tool for Skill {
    const NAME: &str = "pde_skill";
    const DESCRIPTION: &str = "Read one installed skill, command, template or lesson in full.";
    type Reply = Shown;

    fn run(self, workspace: &Workspace) -> Result<Shown> {
        surface::show(workspace, &self.sources.selection(workspace), &self.name, self.kind)
    }
}
