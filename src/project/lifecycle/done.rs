//! Finishes a plan: its summary, its tick, the progress table and STATE.md, in one change.

use super::changed::{self, Changed};
use super::open_tasks::OpenTasks;
use super::refresh_phases;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::project::edit::{roadmap, state};
use crate::project::folder::ROADMAP;
use crate::project::names::slug;
use crate::project::roadmap::Roadmap;
use crate::project::rules;
use crate::project::store::{ChangeReport, ChangeSet, ChangeTarget};
use crate::project::templates::{self, yaml_list};
use crate::project::tree::documents::PlanSummary;
use crate::project::tree::{Phase, PlanEntry};
use crate::text::escape::yaml_string;

/// What happened while a plan was carried out. `pde project done --help` describes each field.
#[derive(Debug, Default)]
pub struct Completion {
    pub decisions: Vec<String>,
    pub summary: Option<String>,
    pub deviations: Vec<String>,
    pub created: Vec<String>,
    pub modified: Vec<String>,
    pub requirements: Vec<String>,
    pub tech: Vec<String>,
    pub patterns: Vec<String>,
    pub tags: Vec<String>,
    pub subsystem: Option<String>,
    pub duration: Option<String>,
}

/// `force` replaces a summary that exists.
pub fn done(
    target: ChangeTarget,
    plan: &str,
    completion: &Completion,
    force: bool,
) -> Result<ChangeReport> {
    let decisions = &completion.decisions;
    if decisions.is_empty() || decisions.iter().any(|decision| decision.trim().is_empty()) {
        let help = "give --decision with a choice that a later reader needs to know, and why";
        return Err(Error::usage("a plan is not done without a decision").help(help));
    }
    let mut open = OpenTasks::default();
    let mut outcome = target.change(&mut |change| {
        let tree = change.tree()?;
        let (phase, plan) = tree.named_plan(plan)?;
        let id = &plan.id;
        if let Some(summary) = plan.summary.as_ref().filter(|_| !force) {
            let error = Error::new(format!("plan {id} already has a summary"));
            let help = "--force replaces it; `pde project doctor --fix` adds a missing tick";
            return Err(error.in_file(change.folder.show(summary)).help(help));
        }
        let early = tree.waits_for(plan).into_iter();
        let early = early.map(|other| format!("{id} depends on {}, which is still open", other.id));
        change
            .diagnostics
            .extend(early.map(|text| Diagnostic::warning(rules::DEPENDENCY.name, text)));
        let file = summary_file(phase, plan);
        let mut changed = None;
        if let Some(plan_file) = &plan.file {
            let text = change.folder.text(plan_file)?.unwrap_or_default();
            changed = changed::since_start(&change.folder, plan_file, &text);
            open = OpenTasks::read(target.workspace, &text);
            open.close_in_plan(change, plan_file)?;
        }
        let text = summary(change, phase, plan, completion, changed, open.deviation())?;
        let replaced = change.folder.text(&file).ok().flatten().unwrap_or_default();
        let replaced = PlanSummary::parse(&replaced).decisions;
        change.put(&file, text);
        tick(change, plan)?;
        refresh_phases(change, &[&phase.number])?;
        if change.settings.is_on("auto_update_state_after_phase") {
            let label = state::phase_label(&phase.number);
            let replaced = Vec::from_iter(replaced.iter().map(|d| state::decision_item(&label, d)));
            state::drop_decisions(change, |item| replaced.iter().any(|old| old == item))?;
            state::add_decisions(change, &label, decisions)?;
            state::record(change, &format!("Completed {id}-PLAN.md"))?;
        }
        let is_last = change.tree()?.phase(&phase.number).is_some_and(Phase::are_plans_done);
        let ending = if is_last { format!(" and phase {}", phase.number) } else { String::new() };
        Ok(ChangeReport::new(format!("completed plan {id}{ending}")).about(id, &file))
    })?;
    outcome.diagnostics.extend(open.close_in_record(target.workspace));
    Ok(outcome)
}

/// GSD pairs a summary with its plan by the start of their names.
fn summary_file(phase: &Phase, plan: &PlanEntry) -> String {
    let stem = plan.file.as_deref().and_then(|file| file.strip_suffix("-PLAN.md"));
    let stem = stem.map_or_else(|| format!("{}/{}", phase.folder, plan.id), str::to_owned);
    plan.summary.clone().unwrap_or(format!("{stem}-SUMMARY.md"))
}

fn tick(change: &mut ChangeSet, plan: &PlanEntry) -> Result<()> {
    change.edit(ROADMAP, |document| {
        if plan.lines.is_empty() {
            roadmap::add_plan(document, &plan.id, &templates::inline(plan.title()));
        }
        let roadmap = Roadmap::parse(&document.text());
        for line in roadmap.plans.get(&plan.id).into_iter().flatten() {
            roadmap::set_tick(document, line.line, true);
        }
    })
}

fn summary(
    change: &ChangeSet,
    phase: &Phase,
    plan: &PlanEntry,
    given: &Completion,
    changed: Option<Changed>,
    left_open: Option<String>,
) -> Result<String> {
    let planned = plan.read(&change.folder)?;
    let mut changed = changed.unwrap_or(Changed { created: Vec::new(), modified: planned.files });
    changed.created.retain(|file| !given.modified.contains(file));
    changed.modified.retain(|file| !given.created.contains(file));
    let or = |given: &[String], planned: &[String], indent| {
        yaml_list(if given.is_empty() { planned } else { given }, indent)
    };
    let fallback = format!("Completed plan {}", plan.id);
    let lines = [given.summary.as_deref().unwrap_or_default(), plan.title(), &fallback];
    let line = lines.into_iter().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // GSD reads the bold line up to its first asterisk.
    let line = templates::inline(&line.replace("**", "").replace('*', "∗"));
    let subsystem = given.subsystem.clone().unwrap_or_else(|| slug(&phase.entry.name, 40));
    let deviations =
        templates::bullets(&Vec::from_iter(given.deviations.iter().cloned().chain(left_open)));
    let values = [
        ("folder", &*yaml_string(phase.folder_name())),
        ("plan", &plan.id.own_part()),
        ("id", &plan.id.to_string()),
        ("subsystem", &yaml_string(&subsystem)),
        ("tags", &yaml_list(&given.tags, 0)),
        ("tech", &yaml_list(&given.tech, 2)),
        ("created", &or(&given.created, &changed.created, 2)),
        ("modified", &or(&given.modified, &changed.modified, 2)),
        ("decision_list", &yaml_list(&given.decisions, 0)),
        ("patterns", &yaml_list(&given.patterns, 0)),
        ("requirements", &or(&given.requirements, &planned.requirements, 0)),
        ("duration", &yaml_string(given.duration.as_deref().unwrap_or("unknown"))),
        ("date", &change.date()),
        ("summary", line.trim_end_matches(':')),
        ("decisions", &templates::bullets(&given.decisions)),
        ("deviations", if deviations.is_empty() { "None recorded." } else { &deviations }),
    ];
    Ok(templates::fill("SUMMARY.md", &values))
}
