//! The rules about a plan's order that `pde check` and `pde validate` share.

use std::collections::HashSet;

use super::{Graph, Task};
use crate::diagnostic::{Diagnostic, rule_table};
use crate::text;

rule_table! {
    CYCLE "dependency-cycle" Error "Tasks wait for each other";
    UNKNOWN_DEPENDENCY "unknown-dependency" Error "A task depends on an id that no task has";
}

/// Looking for a near miss reads every id, so only the first few faults get one.
const MOST_SUGGESTIONS: usize = 20;

/// Cycles, and dependencies on ids that no task has.
pub fn find(tasks: &[Task]) -> Vec<Diagnostic> {
    // Where each task has a file of its own, as in Backlog.md, all that it needs lies elsewhere.
    let mut faults = if tasks.len() > 1 { unknown_dependencies(tasks) } else { Vec::new() };
    faults.extend(Graph::of_tasks(tasks).cycles().iter().map(|cycle| {
        let ids: Vec<&str> = cycle
            .iter()
            .chain(cycle.first())
            .filter_map(|&task| tasks[task].id.as_deref())
            .collect();
        let ids = text::shorten(&ids.join(" → "), 200);
        CYCLE
            .at(tasks[cycle[0]].line, format!("these tasks wait for each other: {ids}"))
            .help("remove one of the dependencies, or merge the tasks")
    }));
    faults
}

fn unknown_dependencies(tasks: &[Task]) -> Vec<Diagnostic> {
    let ids: HashSet<&str> = tasks.iter().filter_map(|task| task.id.as_deref()).collect();
    let declared = tasks.iter().flat_map(|task| task.depends_on.iter().map(move |id| (task, id)));
    let fault = |(count, (task, id)): (usize, (&Task, &String))| {
        let others = ids.iter().copied().filter(|&other| Some(other) != task.id.as_deref());
        let suggestion = (count < MOST_SUGGESTIONS).then(|| text::suggestion(id, others)).flatten();
        UNKNOWN_DEPENDENCY
            .at(task.line, format!("this task depends on `{id}`, but no task has that id"))
            .help(
                suggestion.unwrap_or_else(|| "correct the id, or remove the dependency".to_owned()),
            )
    };
    declared.filter(|(_, id)| !ids.contains(id.as_str())).enumerate().map(fault).collect()
}
