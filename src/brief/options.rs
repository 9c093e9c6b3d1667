//! What a caller can ask of a brief.

use super::output::Level;
use crate::align;
use crate::config::Workspace;
use crate::surface::Entry;

pub struct BriefOptions<'a> {
    /// Its `token_budget` bounds the brief, and its `top` the matches of one task.
    pub align: align::Options,
    /// The plan's name, for a reader who did not choose the plan.
    pub plan_name: Option<String>,
    /// The lowest level to show.
    pub least: Level,
    /// The indexes of the tasks to brief, if not all. The others are still their context.
    pub only: Option<Vec<usize>>,
    /// Whether each entry says which tasks it serves.
    pub names_tasks: bool,
    /// Whether it tells what was odd in the plan or the entries.
    pub with_notes: bool,
    pub may_offer: &'a dyn Fn(&Entry) -> bool,
}

impl BriefOptions<'_> {
    pub fn new(workspace: &Workspace) -> Self {
        let align = align::Options::new(workspace);
        Self {
            align,
            plan_name: None,
            least: Level::Guess,
            only: None,
            names_tasks: true,
            with_notes: true,
            may_offer: &|_| true,
        }
    }
}
