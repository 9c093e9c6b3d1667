//! Advice to merge neighbours that are one entry's job.

use super::advice::{Advice, Change};
use super::alignment::AlignedTask;
use super::confidence::Confidence;
use crate::plan::Task;

/// Tells the first of each run of neighbours that one entry strongly matches. `on_topic` says of
/// each task whether its topic led to its first match.
pub fn add(aligned: &mut [AlignedTask], tasks: &[Task], on_topic: &[bool]) {
    let job = |index: usize| {
        let (task, first) = (&tasks[index], aligned[index].matches.first()?);
        (first.confidence == Some(Confidence::Strong)
            && on_topic[index]
            && !first.general
            && !task.checkpoint)
            .then_some((first.entry, task.parent, &task.section, task.is_open()))
    };
    let jobs: Vec<_> = (0..tasks.len()).map(|index| (index, job(index))).collect();
    for run in jobs.chunk_by(|a, b| a.1.is_some() && a.1 == b.1).filter(|run| run.len() > 1) {
        let first = &mut aligned[run[0].0];
        let name = first.matches[0].name.clone();
        let others =
            if run.len() == 2 { "task".into() } else { format!("{} tasks", run.len() - 1) };
        let message = format!("consider merging: this and the next {others} are the job of {name}");
        let lines = run.iter().map(|&(index, _)| tasks[index].line).collect();
        first.advice.push(Advice { message, change: Change::Merge { name, lines } });
    }
}
