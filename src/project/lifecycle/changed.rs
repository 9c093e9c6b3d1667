//! The files that changed while a plan was carried out, as git tells them.

use std::path::Path;

use crate::git;
use crate::project::folder::{NAME, PlanningFolder};
use crate::text::front_matter;

/// The key of a plan's front matter that holds the commit at which it was written.
pub const BASE_KEY: &str = "base_commit";

#[derive(Debug, Default)]
pub struct Changed {
    pub created: Vec<String>,
    /// With those that were removed.
    pub modified: Vec<String>,
}

/// The commit that is checked out, if the project is in a repository that has one.
pub fn head(folder: &PlanningFolder) -> Option<String> {
    commit_named(folder.project_root(), "HEAD")
}

/// What differs from the commit at which work on the plan in `file` began, committed or not.
/// Outside a repository there is no answer.
pub fn since_start(folder: &PlanningFolder, file: &str, text: &str) -> Option<Changed> {
    let root = folder.project_root();
    let mut changed = Changed::default();
    let mut new = vec!["ls-files", "-z", "--others", "--exclude-standard"];
    match start(root, &folder.path_in_project(file), text) {
        Some(start) => {
            let diff = ["diff", "-z", "--name-status", "--no-renames", "--relative", &start, "--"];
            for pair in git::list(root, &diff).ok()?.chunks_exact(2) {
                let list =
                    if pair[0] == "A" { &mut changed.created } else { &mut changed.modified };
                list.push(pair[1].clone());
            }
        }
        None => new.push("--cached"),
    }
    changed.created.extend(git::list(root, &new).ok()?);
    for list in [&mut changed.created, &mut changed.modified] {
        list.retain(|file| !file.split('/').any(|part| part == NAME || part == ".pde"));
        list.sort();
    }
    Some(changed)
}

/// The commit at which the plan was written. A phase's plans are often written together and run
/// one after another, so a later commit that adds another plan's summary takes its place.
fn start(root: &Path, plan: &str, text: &str) -> Option<String> {
    let last_adding = |range: &str, paths: &str| {
        let log = ["log", "-1", "--no-show-signature", "--diff-filter=A", "--format=%H"];
        let commit = git::run(root, &[&log[..], &[range, "--", paths]].concat()).ok()?;
        Some(commit.trim().to_owned()).filter(|commit| !commit.is_empty())
    };
    let matter = front_matter::parse(text);
    let noted = matter.text(BASE_KEY).filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()));
    // After a rebase the noted commit is no longer in the branch's history.
    let is_ancestor =
        |id: &&str| git::run(root, &["merge-base", "--is-ancestor", *id, "HEAD"]).is_ok();
    let written = noted.filter(is_ancestor).map(str::to_owned).or_else(|| {
        let added = last_adding("HEAD", &git::literal(plan))?;
        // The commit that adds the plan may already hold some of its work.
        commit_named(root, &format!("{added}^")).or(Some(added))
    });
    let written = written.or_else(|| commit_named(root, "HEAD"))?;
    let own_summary = plan.replace("PLAN.md", "SUMMARY.md");
    // With --force the plan may be finished for a second time.
    let end = last_adding("HEAD", &git::literal(&own_summary)).map_or("HEAD".into(), |id| id + "^");
    let summaries = format!(":(glob){NAME}/**/*SUMMARY.md");
    last_adding(&format!("{written}..{end}"), &summaries).or(Some(written))
}

fn commit_named(root: &Path, name: &str) -> Option<String> {
    git::run(root, &["rev-parse", "--verify", "--quiet", name]).ok().map(|id| id.trim().to_owned())
}
