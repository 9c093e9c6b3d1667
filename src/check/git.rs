//! The few questions that a check asks of git. Each costs a process, so each is asked once.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{Error, Result};
use crate::files::slashed;
use crate::git;

/// How the index differs from the last commit. A rename is one of each.
#[derive(Debug, Default)]
pub struct Changes {
    pub written: Vec<String>,
    pub deleted: Vec<String>,
}

pub fn staged_changes(root: &Path) -> Result<Changes> {
    let fields = git::list(root, &["diff", "--cached", "--name-status", "--no-renames", "-z"])?;
    let (mut fields, mut changes) = (fields.into_iter(), Changes::default());
    while let Some((status, file)) = fields.next().zip(fields.next()) {
        match status.as_str() {
            "D" => changes.deleted.push(file),
            "U" => {
                let error = Error::new("this file has a merge conflict").in_file(file);
                return Err(error.help("resolve it and `git add` it first"));
            }
            _ => changes.written.push(file),
        }
    }
    Ok(changes)
}

#[derive(Debug, Default)]
pub struct GitIndex {
    /// Sorted.
    pub files: Vec<String>,
    /// Those whose copy in the work tree may differ, sorted.
    pub stale: Vec<String>,
    is_sparse: bool,
}

impl GitIndex {
    pub fn read(root: &Path, changes: &Changes) -> Result<Self> {
        let mut index = Self::default();
        for record in git::list(root, &["ls-files", "--cached", "--modified", "-v", "-z"])? {
            let Some((tag, file)) = record.split_once(' ') else { continue };
            // Any other tag says that the file has changed, or that git was told not to look.
            if tag != "H" {
                index.stale.push(file.to_owned());
            }
            index.is_sparse |= tag.eq_ignore_ascii_case("S");
            index.files.push(file.to_owned());
        }
        let announced =
            if index.stale.is_empty() { BTreeSet::new() } else { announced(root, changes)? };
        for list in [&mut index.files, &mut index.stale] {
            list.retain(|file| !announced.contains(file));
            list.sort_unstable();
            list.dedup();
        }
        Ok(index)
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.binary_search_by(|known| known.as_str().cmp(file)).is_ok()
    }

    pub fn is_stale(&self, file: &str) -> bool {
        self.stale.binary_search_by(|known| known.as_str().cmp(file)).is_ok()
    }

    /// The files below `folder`, which is empty for the root.
    pub fn under(&self, folder: &str) -> &[String] {
        below(&self.files, folder)
    }

    /// Writes `files` below `folder`, as the index has them.
    pub fn copy(&self, root: &Path, files: &[&str], folder: &Path) -> Result<()> {
        let prefix = format!("--prefix={}/", slashed(folder));
        let mut args = vec!["checkout-index", "--force", &prefix, "-z", "--stdin"];
        // Older versions of git lack this flag, and need none.
        args.extend(self.is_sparse.then_some("--ignore-skip-worktree-bits"));
        let input: String = files.iter().flat_map(|file| [file, "\0"]).collect();
        git::run_with_input(root, &args, &input).map(drop)
    }
}

/// Those of the sorted `files` that lie below `folder`.
pub fn below<'a>(files: &'a [String], folder: &str) -> &'a [String] {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let from = &files[files.partition_point(|file| *file < prefix)..];
    &from[..from.partition_point(|file| file.starts_with(&prefix))]
}

/// The files of `git add -N`, which the index holds as empty and a commit leaves out.
fn announced(root: &Path, changes: &Changes) -> Result<BTreeSet<String>> {
    let listing = ["diff", "--cached", "--name-only", "--no-renames", "-z"];
    let args = [&listing[..], &["--ita-visible-in-index"]].concat();
    let mut files = BTreeSet::from_iter(git::list(root, &args)?);
    for file in &changes.written {
        files.remove(file);
    }
    Ok(files)
}

/// The files below `folder` that git tracks or would track.
pub fn unignored(root: &Path, folder: &str) -> Result<Vec<String>> {
    let folder = git::literal(if folder.is_empty() { "." } else { folder });
    git::list(root, &["ls-files", "--cached", "--others", "--exclude-standard", "-z", &folder])
}
