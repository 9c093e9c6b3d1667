//! Adds a plan to a phase: its file, its line in the roadmap, and the counts.

use std::collections::BTreeSet;

use super::changed::{self, BASE_KEY};
use super::log::DESIGN;
use super::{TaskList, refresh_phases, requirements};
use crate::error::{Error, Result};
use crate::project::edit::{roadmap, state};
use crate::project::folder::{PROJECT, ROADMAP, STATE};
use crate::project::names::PlanId;
use crate::project::store::{ChangeReport, ChangeSet, ChangeTarget};
use crate::project::templates::{self, yaml_list};
use crate::project::tree::{Phase, PlanEntry, ProjectTree};
use crate::text::{counted, escape::yaml_string};

#[derive(Debug)]
pub struct NewPlan<'a> {
    /// Without one, the current phase.
    pub phase: Option<&'a str>,
    /// The id to give it, such as that of a plan which the roadmap lists without a file.
    pub id: Option<&'a str>,
    pub depends_on: &'a [String],
    /// Without any, they are taken from the phase's.
    pub requirements: &'a [String],
    pub tasks: &'a TaskList,
}

pub fn add_plan(target: ChangeTarget, new: &NewPlan) -> Result<ChangeReport> {
    target.change(&mut |change| {
        let tree = change.tree()?;
        let (phase, id) = phase_and_id(&tree, new)?;
        let needs = new.depends_on.iter().map(|name| Ok(tree.named_plan(name)?.1));
        let needs = needs.collect::<Result<Vec<&PlanEntry>>>()?;
        if needs.iter().any(|need| need.id == id) {
            return Err(Error::usage(format!("plan {id} cannot depend on itself")));
        }
        let file = format!("{}/{id}-PLAN.md", phase.folder);
        let text = plan_text(change, phase, &id, &needs, new)?;
        change.put(&file, text);
        change.edit(ROADMAP, |document| {
            if phase.entry.is_ticked && !tree.plan(&id).is_some_and(PlanEntry::is_done) {
                roadmap::tick_phase(document, phase, None);
            }
            roadmap::add_plan(document, &id, &templates::inline(&new.tasks.title));
        })?;
        refuse_cycle(&change.tree()?, &id)?;
        refresh_phases(change, &[&phase.number])?;
        state::record(change, &format!("Planned {id}"))?;
        change.diagnostics.extend(new.tasks.diagnostics.iter().cloned());
        let (tasks, cited) = (counted(new.tasks.count(), "task"), new.tasks.cited());
        let message = format!("added plan {id}: {tasks}, {cited} with skills cited");
        Ok(ChangeReport::new(message).about(id, &file))
    })
}

/// An earlier plan may have named this one before it had a file.
fn refuse_cycle(tree: &ProjectTree, id: &PlanId) -> Result<()> {
    let (mut pending, mut seen) = (Vec::from_iter(tree.plan(id)), BTreeSet::new());
    while let Some(plan) = pending.pop() {
        let needs = tree.waits_for(plan);
        if needs.iter().any(|need| need.id == *id) {
            let error = Error::new(format!("plans {id} and {} would wait for each other", plan.id));
            return Err(error.help("leave out one of the dependencies"));
        }
        pending.extend(needs.into_iter().filter(|need| seen.insert(&need.id)));
    }
    Ok(())
}

fn phase_and_id<'a>(tree: &'a ProjectTree, new: &NewPlan) -> Result<(&'a Phase, PlanId)> {
    let parse = |text: &str| {
        let error = Error::usage(format!("`{text}` is no plan id")).help("write it as `02-01`");
        PlanId::parse(text).ok_or(error)
    };
    let given = new.id.map(parse).transpose()?;
    let number = given.as_ref().map(|id| id.phase.to_string());
    let phase = tree.named_phase(number.as_deref().or(new.phase))?;
    if !phase.entry.is_open {
        let error = Error::new(format!("phase {} has shipped", phase.number));
        return Err(error.help("add a phase for the new work"));
    }
    let is_blank =
        |plan: &&PlanEntry| plan.is_open() && plan.file.is_none() && plan.title().is_empty();
    let blank = phase.plans.iter().find(is_blank).map(|plan| plan.id.clone());
    let id = given.or(blank).unwrap_or_else(|| {
        let summarised = tree.files.summaries.keys().filter(|id| id.phase == phase.number);
        let taken = phase.plans.iter().map(|plan| &plan.id).chain(summarised);
        let last = taken.map(|id| id.number).max().unwrap_or(0);
        PlanId::new(phase.number.clone(), last.saturating_add(1))
    });
    if tree.plan(&id).is_some_and(|plan| plan.file.is_some()) {
        let error = Error::new(format!("plan {id} already has a file"));
        return Err(error.help("edit that file, or leave out --plan to add another"));
    }
    Ok((phase, id))
}

fn plan_text(
    change: &mut ChangeSet,
    phase: &Phase,
    id: &PlanId,
    needs: &[&PlanEntry],
    new: &NewPlan,
) -> Result<String> {
    let (tasks, objective, elements) = (new.tasks, new.tasks.objective(), new.tasks.elements());
    let text = format!("{objective}\n{elements}");
    let requirements = requirements::of_new_plan(change, phase, new.requirements, &text)?;
    let mut wave = 1;
    for need in needs.iter().filter(|need| need.id.phase == id.phase) {
        let earlier = need.read(&change.folder)?.wave.unwrap_or(1);
        wave = wave.max(earlier.saturating_add(1));
    }
    let needs: Vec<String> = needs.iter().map(|need| format!("\"{}\"", need.id)).collect();
    let design = format!("{}/{DESIGN}", phase.folder);
    let context = [PROJECT, ROADMAP, STATE, &design].into_iter().filter(|f| change.folder.has(f));
    let context: Vec<String> =
        context.map(|file| format!("@{}", change.folder.path_in_project(file))).collect();
    let base = changed::head(&change.folder).map(|commit| format!("\n{BASE_KEY}: \"{commit}\""));
    let values = [
        ("folder", &*yaml_string(phase.folder_name())),
        ("plan", &id.own_part()),
        ("id", &id.to_string()),
        ("workstream", &change.folder.workstream_flag()),
        ("wave", &wave.to_string()),
        ("depends_on", &needs.join(", ")),
        ("files", &yaml_list(&tasks.files(), 0)),
        ("autonomous", &(!tasks.has_checkpoint()).to_string()),
        ("requirements", &yaml_list(&requirements, 0)),
        ("base", &base.unwrap_or_default()),
        ("objective", &objective),
        ("context", &context.join("\n")),
        ("tasks", &elements),
    ];
    Ok(templates::fill("PLAN.md", &values))
}
