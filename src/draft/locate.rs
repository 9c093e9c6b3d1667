//! Finds a project's plans where the dialects' tools keep them, without opening any.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{dialects, recognise};

/// The most names that one pattern may yield. Folders are read from their last name down, since
/// plans are named by date or number.
const MOST_NAMES: usize = 5_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Located {
    pub path: PathBuf,
    /// From the project's root, with `/`.
    pub file: String,
    pub modified: SystemTime,
    pub size: u64,
}

/// At most `most` of the plans under `root`, newest first. What cannot be listed holds none.
pub fn locate(root: &Path, most: usize) -> Vec<Located> {
    let top = names(root);
    let mut files: Vec<String> =
        top.iter().filter(|name| recognise::is_plan_name(name)).cloned().collect();
    for pattern in dialects::homes() {
        let (first, rest) = pattern.split_once('/').unwrap_or((pattern, ""));
        if top.iter().any(|name| name == first) {
            files.extend(expand(root, first, rest));
        }
    }
    files.retain(|file| !recognise::is_other_document(file));
    files.sort_unstable_by(|a, b| b.cmp(a));
    files.dedup();
    let locate = |file: String| {
        let path = root.join(&file);
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Located { path, file, modified: metadata.modified().ok()?, size: metadata.len() })
    };
    let mut plans: Vec<Located> = files.into_iter().filter_map(locate).collect();
    // A checkout writes its files within a moment, so there the later name counts as newer.
    let second = |time: SystemTime| time.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs());
    plans.sort_by_key(|plan| Reverse(second(plan.modified)));
    plans.truncate(most);
    plans
}

/// The paths below `folder` that `pattern` describes. Each of its parts may hold one `*`.
fn expand(root: &Path, folder: &str, pattern: &str) -> Vec<String> {
    pattern.split('/').fold(vec![folder.to_owned()], |folders, part| {
        let below = |folder: &String| -> Vec<String> {
            let Some((start, end)) = part.split_once('*') else {
                return vec![format!("{folder}/{part}")];
            };
            let fits = |name: &String| name.starts_with(start) && name.ends_with(end);
            let names = names(&root.join(folder)).into_iter().filter(fits);
            names.map(|name| format!("{folder}/{name}")).collect()
        };
        folders.iter().flat_map(below).take(MOST_NAMES).collect()
    })
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable_by(|a, b| b.cmp(a));
    names
}
