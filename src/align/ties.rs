//! Entries that are tied to the files that a task touches.

use super::lexicon::{self, Role};
use super::technology;
use crate::plan::Task;
use crate::surface::Paths;

/// A pattern that is no narrower than this covers most of a repository.
const WIDE: f32 = 0.25;
const NARROW: f32 = 0.75;
/// Folders that hold all of a project's code.
pub const SOURCE_ROOTS: [&str; 12] = [
    "src", "lib", "app", "apps", "packages", "crates", "source", "pkg", "internal", "main", "java",
    ".",
];
const MOST_FILES: usize = 64;

#[derive(Debug, Clone)]
pub struct Tie {
    /// The task's file.
    pub file: String,
    /// From 0 to 1: how little of the repository the entry's pattern covers.
    pub narrowness: f32,
}

impl Tie {
    /// A wide pattern is only one signal among the others.
    pub fn is_narrow(&self) -> bool {
        self.narrowness >= NARROW
    }
}

/// Each entry in `tied` whose patterns cover a file of `task`, with the narrowest such tie.
pub fn of(task: &Task, tied: &[(usize, &Paths)]) -> Vec<(usize, Tie)> {
    let files = &task.files[..task.files.len().min(MOST_FILES)];
    let tie = |&(entry, paths): &(usize, &Paths)| {
        let ties = files.iter().filter_map(|file| Some((file, narrowness(paths.tie(file)?))));
        let (file, narrowness) = ties.reduce(|a, b| if b.1 > a.1 { b } else { a })?;
        Some((entry, Tie { file: file.clone(), narrowness }))
    };
    tied.iter().filter_map(tie).collect()
}

/// It goes by the pattern's form, since listing the repository would take longer than aligning.
fn narrowness(pattern: &str) -> f32 {
    let is_glob = |part: &str| part.contains(['*', '?', '[', '{']);
    let parts: Vec<&str> = pattern.trim_end_matches('/').split('/').collect();
    let name = parts.last().copied().unwrap_or_default();
    if !is_glob(name) && name.contains('.') && name != "." {
        return 1.0;
    }
    let names_folder = parts.iter().any(|part| !is_glob(part) && !SOURCE_ROOTS.contains(part));
    // `*.sql` and `*.test.ts` pick a few files out, where `*.ts` takes the whole program.
    let picks_files = name.rsplit_once('.').is_some_and(|(stem, extensions)| {
        let is_program =
            |extension| lexicon::all(extension, Role::Extension).any(technology::is_language);
        stem.contains(char::is_alphanumeric)
            || !(extensions == "*" || extensions.split(['{', ',', '}']).any(is_program))
    });
    if names_folder || picks_files { NARROW } else { WIDE }
}
