//! What a file is, as far as its path tells.

use super::tree::{self, Tree, folder_of, folders_above, last_part};
use crate::config::Workspace;
use crate::surface::{Harness, Kind, Place, SKILL_FILE, place_of};

const PLANNING: &str = ".planning";
const RECORDS: &str = ".pde";
const EXTENSIONS: &[&str] = &["json", "markdown", "md", "mdc", "toml", "txt", "yaml", "yml"];
/// What lies in these may be broken on purpose.
const SAMPLE_FOLDERS: &[&str] =
    &["__fixtures__", "fixtures", "node_modules", "templates", "test", "testdata", "tests"];

/// Whether a file of this name is worth a look.
pub fn may_matter(file: &str) -> bool {
    match last_part(file).rsplit_once('.') {
        Some((_, extension)) => EXTENSIONS.iter().any(|one| one.eq_ignore_ascii_case(extension)),
        None => may_be_plan(file),
    }
}

/// Whether some text would make `file` a plan, so that it has to be read.
pub fn may_be_plan(file: &str) -> bool {
    let name = last_part(file).to_lowercase();
    name.ends_with(".md")
        || name.ends_with(".markdown")
        || name == "tasks.json"
        || is_plan_name(file)
}

pub fn is_plan_name(file: &str) -> bool {
    crate::draft::is_plan(file.as_ref(), "- [ ] a")
}

pub fn is_yaml(file: &str) -> bool {
    file.ends_with(".yml") || file.ends_with(".yaml")
}

/// Whether `file` is a test's data or the like.
pub fn is_sample(tree: &Tree, file: &str) -> bool {
    let mut folders = folders_above(file).filter(|up| SAMPLE_FOLDERS.contains(&last_part(up)));
    !std::path::Path::new(file).is_absolute() && folders.any(|up| !names_entry(tree, up, file))
}

/// Whether `folder` is a part of an entry's name: a skill may itself be called `test`.
fn names_entry(tree: &Tree, folder: &str, file: &str) -> bool {
    let own_file = tree::joined(folder, SKILL_FILE);
    let is_shelf = |shelf: &str| match last_part(shelf) {
        "skills" => file == own_file || tree.has(&own_file),
        "commands" => is_plugin(tree, folder_of(shelf)),
        name => name == PLANNING || is_harness(name),
    };
    folders_above(folder).any(is_shelf) && !is_in_skill(tree, folder)
}

pub fn is_in_skill(tree: &Tree, path: &str) -> bool {
    folders_above(path).any(|folder| tree.has(&tree::joined(folder, SKILL_FILE)))
}

fn is_plugin(tree: &Tree, folder: &str) -> bool {
    tree.has(&tree::joined(folder, ".claude-plugin"))
}

pub fn is_harness(folder: &str) -> bool {
    Harness::ALL.iter().any(|harness| harness.folders().project == folder)
}

/// The entry at `file`, even where this project's harnesses would not look: in a plugin, or in a
/// skill that is kept for others to install.
pub fn entry_at(workspace: &Workspace, tree: &Tree, file: &str) -> Option<Place> {
    let skill = || {
        let name = last_part(folder_of(file)).to_owned();
        (last_part(file) == SKILL_FILE).then_some(Place { kind: Kind::Skill, harness: None, name })
    };
    let plugin_command = || {
        let stem = file.strip_suffix(".md").filter(|_| last_part(file) != "README.md")?;
        let shelf = folders_above(file).find(|folder| last_part(folder) == "commands")?;
        let name = stem.get(shelf.len() + 1..)?.replace('/', ":");
        is_plugin(tree, folder_of(shelf)).then_some(Place {
            kind: Kind::Command,
            harness: None,
            name,
        })
    };
    place_of(workspace, file).or_else(skill).or_else(plugin_command)
}

/// The planning folder that holds `file`.
pub fn planning_folder(file: &str) -> Option<&str> {
    folders_above(file).filter(|folder| last_part(folder) == PLANNING).last()
}

/// Where the summary belongs, if `file` is a plan of a planning folder.
pub fn summary_of(file: &str) -> Option<String> {
    let stem = file.strip_suffix("PLAN.md").filter(|_| planning_folder(file).is_some())?;
    Some(format!("{stem}SUMMARY.md"))
}

/// The plan that `file` finishes, if it is a summary.
pub fn plan_of(file: &str) -> Option<String> {
    let stem = file.strip_suffix("SUMMARY.md").filter(|_| planning_folder(file).is_some())?;
    Some(format!("{stem}PLAN.md"))
}

/// A record in a folder of its own, or a flat one from before records had folders.
pub fn is_record(file: &str) -> bool {
    let Some(store) = folders_above(file).find(|folder| last_part(folder) == RECORDS) else {
        return false;
    };
    let is_hidden = file[store.len()..].contains("/.");
    let is_named = folder_of(file) == store || last_part(file).starts_with("pde-");
    file.ends_with(".json") && is_named && !is_hidden
}

/// The store renders each record as Markdown, which is no plan of its own.
pub fn is_in_store(file: &str) -> bool {
    folders_above(file).any(|folder| last_part(folder) == RECORDS)
}
