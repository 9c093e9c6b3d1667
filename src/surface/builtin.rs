//! The entries that are compiled into the binary.

use super::entry::BUILTIN_PREFIX;
use super::source::Source;
use super::{Kind, Origin, layout};
use crate::assets;
use crate::harness::Harness;

/// Folders under `skills/`. The first that holds a file decides its kind.
const FOLDERS: &[(&str, Kind)] = &[
    ("library/mini-prompts/", Kind::Template),
    ("library/references/", Kind::Reference),
    ("library/learnings/", Kind::Learning),
    ("", Kind::Skill),
];

/// With fewer lessons than this, and no skills, a project still gains from the built-in entries.
const LESSONS_OF_A_LIBRARY: usize = 10;

pub fn sources() -> Vec<Source> {
    let source = |asset: assets::Asset| {
        let (inner, kind) = FOLDERS
            .iter()
            .find_map(|&(folder, kind)| Some((asset.path.strip_prefix(folder)?, kind)))?;
        let name = layout::name_of(kind, None, inner)?;
        let file = format!("{BUILTIN_PREFIX}{}", asset.path);
        Some(Source::of_text(kind, name, file, asset.text.into(), Origin::Builtin))
    };
    assets::skills_under("").into_iter().filter_map(source).collect()
}

/// Whether `found` is too little to plan with. Neither installing pde's own skills nor recording a
/// first lesson may take the rest of its library away.
pub fn stands_in_for(found: &[Source]) -> bool {
    let is_ours = |source: &Source| source.kind == Kind::Skill && assets::has_skill(&source.name);
    let is_byproduct = |source: &Source| {
        source.kind == Kind::Learning
            && (source.lies_in(layout::PLANNING) || source.lies_in("memory") && source.is_private())
    };
    let is_note = |source: &Source| {
        let is_installed = source.is_in_kit()
            || source.origin == Origin::Root
            || source.harness.is_some_and(|harness| harness != Harness::Shared);
        source.kind.is_library() && !is_installed
    };
    let mut own = found.iter().filter(|source| !is_ours(source) && !is_byproduct(source));
    own.clone().all(is_note) && own.nth(LESSONS_OF_A_LIBRARY - 1).is_none()
}
