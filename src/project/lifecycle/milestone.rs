//! Starts and completes milestones.

use regex::regex;

use super::log::ensure_milestone_design;
use super::roll_up::RollUp;
use crate::error::{Error, Result};
use crate::project::edit::{roadmap, state};
use crate::project::folder::{CONTEXT, ROADMAP};
use crate::project::names::leading_version;
use crate::project::roadmap::{Milestone, MilestoneState};
use crate::project::store::{ChangeReport, ChangeTarget};
use crate::project::templates;
use crate::project::tree::{Phase, PlanEntry, ProjectStage, ProjectTree};
use crate::text;

#[derive(Debug)]
pub struct NewMilestone<'a> {
    /// A name, perhaps after a version: `v1.1 Accounts`.
    pub title: &'a str,
    pub goal: Option<&'a str>,
    /// It is for later, and the active one stays so.
    pub planned: bool,
}

/// The version of a planned milestone starts that one.
pub fn new_milestone(target: ChangeTarget, new: &NewMilestone) -> Result<ChangeReport> {
    let title = templates::name(new.title, "milestone's name")?;
    let goal = new.goal.map(templates::inline);
    target.change(&mut |change| {
        let tree = change.tree()?;
        let mut milestone = titled(&tree, &title);
        let listed =
            tree.roadmap.milestone(&milestone.version).map(|at| &tree.roadmap.milestones[at]);
        if listed.is_some_and(|listed| new.planned || listed.progress != MilestoneState::Planned) {
            let error = Error::new(format!("the roadmap already has {}", milestone.version));
            return Err(error.help("give another version"));
        }
        let is_other = |active: &&Milestone| listed.is_none_or(|l| l.version != active.version);
        // A milestone that only STATE.md names and that has no phases is left over, and blocks nothing.
        let is_real = |active: &&Milestone| {
            tree.roadmap.milestone(&active.version).is_some() || !tree.position().phases.is_empty()
        };
        let active = tree.milestone.as_ref().filter(is_other).filter(is_real);
        if let Some(active) = active.filter(|_| !new.planned) {
            let help = "finish it with `pde project milestone complete`, or give --planned";
            return Err(Error::new(format!("{} is still in progress", active.title())).help(help));
        }
        milestone.progress =
            if new.planned { MilestoneState::Planned } else { MilestoneState::Active };
        change.edit(ROADMAP, |document| match listed {
            Some(listed) => roadmap::start_milestone(document, listed),
            None => roadmap::add_milestone(document, &milestone, goal.as_deref()),
        })?;
        let milestone = listed.unwrap_or(&milestone);
        let (title, design) = (milestone.title(), ensure_milestone_design(change, milestone)?);
        if !new.planned {
            let goal =
                new.goal.map_or("<!-- What is true once it ships. -->".into(), templates::line);
            change.create(CONTEXT, templates::fill(CONTEXT, &[("title", &title), ("goal", &goal)]));
            state::set_milestone(change, Some(milestone))?;
            state::record(change, &format!("Started milestone {title}"))?;
        }
        let verb = if new.planned { "planned" } else { "started" };
        Ok(ChangeReport::new(format!("{verb} milestone {title}"))
            .about(&milestone.version, &design))
    })
}

/// The milestone that `title` names. Without a version, it gets the next minor one.
fn titled(tree: &ProjectTree, title: &str) -> Milestone {
    let is_bare = regex!(r"^[0-9]*\.[0-9.]*(?: |$)").is_match(title);
    let title = if is_bare { format!("v{title}") } else { title.to_owned() };
    let next = || {
        let known = tree.roadmap.milestones.iter().chain(&tree.milestone);
        let numbers = known.filter_map(|milestone| {
            let pattern = regex!(r"^.([0-9]+)\.?([0-9]*)");
            let (_, [major, minor]) = pattern.captures(&milestone.version)?.extract();
            Some((major.parse::<u32>().ok()?, minor.parse::<u32>().unwrap_or(0)))
        });
        numbers
            .max()
            .map_or("v1.0".into(), |(major, minor)| format!("v{major}.{}", u64::from(minor) + 1))
    };
    let (version, name) = match leading_version(&title) {
        Some((version, name)) => (version.to_owned(), name),
        None => (next(), title.as_str()),
    };
    let name = name.trim_start_matches([' ', ':', '-', '–', '—']).to_owned();
    Milestone { version, name, ..Milestone::default() }
}

/// `title` names the milestone in a project that has none. `force` accepts finished work whose
/// tick or summary is missing or whose verification found gaps, but never open work.
pub fn complete_milestone(
    target: ChangeTarget,
    title: Option<&str>,
    force: bool,
) -> Result<ChangeReport> {
    let title = title.map(|title| templates::name(title, "version")).transpose()?;
    target.change(&mut |change| {
        let (tree, date) = (change.tree()?, change.date());
        let milestone = to_complete(&tree, title.as_deref())?;
        let position = tree.position();
        refuse_open_work(&milestone, &position.phases, force)?;
        if position.stage == ProjectStage::NotUnderstood {
            let error = Error::new("the roadmap is not fully understood, so work may be open");
            return Err(error.help("see `pde project doctor`"));
        }
        let objection = |phase: &&Phase| phase.verification.objection(&phase.number);
        change.diagnostics.extend(position.phases.iter().filter_map(objection));
        let roll_up = RollUp::gather(change, &milestone, &position.phases);
        let file = roll_up.write(change)?;
        change.edit(ROADMAP, |document| {
            roadmap::ship_milestone(document, &tree.roadmap, &milestone, &position.phases, &date);
        })?;
        state::set_milestone(change, None)?;
        state::record(change, &format!("Shipped {}", milestone.title()))?;
        let message = format!("shipped {}: {}", milestone.title(), roll_up.totals());
        Ok(ChangeReport::new(message).about(&milestone.version, file))
    })
}

fn to_complete(tree: &ProjectTree, title: Option<&str>) -> Result<Milestone> {
    let named = title.map(|title| titled(tree, title));
    match (&tree.milestone, named) {
        (Some(active), Some(named)) if !named.is(&active.version) => {
            let error = Error::new(format!("the milestone in progress is {}", active.title()));
            Err(error.help("leave the version out to complete it"))
        }
        (Some(active), _) => Ok(active.clone()),
        (None, Some(named)) if tree.roadmap.milestone(&named.version).is_some() => {
            Err(Error::new(format!("{} has shipped already, or has not started", named.version)))
        }
        (None, Some(named)) => Ok(named),
        (None, None) => Err(Error::new("no milestone is in progress")
            .help("to ship phases that belong to none, name one: `milestone complete v1.0`")),
    }
}

fn refuse_open_work(milestone: &Milestone, phases: &[&Phase], force: bool) -> Result<()> {
    let refuse = |what: &str, items: Vec<String>, help: &str| {
        let list = text::shorten(&items.join(", "), 300);
        let error = Error::new(format!("{} has {what}: {list}", milestone.title())).help(help);
        if items.is_empty() { Ok(()) } else { Err(error) }
    };
    let find = |is_plan: fn(&PlanEntry) -> bool, is_empty_phase: fn(&Phase) -> bool| {
        let in_phase = |phase: &&Phase| {
            let is_empty = phase.done() == 0 && !phase.has_open_plans() && is_empty_phase(phase);
            let empty = is_empty.then(|| format!("phase {} (no plans)", phase.number));
            let plans = phase.plans.iter().filter(|plan| is_plan(plan));
            plans.map(|plan| format!("plan {}", plan.id)).chain(empty).collect::<Vec<_>>()
        };
        phases.iter().flat_map(in_phase).collect::<Vec<_>>()
    };
    if phases.is_empty() {
        let error = Error::new(format!("{} has no phases", milestone.title()));
        return Err(error.help("add one with `pde project phase add`"));
    }
    let help = "finish it first; `pde project status` gives the next step";
    refuse("open work", find(PlanEntry::is_open, |phase| !phase.is_complete()), help)?;
    let with_gaps = phases.iter().filter(|phase| phase.has_gaps && !force);
    let with_gaps = with_gaps.map(|phase| format!("phase {}", phase.number));
    let help = "`pde project status` names the reports; --force ships it as it is";
    refuse("a verification that found gaps", with_gaps.collect(), help)?;
    let has_gap = |plan: &PlanEntry| plan.lacks_summary() || plan.lacks_tick();
    let gaps = if force { Vec::new() } else { find(has_gap, |_| true) };
    let help = "`pde project doctor` shows how to record it; --force ships it as it is";
    refuse("finished work without a tick or a summary", gaps, help)
}
