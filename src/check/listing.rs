//! What a harness shows its model of an entry.

use crate::surface::{Kind, Place};
use crate::text::front_matter::FrontMatter;
use crate::text::one_line;

/// Claude Code cuts each description here in its listing.
pub const LISTED_CHARACTERS: usize = 1_536;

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
