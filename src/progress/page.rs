//! The reply of `pde next`, as JSON and as text. The text is here because the budget is measured on it.

use std::fmt::{self, Formatter};

use schemars::JsonSchema;
use serde::Serialize;

use super::choose::Choice;
use crate::brief::BriefEntry;
use crate::diagnostic::Diagnostic;
use crate::plan::{State, Task};
use crate::text::escape::shell_word;
use crate::text::{one_line, shorten};

/// The command has the id in full.
const LONGEST_ID: usize = 24;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Next {
    /// The plan's file, or its record's id.
    pub plan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The request that the plan answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    /// Null when no task is left.
    pub task: Option<Task>,
    /// The task that this one is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<String>,
    /// Whether all that is left of the task is to check its parts, which are done.
    #[serde(skip)]
    pub has_parts: bool,
    /// Where the task stands in full, as a file and line or as a command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<String>,
    pub constraints: Vec<String>,
    /// The skills and lessons that apply to the task.
    pub entries: Vec<BriefEntry>,
    /// Other tasks that can start now.
    pub parallel: Vec<Parallel>,
    pub done: usize,
    pub total: usize,
    /// What to run once the task is done. Words in capitals are to be filled in.
    pub command: Option<String>,
    /// The open plans, if there are several and none was named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// What was cut or left out to keep within the budget.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cut: Vec<&'static str>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Parallel {
    pub id: Option<String>,
    pub line: usize,
    pub task: String,
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.plan {
            Some(plan) => {
                let title = self.title.as_deref().map(|title| format!(" ({})", one_line(title)));
                writeln!(
                    f,
                    "{plan}{}: {} of {} done",
                    title.unwrap_or_default(),
                    self.done,
                    self.total
                )?;
            }
            None if self.choices.is_empty() => writeln!(f, "No plan has open tasks.")?,
            None => writeln!(f, "Open plans:")?,
        }
        for choice in &self.choices {
            let about = format!("{} of {} done  {}", choice.done, choice.total, choice.title);
            writeln!(f, "  pde next {}  # {}", shell_word(&choice.plan), about.trim_end())?;
        }
        match &self.task {
            Some(task) => self.write_task(f, task)?,
            None if self.plan.is_some() => writeln!(f, "Nothing is left to do.")?,
            None => {}
        }
        if !self.cut.is_empty() {
            writeln!(f, "\nCut short: {}.", self.cut.join(", "))?;
        }
        let Some(command) = &self.command else { return Ok(()) };
        match &self.task {
            Some(task) if task.checkpoint => writeln!(f, "\nOnce they agree: {command}"),
            Some(_) => writeln!(f, "\nWhen done: {command}"),
            None => writeln!(f, "Next: {command}"),
        }
    }
}

impl Next {
    fn write_task(&self, f: &mut Formatter<'_>, task: &Task) -> fmt::Result {
        if task.checkpoint {
            writeln!(f, "\nSTOP: this is a checkpoint for a person. Ask them, and wait.")?;
        }
        let id = task.id.as_deref().map(|id| format!(" {}", shorten(&one_line(id), LONGEST_ID)));
        writeln!(f, "\nTask{}: {}", id.unwrap_or_default(), task.text)?;
        // A project plan repeats the task's name in its detail.
        for line in task.whole_detail().lines().filter(|line| *line != task.text) {
            writeln!(f, "  {line}")?;
        }
        let remarks = [
            (task.state == State::InProgress, "It is marked as in progress: see what is there."),
            (task.optional, "It is optional: confirm that it is wanted."),
            (self.has_parts, "Its parts are done: check that they add up to it."),
        ];
        for (_, remark) in remarks.iter().filter(|(applies, _)| *applies) {
            writeln!(f, "{remark}")?;
        }
        let files = Some(task.files.join(", ")).filter(|files| !files.is_empty());
        let facts = [
            ("Files", &files),
            ("Part of", &self.part_of),
            ("Section", &task.section),
            ("Request", &self.request),
            ("In full", &self.read),
        ];
        for (name, value) in facts {
            value.iter().try_for_each(|value| writeln!(f, "{name}: {}", one_line(value)))?;
        }
        let bullet = |text: &str| format!("- {}\n", one_line(text));
        list(f, "Constraints", self.constraints.iter().map(|rule| bullet(rule)))?;
        let is_listed = |name: &str| {
            self.entries.iter().any(|entry| entry.name == name)
                || task.detail.contains(&format!("`{name}`"))
        };
        let chosen = task.skills.iter().filter(|skill| !is_listed(&skill.name));
        let entries = self.entries.iter().map(ToString::to_string);
        list(
            f,
            "Skills and lessons",
            entries.chain(chosen.map(|skill| bullet(&skill.citation()))),
        )?;
        let parallel = self.parallel.iter().map(|other| {
            let name = other.id.clone().unwrap_or_else(|| format!("line {}:", other.line));
            bullet(&format!("{name} {}", other.task))
        });
        list(f, "Also ready, in parallel", parallel)
    }
}

fn list(f: &mut Formatter<'_>, title: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let items: String = items.collect();
    if items.is_empty() { Ok(()) } else { write!(f, "\n{title}:\n{items}") }
}
