//! What a library offers: its workflows, ranked for a task, and the text of anything in it.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::definition::Workflow;
use super::library::{Library, PHASES, PROMPTS, WORKFLOWS};
use super::matching;
use crate::align::{Confidence, Match};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::text;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Catalog {
    pub task: Option<String>,
    /// Whether any workflow fits the task. If none does, `workflows` holds the nearest.
    pub matched: bool,
    pub workflows: Vec<WorkflowListing>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct WorkflowListing {
    pub id: String,
    pub title: String,
    pub description: String,
    pub complexity: Option<String>,
    pub category: Option<String>,
    pub tags: Vec<String>,
    pub file: String,
    pub total_steps: usize,
    /// How well it matches the task, from 1 to 100.
    pub score: Option<u32>,
    /// Null for a workflow that only comes near.
    pub confidence: Option<Confidence>,
}

/// The best workflows for `task`, or all of them without one.
pub fn find(workspace: &Workspace, library: Option<&Path>, task: Option<&str>) -> Result<Catalog> {
    let library = Library::open(workspace, library)?;
    let (ids, mut errors) = library.names(WORKFLOWS);
    let mut all = Vec::new();
    for id in ids {
        match load(&library, id) {
            Ok(loaded) => all.push(loaded),
            Err(error) => errors.push(error),
        }
    }
    let task = task.map(text::one_line).filter(|task| !task.is_empty());
    let workflows: Vec<WorkflowListing> = match &task {
        None => all.into_iter().map(|(listing, _)| listing).collect(),
        Some(task) => {
            let named = all.iter().map(|(listing, workflow)| (listing.id.as_str(), workflow));
            let scored = |found: Match| {
                let (listing, _) = all.iter().find(|(listing, _)| listing.id == found.file)?;
                let (score, confidence) = (Some(found.score), found.confidence);
                Some(WorkflowListing { score, confidence, ..listing.clone() })
            };
            matching::rank(workspace, task, named)?.into_iter().filter_map(scored).collect()
        }
    };
    let matched = workflows.iter().any(|listing| listing.confidence.is_some());
    let warning = |error: Error| error.into_diagnostic("workflow", Severity::Warning);
    Ok(Catalog { task, matched, workflows, diagnostics: errors.into_iter().map(warning).collect() })
}

fn load(library: &Library, id: String) -> Result<(WorkflowListing, Workflow)> {
    let source = library.workflow(&id)?;
    let workflow = Workflow::parse(&id, &source.file, &source.text)?;
    let about = workflow.about.clone();
    let listing = WorkflowListing {
        id,
        title: about.name,
        description: about.description,
        complexity: about.complexity,
        category: about.category,
        tags: about.tags,
        file: source.file,
        total_steps: workflow.steps.len(),
        score: None,
        confidence: None,
    };
    Ok((listing, workflow))
}

/// A file of the library, as it is written.
#[derive(Debug, Serialize)]
pub struct Definition {
    pub kind: &'static str,
    pub name: String,
    pub file: String,
    pub text: String,
}

/// The workflow, prompt or phase called `name`. A prompt's folders may be left out.
pub fn definition(workspace: &Workspace, library: Option<&Path>, name: &str) -> Result<Definition> {
    let library = Library::open(workspace, library)?;
    let mut all = Vec::new();
    for (kind, shelf) in [("workflow", WORKFLOWS), ("prompt", PROMPTS), ("phase", PHASES)] {
        all.extend(library.names(shelf).0.into_iter().map(|name| (kind, shelf, name)));
    }
    let ending = format!("/{name}");
    let found = all.iter().find(|(.., other)| other == name);
    if let Some((kind, shelf, name)) = found.or(all.iter().find(|(.., n)| n.ends_with(&ending)))
        && let Some(source) = library.read(*shelf, name)?
    {
        return Ok(Definition { kind, name: name.clone(), file: source.file, text: source.text });
    }
    let help = text::suggestion(name, all.iter().map(|(.., name)| name.as_str()));
    Err(Error::new(format!("there is no workflow, prompt or phase `{name}`"))
        .help(help.unwrap_or_else(|| "`pde flow find` lists the workflows".to_owned())))
}
