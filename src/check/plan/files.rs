//! A plan held against its repository: files to change that are not there, and files that a ticked
//! task should have made.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::context::{Context, PlanFile};
use crate::check::git::unignored;
use crate::check::tree::{STDIN, Tree, folder_of, folders_above, last_part};
use crate::check::{rules, subject};
use crate::diagnostic::Diagnostic;
use crate::plan::{State, Task};
use crate::{draft, files, git};

/// Each missing file costs a search, and a plan that lacks more is about some other repository.
const MOST_MISSING: usize = 200;

/// Each file that an open task changes, that is not there, and that nothing before it may create.
pub fn missing(plan: &PlanFile, tasks: &[Task], tree: &Tree) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let open = tasks.iter().enumerate().filter(|(_, task)| task.is_open());
    let changes = open.flat_map(|(index, task)| task.changes.iter().map(move |path| (index, path)));
    let changes = changes.filter_map(|(index, path)| Some((index, in_project(path)?)));
    let mut absent: Vec<_> = changes
        .filter(|&(_, path)| seen.insert(path) && !exists(path, tree))
        .take(MOST_MISSING + 1)
        .collect();
    if absent.len() > MOST_MISSING {
        return Vec::new();
    }
    absent.retain(|&(index, path)| !tasks[..index].iter().any(|task| may_create(task, path)));
    let created: FxHashSet<&String> = tasks.iter().flat_map(|task| &task.creates).collect();
    let changed = tasks.iter().flat_map(|task| &task.changes);
    let is_away = || !is_at_home(plan, changed.filter(|path| !created.contains(path)), tree);
    // A plan that creates a file too late is wrong in any repository that lacks it.
    let is_created = |path: &str| created.iter().any(|own| own.trim_start_matches("./") == path);
    if absent.is_empty() || !absent.iter().all(|&(_, path)| is_created(path)) && is_away() {
        return Vec::new();
    }
    let neighbours = LazyCell::new(|| plan.neighbours(tree));
    let finding = |(index, path): (usize, &str)| {
        let near = slip_for(path, tree).or_else(|| namesake(path, tree));
        // A folder that is not there yet may be filled by a generator that some task runs.
        let is_placed = !folder_of(path).is_empty() && tree.has(folder_of(path));
        if near.is_none() && !is_placed || neighbours.iter().any(|text| text.contains(path)) {
            return None;
        }
        let message =
            format!("this task changes `{path}`, which does not exist and no earlier task creates");
        let help = match near {
            _ if is_created(path) => "put it after the task that creates the file".to_owned(),
            Some(near) => format!("did you mean `{near}`?"),
            None => "correct the path, or say that the task creates the file".to_owned(),
        };
        Some(rules::MISSING_FILE.at(plan.line_of(path, tasks[index].line), message).help(help))
    };
    absent.into_iter().filter_map(finding).collect()
}

/// Each file that a task was to create, if this commit ticks the task and lacks the file.
pub fn not_created(plan: &PlanFile, tasks: &[Task], context: Context) -> Vec<Diagnostic> {
    let Context { tree, selection, .. } = context;
    let summary = subject::summary_of(&plan.file).filter(|file| selection.written.contains(file));
    if summary.is_none() && !selection.written.contains(&plan.file) {
        return Vec::new();
    }
    let done = || tasks.iter().enumerate().filter(|(_, task)| task.state == State::Done);
    let made = done().flat_map(|(index, task)| task.creates.iter().map(move |path| (index, path)));
    let made = made.filter_map(|(index, path)| Some((index, in_project(path)?)));
    let absent = made.filter(|(_, path)| !tree.has(path) && !tree.has_deeper(path));
    let mut absent: Vec<_> = absent.take(MOST_MISSING).collect();
    // Later work may have moved or removed it.
    absent.retain(|&(index, path)| {
        !done().any(|(later, task)| later > index && task.text.contains(last_part(path)))
    });
    // A plan that is moved, as into an archive, brings its old ticks with it.
    let is_moved = selection.deleted.iter().any(|old| last_part(old) == last_part(&plan.file));
    let committed = |file: &str| git::run(&tree.root, &["show", &format!("HEAD:{file}")]).ok();
    let had_summary = || subject::summary_of(&plan.file).and_then(|own| committed(&own)).is_some();
    if absent.is_empty() || is_moved || had_summary() {
        return Vec::new();
    }
    match committed(&plan.file).and_then(|text| draft::parse(&crate::text::clean(&text), None).ok())
    {
        Some(before) => {
            let closed = before.tasks.iter().filter(|task| !task.is_open());
            let old: FxHashSet<_> = closed.flat_map(|task| &task.creates).collect();
            let old: FxHashSet<_> = old.into_iter().filter_map(|path| in_project(path)).collect();
            // Where not even its top folder is here, the code is kept somewhere else.
            let has_top = |path| folders_above(path).last().is_none_or(|top| tree.has(top));
            absent.retain(|&(_, path)| !old.contains(path) && has_top(path));
        }
        None if is_at_home(plan, done().flat_map(|(_, task)| &task.creates), tree) => {}
        None => absent.clear(),
    }
    let finding = |(index, path): (usize, &str)| {
        let help = if tree.is_on_disk(path) {
            // What git ignores is never committed.
            unignored(&tree.root, path).ok()?.first()?;
            format!("`git add` {path}")
        } else if let Some(near) = slip_for(path, tree).or_else(|| namesake(path, tree)) {
            format!("if it became `{near}`, correct the plan")
        } else {
            "add the file, correct the plan, or clear the tick".to_owned()
        };
        let message =
            format!("this commit ticks a task that creates `{path}`, but lacks that file");
        Some(rules::NOT_CREATED.at(plan.line_of(path, tasks[index].line), message).help(help))
    };
    absent.into_iter().filter_map(finding).collect()
}

/// `path` from the project's root, if it surely names one file of the project.
fn in_project(path: &str) -> Option<&str> {
    let path = path.trim_start_matches("./");
    let is_pattern = path.contains(['*', '{', '<', '$', '~', '\\', ':'])
        || ["...", "XX", "YYYY", "NNN", "path/to/"].iter().any(|sign| path.contains(sign));
    let is_file = last_part(path).contains('.');
    (is_file && !is_pattern && files::stays_inside(path)).then_some(path)
}

/// Plans also write a path from a package's folder, or from above the repository's.
fn exists(path: &str, tree: &Tree) -> bool {
    let from_above =
        path.split_once('/').filter(|(top, rest)| rest.contains('/') && !tree.has(top));
    tree.has(path)
        || tree.is_on_disk(path)
        || tree.has_deeper(path)
        || from_above.is_some_and(|(_, rest)| tree.has(rest))
}

/// Any mention of the file or its folder will do, unless the task itself only changes the file.
fn may_create(task: &Task, path: &str) -> bool {
    let name = last_part(path);
    let is_its_folder = |own: &String| {
        let folder = own.trim_start_matches("./").trim_end_matches(['/', '*']);
        folder == folder_of(path) || folder.contains('/') && path.starts_with(folder)
    };
    let is_named = [&task.text, &task.detail, &task.body].iter().any(|text| text.contains(name))
        || task.files.iter().any(|own| last_part(own) == name || is_its_folder(own));
    is_named && !task.changes.iter().any(|own| last_part(own) == name)
}

/// Whether the plan is about this repository: about half of `paths` are here, or nearly so. A file
/// at the top proves little, since every repository has a README.
fn is_at_home<'a>(plan: &PlanFile, paths: impl Iterator<Item = &'a String>, tree: &Tree) -> bool {
    if plan.file != STDIN && !files::stays_inside(&plan.file) {
        return false;
    }
    let mut seen = FxHashSet::default();
    let paths = paths.filter_map(|path| in_project(path)).filter(|path| seen.insert(*path));
    let mut paths: Vec<&str> = paths.take(MOST_MISSING).collect();
    if paths.iter().any(|path| path.contains('/')) {
        paths.retain(|path| path.contains('/'));
    }
    let evidence = |path: &&str| {
        let is_alike = |other: &str| other.rsplit('.').next() == path.rsplit('.').next();
        if exists(path, tree) || slip_for(path, tree).is_some() {
            1.0
        } else if tree.beside(path).any(is_alike) {
            0.3
        } else {
            0.0
        }
    };
    paths.iter().map(evidence).sum::<f64>() >= paths.len() as f64 / 2.0
}

/// The file that `path` is a misspelling of, in its name or in its folders.
fn slip_for<'a>(path: &'a str, tree: &'a Tree) -> Option<&'a str> {
    let stem = last_part(path).split('.').next().unwrap_or_default();
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let allowed = match stem.chars().count() {
        ..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    let by_name = tree.beside(path).map(|file| (file, allowed));
    let by_folder = tree.namesakes(path).map(|file| (file, 2));
    let near = by_name.chain(by_folder).filter_map(|(file, allowed)| {
        (file.len().abs_diff(path.len()) <= allowed && digits(file) == digits(path))
            .then_some(())?;
        let edits = strsim::osa_distance(&file.to_lowercase(), &path.to_lowercase());
        (edits <= allowed).then_some((edits, file))
    });
    near.min().map(|(_, file)| file)
}

/// The one file elsewhere that has the same name, or the one beside it with the nearest.
fn namesake<'a>(path: &'a str, tree: &'a Tree) -> Option<&'a str> {
    let mut same = tree.namesakes(path);
    same.next().filter(|_| same.next().is_none()).or_else(|| {
        let name = crate::text::nearest(last_part(path), tree.beside(path).map(last_part))?;
        tree.beside(path).find(|file| last_part(file) == name && !folder_of(path).is_empty())
    })
}
