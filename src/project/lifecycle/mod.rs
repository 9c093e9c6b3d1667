//! The commands that move a project on. Each is one change.

mod changed;
mod done;
mod init;
mod log;
mod milestone;
mod open_tasks;
mod phase;
mod plan;
mod quick;
mod requirements;
mod roll_up;
mod setting;
mod task_list;

pub use done::{Completion, done};
pub use init::init;
pub use log::{Design, Review, ReviewVerdict, Reviewer, log_design, log_review};
pub use milestone::{NewMilestone, complete_milestone, new_milestone};
pub use phase::{NewPhase, add_phase};
pub use plan::{NewPlan, add_plan};
pub use quick::{QuickList, finish_quick, list_quick, new_quick, quick_locations};
pub use setting::{SettingValue, get_setting, set_setting};
pub use task_list::TaskList;

use super::edit::roadmap;
use super::folder::ROADMAP;
use super::names::PhaseNumber;
use super::store::ChangeSet;
use super::tree::Verification;
use crate::error::Result;

/// Brings the roadmap's counts and ticks for some phases into line with their plans.
fn refresh_phases(change: &mut ChangeSet, numbers: &[&PhaseNumber]) -> Result<()> {
    refresh(change, numbers, change.settings.is_on("auto_tick_roadmap_after_phase"))
}

/// The same, whatever the settings say of ticking a phase.
pub(super) fn refresh(
    change: &mut ChangeSet,
    numbers: &[&PhaseNumber],
    may_tick: bool,
) -> Result<()> {
    let (tree, date) = (change.tree()?, change.date());
    let phases = numbers.iter().filter_map(|number| tree.phase(number));
    let phases: Vec<_> = phases.filter(|phase| phase.entry.is_open).collect();
    for phase in phases.iter().filter(|phase| phase.are_plans_done()) {
        let is_new = |file: &String| change.folder.staged.contains_key(file);
        let has_new_work = phase.plans.iter().filter_map(|plan| plan.summary.as_ref()).any(is_new);
        if has_new_work || phase.verification != Verification::Passed {
            change.diagnostics.push(phase.verification.still_wanted(&phase.number));
        }
    }
    change.edit(ROADMAP, |document| {
        for phase in phases {
            roadmap::refresh_counts(document, &tree.roadmap, phase, &date);
            if may_tick && phase.may_be_ticked() && !phase.entry.is_ticked {
                roadmap::tick_phase(document, phase, Some(&date));
            }
        }
    })
}
