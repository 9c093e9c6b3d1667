//! The one way to run git. A failure keeps git's own words, and adds the way out for its cause.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::error::{Error, Result, describe};
use crate::text;

/// The exit code with which git prints its usage.
const USAGE: i32 = 129;

/// Set for git, and so for any hook that it runs.
const CALLED_BY_PDE: &str = "PDE_RUNS_GIT";

/// Words by which git names a cause, each with the way out.
const WAYS_OUT: &[(&str, &str)] = &[
    ("dubious ownership", "if you trust the repository, add it to git's `safe.directory` setting"),
    ("not a git repository", "run this in the work tree of a git repository"),
    ("run in a work tree", "run this in the work tree of a git repository"),
    (
        ".lock': File exists",
        "wait for the other git command, or remove the lock if none is running",
    ),
    ("index file", "remove git's damaged index, and run `git reset` to build it again"),
    ("bad config", "correct that setting of git"),
    ("tell me who you are", "set `user.name` and `user.email` with `git config`"),
    ("partial commit during", "finish or abort that operation first"),
    ("paths are ignored", "take the path out of .gitignore"),
    ("failed to sign", "unlock your signing key, or turn `commit.gpgsign` off"),
    ("Permission denied", "check the permissions of the repository's files"),
];

/// What git prints when it runs in `folder` with `args`.
pub fn run(folder: &Path, args: &[&str]) -> Result<String> {
    run_with_input(folder, args, "")
}

pub fn run_with_input(folder: &Path, args: &[&str], input: &str) -> Result<String> {
    let output = output_of(folder, args, input).map_err(|cause| {
        Error::new(format!("cannot run git: {}", describe(&cause)))
            .help("install git, and put it on PATH")
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    // Where git will not open the repository, `git diff` hides the cause behind its usage text.
    if output.status.code() == Some(USAGE) && args.first() == Some(&"diff") {
        run(folder, &["rev-parse", "--git-dir"])?;
    }
    Err(refusal(&output))
}

/// The fields that git prints when `args` holds `-z`.
pub fn list(folder: &Path, args: &[&str]) -> Result<Vec<String>> {
    Ok(run(folder, args)?.split_terminator('\0').map(str::to_owned).collect())
}

/// `path` as an argument that git does not take for a pattern.
pub fn literal(path: &str) -> String {
    format!(":(literal){path}")
}

/// Whether this process runs in a hook of a git command that another `pde` is waiting for.
pub fn is_inside_own_command() -> bool {
    std::env::var_os(CALLED_BY_PDE).is_some()
}

/// Commits `files`, which are relative to `folder`, and nothing else that is staged or edited.
/// Gives the short id of the commit.
pub fn commit(folder: &Path, files: &[&str], subject: &str) -> Result<String> {
    // Git refuses to hear of a removed file that it never tracked.
    let is_tracked =
        |file: &str| run(folder, &["ls-files", &literal(file)]).is_ok_and(|out| !out.is_empty());
    let known = files.iter().filter(|file| folder.join(file).exists() || is_tracked(file));
    let known: Vec<String> = known.map(|file| literal(file)).collect();
    let files: Vec<&str> = known.iter().map(String::as_str).collect();
    for args in [&["add"][..], &["commit", "--quiet", "--only", "--message", subject]] {
        run(folder, &[args, &files].concat())?;
    }
    Ok(run(folder, &["log", "-1", "--no-show-signature", "--format=%h"])?.trim().to_owned())
}

fn output_of(folder: &Path, args: &[&str], input: &str) -> std::io::Result<Output> {
    let mut child = Command::new("git")
        .args(args)
        .current_dir(folder)
        // Causes are told apart by their English words.
        .env("LANGUAGE", "en")
        .env(CALLED_BY_PDE, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let pipe = child.stdin.take().filter(|_| !input.is_empty());
    std::thread::scope(|scope| {
        if let Some(mut pipe) = pipe {
            // If git stops reading, its exit status says why.
            scope.spawn(move || drop(pipe.write_all(input.as_bytes())));
        }
        child.wait_with_output()
    })
}

fn refusal(output: &Output) -> Error {
    let [stderr, stdout] = [&output.stderr, &output.stdout].map(|out| String::from_utf8_lossy(out));
    // A hook may explain itself on either stream, or not at all.
    let said = if stderr.trim().is_empty() { stdout } else { stderr };
    let lines = said.lines().filter(|line| !line.starts_with("hint:"));
    let lines = lines.map(|line| line.trim_start_matches("fatal: ").trim_start_matches("error: "));
    let cause = text::shorten(&text::one_line(&lines.collect::<Vec<_>>().join(" ")), 400);
    if cause.is_empty() {
        return Error::new(format!("git failed without a message ({})", output.status));
    }
    let help = WAYS_OUT.iter().find(|(words, _)| said.contains(words));
    Error {
        help: help.map(|(_, help)| (*help).to_owned()),
        ..Error::new(format!("git says: {cause}"))
    }
}
