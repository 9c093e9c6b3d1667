//! The files that are compiled into the binary.

use include_dir::{Dir, include_dir};

static SKILLS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/skills");
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// A compiled-in file. Its path is relative to `skills/` or `templates/`.
#[derive(Debug, Clone)]
pub struct Asset {
    pub path: String,
    pub text: &'static str,
}

/// Every file under `skills/<folder>`, in path order. An empty `folder` gives them all.
pub fn skills_under(folder: &str) -> Vec<Asset> {
    let mut assets = Vec::new();
    let start = if folder.is_empty() { Some(&SKILLS) } else { SKILLS.get_dir(folder) };
    let mut pending: Vec<_> = start.into_iter().collect();
    while let Some(dir) = pending.pop() {
        pending.extend(dir.dirs());
        assets.extend(dir.files().filter_map(|file| {
            let path = crate::files::slashed(file.path());
            Some(Asset { path, text: file.contents_utf8()? })
        }));
    }
    assets.sort_by(|a, b| a.path.cmp(&b.path));
    assets
}

/// The text of `skills/<path>`.
pub fn skill_file(path: &str) -> Option<&'static str> {
    SKILLS.get_file(path)?.contents_utf8()
}

/// Whether `skills/<name>` is an agent skill.
pub fn has_skill(name: &str) -> bool {
    SKILLS.contains(format!("{name}/SKILL.md"))
}

/// The planning document at `templates/<name>`.
pub fn template(name: &str) -> Option<&'static str> {
    TEMPLATES.get_file(name)?.contents_utf8()
}
