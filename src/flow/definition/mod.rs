//! What a library holds: workflows, and the phases and mini-prompts that they name.

mod node;
mod phase;
mod prompt;
mod reader;
mod sections;

use schemars::JsonSchema;
use serde::Serialize;

pub use phase::PhaseGuide;
pub use prompt::StepPrompt;
pub use reader::read;

use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};

/// The key under which a run holds what the person asked for.
pub const TASK: &str = "task_description";

#[derive(Debug, Clone, Default)]
pub struct Workflow {
    pub about: About,
    /// Context that the caller may give, each with its description.
    pub inputs: Vec<(String, String)>,
    pub cautions: Vec<Caution>,
    pub phases: Vec<WorkflowPhase>,
    pub steps: Vec<WorkflowStep>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct About {
    pub name: String,
    pub description: String,
    pub category: Option<String>,
    pub complexity: Option<String>,
    pub tags: Vec<String>,
    pub strategy: Strategy,
    pub duration: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    #[default]
    SmartSkip,
    /// Nothing is skipped unless the caller says so.
    Linear,
}

/// A reason not to use the workflow at all.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Caution {
    pub condition: String,
    pub message: String,
}

#[derive(Debug, Clone, Default)]
pub struct WorkflowPhase {
    pub name: LocatedName,
    pub description: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct WorkflowStep {
    pub id: LocatedName,
    /// An index into [`Workflow::phases`].
    pub phase: usize,
    pub prompt: LocatedName,
    pub required: bool,
    /// What this workflow adds to the shared prompt.
    pub instruction: Option<String>,
    /// `None` leaves it to the prompt's guard.
    pub needs: Option<StepNeeds>,
    pub skip_if_missing: Vec<LocatedName>,
    pub skip_if_present: Vec<LocatedName>,
    pub dependencies: Vec<LocatedName>,
    pub outputs: Vec<LocatedName>,
}

#[derive(Debug, Clone, Default)]
pub struct StepNeeds {
    pub servers: Vec<LocatedName>,
    pub context: Vec<LocatedName>,
    pub optional: Vec<LocatedName>,
}

/// A word of a workflow, with its line.
#[derive(Debug, Clone, Default)]
pub struct LocatedName {
    pub text: String,
    pub line: usize,
}

pub fn texts(names: &[LocatedName]) -> Vec<String> {
    names.iter().map(|name| name.text.clone()).collect()
}

impl Workflow {
    /// Refuses a workflow that cannot be followed, by its first fault.
    pub fn parse(id: &str, file: &str, text: &str) -> Result<Self> {
        let (mut workflow, faults) = read(text);
        if let Some(fault) = faults.into_iter().next() {
            return Err(Error::from(fault).in_file(file));
        }
        if workflow.about.name.is_empty() {
            id.clone_into(&mut workflow.about.name);
        }
        workflow.warnings.iter_mut().for_each(|warning| warning.file = Some(file.to_owned()));
        Ok(workflow)
    }
}

/// `Root cause analysis` and `root-cause-analysis` as `root_cause_analysis`.
pub fn snake_case(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[rustfmt::skip]
    const YAML: &[&str] = &[
        "phases:\n", "- name: a\n", "  steps:\n", "  - id: b\n", "    miniPrompt: ", "../", "[",
        "]", "{", "}", "\"", ": ", "&a ", "*a", "!t ", "<<: ", "    prerequisites:", "inputs:",
        "    required: ", "1", "true", "skip_conditions:", "- ",
    ];
    #[rustfmt::skip]
    const MARKDOWN: &[&str] = &[
        "# Step • ", "## Outputs\n", "## Validation Logic\n", "## Steps Sequence\n", "1. ", "- ",
        "**", "```\n", "hasContext(", "'", ")", "(", "[if", ":", "]", "---\n", "||", "!",
    ];

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn any_text_gives_steps_or_a_fault(text in text_with(YAML)) {
            let (workflow, faults) = read(&text);
            prop_assert!(!workflow.steps.is_empty() || !faults.is_empty());
        }

        #[test]
        fn any_text_is_a_prompt_and_a_phase_with_a_title(text in text_with(MARKDOWN)) {
            prop_assert!(!StepPrompt::parse("a/b", "b.md", &text).title.is_empty());
            prop_assert!(!PhaseGuide::parse("b", &text).title.is_empty());
        }
    }
}
