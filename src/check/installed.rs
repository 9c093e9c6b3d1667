//! The project's own entries, each read once.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::listing::Listing;
use super::tree::{Tree, folder_of, folders_above, last_part};
use super::{rules, subject};
use crate::config::{self, Workspace};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::surface::{Place, Surface, place_of};

#[derive(Debug)]
pub struct Installed {
    pub file: String,
    pub place: Place,
    /// Whether this project's harnesses find it, as against a skill that is only kept here.
    pub is_in_surface: bool,
    pub is_checked: bool,
    /// Only the name of its folder makes it an entry, so no harness has rules for it.
    pub is_guessed: bool,
    pub text: String,
    pub listing: Listing,
}

impl Installed {
    pub fn new(file: String, place: Place, is_in_surface: bool) -> Self {
        let (text, listing) = Default::default();
        Self { file, place, is_in_surface, is_checked: false, is_guessed: false, text, listing }
    }

    /// The folder in which a harness runs that lists it, or the collection that it is a part of.
    pub fn scope(&self) -> &str {
        scope_of(&self.file)
    }
}

pub fn scope_of(file: &str) -> &str {
    let called =
        |is_it: fn(&str) -> bool| folders_above(file).filter(|f| is_it(last_part(f))).last();
    let shelf = called(subject::is_harness)
        .or_else(|| called(|name| matches!(name, "skills" | "commands")));
    folder_of(shelf.unwrap_or_else(|| folder_of(file)))
}

/// The entries that a harness finds when it runs in the root or in one of `folders`, unread.
/// Those whose path `is_asked` for, before or after its links, are to be checked.
pub fn find(
    workspace: &Workspace,
    tree: &Tree,
    folders: &BTreeSet<&str>,
    is_asked: impl Fn(&str) -> bool,
) -> Result<(Vec<Installed>, Vec<Diagnostic>)> {
    let subfolders: Vec<_> = folders.iter().map(|folder| tree.root.join(folder)).collect();
    let (on_disk, problems) = Surface::of_project(workspace, &subfolders)?.into_files();
    let mut found = Vec::new();
    for (file, place, is_guessed) in on_disk {
        let is_tracked = tree.index.as_ref().is_some_and(|index| index.has(&file));
        let real = if is_tracked { None } else { tree.through_links(&file) };
        let is_checked = is_asked(&file) || real.as_deref().is_some_and(&is_asked);
        let file = real.unwrap_or(file);
        if tree.index.is_none() || tree.has(&file) {
            found.push(Installed { is_checked, is_guessed, ..Installed::new(file, place, true) });
        }
    }
    // What the work tree has lost is still installed, as far as the index goes.
    let known: FxHashSet<String> = found.iter().map(|entry| entry.file.clone()).collect();
    for file in tree.index.iter().flat_map(|index| &index.stale).filter(|f| !known.contains(*f)) {
        let is_near = scope_of(file).is_empty() || folders.contains(scope_of(file));
        let place = is_near.then(|| place_of(workspace, file)).flatten();
        found.extend(place.map(|place| Installed::new(file.clone(), place, true)));
    }
    let adopt = |problem: Diagnostic| match problem.file.as_deref() {
        Some(config::FILE_NAME) => rules::SETTING.adopt(problem),
        _ => rules::UNREADABLE.adopt(problem),
    };
    Ok((found, problems.into_iter().map(adopt).collect()))
}

pub fn surface_of<'a>(entries: impl IntoIterator<Item = &'a Installed>) -> Surface {
    let texts = entries.into_iter().filter(|entry| entry.is_in_surface).map(|entry| {
        (entry.place.kind, entry.place.name.clone(), entry.file.clone(), entry.text.clone())
    });
    Surface::of_texts(texts)
}
