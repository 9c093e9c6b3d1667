//! A phase file. It only advises: the workflow alone sets the steps and their order.

use super::sections::{items, named, title};
use crate::text::markdown::Sections;

#[derive(Debug, Clone, Default)]
pub struct PhaseGuide {
    pub title: String,
    pub purpose: String,
    pub success_criteria: Vec<String>,
    sequence: Vec<String>,
}

impl PhaseGuide {
    pub fn parse(name: &str, text: &str) -> Self {
        let sections = Sections::new(text);
        Self {
            title: title(&sections).unwrap_or_else(|| name.to_owned()),
            purpose: named(&sections, &["purpose", "goal"]).paragraph(),
            success_criteria: items(&sections, &["phase success criteria", "success criteria"]),
            sequence: items(&sections, &["steps sequence", "step sequence"]),
        }
    }

    /// The condition in a line such as `1. **step** [if: condition]`.
    pub fn condition_of(&self, step: &str) -> Option<&str> {
        self.sequence.iter().find_map(|item| {
            let rest = item.strip_prefix(step)?.trim_start().strip_prefix("[if")?;
            Some(rest.split_once(']')?.0.trim_start_matches(':').trim())
        })
    }
}
