//! Which entries are worth naming unasked.

use rustc_hash::FxHashSet;

use super::event::{Event, Subject};
use crate::align::{self, Confidence, Options};
use crate::config::Workspace;
use crate::error::Result;
use crate::plan::Task;
use crate::surface::{Entry, Origin, Selection, Surface};
use crate::text::words;

/// Likely matches fill the answer to a prompt up to this many entries.
const MOST_WITH_LIKELY: usize = 3;

pub struct Hint<'a> {
    pub entry: Entry,
    /// The task that it suits best.
    pub task: &'a Task,
    /// It is a strong match. Otherwise it is only likely.
    pub is_sure: bool,
}

/// The hints for `tasks`, the sure ones first.
pub fn find<'a>(workspace: &Workspace, tasks: &'a [Task], event: &Event) -> Result<Vec<Hint<'a>>> {
    let surface = Surface::find(workspace, &Selection::default())?;
    let (index, plans) = align::align_together(&[tasks], &surface, &Options::new(workspace))?;
    let is_prompt = matches!(event.subject, Subject::Prompt(_));
    let mut candidates = Vec::new();
    for (aligned, task) in plans.iter().flatten().zip(tasks) {
        for found in &aligned.matches {
            let is_sure = found.confidence == Some(Confidence::Strong);
            if is_sure || is_prompt && !task.optional {
                candidates.push((is_sure, found, task));
            }
        }
    }
    candidates.sort_by_key(|&(is_sure, found, _)| std::cmp::Reverse((is_sure, found.score)));

    let (mut hints, mut seen) = (Vec::new(), FxHashSet::default());
    for (is_sure, found, task) in candidates {
        let entry = &index.entries[found.entry];
        let has_room = is_sure || hints.len() < MOST_WITH_LIKELY;
        let is_wanted = (entry.origin != Origin::Builtin || workspace.config.defaults.builtin)
            && entry.name.strip_prefix("pde-").is_none_or(|name| is_meant(name, task, is_sure));
        if has_room && is_wanted && seen.insert(found.entry) && !entry.is_for_people_only() {
            hints.push(Hint { entry: entry.clone(), task, is_sure });
        }
    }
    Ok(hints)
}

/// Whether `task` asks for our own skill `pde-NAME`. These speak of plans, tasks and progress, as
/// many prompts do that want none of them.
fn is_meant(name: &str, task: &Task, is_sure: bool) -> bool {
    let text = task.text.to_lowercase();
    let said = words::split(&text);
    let says = |word: &str| said.contains(&word);
    let is_its_verb = is_sure && said.first() == Some(&name);
    says("pde") || is_its_verb || name.contains('-') && name.split('-').all(says)
}
