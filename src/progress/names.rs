//! How a task is named on the command line: by its id, its number or its line.

use super::tracked::{Home, Tracked};
use crate::error::{Error, Result};
use crate::plan::Task;
use crate::record::short_id;
use crate::text::{self, escape::shell_word};

impl Tracked {
    /// The index of the task with the id `name`. A task without an id goes by its number, from 1,
    /// and so does every action of a record.
    pub(super) fn task_named(&self, name: &str) -> Result<usize> {
        let tasks = &self.plan.tasks;
        let with_id = |is_same: fn(&str, &str) -> bool| {
            self.indexes_where(|task| task.id.as_deref().is_some_and(|id| is_same(id, name)))
        };
        let mut found = with_id(|id, name| id == name);
        if found.is_empty() {
            // Plans print ids as `1.` or `#12`, and people type `t003`.
            found = with_id(|id, name| bare(id).eq_ignore_ascii_case(bare(name)));
        }
        if found.is_empty() {
            let index = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            found.extend(index.filter(|&index| tasks.get(index).is_some_and(|t| t.id.is_none())));
        }
        match found[..] {
            [only] => Ok(only),
            [] => {
                let ids = tasks.iter().filter_map(|task| task.id.as_deref());
                let on_line = name.parse().ok().filter(|&line| self.task_on_line(line).is_ok());
                let help = (on_line
                    .map(|line| format!("for the task on that line, give `--line {line}`")))
                .or_else(|| text::suggestion(name, ids))
                .unwrap_or_else(|| self.listing());
                Err(self.refusal(format!("there is no task `{}`", text::shorten(name, 80)), help))
            }
            _ => {
                let lines = found.iter().take(5).map(|&index| tasks[index].line.to_string());
                let help = format!("choose with --line: {}", Vec::from_iter(lines).join(", "));
                Err(self.refusal(format!("{} tasks have the id `{name}`", found.len()), help))
            }
        }
    }

    /// The index of the task with this `number`, from 1, unless that is another task's id.
    pub(super) fn task_numbered(&self, number: usize) -> Result<usize> {
        let index = number.checked_sub(1).filter(|&index| index < self.plan.tasks.len());
        match (index, self.task_named(&number.to_string())) {
            (Some(index), Ok(other)) if index != other => {
                let message = format!("{number} is one task's number and another's id");
                Err(self.refusal(message, "name the task by its id, or by its line".into()))
            }
            (Some(index), _) => Ok(index),
            (None, by_id) => by_id,
        }
    }

    pub(super) fn task_on_line(&self, line: usize) -> Result<usize> {
        match self.indexes_where(|task| task.line == line)[..] {
            [only] => Ok(only),
            [] => Err(self.refusal(format!("no task starts on line {line}"), self.listing())),
            ref several => {
                let message = format!("{} tasks start on line {line}", several.len());
                Err(self.refusal(message, "name one by its id, or by its number from 1".into()))
            }
        }
    }

    /// The arguments with which `pde tick` means the task at `index`.
    pub(super) fn argument_for(&self, index: usize) -> String {
        let task = &self.plan.tasks[index];
        let name = task.id.clone().unwrap_or_else(|| (index + 1).to_string());
        let is_plain = !name.starts_with('-') && !name.contains(',');
        match is_plain && self.task_named(&name).ok() == Some(index) {
            true => shell_word(&name),
            false => format!("--line {}", task.line),
        }
    }

    /// The arguments with which a command means this plan.
    pub(super) fn argument(&self) -> String {
        match &self.home {
            Home::Record(stored) => shell_word(short_id(&stored.record.id)),
            Home::File(file) => {
                let dialect = file.dialect.map(|dialect| format!(" --dialect {dialect}"));
                format!("{}{}", shell_word(&self.name), dialect.unwrap_or_default())
            }
        }
    }

    /// What to run once no task is left.
    pub(super) fn closing_command(&self) -> Option<String> {
        let Home::File(file) = &self.home else { return None };
        let plan = file.in_project.as_ref().filter(|plan| !plan.is_done)?;
        Some(plan.closing_command.clone())
    }

    fn indexes_where(&self, test: impl Fn(&Task) -> bool) -> Vec<usize> {
        (0..self.plan.tasks.len()).filter(|&index| test(&self.plan.tasks[index])).collect()
    }

    fn listing(&self) -> String {
        format!("`pde tasks {}` lists the tasks with their lines", self.argument())
    }

    fn refusal(&self, message: String, help: String) -> Error {
        Error::new(message).in_file(&self.name).help(help)
    }
}

fn bare(id: &str) -> &str {
    id.trim_start_matches('#').trim_end_matches('.')
}
