//! Commits the files of one change, and nothing else that is staged or edited.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result, describe};
use crate::text;

/// `files` are relative to `folder`. Gives the short id of the commit.
pub fn commit(folder: &Path, files: &[&str], subject: &str) -> Result<String> {
    // Git refuses to hear of a removed file that it never tracked.
    let is_tracked = |file: &str| git(folder, &["ls-files"], &[file]).is_ok_and(|o| !o.is_empty());
    let is_known = |file: &&str| folder.join(file).exists() || is_tracked(file);
    let files: Vec<&str> = files.iter().copied().filter(is_known).collect();
    git(folder, &["add"], &files)?;
    git(folder, &["commit", "--quiet", "--only", "--message", subject], &files)?;
    git(folder, &["log", "-1", "--no-show-signature", "--format=%h"], &[])
}

fn git(folder: &Path, args: &[&str], files: &[&str]) -> Result<String> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(args).arg("--").stdin(Stdio::null());
    command.args(files.iter().map(|file| format!(":(literal){file}")));
    let output = command
        .output()
        .map_err(|cause| Error::new(format!("cannot run git: {}", describe(&cause))))?;
    let said = |bytes| text::one_line(&String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(said(&output.stdout));
    }
    let reason = format!("{} {}", said(&output.stderr), said(&output.stdout));
    Err(Error::new(format!("git says: {}", text::shorten(reason.trim(), 400))))
}
