//! The rules about plans.

mod advice;
mod citations;
mod known;
mod tasks;

use super::installed::Installed;
use super::tree::Tree;
use super::{Request, rules, subject};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::draft;
use crate::error::Result;
use crate::files;
use crate::plan::{self, State, Task, faults};
use crate::surface::Place;
use known::Known;

#[derive(Debug)]
pub struct Plan {
    pub file: String,
    pub text: String,
}

impl Plan {
    /// GSD ticks no task: a summary says that they are all done.
    fn read(&self, tree: &Tree) -> Result<plan::Plan> {
        let mut draft = draft::parse(&self.text, None)?;
        if subject::has_summary(tree, &self.file) {
            draft.tasks.iter_mut().for_each(|task| task.state = State::Done);
        }
        Ok(draft)
    }
}

/// What all the plans of a run are held against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub request: &'a Request,
    pub tree: &'a Tree,
    pub entries: &'a [Installed],
}

pub fn check(plans: &[Plan], context: Context) -> Result<Vec<Diagnostic>> {
    if plans.is_empty() {
        return Ok(Vec::new());
    }
    let known = Known::new(context.workspace, context.tree, context.entries);
    let read =
        files::map_in_parallel(plans, || (), |(), plan| faults_of(plan, &known, context.tree));
    let (tasks, faults): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let parsed =
        plans.iter().zip(&tasks).filter_map(|(plan, tasks)| Some((plan, tasks.as_deref()?)));
    let advice = advice::check(parsed.collect(), context)?;
    Ok(faults.into_iter().flatten().chain(advice).collect())
}

/// The plan's tasks if it can be read, and what is wrong with it short of aligning them.
fn faults_of(plan: &Plan, known: &Known, tree: &Tree) -> (Option<Vec<Task>>, Vec<Diagnostic>) {
    let Plan { file, text } = plan;
    let plan::Plan { tasks, diagnostics: mut found, .. } = match plan.read(tree) {
        Ok(draft) => draft,
        Err(error) => return (None, vec![rules::UNREADABLE_PLAN.of(error).in_file(file)]),
    };
    found.extend(faults::find(&tasks));
    found.extend(tasks::check(&tasks));
    found.extend(known.judge(&citations::find(text, &tasks)));
    (Some(tasks), found.into_iter().map(|finding| finding.in_file(file)).collect())
}

/// Where `plans` cite one of the entries that are `gone`.
pub fn citations_of(gone: &[Place], plans: &[Plan], context: Context) -> Vec<Diagnostic> {
    let known = Known::new(context.workspace, context.tree, context.entries);
    let mut found = Vec::new();
    for plan @ Plan { file, text } in plans {
        let Ok(draft) = plan.read(context.tree) else { continue };
        let cited = known.judge_removed(gone, &citations::find(text, &draft.tasks));
        found.extend(cited.into_iter().map(|finding| finding.in_file(file)));
    }
    found
}
