//! Adds a phase at the end of a milestone, or inserts one without renumbering the rest.

use super::log::ensure_phase_files;
use crate::error::{Error, Result};
use crate::project::edit::{roadmap, state};
use crate::project::folder::ROADMAP;
use crate::project::names::PhaseNumber;
use crate::project::roadmap::{Milestone, MilestoneState};
use crate::project::store::{ChangeReport, ChangeTarget};
use crate::project::templates;
use crate::project::tree::{Phase, ProjectTree};

#[derive(Debug)]
pub struct NewPhase<'a> {
    pub name: &'a str,
    pub goal: Option<&'a str>,
    pub criteria: &'a [String],
    pub requirements: &'a [String],
    /// The phase whose next decimal it takes.
    pub after: Option<&'a str>,
    /// The version of a milestone other than the active one.
    pub milestone: Option<&'a str>,
}

pub fn add_phase(target: ChangeTarget, new: &NewPhase) -> Result<ChangeReport> {
    let name = templates::name(new.name, "phase's name")?;
    let goal = new.goal.map(templates::inline).filter(|goal| !goal.is_empty());
    target.change(&mut |change| {
        let tree = change.tree()?;
        let after = new.after.map(|after| tree.named_phase(Some(after))).transpose()?;
        let rows = tree.roadmap.table.iter().flat_map(|table| &table.rows).map(|row| &row.0);
        // Of a shipped milestone, nothing but its range may be left.
        let shipped =
            tree.roadmap.milestones.iter().filter(|m| m.progress == MilestoneState::Shipped);
        let ends = shipped.filter_map(|milestone| Some(&milestone.range.as_ref()?.1));
        let taken = tree.roadmap.phases.keys().chain(tree.files.folders.keys());
        let taken = taken.chain(rows).chain(ends);
        let number = match after {
            Some(after) => after.number.inserted(taken),
            None => PhaseNumber::after_all(taken),
        };
        let (milestone, siblings) = milestone_of(&tree, new.milestone, after)?;
        let before = after.map(|after| &after.number).or(siblings.iter().rfind(|n| **n < number));
        let body = body(goal.as_deref(), before, new);
        let addition = roadmap::PhaseLines {
            number: &number,
            name: &name,
            goal: goal.as_deref(),
            body: &body,
            is_inserted: after.is_some(),
            milestone,
            siblings: &siblings,
        };
        change.edit(ROADMAP, |document| roadmap::add_phase(document, &addition))?;
        let tree = change.tree()?;
        let Some(phase) = tree.phase(&number).filter(|phase| phase.entry.is_open) else {
            let error = Error::new("the roadmap has no place where a new phase would be read");
            return Err(error
                .in_file(change.folder.show(ROADMAP))
                .help("see `pde project doctor`"));
        };
        let design = ensure_phase_files(change, &tree, phase);
        state::record(change, &format!("Added phase {number}: {name}"))?;
        Ok(ChangeReport::new(format!("added phase {number}: {name}")).about(number, &design))
    })
}

/// The milestone that a new phase joins, and the phases that are already in it.
fn milestone_of<'a>(
    tree: &'a ProjectTree,
    version: Option<&str>,
    after: Option<&Phase>,
) -> Result<(Option<&'a Milestone>, Vec<PhaseNumber>)> {
    let is_unshipped =
        |at: &usize| tree.roadmap.milestones[*at].progress != MilestoneState::Shipped;
    let named = version.map(|version| {
        let error = Error::new(format!("the roadmap has no open milestone `{version}`"));
        let error = error.help("add it with `pde project milestone new --planned`");
        tree.roadmap.milestone(version).filter(is_unshipped).ok_or(error)
    });
    let index = named.transpose()?.or(after.and_then(|p| p.entry.milestone).filter(is_unshipped));
    let is_active =
        |other: &Milestone| tree.milestone.as_ref().is_some_and(|m| m.is(&other.version));
    let (milestone, phases) = match index.map(|at| &tree.roadmap.milestones[at]) {
        Some(other) if !is_active(other) => {
            (Some(other), tree.phases.iter().filter(|p| p.entry.milestone == index).collect())
        }
        _ => (tree.milestone.as_ref(), tree.position().phases),
    };
    Ok((milestone, phases.iter().map(|phase: &&Phase| phase.number.clone()).collect()))
}

fn body(goal: Option<&str>, before: Option<&PhaseNumber>, new: &NewPhase) -> String {
    let (criteria, ids) = (new.criteria, templates::inline(&new.requirements.join(", ")));
    let requirements = if ids.is_empty() { ids } else { format!("**Requirements**: {ids}\n") };
    let numbered =
        criteria.iter().zip(1..).map(|(text, n)| format!("  {n}. {}\n", templates::line(text)));
    let heading =
        if criteria.is_empty() { "" } else { "**Success Criteria** (what must be TRUE):\n" };
    let values = [
        ("goal", goal.unwrap_or("TBD")),
        ("depends_on", &before.map_or("Nothing".to_owned(), |number| format!("Phase {number}"))),
        ("requirements", &requirements),
        ("criteria", &format!("{heading}{}", numbered.collect::<String>())),
    ];
    templates::fill("phase-section.md", &values)
}
