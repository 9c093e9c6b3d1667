//! Records a lesson as one small Markdown file, where the project already keeps its lessons.
//!
//! No existing file is ever edited: a lesson that replaces another says so itself.

mod form;
mod lesson;
mod similar;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

pub use lesson::NewLesson;

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files::{self, Lock};
use crate::surface::{self, Entry, Selection, Surface};
use crate::text;
use form::LessonForm;
use similar::{Similar, is_lesson};

const DEFAULT_STORE: &str = ".agents/learnings";

#[derive(Debug, Serialize, JsonSchema)]
pub struct Recorded {
    /// What plans and `supersedes` call the lesson.
    pub name: String,
    /// Relative to the project's root.
    pub file: String,
    /// False if this very file was there already.
    pub created: bool,
    /// The lessons that say much the same, closest first.
    pub similar: Vec<Similar>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn record(workspace: &Workspace, lesson: NewLesson) -> Result<Recorded> {
    lesson.check()?;
    let mut diagnostics = Vec::new();
    let mut lesson = lesson.tidied(workspace, &mut diagnostics)?;
    let find = || Surface::find(workspace, &Selection::default());
    let (index, likeness) = similar::scan(&find()?, &lesson)?;
    if let Some(name) = &lesson.supersedes {
        lesson.supersedes = Some(superseded(name, &index.entries)?.name.clone());
    }

    let store = surface::lesson_store(workspace)?;
    let store = store.as_deref().unwrap_or(DEFAULT_STORE);
    let (form, today) = (LessonForm::of(store), jiff::ZonedDateTime::now().date());
    let (stem, contents) = (form.file_stem(&lesson, today), form.render(&lesson, today)?);
    let folder = workspace.root.join(format!("{store}{}", form.category()));
    let (path, created) = write_new(&folder, &stem, &contents, &index.entries)?;

    // Finding it again gives its true name, and shows whether later plans will get it.
    let file = files::relative(&path, &workspace.root);
    let is_new = |entry: &Entry| entry.path.as_ref() == Some(&path);
    let found = find()?.index()?.entries.into_iter().find(is_new);
    if found.is_none() {
        let warning = "this lesson is in a folder that is not searched, so no plan will get it";
        let help = "look at .gitignore, and at `ignore` and `roots` in .pde.yaml";
        diagnostics.push(Diagnostic::warning("hidden-lesson", warning).in_file(&file).help(help));
    }
    let stays = |entry: &Entry| !is_new(entry) && lesson.supersedes.as_ref() != Some(&entry.name);
    let similar = similar::closest(index.entries.iter().zip(likeness).filter(|(it, _)| stays(it)));
    let name = found.map_or(stem, |entry| entry.name);
    Ok(Recorded { name, file, created, similar, diagnostics })
}

/// The lesson with this name or in this file.
fn superseded<'a>(name: &str, entries: &'a [Entry]) -> Result<&'a Entry> {
    let lessons = || entries.iter().filter(|entry| is_lesson(entry));
    let in_file = || lessons().find(|entry| entry.file == name && entry.line.is_none());
    let Some(lesson) = lessons().find(|entry| entry.name == name).or_else(in_file) else {
        let help = text::suggestion(name, lessons().map(|entry| entry.name.as_str()));
        return Err(Error::new(format!("no lesson is named `{name}`"))
            .help(help.unwrap_or_else(|| "`pde skills index` gives the names".to_owned())));
    };
    if lesson.private {
        return Err(Error::new(format!(
            "`{name}` is a private note, which no shared file may name"
        ))
        .help(format!("record the lesson by itself, and delete {}", lesson.file)));
    }
    Ok(lesson)
}

/// Writes `contents` under the first free name of `stem`, `stem-2` and so on. It returns the path,
/// and false in place of writing if one of those files holds the same already.
fn write_new(
    folder: &Path,
    stem: &str,
    contents: &str,
    entries: &[Entry],
) -> Result<(PathBuf, bool)> {
    let _lock = Lock::transient(&folder.join(".pde-learn.lock"))?;
    files::remove_temporaries(folder);
    let (mut name, mut number) = (stem.to_owned(), 1);
    loop {
        let path = folder.join(format!("{name}.md"));
        if path.symlink_metadata().is_ok() {
            if files::read_bytes(&path).is_ok_and(|saved| saved == contents.as_bytes()) {
                return Ok((path, false));
            }
        } else if entries.iter().all(|entry| entry.name != name) {
            return files::write_atomic(&path, contents).map(|_| (path, true));
        }
        number += 1;
        name = format!("{stem}-{number}");
    }
}
