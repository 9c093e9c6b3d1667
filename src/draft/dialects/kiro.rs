//! Kiro's `tasks.md`: every checkbox is a task, numbered 1, 1.1, 2.

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::draft::markdown::{Style, checklist};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::{PlanBuilder, UNREAD_DEPENDENCY};
use crate::error::{Error, Result};
use crate::plan::{Dialect, Order, State, Task};
use crate::text::{self, distinct, markdown};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("kiro", "Checkboxes numbered 1, 1.1, 2", Order::Outlined),
    task_form: "`- [ ] 1.1 …`",
    homes: &[".kiro/specs/*/tasks.md", ".spec-workflow/specs/*/tasks.md"],
    fit,
    read,
};

const WAVES: &str = "\"waves\"";

fn fit(source: &DraftSource) -> DialectFit {
    DialectFit::Certain.when(checklist::numbers(source.outline()).is_some_and(|numbers| {
        numbers.iter().any(|id| !id.contains('.'))
            || ["_Requirements:", WAVES].iter().any(|sign| source.text.contains(sign))
    }))
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    Style { dash: State::InProgress, ..Style::NUMBERED }.read(source.outline(), reading)?;
    let Some(graph) = source.text.find("Task Dependency Graph") else { return Ok(()) };
    let rest = &source.text[graph..];
    let mut blocks = markdown::code_blocks(rest).into_iter().map(|block| &rest[block]);
    if let Some(block) = blocks.find(|block| block.contains(WAVES))
        && let Err(error) = follow_waves(block, &mut reading.plan.tasks)
    {
        let note = UNREAD_DEPENDENCY
            .at(reading.line_of(block), format!("in the graph of tasks, {}", error.message));
        reading.plan.diagnostics.push(note.help("give each wave a list `tasks` of the ids above"));
    }
    Ok(())
}

/// Makes the tasks of each wave depend on those of the wave before. `block` starts with its fence.
fn follow_waves(block: &str, tasks: &mut [Task]) -> Result<()> {
    /// Two wide waves would make the work grow with the square of the plan.
    const MOST_DEPENDENCIES: usize = 200_000;
    let graph: Value = text::json::parse(block.split_once('\n').unwrap_or_default().1)?;
    let indexes: FxHashMap<String, usize> = tasks
        .iter()
        .enumerate()
        .filter_map(|(index, task)| Some((task.id.clone()?, index)))
        .collect();
    let (mut before, mut unknown, mut count) = (Vec::new(), Vec::new(), 0);
    for wave in graph["waves"].as_array().into_iter().flatten() {
        let ids = wave.get("tasks").unwrap_or(wave).as_array().into_iter().flatten();
        let ids = ids.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
        let (ids, others): (Vec<String>, Vec<String>) =
            ids.partition(|id| indexes.contains_key(id));
        unknown.extend(others);
        count += ids.len() * before.len();
        if count > MOST_DEPENDENCIES {
            return Err(Error::new("the waves name over 200,000 dependencies"));
        }
        for id in &ids {
            let task = &mut tasks[indexes[id]];
            let needs = task.depends_on.iter().chain(&before).filter(|need| *need != id);
            task.depends_on = distinct(needs.map(String::as_str));
        }
        if !ids.is_empty() {
            before = ids;
        }
    }
    match unknown.first() {
        Some(id) => Err(Error::new(format!("`{}` is no task", text::shorten(id, 40)))),
        None => Ok(()),
    }
}
