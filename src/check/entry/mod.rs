//! The rules about one skill, command, agent or rule file.

mod encoding;
mod links;
mod matter;
mod spec;

use super::installed::Installed;
use super::rules;
use super::tree::{Tree, last_part};
use crate::diagnostic::{Diagnostic, Severity};
use crate::surface::{Kind, Place, SKILL_FILE, Surface, is_kit_name, is_skill_file};
use crate::text::front_matter::FrontMatter;
use crate::text::one_line;

pub use links::links_to;

/// What a harness shows its model of an entry.
#[derive(Debug, Default)]
pub struct Listing {
    pub name: String,
    pub name_line: usize,
    /// With `when_to_use`, on one line.
    pub description: String,
    pub description_line: usize,
    is_manual: bool,
}

impl Listing {
    pub fn of(place: &Place, matter: &FrontMatter) -> Self {
        let declared = matter.text("name").filter(|_| place.kind == Kind::Skill);
        let line = |key| matter.field(key).map_or(1, |field| field.line);
        let parts = ["description", "when_to_use"].map(|key| matter.text(key).unwrap_or_default());
        Self {
            name: declared.unwrap_or(&place.name).to_owned(),
            name_line: line("name"),
            description: one_line(&parts.join(" ")),
            description_line: line("description"),
            is_manual: matter.flag("disable-model-invocation") == Some(true),
        }
    }

    /// Whether a model may choose it by its description.
    pub fn is_offered(&self) -> bool {
        !self.is_manual && !self.description.is_empty()
    }
}

pub fn check(
    entry: &Installed,
    bytes: &[u8],
    text: &str,
    matter: &FrontMatter,
    tree: &Tree,
) -> Vec<Diagnostic> {
    let Installed { file, place, .. } = entry;
    if place.kind.is_library() {
        return Vec::new();
    }
    if file.ends_with(".toml") {
        return toml_faults(entry, text);
    }
    let mut found = encoding::check(bytes, matter);
    found.extend(matter::check(entry, matter));
    if place.kind == Kind::Skill && is_skill_file(last_part(file)) {
        found.extend(spec::check(&place.name, matter));
        found.extend(links::check(file, text, tree));
    } else if place.kind == Kind::Skill && matter.present && !is_kit_name(&place.name) {
        let message = "harnesses load a skill only from a folder of its own";
        let help = format!("move this file to {}/{SKILL_FILE}", place.name);
        found.push(rules::LOOSE_SKILL.at(1, message).help(help));
    }
    // Harnesses read agents and rules more loosely, so nothing in one is certainly broken.
    if matches!(place.kind, Kind::Agent | Kind::Rule) {
        let errors = found.iter_mut().filter(|finding| finding.severity == Severity::Error);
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
