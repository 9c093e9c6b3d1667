//! Which plan is meant when none is named.

use schemars::JsonSchema;
use serde::Serialize;

use super::tracked::Tracked;
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::draft::{self, Located};
use crate::error::{Error, Result};
use crate::record::Store;
use crate::{plan, project, text};

/// Of the plan files that a project has, only this many of the newest are read.
const MOST_FILES: usize = 200;

/// A plan that has open tasks.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Choice {
    pub plan: String,
    pub title: String,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug)]
pub enum Chosen {
    One(Box<Tracked>),
    Several(Vec<Choice>),
    /// With the command for the project's next step, if there is a project.
    Nothing(Option<String>),
}

/// The project's next plan, or else the only file or record with open tasks.
pub fn choose(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> Result<Chosen> {
    let (current, command) = project::current_plan(workspace)?.unzip();
    if let Some(plan) = current.flatten() {
        return Ok(Chosen::One(Box::new(Tracked::read(workspace, &plan.path, None)?)));
    }
    let mut choices = open_files(workspace, diagnostics);
    let listing = Store::new(workspace).list(None, Some(0))?;
    diagnostics.extend(listing.diagnostics);
    choices.extend(listing.records.into_iter().filter(|record| record.done < record.actions).map(
        |record| Choice {
            plan: record.id,
            title: record.primary,
            done: record.done,
            total: record.actions,
        },
    ));
    choices.iter_mut().for_each(|c| c.title = text::shorten(&text::one_line(&c.title), 60));
    Ok(match &choices[..] {
        [] => Chosen::Nothing(command),
        [only] => Chosen::One(Box::new(Tracked::open(workspace, &only.plan, None)?)),
        _ => Chosen::Several(choices),
    })
}

/// The plan that [`choose`] takes, for a command that cannot go on without one.
pub fn only_open_plan(workspace: &Workspace) -> Result<Tracked> {
    let error = match choose(workspace, &mut Vec::new())? {
        Chosen::One(tracked) => return Ok(*tracked),
        Chosen::Nothing(_) => Error::new("no draft was given, and no plan has open tasks")
            .help("name a plan's file, or give the draft itself"),
        Chosen::Several(choices) => {
            let names = Vec::from_iter(choices.iter().map(|choice| &*choice.plan)).join(", ");
            Error::new(format!("no draft was given, and {} plans have open tasks", choices.len()))
                .help(format!("name one of them: {}", text::shorten(&names, 400)))
        }
    };
    Err(error)
}

fn open_files(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> Vec<Choice> {
    let (mut ready, mut blocked) = (Vec::new(), Vec::new());
    for Located { path, file, .. } in draft::locate(&workspace.root, MOST_FILES) {
        // The roadmap says which of these is next.
        if file.starts_with(".planning/") {
            continue;
        }
        match Tracked::read(workspace, &path, None) {
            Ok(tracked) => {
                let list =
                    if tracked.blocker(workspace).is_some() { &mut blocked } else { &mut ready };
                let Tracked { name, plan, .. } = tracked;
                let (done, total) = (plan::count_done(&plan.tasks), plan.tasks.len());
                let title = plan.title.unwrap_or_default();
                list.extend((done < total).then_some(Choice { plan: name, title, done, total }));
            }
            Err(error) => {
                diagnostics.push(error.into_diagnostic("plan-unreadable", Severity::Note))
            }
        }
    }
    // Tasks that all wait for each other are still open, and must not pass for none.
    if ready.is_empty() { blocked } else { ready }
}
