//! What is wrong among a plan's tasks, whatever is installed. What is done is history.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::rules;
use crate::decompose::vague_phrases;
use crate::diagnostic::Diagnostic;
use crate::limits::ADVISED_TASKS;
use crate::plan::{Graph, Task};
use crate::text;

pub fn check(tasks: &[Task]) -> Vec<Diagnostic> {
    let mut found = duplicate_ids(tasks);
    found.extend(parallel_conflicts(tasks));
    found
}

/// What its author might put better.
pub fn check_wording(tasks: &[Task]) -> Vec<Diagnostic> {
    let mut found = duplicate_tasks(tasks);
    found.extend(open(tasks).filter_map(vague));
    if let Some(task) = tasks.get(ADVISED_TASKS).filter(|_| open(tasks).next().is_some()) {
        let message = format!(
            "the plan has {} tasks, and more than {ADVISED_TASKS} are hard to follow",
            tasks.len()
        );
        found.push(rules::TOO_MANY_TASKS.at(task.line, message).help("split it into phases"));
    }
    found
}

fn open(tasks: &[Task]) -> impl Iterator<Item = &Task> {
    tasks.iter().filter(|task| task.is_open())
}

/// Each task whose key an earlier one has, with the line of that one.
fn repeats<'a, K: Eq + std::hash::Hash>(
    tasks: impl Iterator<Item = &'a Task>,
    key: impl Fn(&'a Task) -> Option<K>,
) -> impl Iterator<Item = (&'a Task, usize)> {
    let mut firsts = FxHashMap::default();
    tasks.filter_map(move |task| {
        let first: &Task = firsts.entry(key(task)?).or_insert(task);
        (!std::ptr::eq(first, task)).then_some((task, first.line))
    })
}

fn duplicate_ids(tasks: &[Task]) -> Vec<Diagnostic> {
    // Plain numbers start again under each heading. Only a dependency on one makes it an id.
    let are_cited = tasks.iter().any(|task| !task.depends_on.is_empty());
    let repeats = repeats(tasks.iter(), |task| {
        let id = task.id.as_deref()?;
        let is_local = !are_cited && id.bytes().all(|byte| byte.is_ascii_digit());
        Some((id, is_local.then_some((&task.section, task.parent))))
    });
    let finding = |(task, first): (&Task, usize)| {
        let id = task.id.as_deref().unwrap_or_default();
        rules::DUPLICATE_ID
            .at(task.line, format!("the task on line {first} also has the id `{id}`"))
            .help("give this one an id of its own")
    };
    repeats.map(finding).collect()
}

fn duplicate_tasks(tasks: &[Task]) -> Vec<Diagnostic> {
    // "Commit" and "Run the tests" are meant to come again after other work.
    let is_routine = |task: &Task| {
        let first = task.text.split_whitespace().next().unwrap_or_default();
        task.checkpoint || ROUTINES.iter().any(|verb| verb.eq_ignore_ascii_case(first))
    };
    let repeats = repeats(open(tasks), |task| {
        let words = text::one_line(&task.text).to_lowercase().trim_end_matches('.').to_owned();
        (!is_routine(task)).then_some((
            words,
            &task.detail,
            &task.files,
            &task.section,
            task.parent,
        ))
    });
    let finding = |(task, first): (&Task, usize)| {
        rules::DUPLICATE_TASK
            .at(task.line, format!("this repeats the task on line {first}"))
            .help("remove one, or say how they differ")
    };
    repeats.map(finding).collect()
}

const ROUTINES: &[&str] = &["checkpoint", "commit", "push", "rerun", "re-run", "run", "verify"];

fn parallel_conflicts(tasks: &[Task]) -> Vec<Diagnostic> {
    // Asking the graph walks it, so only so many clashes are looked into.
    const MOST_CLASHES: usize = 200;
    let together = |a: &Task, b: &Task| a.parallel && b.parallel && a.section == b.section;
    let (mut start, mut clashes) = (0, Vec::new());
    for group in tasks.chunk_by(together) {
        let mut holders: FxHashMap<&str, usize> = FxHashMap::default();
        for (index, task) in (start..).zip(group).filter(|(_, task)| task.is_open()) {
            let files = written_by(task);
            let shared = files.map(|file| (*holders.entry(file).or_insert(index), index, file));
            clashes.extend(shared.filter(|&(first, ..)| first != index).last());
        }
        start += group.len();
    }
    let graph = Graph::of_tasks(tasks);
    let is_unordered = |&(a, b, _): &(usize, usize, &String)| {
        !graph.depends_on(a, b) && !graph.depends_on(b, a) && tasks[b].parent != Some(a)
    };
    let finding = |(first, index, file): (usize, usize, &String)| {
        let message = format!(
            "this runs beside the task on line {}, and both change `{file}`",
            tasks[first].line
        );
        rules::PARALLEL_CONFLICT
            .at(tasks[index].line, message)
            .help("let one wait for the other, or merge them")
    };
    clashes.into_iter().take(MOST_CLASHES).filter(is_unordered).map(finding).collect()
}

/// A task changes the files that it lists, and the first that its words name. Any later one is as
/// likely to be what it follows or reads.
fn written_by(task: &Task) -> impl Iterator<Item = &String> {
    const SOURCES: &[&str] = &["per", "from", "see", "following", "like", "against", "using", "on"];
    let named: FxHashSet<&str> = text::paths::find(&task.text).into_iter().collect();
    let first = task.files.first().filter(|first| {
        let before = task.text.split_once(first.as_str()).unwrap_or_default().0;
        let lead = before.split_whitespace().rfind(|word| word.contains(char::is_alphabetic));
        lead.is_none_or(|word| !SOURCES.contains(&word))
    });
    let files =
        task.files.iter().filter(move |&file| Some(file) == first || !named.contains(&**file));
    files.filter(|file| !file.contains('*') && crate::check::tree::last_part(file).contains('.'))
}

fn vague(task: &Task) -> Option<Diagnostic> {
    let phrase = vague_phrases(&task.text).into_iter().next()?;
    let message = format!("\"{}\" leaves it open when this task is done", phrase.phrase);
    Some(rules::VAGUE_TASK.at(task.line, message).help(phrase.question))
}
