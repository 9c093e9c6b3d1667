//! Which folders git ignores. The user's global patterns are not read, so that a repository holds
//! the same entries for everyone.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::listing::FolderListing;
use crate::files;

/// The patterns that hold in one folder, the nearest last.
#[derive(Debug, Clone, Default)]
pub struct GitIgnores(Vec<Arc<Gitignore>>);

impl GitIgnores {
    /// These patterns, and those that `folder` adds.
    pub fn within(&self, folder: &Path, listing: &FolderListing) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        let mut is_changed = false;
        for (name, file) in [(".git", ".git/info/exclude"), (".gitignore", ".gitignore")] {
            let text = listing.has(name).then(|| files::read_text(&folder.join(file)).ok());
            for line in text.flatten().unwrap_or_default().lines().filter(|it| may_name_folder(it))
            {
                // Git too passes over a pattern that it cannot read.
                is_changed |= builder.add_line(None, line).is_ok();
            }
        }
        let own = is_changed.then(|| builder.build().ok()).flatten();
        Self(self.0.iter().cloned().chain(own.map(Arc::new)).collect())
    }

    pub fn covers(&self, path: &Path, is_folder: bool) -> bool {
        let mut answers = self.0.iter().rev().map(|patterns| patterns.matched(path, is_folder));
        answers.find(|answer| !answer.is_none()).is_some_and(|answer| answer.is_ignore())
    }
}

/// Patterns such as `*.py[cod]` and `debug.log*` are for files that hold no entries. They are the
/// ones that need a regular expression, and compiling it would take longer than the search.
fn may_name_folder(line: &str) -> bool {
    let name = line.trim_end().rsplit('/').next().unwrap_or_default();
    let suffix = name.get(1..).and_then(|rest| rest.rsplit_once('.')).map(|(_, suffix)| suffix);
    let is_for_other_files = suffix.is_some_and(|it| it != "md" && name.contains(['*', '?', '[']));
    !line.trim().is_empty() && !line.starts_with('#') && !is_for_other_files
}
