//! What a project's manifests show: its technologies, and the words that it describes itself with.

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
/// These lines may name a technology that the project does not use.
const ABOUT: [&str; 3] = ["name", "description", "keywords"];
const COMMENTS: [&str; 3] = ["#", "//", "!--"];
const VENDORED: [&str; 5] = ["node_modules", "target", "vendor", "dist", "venv"];

// Bounds on the time that a huge folder or manifest can take.
const MOST_NAMES: usize = 256;
const MOST_FOLDERS: usize = 32;
const MOST_MANIFESTS: usize = 8;
const MOST_LINES: usize = 200;
const MOST_NOUNS: usize = 24;
/// A manifest in a folder below the root is often that of a website or a tool.
const BELOW_ROOT: f32 = 0.5;

#[derive(Debug, Default)]
pub struct Project {
    pub technologies: Technologies,
    /// The keys of the words in its name and description.
    nouns: Vec<String>,
}

impl Project {
    /// From the manifests in `root` and in the folders directly under it. They are only a hint, so
    /// one that cannot be read is passed over.
    pub fn read(root: &Path) -> Self {
        let (mut manifests, folders) = list(root);
        let in_root = manifests.len();
        manifests.extend(folders.iter().take(MOST_FOLDERS).flat_map(|folder| list(folder).0));
        let mut project = Self::default();
        for (index, manifest) in manifests.iter().take(MOST_MANIFESTS).enumerate() {
            let evidence = if index < in_root || in_root == 0 { 1.0 } else { BELOW_ROOT };
            let name = manifest.file_name().unwrap_or_default().to_string_lossy();
            project.note(&name, evidence);
            let extension = name.rsplit('.').next().unwrap_or_default();
            if let Some(language) = lexicon::find(extension, Role::Extension) {
                project.technologies.raise(language, evidence);
            }
            for line in files::read_text(manifest).unwrap_or_default().lines().take(MOST_LINES) {
                let line = line.trim_start_matches([' ', '\t', '"', '<']);
                if let Some(about) = ABOUT.iter().find_map(|key| line.strip_prefix(key)) {
                    let nouns =
                        words::split(about).into_iter().take(MOST_NOUNS).map(lexicon::key_of_word);
                    project.nouns.extend(nouns.filter(|_| index < in_root));
                } else if !COMMENTS.iter().any(|start| line.starts_with(start)) {
                    project.note(line, evidence);
                }
            }
        }
        project
    }

    /// Whether the project describes itself with the word whose key is `key`.
    pub fn is_about(&self, key: &str) -> bool {
        self.nouns.iter().any(|noun| noun == key)
    }

    fn note(&mut self, text: &str, evidence: f32) {
        let keys: Vec<String> = words::split(text).into_iter().map(lexicon::key_of_word).collect();
        let phrases = lexicon::phrases(&keys.iter().map(String::as_str).collect::<Vec<_>>());
        for row in phrases.iter().flat_map(|phrase| phrase.rows) {
            if matches!(row.role, Role::Name | Role::Sign) {
                self.technologies.raise(row.topic, evidence);
            }
        }
    }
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
        } else if !name.starts_with('.') && !VENDORED.contains(&&*name) {
            folders.push(entry.path());
        }
    }
    manifests.sort();
    folders.sort();
    (manifests, folders)
}
