//! The rules about plans.

mod advice;
mod citations;
mod context;
mod files;
mod known;
mod requirements;
mod tasks;

use rustc_hash::FxHashSet;

use super::rules;
use super::tree::folder_of;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::plan::{Plan, faults};
use crate::surface::Place;
use known::Known;

pub use context::{Context, PlanFile};
pub use requirements::sources as spec_files;

pub fn check(plans: &[PlanFile], context: Context) -> Result<Vec<Diagnostic>> {
    if plans.is_empty() {
        return Ok(Vec::new());
    }
    let known = Known::new(context.workspace, context.tree, context.entries);
    let read =
        crate::files::map_in_parallel(plans, || (), |(), plan| faults_of(plan, &known, context));
    let (read, faults): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let parsed = plans.iter().zip(&read).filter_map(|(plan, read)| Some((plan, read.as_ref()?)));
    let advice = advice::check(parsed.collect(), context)?;
    // The plans of one phase find the same requirements uncovered.
    let mut told = FxHashSet::default();
    let is_new = |one: &Diagnostic| {
        let folder = folder_of(one.file.as_deref().unwrap_or_default());
        one.rule != rules::UNCOVERED_REQUIREMENT.name
            || told.insert((folder.to_owned(), one.message.clone()))
    };
    Ok(faults.into_iter().flatten().filter(is_new).chain(advice).collect())
}

/// What a commit gets wrong by finishing `plans` without changing them.
pub fn check_finished(plans: &[PlanFile], context: Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for plan in plans {
        let Ok(Plan { tasks, .. }) = plan.read(context.tree) else { continue };
        let lacking = files::not_created(plan, &tasks, context);
        found.extend(lacking.into_iter().map(|finding| finding.in_file(&plan.file)));
    }
    found
}

/// The plan if it can be read, and what is wrong with it short of aligning it.
fn faults_of(plan: &PlanFile, known: &Known, context: Context) -> (Option<Plan>, Vec<Diagnostic>) {
    let (PlanFile { file, text }, tree) = (plan, context.tree);
    let mut read = match plan.read(tree) {
        Ok(read) => read,
        Err(error) => return (None, vec![rules::UNREADABLE_PLAN.of(error).in_file(file)]),
    };
    let about_spec = requirements::check(plan, &read, tree);
    let (mut found, tasks) = (std::mem::take(&mut read.diagnostics), &read.tasks);
    found.extend(faults::find(tasks));
    found.extend(tasks::check(tasks));
    if !plan.is_ours() {
        found.extend(tasks::check_wording(tasks));
    }
    found.extend(files::missing(plan, tasks, tree));
    found.extend(files::not_created(plan, tasks, context));
    found.extend(about_spec);
    found.extend(known.judge(&citations::find(text, tasks)));
    (Some(read), found.into_iter().map(|finding| finding.in_file(file)).collect())
}

/// Where `plans` cite one of the entries that are `gone`.
pub fn citations_of(gone: &[Place], plans: &[PlanFile], context: Context) -> Vec<Diagnostic> {
    let known = Known::new(context.workspace, context.tree, context.entries);
    let mut found = Vec::new();
    for plan @ PlanFile { file, text } in plans {
        let Ok(draft) = plan.read(context.tree) else { continue };
        let cited = known.judge_removed(gone, &citations::find(text, &draft.tasks));
        found.extend(cited.into_iter().map(|finding| finding.in_file(file)));
    }
    found
}
