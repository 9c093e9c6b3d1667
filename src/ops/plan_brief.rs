//! The short reply to a decomposition.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::brief::{self, Brief};
use crate::config::Workspace;
use crate::decompose::Decomposition;
use crate::error::Result;
use crate::plan::{Plan, Task};
use crate::surface::Selection;
use crate::text;

/// What the id and the first and last lines of a brief take at most.
const FRAME_BYTES: usize = 400;

/// A new plan in short: its tasks, which the caller has not yet seen, and their brief.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PlanBrief {
    /// Of the record, if one was stored.
    pub id: Option<String>,
    /// One line for each task that fits, and then a count of the others.
    pub tasks: Vec<String>,
    #[serde(flatten)]
    pub brief: Brief,
}

impl PlanBrief {
    pub(super) fn of(
        workspace: &Workspace,
        Decomposition { record, tasks, diagnostics, .. }: Decomposition,
        selection: &Selection,
        token_budget: Option<usize>,
    ) -> Result<Self> {
        let mut options = brief::BriefOptions::new(workspace);
        options.align = options.align.asking(None, None, token_budget);
        let id = record.folder_name.is_some().then_some(record.id);
        let room = options.align.token_budget.saturating_mul(brief::BYTES_PER_TOKEN);
        let lines = task_lines(&tasks, room.saturating_sub(FRAME_BYTES) / 2);
        let mut reply = Self { id, tasks: lines, brief: Brief::default() };
        let own = brief::size(&reply) - brief::size(&reply.brief);
        options.align.token_budget -= own.div_ceil(brief::BYTES_PER_TOKEN) + 1;
        reply.brief = brief::of(workspace, &Plan::listed(tasks, diagnostics), selection, &options)?;
        Ok(reply)
    }
}

/// A line for each of `tasks` while they fit in `room` bytes.
fn task_lines(tasks: &[Task], mut room: usize) -> Vec<String> {
    const LONGEST_LINE: usize = 160;
    let line = |task: &Task| {
        let (id, needs) = (task.id.as_deref().unwrap_or_default(), task.depends_on.join(", "));
        let after = if needs.is_empty() { needs } else { format!(" (after {needs})") };
        let done = if task.is_open() { "" } else { " (closed)" };
        let line = format!("{id}. {}{after}{done}", text::shorten(&task.text, LONGEST_LINE));
        let line = text::escape::terminal(&text::one_line(&line)).into_owned();
        room = room.checked_sub(brief::size(&line))?;
        Some(line)
    };
    let mut lines: Vec<String> = tasks.iter().map_while(line).collect();
    let more = tasks.len() - lines.len();
    lines.extend((more > 0).then(|| format!("{more} more; see `pde get`")));
    lines
}

impl fmt::Display for PlanBrief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.iter().try_for_each(|id| writeln!(f, "Stored as {id}."))?;
        self.tasks.iter().try_for_each(|task| writeln!(f, "{task}"))?;
        write!(f, "{}", self.brief)
    }
}
