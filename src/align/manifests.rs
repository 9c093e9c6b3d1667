//! The technologies that a project's manifests show.

use std::fs;
use std::path::{Path, PathBuf};

use super::lexicon::{self, Role};
use super::technology::Technologies;
use crate::files;
use crate::text::words;

/// Files that list dependencies, by the end of their name.
#[rustfmt::skip]
const MANIFESTS: [&str; 17] = [
    "package.json", "Cargo.toml", "pyproject.toml", "requirements.txt", "Pipfile", "go.mod",
    "Gemfile", "pom.xml", "build.gradle", "build.gradle.kts", "composer.json", "pubspec.yaml",
    "mix.exs", "Package.swift", "CMakeLists.txt", ".csproj", ".sln",
];
const OTHER_PEOPLES: [&str; 5] = ["node_modules", "target", "vendor", "dist", "venv"];

// Bounds on the time that a huge folder or manifest can take.
const MOST_NAMES: usize = 256;
const MOST_FOLDERS: usize = 32;
const MOST_MANIFESTS: usize = 8;
const MOST_LINES: usize = 200;

/// From the manifests in `root` and in the folders directly under it. They are only a hint, so one
/// that cannot be read is passed over.
pub fn technologies(root: &Path) -> Technologies {
    let (mut manifests, folders) = list(root);
    manifests.extend(folders.iter().take(MOST_FOLDERS).flat_map(|folder| list(folder).0));
    let mut found = Technologies::default();
    for manifest in manifests.iter().take(MOST_MANIFESTS) {
        let part = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        note(&part(manifest.file_name()), &mut found);
        if let Some(language) = lexicon::find(&part(manifest.extension()), Role::Extension) {
            found.insert(language);
        }
        let text = files::read_text(manifest).unwrap_or_default();
        for line in text.lines().take(MOST_LINES).filter(|line| !is_prose(line)) {
            note(line, &mut found);
        }
    }
    found
}

/// The manifests and the project's own folders in `folder`, each in order.
fn list(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (mut manifests, mut folders) = (Vec::new(), Vec::new());
    let entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().take(MOST_NAMES + 1).collect();
    // A part of a listing would differ between machines.
    for entry in entries.iter().flatten().filter(|_| entries.len() <= MOST_NAMES) {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            manifests.extend(MANIFESTS.iter().any(|end| name.ends_with(end)).then(|| entry.path()));
        } else if !name.starts_with('.') && !OTHER_PEOPLES.contains(&&*name) {
            folders.push(entry.path());
        }
    }
    manifests.sort();
    folders.sort();
    (manifests, folders)
}

/// A comment or description may name a technology that the project does not use.
fn is_prose(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"', '<']);
    ["#", "//", "!--", "description", "keywords", "name"]
        .iter()
        .any(|start| line.starts_with(start))
}

fn note(text: &str, found: &mut Technologies) {
    let keys: Vec<String> = words::split(text).into_iter().map(lexicon::key_of_word).collect();
    let phrases = lexicon::phrases(&keys.iter().map(String::as_str).collect::<Vec<_>>());
    for row in phrases.iter().flat_map(|phrase| phrase.rows) {
        if matches!(row.role, Role::Name | Role::Sign) {
            found.insert(row.topic);
        }
    }
}
