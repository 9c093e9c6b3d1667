//! The rules that a plan document sets for all of its tasks.

use rustc_hash::FxHashMap;

use super::outline::Outline;
use super::purpose;
use super::row::{OutlineRow, RowShape};
use crate::draft::label;
use crate::text;

const MOST_CONSTRAINTS: usize = 100;
/// How the name of a section ends, and the words that its items need to be understood without it.
const SECTIONS: [(&str, &str); 4] = [
    ("constraints", ""),
    ("guardrails", ""),
    ("ground rules", ""),
    ("scope boundaries", "Scope: "),
];

/// Those among `entries` that stand in a section of constraints, or start with `Constraints:`.
pub fn among(outline: &Outline, entries: &[usize]) -> Vec<String> {
    let lead_of = |name: &str| {
        let name = purpose::words(name);
        let rules = SECTIONS.iter().find(|(end, _)| name.ends_with(end));
        rules.map(|(_, lead)| *lead).or_else(|| purpose::exclusion(&name))
    };
    let mut leads = FxHashMap::default();
    let constraint = |&at: &usize| {
        let row = &outline.rows[at];
        let field = label::field(row.text).and_then(|(name, value)| Some((lead_of(&name)?, value)));
        let mut sections = outline.headings_over(at).filter(|&over| outline.title != Some(over));
        let lead = sections.find_map(|over| {
            *leads.entry(over).or_insert_with(|| lead_of(outline.rows[over].name()))
        });
        let (lead, first) = field.or(lead.map(|lead| (lead, row.words())))?;
        let wrapped = outline.body(at).take_while(|row| matches!(row.shape, RowShape::Wrapped));
        let words: Vec<&str> =
            [lead, first].into_iter().chain(wrapped.map(OutlineRow::words)).collect();
        Some(text::one_line(&label::undecorated(&words.join(" ")))).filter(|_| !first.is_empty())
    };
    entries.iter().filter_map(constraint).take(MOST_CONSTRAINTS).collect()
}
