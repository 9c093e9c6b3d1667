//! The kinds of work that a task's files show.

use super::{Works, is_coding, kind};
use crate::align::lexicon::{self, Role, Topic};
use crate::align::technology::Technologies;
use crate::text::words;

const ALL_FILES: f32 = 0.9;
/// A task that changes code and lists its test file or a README is not testing or documenting.
const BESIDE_SOURCE: f32 = 0.25;
const MOST_FILES: usize = 40;

pub fn read(files: &[String]) -> Works {
    let files = &files[..files.len().min(MOST_FILES)];
    let mut works = Works::default();
    let (mut sources, mut known) = (0.0, 0.0f32);
    for file in files {
        let (kinds, is_source) = (kinds_of(file), is_source(file));
        sources += f32::from(is_source);
        known += f32::from(is_source || !kinds.is_empty());
        kinds.into_iter().for_each(|work| works.kinds.add(work, 1.0));
    }
    let mut shares = Works::default();
    for (work, count) in works.iter() {
        let beside = if sources > 0.0 && !is_coding(work) { BESIDE_SOURCE } else { 1.0 };
        let of = if is_coding(work) { sources.max(count) } else { known };
        shares.kinds.raise(work, ALL_FILES * beside * count / of);
    }
    shares.kinds.raise(kind("code"), sources.min(1.0));
    shares
}

/// By the files' extensions.
pub fn technologies_of<'a>(files: impl Iterator<Item = &'a String>) -> Technologies {
    let mut technologies = Technologies::default();
    for (_, extension) in files.filter_map(|file| file.rsplit_once('.')) {
        for technology in lexicon::all(&extension.to_lowercase(), Role::Extension) {
            technologies.add(technology, 1.0);
        }
    }
    technologies
}

/// Whether `file` holds a program's own code, and not tests, documents or settings.
fn is_source(file: &str) -> bool {
    let extension = file.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension.is_some_and(|extension| lexicon::find(&extension, Role::Extension).is_some())
        && kinds_of(file).into_iter().all(is_coding)
}

/// A kind that is not coding, such as testing, leaves no room for those that are.
fn kinds_of(file: &str) -> Vec<Topic> {
    let mut parts: Vec<&str> = file.split(['/', '\\']).collect();
    let name = parts.pop().unwrap_or_default();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let stem: Vec<&str> = words::split(stem).into_iter().flat_map(words::humps).collect();
    let mut keys = vec![name.to_owned(), format!(".{extension}")];
    keys.extend(stem.first().map(|first| format!("{first}*")));
    keys.extend(stem.last().map(|last| format!("*{last}")));
    // A Markdown file is a document wherever it lies.
    if extension != "md" {
        // .NET keeps tests in folders such as `Shop.Tests`.
        let last_word = |folder: &&str| format!("{}/", folder.rsplit('.').next().unwrap_or(folder));
        keys.extend(parts.iter().map(last_word));
        keys.extend(parts.first().map(|first| format!("{first}/")));
        keys.extend(parts.windows(2).map(|pair| format!("{}/", pair.join("/"))));
    }
    let find = |key: &String| lexicon::find(&key.to_lowercase(), Role::WorkPath);
    let mut kinds: Vec<Topic> = keys.iter().filter_map(find).collect();
    kinds.sort_unstable();
    kinds.dedup();
    if !kinds.iter().copied().all(is_coding) {
        kinds.retain(|&work| !is_coding(work));
    }
    kinds
}
