//! Finds where a project already records its lessons.

use std::collections::BTreeMap;

use super::layout::PLANNING;
use super::source::Source;
use super::{Surface, naming};
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::Kind;

/// Of the project's stores that a new lesson may join, the folder of the one with the most files.
pub fn lesson_store(workspace: &Workspace) -> Result<Option<String>> {
    let surface = Surface::of_project(workspace, &[])?;
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for folder in surface.sources.iter().filter_map(open_store_of) {
        *sizes.entry(folder).or_default() += 1;
    }
    Ok(sizes.into_iter().max_by_key(|(_, size)| *size).map(|(folder, _)| folder.to_owned()))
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
