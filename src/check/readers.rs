//! Which harnesses a fault in an entry really affects.

use super::installed::Installed;
use super::tree::{Tree, joined};
use crate::diagnostic::{Diagnostic, Severity};
use crate::harness::{Harness, Kind, Loading};
use crate::surface::SKILL_FILE;

/// The harnesses that read one entry and trip on something in it.
pub struct Affected {
    pub harnesses: Vec<Harness>,
    /// Those among them that the project shows signs of.
    pub used: Vec<Harness>,
    /// Whether no other harness reads the entry.
    are_all: bool,
}

impl Affected {
    /// `None` if no harness that reads `entry` is known to trip.
    pub fn by(trips: impl Fn(&Loading) -> bool, entry: &Installed, tree: &Tree) -> Option<Self> {
        let readers = readers_of(entry, tree);
        let mut harnesses = readers.clone();
        harnesses.retain(|harness| trips(&harness.row().loading));
        let mut used = harnesses.clone();
        used.retain(|&harness| is_used(harness, entry.scope(), tree));
        let are_all = harnesses.len() == readers.len();
        (!harnesses.is_empty()).then_some(Self { harnesses, used, are_all })
    }

    /// Whether the entry fails for someone in this project, and not only for one who might come.
    pub fn is_certain(&self) -> bool {
        self.are_all || !self.used.is_empty()
    }

    pub fn names(&self) -> String {
        titles(&self.harnesses)
    }

    /// `finding`, as no more than a warning unless the failure is certain.
    pub fn graded(&self, finding: Diagnostic) -> Diagnostic {
        match finding.severity {
            Severity::Error if !self.is_certain() => {
                Diagnostic { severity: Severity::Warning, ..finding }
            }
            _ => finding,
        }
    }
}

/// "Codex, Gemini CLI and Copilot".
pub fn titles(harnesses: &[Harness]) -> String {
    let titles: Vec<&str> = harnesses.iter().map(|harness| harness.row().title).collect();
    match titles.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => titles.concat(),
    }
}

/// An entry outside every harness's folder is kept for others, who may install it in any.
fn readers_of(entry: &Installed, tree: &Tree) -> Vec<Harness> {
    let is_linked_from = |harness: Harness| {
        let link =
            format!("{}/skills/{}/{SKILL_FILE}", harness.folders().project, entry.place.name);
        entry.place.kind == Kind::Skill
            && tree.through_links(&joined(entry.scope(), &link)).as_ref() == Some(&entry.file)
    };
    let reads = |&harness: &Harness| match entry.place.harness {
        Some(owner) if owner == harness => harness != Harness::Shared,
        // How the others load a skill is known only for those that `pde install` can connect to.
        _ if harness.row().install.is_none() => false,
        Some(owner) => {
            owner.loaders("", entry.place.kind).contains(harness) || is_linked_from(harness)
        }
        None => true,
    };
    Harness::ALL.into_iter().filter(reads).collect()
}

fn is_used(harness: Harness, scope: &str, tree: &Tree) -> bool {
    let mut signs = harness.row().install.iter().flat_map(|install| install.signs);
    signs.any(|sign| tree.has(sign) || tree.has(&joined(scope, sign)))
}
