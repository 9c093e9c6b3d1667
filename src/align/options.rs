//! How to align.

use crate::config::Workspace;
use crate::plan::{Order, Plan};

#[derive(Debug, Clone)]
pub struct Options {
    /// The places in each task's `matches` and `near` together.
    pub top: usize,
    pub min_score: u32,
    pub token_budget: usize,
    /// The characters of each body that are read.
    pub content_cap: usize,
    /// Each task stands alone: its plan and project say nothing about it.
    pub independent: bool,
    pub explain: bool,
    /// The most tasks in a draft, where it is not the usual 50.
    pub max_tasks: Option<usize>,
    /// An entry that a task names is ranked like any other.
    pub by_words_only: bool,
    /// The project's earlier plans are not read for precedents.
    pub no_history: bool,
    /// The project whose settings, manifests and plans count.
    pub(super) workspace: Workspace,
}

const TOP: usize = 3;
const MOST_TOP: usize = 10;
const TOKEN_BUDGET: usize = 1500;
const LEAST_TOKEN_BUDGET: usize = 100;
/// Reading further finds no more right matches, and takes longer.
const CONTENT_CAP: usize = 16_000;

impl Options {
    /// The defaults, or those in the project's settings.
    pub fn new(workspace: &Workspace) -> Self {
        let defaults = &workspace.config.defaults;
        let options = Self {
            top: TOP,
            min_score: 1,
            token_budget: TOKEN_BUDGET,
            content_cap: CONTENT_CAP,
            independent: false,
            explain: false,
            max_tasks: defaults.max_tasks,
            by_words_only: false,
            no_history: defaults.no_history,
            workspace: workspace.clone(),
        };
        options.asking(defaults.top, defaults.min_score, defaults.token_budget)
    }

    /// The tasks of a bare JSON array stand alone.
    pub(super) fn suiting(&self, plans: &[&Plan]) -> Self {
        let are_unrelated = plans.iter().all(|plan| plan.dialect.order == Order::Unrelated);
        Self { independent: self.independent || are_unrelated, ..self.clone() }
    }

    /// With the values that a caller gave. As in pan-wizard, 0 means none and the rest are clamped.
    pub fn asking(self, top: Option<usize>, min_score: Option<u32>, budget: Option<usize>) -> Self {
        let given = |value: Option<usize>| value.filter(|&value| value > 0);
        Self {
            top: given(top).map_or(self.top, |top| top.min(MOST_TOP)),
            min_score: min_score.filter(|&score| score > 0).unwrap_or(self.min_score),
            token_budget: given(budget).map_or(self.token_budget, |b| b.max(LEAST_TOKEN_BUDGET)),
            ..self
        }
    }
}
