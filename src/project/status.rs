//! Where the project stands, what is next and what was decided, for a reader with no memory.

use schemars::JsonSchema;
use serde::Serialize;

use super::folder::PlanningFolder;
use super::roadmap::{Milestone, MilestoneState};
use super::state::{OF_DESIGN, OF_QUICK_TASK, label_of};
use super::tasks::{self, PlanLocation};
use super::templates;
use super::tree::documents::PlanSummary;
use super::tree::{
    self, HANDOVER, Phase, PlanEntry, ProjectPosition, ProjectStage, ProjectTree, Verification,
};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::plan::Checklist;

const RECENT_DECISIONS: usize = 5;
const SUMMARIES_READ: usize = 5;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProjectStatus {
    /// The workstream that all of this is about, if the project has workstreams.
    pub workstream: Option<String>,
    /// The version of the active milestone.
    pub milestone: Option<String>,
    pub milestone_name: Option<String>,
    pub stage: ProjectStage,
    /// The number of the first phase of that milestone with work left.
    pub phase: Option<String>,
    /// How far that milestone is. Each of its phases weighs the same.
    pub percent: usize,
    pub progress_bar: String,
    /// The first open plan, in numeric order.
    pub next_plan: Option<String>,
    /// The open plans of the current phase that wait for no other.
    pub ready_plans: Vec<String>,
    /// The plans whose summaries say `halted` or `blocked`. They are not done.
    pub halted_plans: Vec<String>,
    pub next: Suggestion,
    /// The tasks of the plan to take up, if it has a file.
    pub current_plan: Option<Checklist>,
    /// The phases outside shipped `<details>` blocks.
    pub open: PlanCounts,
    pub all: PlanCounts,
    pub phases: Vec<PhaseStatus>,
    pub blockers: Vec<String>,
    /// Newest first.
    pub decisions: Vec<Decision>,
    pub last_activity: Option<String>,
    /// Hand-over notes. They may be out of date.
    pub handovers: Vec<String>,
    pub ticked_without_summary: Vec<String>,
    pub summary_without_tick: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlanCounts {
    pub phases: usize,
    pub plans: usize,
    /// Plans that are ticked or have a summary.
    pub done: usize,
    pub phase_numbers: Vec<String>,
    pub complete_phases: Vec<String>,
    pub first_undone_plan: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PhaseStatus {
    pub number: String,
    pub name: String,
    pub goal: Option<String>,
    pub open: bool,
    pub complete: bool,
    /// What its report says, if it is open. GSD counts it as complete only if that is `passed`.
    pub verification: Option<Verification>,
    pub requirements: Vec<String>,
    pub plans: usize,
    pub done: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Decision {
    pub text: String,
    /// The plan whose summary records it. Without one, it comes from STATE.md.
    pub plan: Option<String>,
}

/// What to do next.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Suggestion {
    pub text: String,
    /// The file to read for it.
    pub file: Option<String>,
    /// The command that does or records it. Words in capitals are to be filled in.
    pub command: String,
}

pub fn status(workspace: &Workspace) -> Result<ProjectStatus> {
    let folder = PlanningFolder::find(workspace)?;
    let tree = ProjectTree::read(&folder)?;
    let position = tree.position();
    let mut diagnostics = tree.diagnostics.clone();
    let plans_where = |test: fn(&PlanEntry) -> bool| -> Vec<String> {
        let plans = tree.phases.iter().flat_map(|phase| &phase.plans);
        plans.filter(|plan| test(plan)).map(|plan| plan.id.to_string()).collect()
    };
    let open = || tree.phases.iter().filter(|phase| phase.entry.is_open);
    let mut upcoming = open().filter(|phase| !phase.number.is_backlog()).flat_map(|p| &p.plans);
    let top_handover = folder.has(HANDOVER).then_some(HANDOVER);
    let handovers = top_handover.into_iter().chain(tree.files.handovers.iter().map(String::as_str));
    Ok(ProjectStatus {
        workstream: folder.workstream_name().map(str::to_owned),
        milestone: tree.milestone.as_ref().map(|found| found.version.clone()),
        milestone_name: tree.milestone.as_ref().map(|m| m.name.clone()).filter(|n| !n.is_empty()),
        stage: position.stage,
        phase: position.phase.map(|phase| phase.number.to_string()),
        percent: position.percent(),
        progress_bar: position.bar(),
        next_plan: upcoming.find(|plan| plan.is_open()).map(|plan| plan.id.to_string()),
        ready_plans: position.ready.iter().map(|plan| plan.id.to_string()).collect(),
        halted_plans: plans_where(|plan| plan.stop.is_some() && plan.is_open()),
        next: next_step(&folder, &tree, &position),
        current_plan: position.plan().and_then(|plan| checklist(workspace, &folder, plan)),
        open: PlanCounts::of(&open().collect::<Vec<_>>()),
        all: PlanCounts::of(&tree.phases.iter().collect::<Vec<_>>()),
        phases: tree.phases.iter().map(PhaseStatus::of).collect(),
        blockers: tree.state.blockers.clone(),
        decisions: recent_decisions(&folder, &tree, &mut diagnostics),
        last_activity: tree.state.last_activity.clone(),
        handovers: handovers.map(|file| folder.show(file)).collect(),
        ticked_without_summary: plans_where(PlanEntry::lacks_summary),
        summary_without_tick: plans_where(PlanEntry::lacks_tick),
        diagnostics,
    })
}

/// The plan to take up if it has a file, and the command for the project's next step.
pub fn current_plan(workspace: &Workspace) -> Result<Option<(Option<PlanLocation>, String)>> {
    let folder =
        PlanningFolder::find(workspace).ok().filter(|folder| folder.has(super::folder::ROADMAP));
    let Some(folder) = folder else { return Ok(None) };
    let tree = ProjectTree::read(&folder)?;
    let position = tree.position();
    let plan = position.plan().and_then(|plan| PlanLocation::of(&folder, plan));
    Ok(Some((plan, next_step(&folder, &tree, &position).command)))
}

/// `pde next` says why the tasks of a plan cannot be read, so the status does without them.
fn checklist(
    workspace: &Workspace,
    folder: &PlanningFolder,
    plan: &PlanEntry,
) -> Option<Checklist> {
    let (tasks, _) = tasks::read(workspace, &folder.text(plan.file.as_ref()?).ok()??).ok()?;
    (!tasks.is_empty()).then(|| Checklist::of(&plan.id.to_string(), &tasks))
}

impl PlanCounts {
    fn of(phases: &[&Phase]) -> Self {
        let plans = || phases.iter().flat_map(|phase| &phase.plans);
        let number = |phase: &&Phase| phase.number.to_string();
        Self {
            phases: phases.len(),
            plans: plans().count(),
            done: phases.iter().map(|phase| phase.done()).sum(),
            phase_numbers: phases.iter().map(number).collect(),
            complete_phases: phases.iter().filter(|p| p.is_complete()).map(number).collect(),
            first_undone_plan: plans().find(|p| !p.is_done()).map(|plan| plan.id.to_string()),
        }
    }
}

impl PhaseStatus {
    fn of(phase: &Phase) -> Self {
        Self {
            number: phase.number.to_string(),
            name: phase.entry.name.clone(),
            goal: phase.entry.goal.clone(),
            open: phase.entry.is_open,
            complete: phase.is_complete(),
            verification: phase.entry.is_open.then_some(phase.verification),
            requirements: phase.entry.requirements.clone(),
            plans: phase.plans.len(),
            done: phase.done(),
        }
    }
}

fn recent_decisions(
    folder: &PlanningFolder,
    tree: &ProjectTree,
    found: &mut Vec<Diagnostic>,
) -> Vec<Decision> {
    let latest = tree.files.summaries.iter().rev().take(SUMMARIES_READ);
    let recorded = latest.flat_map(|(id, file)| {
        let text = tree::read_or_report(folder, file, found).unwrap_or_default();
        let decisions = PlanSummary::parse(&text).decisions.into_iter();
        decisions.map(move |text| Decision { text, plan: Some(id.to_string()) })
    });
    let recorded: Vec<Decision> = recorded.take(RECENT_DECISIONS).collect();
    let is_new = |text: &&String| {
        !recorded.iter().any(|known| text.contains(&templates::inline(&known.text)))
    };
    let is_planless =
        |text: &str| [OF_DESIGN, OF_QUICK_TASK].iter().any(|own| label_of(text).starts_with(own));
    let noted = || tree.state.decisions.iter().rev();
    let decision = |text: &String| Decision { text: text.clone(), plan: None };
    let others: Vec<_> = noted().filter(|t| !is_planless(t)).filter(is_new).map(decision).collect();
    let mut all: Vec<_> = recorded.into_iter().chain(others).collect();
    // STATE.md lists decisions as they were made, so it tells how many are newer than each.
    for (newer, text) in noted().enumerate().filter(|(_, text)| is_planless(text)) {
        all.insert(newer.min(all.len()), decision(text));
    }
    all.truncate(RECENT_DECISIONS);
    all
}

pub(super) fn next_step(
    folder: &PlanningFolder,
    tree: &ProjectTree,
    position: &ProjectPosition,
) -> Suggestion {
    let step = |text: &str, command: &str| Suggestion {
        text: text.trim_end_matches([':', ' ']).to_owned(),
        file: None,
        command: format!("pde project {command}{}", folder.workstream_flag()),
    };
    let planned =
        tree.roadmap.milestones.iter().find(|found| found.progress == MilestoneState::Planned);
    let is_next = |next: &&Milestone| {
        let owner = |phase: &Phase| phase.entry.milestone == tree.roadmap.milestone(&next.version);
        let is_idle = matches!(position.stage, ProjectStage::NoPhases | ProjectStage::Shipped);
        tree.milestone.is_none() && position.phase.map_or(is_idle, |p| owner(p) && p.done() == 0)
    };
    if let Some(next) = planned.filter(is_next) {
        return step(
            &format!("start {}", next.title()),
            &format!("milestone new {}", next.version),
        );
    }
    if let Some(plan) = position.plan() {
        let (id, title) = (&plan.id, plan.title());
        if let Some((stop, summary)) = plan.stop.as_ref().zip(plan.summary.as_ref()) {
            let text = format!("settle why plan {id} is {stop}, then finish it: {title}");
            let command = format!("done {id} --decision TEXT --force");
            return Suggestion { file: Some(folder.show(summary)), ..step(&text, &command) };
        }
        let Some(file) = &plan.file else {
            let command = format!("plan add --plan {id} --from DRAFT");
            return step(&format!("write plan {id}: {title}"), &command);
        };
        let command = format!("done {id} --decision TEXT");
        let file = Some(folder.show(file));
        return Suggestion { file, ..step(&format!("execute plan {id}: {title}"), &command) };
    }
    if let Some(phase @ Phase { number, entry, .. }) = position.phase {
        let command = format!("plan add --phase {number} --from DRAFT");
        if let Some(report) = tree.files.report_in(&phase.folder).filter(|_| phase.has_gaps) {
            let text =
                format!("close the gaps in phase {number}, or verify it again if they are closed");
            return Suggestion { file: Some(folder.show(report)), ..step(&text, &command) };
        }
        return step(&format!("plan phase {number}: {}", entry.name), &command);
    }
    match (position.stage, &tree.milestone) {
        (ProjectStage::NotUnderstood, _) => step("mend the roadmap", "doctor"),
        (ProjectStage::ReadyToShip, Some(milestone)) => {
            step(&format!("complete milestone {}", milestone.title()), "milestone complete")
        }
        (ProjectStage::ReadyToShip, None) => {
            step("ship these phases", "milestone complete VERSION")
        }
        (_, Some(_)) => step("add a phase", "phase add NAME"),
        (_, None) => step("start a milestone", "milestone new NAME"),
    }
}
