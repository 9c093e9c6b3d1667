//! Finds where a project already records its lessons.

use std::collections::BTreeMap;

use super::layout::PLANNING;
use super::source::Source;
use super::{Surface, naming};
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::Kind;

#[derive(Debug, Clone)]
pub struct LessonStore {
    /// From the project's root, such as `docs/solutions`.
    pub folder: String,
    /// The lessons in it, also from the project's root.
    pub files: Vec<String>,
}

/// Of the project's stores that a new lesson may join, the one with the most files.
pub fn lesson_store(workspace: &Workspace) -> Result<Option<LessonStore>> {
    let surface = Surface::of_project(workspace, &[])?;
    let mut stores: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for source in &surface.sources {
        if let Some(folder) = open_store_of(source) {
            stores.entry(folder).or_default().push(source.file.clone());
        }
    }
    let largest = stores.into_iter().max_by_key(|(_, files)| files.len());
    Ok(largest.map(|(folder, files)| LessonStore { folder: folder.to_owned(), files }))
}

fn open_store_of(source: &Source) -> Option<&str> {
    // Kits overwrite their own folders, and spec-kit's `memory` is the project's constitution.
    let is_managed = source.is_in_kit() || source.lies_in(PLANNING) || source.lies_in(".specify");
    if source.kind != Kind::Learning || source.package.is_some() || is_managed {
        return None;
    }
    let (stem, _) = source.file.rsplit_once('.')?;
    let folder = stem.strip_suffix(&source.name)?.strip_suffix('/')?;
    naming::takes_new_lessons(folder.rsplit('/').next()?).then_some(folder)
}
