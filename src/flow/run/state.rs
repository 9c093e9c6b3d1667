//! A run as it is stored.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::flow::definition::TASK;
use crate::flow::forecast::StepState;
use crate::flow::library::LibraryFile;

pub const VERSION: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WorkflowRun {
    pub version: u64,
    /// Empty until it is stored.
    pub id: String,
    pub state: RunState,
    /// With nine decimals, so that the text sorts by time.
    pub updated: String,
    pub workflow_id: String,
    pub library: Option<String>,
    pub context: BTreeMap<String, Option<String>>,
    /// Those that the caller named. The project's configuration is read anew on every call.
    pub servers: BTreeSet<String>,
    /// The plan that it carries out: a record's id, or a file from the project's root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    pub passed: Vec<Passed>,
    pub shown: Option<ShownStep>,
    pub workflow_file: String,
    /// The run follows this copy, so that no edit to the workflow can strand it.
    pub workflow_text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RunState {
    Open,
    Complete,
    Stopped,
}

/// A step that the run has left behind, done or skipped.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Passed {
    pub id: String,
    pub state: StepState,
    /// A step that was shown keeps its number, so that a number never means two steps.
    pub number: Option<usize>,
    pub reasons: Vec<String>,
}

/// The step that the caller was given last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShownStep {
    pub id: String,
    pub blocked: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RunSummary {
    pub run_id: String,
    pub workflow_id: String,
    pub state: RunState,
    pub task: Option<String>,
    /// The id of the step that it stands at.
    pub step: Option<String>,
    pub finished_steps: usize,
    pub updated: String,
}

impl WorkflowRun {
    pub fn new(workflow_id: &str, source: LibraryFile, library: Option<String>) -> Self {
        Self {
            version: VERSION,
            id: String::new(),
            state: RunState::Open,
            updated: String::new(),
            workflow_id: workflow_id.to_owned(),
            library,
            context: BTreeMap::new(),
            servers: BTreeSet::new(),
            plan: None,
            passed: Vec::new(),
            shown: None,
            workflow_file: source.file,
            workflow_text: source.text,
        }
    }

    pub fn touch(&mut self) {
        self.updated = format!("{:.9}", Timestamp::now());
    }

    pub fn task(&self) -> Option<&str> {
        self.context.get(TASK)?.as_deref()
    }

    /// The highest number among the steps left behind.
    pub fn last_number(&self) -> usize {
        self.passed.iter().filter(|step| step.number.is_some()).count()
    }

    pub fn finished_steps(&self) -> usize {
        self.passed.iter().filter(|step| step.state == StepState::Done).count()
    }

    pub fn summary(&self) -> RunSummary {
        RunSummary {
            run_id: self.id.clone(),
            workflow_id: self.workflow_id.clone(),
            state: self.state,
            task: self.task().map(Into::into),
            step: self.shown.as_ref().map(|shown| shown.id.clone()),
            finished_steps: self.finished_steps(),
            updated: self.updated.clone(),
        }
    }
}
