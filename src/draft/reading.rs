//! A plan while it is being read, and what a reader can report about it.

use crate::diagnostic::rule_table;
use crate::error::Result;
use crate::limits;
use crate::plan::{Plan, Task};

rule_table! {
    NO_TASKS "no-tasks" Warning "Nothing in a plan reads as a task";
    UNCLOSED_BLOCK "unclosed-block" Warning "A code fence or a `<task>` never ends";
    UNREAD_DEPENDENCY "unread-dependency" Note "A declared dependency was not understood";
    LEFT_OUT "left-out" Note "Something that might be a task was not read as one";
}

pub struct Reading {
    pub plan: Plan,
    /// How the dialect writes a task, for the help of a diagnostic.
    pub task_form: &'static str,
}

impl Reading {
    pub fn push(&mut self, task: Task) -> Result<()> {
        limits::check_task_size(task.text.len() + task.detail.len())
            .map_err(|error| error.at_line(task.line))?;
        self.plan.tasks.push(task);
        limits::check_task_count(self.plan.tasks.len())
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
        self.plan.diagnostics.push(LEFT_OUT.says(message).at_line(first).help(help));
    }
}

/// Whether a `status` value, in any format that has one, means done.
pub fn is_done(status: &str) -> bool {
    ["done", "completed", "complete"].iter().any(|word| status.trim().eq_ignore_ascii_case(word))
}

/// The line of each byte offset in a text.
pub struct LineStarts(Vec<usize>);

impl LineStarts {
    pub fn of(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).collect())
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset) + 1
    }
}
