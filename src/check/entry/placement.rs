//! Skills in a folder, or under a file name, that their harness passes over.

use crate::check::installed::{Installed, scope_of};
use crate::check::readers::Affected;
use crate::check::tree::{Tree, folder_of, folders_above, is_inside, joined, last_part};
use crate::check::{rules, subject};
use crate::diagnostic::Diagnostic;
use crate::surface::{SKILL_FILE, is_kit_name, is_skill_file};
use crate::text::front_matter::{self, FrontMatter};

/// People move a skill into one of these so that it is not loaded.
const SHELVED: &[&str] = &["archive", "archived", "deprecated", "disabled", "drafts", "old"];

pub fn check(entry: &Installed, matter: &FrontMatter, tree: &Tree) -> Option<Diagnostic> {
    let (name, file_name) = (&entry.place.name, last_part(&entry.file));
    if !is_skill_file(file_name) {
        let message = "harnesses load a skill only from a folder of its own";
        let help = format!("move this file to {name}/{SKILL_FILE}");
        let is_loose = matter.present && !is_kit_name(name);
        return is_loose.then(|| rules::LOOSE_SKILL.at(1, message).help(help));
    }
    if file_name != SKILL_FILE {
        return Some(misnamed(&entry.file, " on a file system that tells capitals apart"));
    }
    let shelf = shelf_of(&entry.file)?;
    let group = folder_of(folder_of(&entry.file));
    let at_top = joined(shelf, &format!("{name}/{SKILL_FILE}"));
    if group.len() <= shelf.len()
        || is_shelved(&group[shelf.len()..])
        || tree.through_links(&at_top).as_ref() == Some(&entry.file)
        || is_part_of_another(entry, tree)
    {
        return None;
    }
    let affected = Affected::by(|loading| loading.groups == Some(false), entry, tree);
    let message = format!(
        "{} will not load this skill, since it lies more than one folder below {shelf}",
        affected.filter(Affected::is_certain)?.names()
    );
    let help = format!("move its folder to {shelf}/{name}, or put a link to it there");
    Some(rules::UNLOADED_SKILL.at(1, message).help(help))
}

/// An entry in a folder that only older versions of its harness read.
pub fn check_folder(entry: &Installed) -> Option<Diagnostic> {
    let row = entry.place.harness?.row();
    let mut legacy = row.folders.legacy.iter().map(|name| joined(row.folders.project, name));
    let folder = legacy.find(|folder| is_inside(&entry.file, &joined(entry.scope(), folder)))?;
    let message = format!("{} no longer reads {folder}", row.title);
    let help = format!("make it a skill: .agents/skills/{}/{SKILL_FILE}", entry.place.name);
    Some(rules::UNLOADED_SKILL.at(1, message).help(help))
}

/// A file that reads as a skill, in a folder of skills, but that is no entry because of its name.
pub fn check_stray(file: &str, tree: &Tree) -> Option<Diagnostic> {
    let inner = &folder_of(file)[shelf_of(file)?.len()..];
    if inner.is_empty()
        || !file.to_lowercase().ends_with(".md")
        || is_shelved(inner)
        || subject::is_in_skill(tree, file)
    {
        return None;
    }
    let text = tree.text(file).ok()?;
    let matter = front_matter::parse(&text);
    let is_skill = matter.text("description").is_some() && matter.text("name").is_some();
    is_skill.then(|| misnamed(file, "").in_file(file))
}

fn misnamed(file: &str, condition: &str) -> Diagnostic {
    let message = format!(
        "harnesses look only for `{SKILL_FILE}`, and pass over `{}`{condition}",
        last_part(file)
    );
    let help = format!("call it {SKILL_FILE}, in a folder that is named for the skill");
    rules::UNLOADED_SKILL.at(1, message).help(help)
}

/// The harness's folder of skills that holds `file`.
fn shelf_of(file: &str) -> Option<&str> {
    folders_above(file).filter(|folder| last_part(folder) == "skills").find(|folder| {
        let owner = folder_of(folder);
        subject::is_harness(last_part(owner)) && folder_of(owner) == scope_of(file)
    })
}

fn is_shelved(folders: &str) -> bool {
    folders.split('/').any(|name| name.starts_with(['_', '.']) || SHELVED.contains(&name))
}

/// A skill may carry others that it reads itself, and then it names them.
fn is_part_of_another(entry: &Installed, tree: &Tree) -> bool {
    let mut outer = folders_above(folder_of(&entry.file));
    let outer = outer.find_map(|folder| tree.text(&joined(folder, SKILL_FILE)).ok());
    let is_among_skills = last_part(folder_of(folder_of(&entry.file))) == "skills";
    outer.is_some_and(|text| !is_among_skills || text.contains(&entry.place.name))
}
