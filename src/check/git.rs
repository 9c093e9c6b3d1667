//! The few questions that a check asks of git. Each costs a process, so each is asked once.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result, describe};
use crate::files::slashed;
use crate::text;

/// How the index differs from the last commit. A rename is one of each.
#[derive(Debug, Default)]
pub struct Changes {
    pub written: Vec<String>,
    pub deleted: Vec<String>,
}

pub fn staged_changes(root: &Path) -> Result<Changes> {
    let fields = run(root, &["diff", "--cached", "--name-status", "--no-renames", "-z"], &[])?;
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
pub struct Index {
    /// Sorted.
    pub files: Vec<String>,
    /// Those whose copy in the work tree may differ, sorted.
    pub stale: Vec<String>,
    is_sparse: bool,
}

impl Index {
    pub fn read(root: &Path, changes: &Changes) -> Result<Self> {
        let mut index = Self::default();
        for record in run(root, &["ls-files", "--cached", "--modified", "-v", "-z"], &[])? {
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
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from = &self.files[self.files.partition_point(|file| *file < prefix)..];
        &from[..from.partition_point(|file| file.starts_with(&prefix))]
    }

    /// Writes `files` below `folder`, as the index has them.
    pub fn copy(&self, root: &Path, files: &[&str], folder: &Path) -> Result<()> {
        let prefix = format!("--prefix={}/", slashed(folder));
        let mut args = vec!["checkout-index", "--force", &prefix, "-z", "--stdin"];
        // Older versions of git lack this flag, and need none.
        args.extend(self.is_sparse.then_some("--ignore-skip-worktree-bits"));
        run(root, &args, files).map(drop)
    }
}

/// The files of `git add -N`, which the index holds as empty and a commit leaves out.
fn announced(root: &Path, changes: &Changes) -> Result<BTreeSet<String>> {
    let listing = ["diff", "--cached", "--name-only", "--no-renames", "-z"];
    let args = [&listing[..], &["--ita-visible-in-index"]].concat();
    let mut files = BTreeSet::from_iter(run(root, &args, &[])?);
    for file in &changes.written {
        files.remove(file);
    }
    Ok(files)
}

/// The files below `folder` that git tracks or would track.
pub fn unignored(root: &Path, folder: &str) -> Result<Vec<String>> {
    let folder = format!(":(literal){}", if folder.is_empty() { "." } else { folder });
    run(root, &["ls-files", "--cached", "--others", "--exclude-standard", "-z", &folder], &[])
}

/// Both `input` and the result are the fields of a list that NUL bytes divide.
fn run(root: &Path, args: &[&str], input: &[&str]) -> Result<Vec<String>> {
    let failed = |cause: std::io::Error| {
        Error::new(format!("cannot run git: {}", describe(&cause)))
            .help("install git, or name the files to check instead of --staged")
    };
    let mut child = Command::new("git")
        .args(args)
        .current_dir(root)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(failed)?;
    let pipe = child.stdin.take().filter(|_| !input.is_empty());
    let output = std::thread::scope(|scope| {
        if let Some(mut pipe) = pipe {
            // If git stops reading, its exit status says why.
            scope.spawn(move || drop(pipe.write_all((input.join("\0") + "\0").as_bytes())));
        }
        child.wait_with_output().map_err(failed)
    })?;
    if !output.status.success() {
        let said = text::one_line(&String::from_utf8_lossy(&output.stderr));
        return Err(Error::new(format!("git {} failed: {}", args[0], text::shorten(&said, 300))));
    }
    let fields = String::from_utf8_lossy(&output.stdout);
    Ok(fields.split_terminator('\0').map(str::to_owned).collect())
}
