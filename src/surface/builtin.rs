//! The entries that are compiled into the binary.

use super::source::Source;
use super::{Kind, Origin, layout};
use crate::assets;

/// Folders under `skills/`. The first that holds a file decides its kind.
const FOLDERS: &[(&str, Kind)] = &[
    ("library/mini-prompts/", Kind::Template),
    ("library/references/", Kind::Reference),
    ("library/learnings/", Kind::Learning),
    ("", Kind::Skill),
];

pub fn sources() -> Vec<Source> {
    let source = |asset: assets::Asset| {
        let (inner, kind) = FOLDERS
            .iter()
            .find_map(|&(folder, kind)| Some((asset.path.strip_prefix(folder)?, kind)))?;
        let name = layout::name_of(kind, None, inner)?;
        let file = format!("builtin:{}", asset.path);
        Some(Source::of_text(kind, name, file, asset.text.into(), Origin::Builtin))
    };
    assets::skills_under("").into_iter().filter_map(source).collect()
}

/// Whether `source` is one of the skills that `pde install` writes.
pub fn is_installed_copy(source: &Source) -> bool {
    source.kind == Kind::Skill && assets::has_skill(&source.name)
}
