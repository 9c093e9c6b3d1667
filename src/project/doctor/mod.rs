//! Checks a tree, and mends what follows from its own files. It never makes up a summary.

mod findings;

use std::path::Path;

use serde::Serialize;

use super::edit::{roadmap, state};
use super::folder::{NAME, PlanningFolder, ROADMAP, STATE};
use super::lifecycle::refresh;
use super::store::{ChangeReport, ChangeSet, ChangeTarget};
use super::tree::{Phase, PlanEntry, ProjectTree};
use super::{providers, rules};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;

#[derive(Debug, Serialize)]
pub struct DoctorReport {
    /// Errors first.
    pub findings: Vec<Diagnostic>,
}

/// The findings about the planning folder at `planning`, which may be a copy: files are named as
/// `.planning/…` all the same. They do not depend on the machine, and nothing is written.
pub fn check(planning: &Path) -> Vec<Diagnostic> {
    findings::find(PlanningFolder::at(planning, NAME))
}

/// What [`check`] finds, and whether the provider's skills are installed here.
pub fn doctor(workspace: &Workspace, allow_commands: bool) -> Result<DoctorReport> {
    let mut findings = findings::find(PlanningFolder::find_top(workspace)?);
    let is_about_settings =
        |found: &Diagnostic| [rules::CONFIG.name, rules::PROVIDER.name].contains(&found.rule);
    // Which settings hold is not known until a workstream is chosen.
    if PlanningFolder::find(workspace).is_ok() && !findings.iter().any(is_about_settings) {
        findings.extend(providers::roles(workspace, allow_commands)?.diagnostics);
        findings.sort_by_key(|found| found.severity);
    }
    Ok(DoctorReport { findings })
}

/// Rolls back a change that was cut off, ticks what has a summary, and renews a stale STATE.md.
pub fn fix(target: ChangeTarget) -> Result<ChangeReport> {
    target.change(&mut |change| {
        if !change.folder.has(ROADMAP) {
            return Ok(ChangeReport::new("nothing to mend"));
        }
        let tree = change.tree()?;
        mend_ticks(change, &tree)?;
        if !change.folder.has(STATE) || !findings::stale_state(&tree).is_empty() {
            let is_claimed = |claim: &String| tree.milestone.as_ref().is_none_or(|m| m.is(claim));
            if !change.folder.has(STATE) || !tree.state.milestone.as_ref().is_none_or(is_claimed) {
                state::set_milestone(change, tree.milestone.as_ref())?;
            }
            state::sync(change)?;
        }
        let is_sound = change.is_empty()?;
        Ok(ChangeReport::new(if is_sound {
            "nothing to mend"
        } else {
            "mended the ticks and the state"
        }))
    })
}

fn mend_ticks(change: &mut ChangeSet, tree: &ProjectTree) -> Result<()> {
    let lacks_tick = |phase: &&Phase| {
        let is_unticked = !phase.entry.is_ticked && !phase.entry.checklist.is_empty();
        phase.plans.iter().any(PlanEntry::lacks_tick) || (is_unticked && phase.may_be_ticked())
    };
    let open = tree.phases.iter().filter(|phase| phase.entry.is_open);
    let open = open.filter(|phase| tree.ambiguity(phase).is_none());
    let phases: Vec<&Phase> = open.filter(lacks_tick).collect();
    if phases.is_empty() {
        return Ok(());
    }
    let plans = phases.iter().flat_map(|phase| &phase.plans).filter(|plan| plan.lacks_tick());
    let lines = plans.flat_map(|plan| &plan.lines);
    change.edit(ROADMAP, |document| {
        lines.for_each(|at| roadmap::set_tick(document, at.line, true))
    })?;
    refresh(change, &Vec::from_iter(phases.iter().map(|phase| &phase.number)), true)
}
