//! The rules that decide whether a step runs, waits or is skipped.

use std::collections::{BTreeSet, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::definition::{
    LocatedName, StepNeeds, StepPrompt, Strategy, Workflow, WorkflowStep, snake_case,
};
use super::library::{Library, Prompts};
use crate::error::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StepState {
    Ready,
    Blocked,
    Skipped,
    Done,
}

/// A workflow with its prompts.
#[derive(Debug)]
pub struct LoadedWorkflow {
    pub workflow: Workflow,
    prompts: Prompts,
}

/// What a step can draw on.
#[derive(Debug, Clone, Default)]
pub struct Available {
    pub context: HashSet<String>,
    pub servers: BTreeSet<String>,
}

#[derive(Debug, Clone)]
pub struct StepVerdict {
    pub state: StepState,
    pub reasons: Vec<String>,
    pub missing_servers: Vec<String>,
    /// With the key of each dependency that is not finished, since giving it stands in for that.
    pub missing_context: Vec<String>,
}

impl StepVerdict {
    pub fn of(state: StepState, reasons: Vec<String>) -> Self {
        Self { state, reasons, missing_servers: Vec::new(), missing_context: Vec::new() }
    }
}

static NOTHING: StepNeeds =
    StepNeeds { servers: Vec::new(), context: Vec::new(), optional: Vec::new() };

impl LoadedWorkflow {
    pub fn new(workflow: Workflow, library: &Library) -> Self {
        let prompts = library.prompts(workflow.steps.iter().map(|step| step.prompt.text.as_str()));
        Self { workflow, prompts }
    }

    pub fn prompt(&self, step: &WorkflowStep) -> Option<&StepPrompt> {
        self.prompts.get(&step.prompt.text)?.as_ref().ok()
    }

    pub fn prompt_fault(&self, step: &WorkflowStep) -> Option<&Error> {
        self.prompts.get(&step.prompt.text)?.as_ref().err()
    }

    /// The workflow's `prerequisites` if it gives any, else those in the prompt's guard.
    pub fn needs<'a>(&'a self, step: &'a WorkflowStep) -> &'a StepNeeds {
        step.needs.as_ref().or(self.prompt(step).map(|prompt| &prompt.guard)).unwrap_or(&NOTHING)
    }

    /// The context keys that finishing `step` adds.
    pub fn delivers(&self, step: &WorkflowStep) -> Vec<String> {
        let id = snake_case(&step.id.text);
        let declared = step.outputs.iter().map(|output| output.text.clone());
        let promised = self.prompt(step).into_iter().flat_map(StepPrompt::output_keys);
        declared.chain([format!("{id}_results"), id]).chain(promised).collect()
    }

    pub fn judge(&self, step: &WorkflowStep, available: &Available) -> StepVerdict {
        let needs = self.needs(step);
        let has_key = |key: &str| available.context.contains(key);
        let has_server = |server: &str| available.servers.contains(server);
        let missing_servers = lacking(&needs.servers, has_server);
        let mut missing_context = lacking(&needs.context, has_key);
        let unfinished = lacking(&step.dependencies, |id| has_key(&snake_case(id)));

        let may_skip = self.workflow.about.strategy == Strategy::SmartSkip;
        let mut reasons = Vec::new();
        if may_skip {
            let absent = lacking(&step.skip_if_missing, |name| has_key(name) || has_server(name));
            let present = lacking(&step.skip_if_present, |key| !has_key(key));
            reasons.extend(labelled("Missing", &absent).chain(labelled("Present", &present)));
        }
        let is_called_off = !reasons.is_empty();
        reasons.extend(labelled("Missing MCP server", &missing_servers));
        reasons.extend(labelled("Missing context", &missing_context));
        reasons.extend(labelled("Unfinished dependency", &unfinished));
        let is_skipped = is_called_off || (may_skip && !step.required && !reasons.is_empty());
        let fault = self.prompt_fault(step);
        reasons.extend(fault.map(|fault| format!("Missing prompt: {}", fault.summary())));
        missing_context.extend(unfinished.iter().map(|id| snake_case(id)));

        let state = match (is_skipped, reasons.is_empty()) {
            (true, _) => StepState::Skipped,
            (false, true) => StepState::Ready,
            (false, false) => StepState::Blocked,
        };
        StepVerdict { state, reasons, missing_servers, missing_context }
    }
}

fn lacking(names: &[LocatedName], has: impl Fn(&str) -> bool) -> Vec<String> {
    names.iter().filter(|name| !has(&name.text)).map(|name| name.text.clone()).collect()
}

fn labelled(label: &str, names: &[String]) -> impl Iterator<Item = String> {
    names.iter().map(move |name| format!("{label}: {name}"))
}
