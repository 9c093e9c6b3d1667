//! A plan while it is being read, and what a reader can report about it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::slot::{Slot, offset_in};
use super::{intents, requirements, status};
use crate::diagnostic::rule_table;
use crate::error::Result;
use crate::plan::{Dialect, Plan, State, Task};
use crate::{limits, text};

rule_table! {
    NO_TASKS "no-tasks" Warning "Nothing in a plan reads as a task";
    OTHER_FORMAT "other-format" Warning "A plan looks like data in a format that is not understood";
    UNCLOSED_BLOCK "unclosed-block" Warning "A code fence or a `<task>` never ends";
    UNREAD_DEPENDENCY "unread-dependency" Note "A declared dependency was not understood";
    UNCLEAR_STATE "unclear-state" Note "A task's status is unknown, or its sign has two meanings";
    LEFT_OUT "left-out" Note "Something that might be a task was not read as one";
}

pub struct PlanBuilder<'a> {
    pub text: &'a str,
    pub plan: Plan,
    /// For each task, what changes when it is ticked.
    pub slots: Vec<Vec<Slot<'a>>>,
    /// How the dialect writes a task, for the help of a diagnostic.
    pub task_form: &'static str,
    /// What to do about a task that has no slot.
    pub way_to_mark: &'static str,
    line_ends: OnceCell<Vec<usize>>,
}

impl<'a> PlanBuilder<'a> {
    pub fn new(text: &'a str, dialect: Dialect, task_form: &'static str) -> Self {
        Self {
            text,
            plan: Plan::new(dialect),
            slots: Vec::new(),
            task_form,
            way_to_mark: "give each task a status, or save the plan as a record with `pde decompose`",
            line_ends: OnceCell::new(),
        }
    }

    pub fn push(&mut self, mut task: Task, slots: Vec<Slot<'a>>) -> Result<()> {
        limits::check_task_size(task.text.len() + task.detail.len())
            .map_err(|error| error.at_line(task.line))?;
        intents::fill(&mut task);
        requirements::fill(&mut task);
        self.plan.tasks.push(task);
        self.slots.push(slots);
        limits::check_task_count(self.plan.tasks.len())
    }

    /// The line on which `part`, a slice of the text, starts.
    pub fn line_of(&self, part: &str) -> usize {
        let bytes = self.text.as_bytes();
        let ends = self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', bytes).collect());
        ends.partition_point(|&end| end < offset_in(self.text, part)) + 1
    }

    /// One diagnostic for all the `lines` on which a `thing` was not read as a task.
    pub fn leave_out(&mut self, lines: &[usize], thing: &str, help: &str) {
        const MOST_SHOWN: usize = 5;
        let Some(&first) = lines.first() else { return };
        let shown: Vec<String> = lines.iter().take(MOST_SHOWN).map(usize::to_string).collect();
        let more = if lines.len() > MOST_SHOWN { ", …" } else { "" };
        let message = match lines.len() {
            1 => format!("this {thing} was not read as a task"),
            count => format!(
                "{count} {thing}s were not read as tasks (lines {}{more})",
                shown.join(", ")
            ),
        };
        self.plan.diagnostics.push(LEFT_OUT.at(first, message).help(help));
    }

    /// The state that a status means. One that is not known counts as open, with a note.
    pub fn state_of(&mut self, status: &str, line: usize) -> State {
        let state = status::of_value(status);
        if state.is_none() && status.contains(char::is_alphabetic) {
            let message = format!("the status `{}` was read as open", text::shorten(status, 40));
            self.doubt_state(line, message, "use open, in progress, done or cancelled");
        }
        state.unwrap_or_default()
    }

    /// Says how a status or sign was taken. A plan repeats its words, so each is told once.
    pub fn doubt_state(&mut self, line: usize, message: String, help: &str) {
        const MOST_TOLD: usize = 5;
        let told = || self.plan.diagnostics.iter().filter(|told| told.rule == UNCLEAR_STATE.name);
        if told().count() < MOST_TOLD && told().all(|told| told.message != message) {
            self.plan.diagnostics.push(UNCLEAR_STATE.at(line, message).help(help));
        }
    }

    /// For dialects in which a dependency may lie outside the file, which is no fault of the plan.
    pub fn keep_own_dependencies(&mut self, help: &str) {
        let Plan { tasks, diagnostics, .. } = &mut self.plan;
        let ids: FxHashSet<String> = tasks.iter().filter_map(|task| task.id.clone()).collect();
        for task in tasks {
            let others: Vec<_> = task.depends_on.extract_if(.., |id| !ids.contains(id)).collect();
            if !others.is_empty() {
                let others = text::shorten(&others.join(", "), 80);
                let message =
                    format!("`{others}` is no task of this plan, so it is not a dependency");
                diagnostics.push(UNREAD_DEPENDENCY.at(task.line, message).help(help));
            }
        }
    }
}
