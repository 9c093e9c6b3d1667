//! Where the project stands, derived from the roadmap and the files.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Phase, PlanEntry, ProjectTree, documents};
use crate::project::roadmap::MilestoneState;
use crate::project::rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProjectStage {
    /// No open work was found, and that cannot be trusted: see the diagnostics.
    NotUnderstood,
    NoPhases,
    ReadyToPlan,
    ReadyToExecute,
    InProgress,
    ReadyToShip,
    Shipped,
}

impl ProjectStage {
    /// As STATE.md has it.
    pub fn label(self) -> &'static str {
        match self {
            Self::NotUnderstood => "Not understood",
            Self::NoPhases => "Defining phases",
            Self::ReadyToPlan => "Ready to plan",
            Self::ReadyToExecute => "Ready to execute",
            Self::InProgress => "In progress",
            Self::ReadyToShip => "Phase complete",
            Self::Shipped => "Milestone complete",
        }
    }
}

#[derive(Debug)]
pub struct ProjectPosition<'a> {
    pub stage: ProjectStage,
    /// The phases of the active milestone, with those that belong to none.
    pub phases: Vec<&'a Phase>,
    /// The first of them with work left.
    pub phase: Option<&'a Phase>,
    /// Its open plans that have not stopped and wait for no other.
    pub ready: Vec<&'a PlanEntry>,
}

impl ProjectPosition<'_> {
    /// The plan to take up: the first that is ready, else one that has stopped, else any open one.
    pub fn plan(&self) -> Option<&PlanEntry> {
        let open =
            || self.phase?.plans.iter().filter(|p| p.is_open()).min_by_key(|p| p.stop.is_none());
        self.ready.first().copied().or_else(open)
    }

    /// Each phase weighs the same, so that one without plans yet keeps this below 100.
    pub fn percent(&self) -> usize {
        let share = |phase: &&Phase| match phase.has_work() {
            true => 100 * phase.done() / phase.plans.len().max(1),
            false => 100,
        };
        match self.stage {
            ProjectStage::Shipped => 100,
            ProjectStage::NotUnderstood => 0,
            _ => self.phases.iter().map(share).sum::<usize>() / self.phases.len().max(1),
        }
    }

    pub fn bar(&self) -> String {
        let full = self.percent() / 10;
        format!("[{}{}] {}%", "█".repeat(full), "░".repeat(10 - full), self.percent())
    }
}

impl ProjectTree {
    pub fn position(&self) -> ProjectPosition<'_> {
        let phases = self.working_phases();
        let phase = phases.iter().copied().find(|phase| phase.has_work());
        let plans = phase.into_iter().flat_map(|phase| &phase.plans);
        let ready = plans.filter(|plan| {
            plan.is_open() && plan.stop.is_none() && self.waits_for(plan).is_empty()
        });
        let mut position = ProjectPosition {
            stage: ProjectStage::NoPhases,
            phases,
            phase,
            ready: ready.collect(),
        };
        position.stage = self.stage_at(&position);
        position
    }

    /// The open plans that `plan` depends on.
    pub fn waits_for(&self, plan: &PlanEntry) -> Vec<&PlanEntry> {
        let ids =
            plan.contents.depends_on.iter().filter_map(|d| documents::dependency(&plan.id, d));
        ids.filter_map(|id| self.plan(&id)).filter(|other| other.is_open()).collect()
    }

    fn working_phases(&self) -> Vec<&Phase> {
        let active = self.milestone.as_ref().map(|found| self.roadmap.milestone(&found.version));
        let is_working = |phase: &&Phase| match phase.entry.milestone {
            None => true,
            // Under a shipped heading, only an empty box or a number outside its range shows work.
            Some(index) if self.roadmap.milestones[index].progress == MilestoneState::Shipped => {
                let is_unticked = !phase.entry.checklist.is_empty() && !phase.is_complete();
                let is_later = self.roadmap.milestones[index].leaves_out(&phase.number);
                is_unticked
                    || (is_later && phase.has_work())
                    || phase.plans.iter().any(|p| p.is_open() && !p.lines.is_empty())
            }
            Some(index) => active.flatten().is_none_or(|active| active == index),
        };
        let open = self.phases.iter().filter(|p| p.entry.is_open && !p.number.is_backlog());
        open.filter(is_working).collect()
    }

    fn stage_at(&self, position: &ProjectPosition) -> ProjectStage {
        if let Some(phase) = position.phase {
            return match position.plan().and_then(|plan| plan.file.as_ref()) {
                None => ProjectStage::ReadyToPlan,
                Some(_) if phase.done() == 0 => ProjectStage::ReadyToExecute,
                Some(_) => ProjectStage::InProgress,
            };
        }
        let doubts = [rules::ROADMAP.name, rules::CONFLICT.name, rules::UNREADABLE.name];
        let is_doubtful = self.diagnostics.iter().any(|found| doubts.contains(&found.rule));
        let has_unread = self.roadmap.has_content || !self.files.folders.is_empty();
        let has_uncounted = position.phases.first().is_some_and(|first| {
            self.uncounted.iter().any(|number| *number >= first.number && !number.is_backlog())
        });
        if is_doubtful || has_uncounted || (self.phases.is_empty() && has_unread) {
            ProjectStage::NotUnderstood
        } else if !position.phases.is_empty() {
            ProjectStage::ReadyToShip
        } else if self.milestone.is_some() || self.phases.iter().all(|p| p.number.is_backlog()) {
            ProjectStage::NoPhases
        } else {
            ProjectStage::Shipped
        }
    }
}
