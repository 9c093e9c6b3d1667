//! The brief: what applies to a plan, arranged by entry and held within a token budget.
//!
//! `align` scores the entries for each task. `choose` orders them by what they add to the plan,
//! `fill` takes as many as fit, and `part` finds the piece of a long entry that a task needs.

mod choose;
mod fill;
mod labels;
mod options;
mod output;
mod part;

pub use options::BriefOptions;
pub use output::{Brief, BriefEntry, Level, size};
pub use part::{EntryPart, excerpt};

use crate::align;
use crate::config::Workspace;
use crate::error::Result;
use crate::plan::Plan;
use crate::surface::{Selection, Surface};

/// The budget is counted in bytes. For English that is the usual four characters a token, and other
/// scripts, which take more tokens for each character, also take more bytes.
pub const BYTES_PER_TOKEN: usize = 4;
/// The entries that are asked of the ranker for each task.
const DEPTH: usize = 10;

/// The brief for the open tasks of `plan`.
pub fn of(
    workspace: &Workspace,
    plan: &Plan,
    selection: &Selection,
    options: &BriefOptions,
) -> Result<Brief> {
    let surface = &Surface::find(workspace, selection)?;
    let mut ranking = options.align.clone();
    ranking.top = DEPTH;
    let (index, mut plans) = align::align_plans(&[plan], surface, &ranking)?;
    let aligned = plans.pop().unwrap_or_default();

    let is_wanted = |task: &usize| options.only.as_ref().is_none_or(|only| only.contains(task));
    let open = (0..aligned.len()).filter(|&task| plan.tasks[task].is_open()).filter(is_wanted);
    let open: Vec<_> = open.map(|task| (task, &aligned[task])).collect();
    let candidates = choose::candidates(&open, &index.entries, options);

    // A plan that was aligned before has the entries' diagnostics already, so repeats are dropped.
    let mut seen = rustc_hash::FxHashSet::default();
    let diagnostics = plan.diagnostics.iter().chain(&index.diagnostics);
    let diagnostics = diagnostics.filter(|one| seen.insert(*one)).cloned().collect();
    let writer = fill::Writer {
        workspace,
        tasks: &plan.tasks,
        labels: options.names_tasks.then(|| labels::Labels::of(&plan.tasks)),
        options,
    };
    Ok(writer.fill(&candidates, open.len(), diagnostics))
}
