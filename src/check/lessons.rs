//! Lessons that are tied to files. Their wording and form are their authors' business.

use super::installed::{self, Installed};
use super::rules;
use super::selection::ChosenFiles;
use super::subject;
use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::surface::{Entry, Kind};
use crate::text::{counted, shorten};

/// A project with more lessons than this and no code is a collection, whose code is somewhere else.
const MOST_WITHOUT_CODE: usize = 10;

pub fn check(entries: &[Installed], selection: &ChosenFiles, tree: &Tree) -> Vec<Diagnostic> {
    let ChosenFiles { written, deleted, folders, named, .. } = selection;
    let files = || entries.iter().filter(|entry| entry.place.kind == Kind::Learning);
    let is_asked = !(folders.is_empty() && named.is_empty()) && files().any(|one| one.is_checked);
    if written.is_empty() && deleted.is_empty() && !is_asked {
        return Vec::new();
    }
    // Too many lessons to read are no reason to fail: aligning says so.
    let index = installed::surface_of(files()).index();
    let mut lessons = index.map(|index| index.entries).unwrap_or_default();
    lessons.retain(|lesson| !lesson.paths.is_empty() && lesson.status.is_none() && !lesson.private);
    let mut found: Vec<_> = lessons.iter().filter_map(|one| reminder(one, written)).collect();

    // A summary is history, which nobody corrects.
    lessons.retain(|lesson| subject::planning_folder(&lesson.file).is_none());
    let checked: Vec<&str> = files().filter(|one| one.is_checked).map(|one| &*one.file).collect();
    let is_judged = |lesson: &&Entry| {
        deleted.iter().any(|file| lesson.paths.tie(file).is_some())
            || is_asked && checked.binary_search(&&*lesson.file).is_ok()
    };
    let orphans: Vec<_> = lessons.iter().filter(is_judged).filter(|l| is_orphan(l, tree)).collect();
    let is_code = |file: &String| file.contains('/') && !subject::may_matter(file);
    let lacks_code = !orphans.is_empty()
        && files().count() > MOST_WITHOUT_CODE
        && !tree.below("").iter().any(is_code);
    found.extend(orphans.into_iter().filter(|_| !lacks_code).map(orphaned));
    found
}

/// Whoever commits a lesson together with its files knows it already.
fn reminder(lesson: &Entry, written: &[String]) -> Option<Diagnostic> {
    let mut tied = written.iter().filter(|file| lesson.paths.tie(file).is_some_and(is_narrow));
    let file = tied.next().filter(|_| !written.contains(&lesson.file))?;
    let others = match tied.count() {
        0 => String::new(),
        count => format!(" and {}", counted(count, "other")),
    };
    let message = format!(
        "the lesson `{}` is about this file{others}: {}",
        lesson.name,
        shorten(&lesson.description, 160)
    );
    let line = lesson.line.map(|line| format!(":{line}")).unwrap_or_default();
    Some(rules::TIED_LESSON.says(message).in_file(file).help(format!("read {}{line}", lesson.file)))
}

/// A lesson about `src` or about every `*.rs` would speak up at each commit.
fn is_narrow(pattern: &str) -> bool {
    const TOP_FOLDERS: &[&str] = &["app", "apps", "crates", "lib", "packages", "src"];
    let is_name = |part: &str| {
        let stem = part.split_once("*.").map_or(part, |(stem, _)| stem);
        stem.contains(char::is_alphanumeric) && !TOP_FOLDERS.contains(&part)
    };
    pattern.split('/').any(is_name)
}

fn is_orphan(lesson: &Entry, tree: &Tree) -> bool {
    // A lesson may write a path from its package's folder, or name a file of someone's home.
    let is_there =
        |path: &str| path.starts_with(['~', '$']) || tree.has(path) || tree.has_deeper(path);
    let folders = || lesson.paths.patterns().map(|path| format!("/{}/", path.trim_matches('/')));
    let files = || tree.below("").iter();
    !lesson.paths.patterns().any(is_there)
        && !files().any(|file| lesson.paths.tie(file).is_some() && tree.has(file))
        && !folders().any(|folder| files().any(|file| file.contains(&folder)))
}

fn orphaned(lesson: &Entry) -> Diagnostic {
    let paths = Vec::from_iter(lesson.paths.patterns()).join(", ");
    let message = format!("every file that this lesson is about is gone: {}", shorten(&paths, 160));
    rules::ORPHANED_LESSON
        .at(lesson.line.unwrap_or(1), message)
        .in_file(&lesson.file)
        .help("name the files as they are called now, or give it `status: stale`")
}
