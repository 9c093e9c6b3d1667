//! The tools that make a plan, with or without the caller's model, and the project's status.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use crate::config::Workspace;
use crate::decompose::{self, Decomposition, Settings};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::project;
use crate::record::{self, Options, Parsed, SaveOptions, Store};
use crate::surface::Selection;

#[derive(Deserialize, JsonSchema)]
pub struct Plan {
    /// A request in prose, or a draft plan
    prompt: String,
    /// Store it as a child of this plan
    parent_pde_id: Option<String>,
    options: Option<Options>,
    /// Default: true
    save: Option<bool>,
    /// Add the four ceremonial stages
    #[serde(default)]
    stages: bool,
    /// Also write an AGENTS.md beside it
    #[serde(default)]
    agents_md: bool,
}

impl Tool for Plan {
    const NAME: &str = "pde_plan";
    const DESCRIPTION: &str = "Turn a request into ordered tasks, each with the installed skills \
        that fit, and store the plan. One call, no LLM.";
    const WRITES: bool = true;
    type Reply = Decomposition;

    fn run(self, workspace: &Workspace) -> Result<Decomposition> {
        let save = SaveOptions { parent: self.parent_pde_id, agents_md: self.agents_md };
        let settings = Settings {
            options: self.options.unwrap_or_default(),
            align: Some(Selection::default()),
            save: self.save.unwrap_or(true).then_some(save),
            stages: self.stages,
            ..Settings::default()
        };
        decompose::decompose(workspace, &self.prompt, &settings)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Decompose {
    /// The request
    prompt: String,
    options: Option<Options>,
    /// Echoed, to pass on to pde_parse_response
    parent_pde_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Messages {
    instructions: &'static str,
    #[serde(rename = "systemPrompt")]
    system_prompt: String,
    #[serde(rename = "userMessage")]
    user_message: String,
    original_prompt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_pde_id: Option<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Tool for Decompose {
    const NAME: &str = "pde_decompose";
    const DESCRIPTION: &str = "Get a prompt with which a model decomposes a request; give its \
        answer to pde_parse_response. pde_plan needs no model.";
    type Reply = Messages;

    fn run(self, workspace: &Workspace) -> Result<Messages> {
        let (options, selection) = (self.options.unwrap_or_default(), Selection::default());
        let prompt =
            decompose::build_prompt(workspace, &self.prompt, options, Some(&selection), None)?;
        Ok(Messages {
            instructions: "Answer userMessage under systemPrompt, yourself or with another model. \
                Then call pde_parse_response with that answer as llm_response, and with \
                original_prompt and any parent_pde_id.",
            system_prompt: prompt.system_prompt,
            user_message: prompt.user_message,
            original_prompt: prompt.original_prompt,
            parent_pde_id: self.parent_pde_id,
            diagnostics: prompt.diagnostics,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ParseResponse {
    /// The model's answer, with the JSON anywhere in it
    llm_response: String,
    /// The request that it answers
    original_prompt: String,
    /// Store it as a child of this plan
    parent_pde_id: Option<String>,
    options: Option<Options>,
    /// Also write an AGENTS.md beside it
    #[serde(default)]
    agents_md: bool,
}

impl Tool for ParseResponse {
    const NAME: &str = "pde_parse_response";
    const DESCRIPTION: &str = "Check a model's answer to pde_decompose, and store it as a plan.";
    const WRITES: bool = true;
    type Reply = Parsed;

    fn run(self, workspace: &Workspace) -> Result<Parsed> {
        let save = SaveOptions { parent: self.parent_pde_id, agents_md: self.agents_md };
        let (store, options) = (Store::new(workspace), self.options.unwrap_or_default());
        record::parse_reply(&store, &self.llm_response, &self.original_prompt, options, &save)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ProjectStatus {}

impl Tool for ProjectStatus {
    const NAME: &str = "pde_project_status";
    const DESCRIPTION: &str = "See where the project in .planning/ stands, and what comes next.";
    type Reply = project::Status;

    fn run(self, workspace: &Workspace) -> Result<project::Status> {
        project::status(workspace)
    }
}
