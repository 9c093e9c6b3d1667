//! The rules about one skill, command, agent or rule file.

mod bundled;
mod encoding;
mod expansion;
mod links;
mod matter;
mod placement;
mod spec;

use super::installed::Installed;
use super::listing::Listing;
use super::rules;
use super::tree::{Tree, last_part};
use crate::diagnostic::Diagnostic;
use crate::surface::{Kind, SKILL_FILE, Surface, is_skill_file};
use crate::text;
use crate::text::front_matter::{self, FrontMatter};

pub use links::links_to;
pub use placement::check_stray;

/// The text and listing of `entry`, and the findings in it if it is being checked.
pub fn read(entry: &Installed, tree: &Tree) -> (String, Listing, Vec<Diagnostic>) {
    let decoded = tree.bytes(&entry.file).and_then(|bytes| {
        let text = text::decode(&bytes)?.into_owned();
        Ok((bytes, text))
    });
    let (text, listing, found) = match decoded {
        // No harness lists a lesson, and no rule here applies to one.
        Ok((_, text)) if entry.place.kind == Kind::Learning => (text, Listing::default(), None),
        Ok((bytes, text)) => {
            let matter = front_matter::parse(&text);
            let found = entry.is_checked.then(|| check(entry, &bytes, &text, &matter, tree));
            let listing = Listing::of(&entry.place, &matter);
            (text, listing, found)
        }
        Err(error) => {
            let is_told =
                entry.is_checked && !entry.is_guessed && entry.place.kind != Kind::Learning;
            let found = is_told.then(|| vec![rules::UNREADABLE.of(error)]);
            (String::new(), Listing::default(), found)
        }
    };
    let found = found.into_iter().flatten().map(|finding| finding.in_file(&entry.file));
    (text, listing, found.collect())
}

fn check(
    entry: &Installed,
    bytes: &[u8],
    text: &str,
    matter: &FrontMatter,
    tree: &Tree,
) -> Vec<Diagnostic> {
    let Installed { file, place, .. } = entry;
    if place.kind.is_library() || (entry.is_guessed && last_part(file) != SKILL_FILE) {
        return Vec::new();
    }
    if file.ends_with(".toml") {
        return toml_faults(entry, text);
    }
    let mut found = encoding::check(bytes, matter);
    found.extend(matter::check(entry, matter, tree));
    if place.kind == Kind::Skill {
        found.extend(placement::check(entry, matter, tree));
    }
    found.extend(placement::check_folder(entry));
    let is_skill = place.kind == Kind::Skill && is_skill_file(last_part(file));
    if is_skill {
        found.extend(spec::check(entry, matter, tree));
        found.extend(links::check(file, text, tree));
    }
    if is_skill || place.kind == Kind::Command {
        found.extend(expansion::check(entry, text, matter, tree));
    }
    // Harnesses read agents and rules more loosely, so nothing in one is certainly broken.
    if matches!(place.kind, Kind::Agent | Kind::Rule) {
        let errors = found.iter_mut().filter(|finding| finding.rule == rules::FRONT_MATTER.name);
        errors.for_each(|finding| *finding = rules::MISREAD.adopt(finding.clone()));
    }
    found
}

/// What the surface's reader cannot make of a Gemini command, Gemini cannot either.
fn toml_faults(Installed { file, place, .. }: &Installed, text: &str) -> Vec<Diagnostic> {
    let surface = Surface::of_texts([(place.kind, place.name.clone(), file.clone(), text.into())]);
    let faults = surface.index().map(|index| index.diagnostics).unwrap_or_default();
    faults.into_iter().map(|fault| rules::FRONT_MATTER.adopt(fault)).collect()
}
