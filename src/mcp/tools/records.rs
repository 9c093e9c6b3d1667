//! The tools that read the `.pde/` store, and the one that ticks an action.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Tool;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::record::{self, Format, Progress, Store, Summary, Validation};

/// For a reply whose first text has mcp-pde's shape, in which diagnostics have no place.
fn with_diagnostics(text: String, diagnostics: &[Diagnostic]) -> Vec<String> {
    let told = diagnostics.iter().map(|found| format!("{}: {}", found.severity, found.summary()));
    [text].into_iter().chain(told).collect()
}

#[derive(Deserialize, JsonSchema)]
pub struct Get {
    /// An id, the start of one, or "latest"
    id: String,
}

/// The file as it is, which need not fit the schema of a record.
#[derive(Serialize, JsonSchema)]
pub struct StoredJson {
    #[serde(flatten)]
    json: Map<String, Value>,
    #[serde(skip)]
    diagnostics: Vec<Diagnostic>,
}

impl Tool for Get {
    const NAME: &str = "pde_get";
    const DESCRIPTION: &str = "Get a stored plan as JSON.";
    type Reply = StoredJson;

    fn run(self, workspace: &Workspace) -> Result<StoredJson> {
        let mut stored = Store::new(workspace).get(&self.id)?;
        let json = stored.json.as_object_mut().map(std::mem::take).unwrap_or_default();
        Ok(StoredJson { json, diagnostics: stored.diagnostics })
    }

    fn texts(reply: &StoredJson, json: &Value) -> Vec<String> {
        with_diagnostics(json.to_string(), &reply.diagnostics)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 0 lists all. Default: 10, or all of a parent's children
    limit: Option<usize>,
    /// List only the direct children of this plan
    parent_pde_id: Option<String>,
    /// The same as parent_pde_id
    parent_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Listing {
    records: Vec<Listed>,
    /// How many there are without the limit.
    total: usize,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Listed {
    id: String,
    timestamp: String,
    primary_action: String,
    secondary_count: usize,
    ambiguity_count: usize,
    action_stack_count: usize,
    completed_count: usize,
    #[serde(rename = "parent_pde_id", skip_serializing_if = "Option::is_none")]
    parent_pde_id: Option<String>,
    #[serde(rename = "folder_name", skip_serializing_if = "Option::is_none")]
    folder_name: Option<String>,
}

impl From<Summary> for Listed {
    fn from(summary: Summary) -> Self {
        Self {
            id: summary.id,
            timestamp: summary.timestamp,
            primary_action: summary.primary.replacen(" → ", " ", 1),
            secondary_count: summary.secondary,
            ambiguity_count: summary.ambiguities,
            action_stack_count: summary.actions,
            completed_count: summary.done,
            parent_pde_id: summary.parent_pde_id,
            folder_name: summary.folder_name,
        }
    }
}

impl Tool for List {
    const NAME: &str = "pde_list";
    const DESCRIPTION: &str = "List the stored plans, newest first.";
    type Reply = Listing;

    fn run(self, workspace: &Workspace) -> Result<Listing> {
        let parent = self.parent_pde_id.or(self.parent_id);
        let record::Listing { records, total, diagnostics } =
            Store::new(workspace).list(parent.as_deref(), self.limit)?;
        Ok(Listing { records: records.into_iter().map(Into::into).collect(), total, diagnostics })
    }

    fn texts(reply: &Listing, json: &Value) -> Vec<String> {
        let mut texts = with_diagnostics(json["records"].to_string(), &reply.diagnostics);
        let more = reply.total - reply.records.len();
        texts.extend((more > 0).then(|| format!("{more} more; limit 0 lists all")));
        texts
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Tree {
    /// Show only this plan and its descendants
    id: Option<String>,
}

impl Tool for Tree {
    const NAME: &str = "pde_tree";
    const DESCRIPTION: &str = "List the stored plans under their parents, with their progress.";
    type Reply = record::Tree;

    fn run(self, workspace: &Workspace) -> Result<record::Tree> {
        Store::new(workspace).tree(self.id.as_deref())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ExportMarkdown {
    /// An id, the start of one, or "latest"
    id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    id: String,
    markdown: String,
    diagnostics: Vec<Diagnostic>,
}

impl Tool for ExportMarkdown {
    const NAME: &str = "pde_export_markdown";
    const DESCRIPTION: &str = "Get a stored plan as Markdown.";
    type Reply = Exported;

    fn run(self, workspace: &Workspace) -> Result<Exported> {
        let stored = Store::new(workspace).get(&self.id)?;
        let markdown = stored.export(Format::Markdown)?;
        Ok(Exported { id: stored.record.id, markdown, diagnostics: stored.diagnostics })
    }

    fn texts(reply: &Exported, _: &Value) -> Vec<String> {
        with_diagnostics(reply.markdown.clone(), &reply.diagnostics)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Validate {
    /// Required. An id, the start of one, or "latest"
    id: Option<String>,
    /// The same as id
    #[serde(rename = "planId")]
    plan_id: Option<String>,
}

impl Tool for Validate {
    const NAME: &str = "pde_validate_plan";
    const DESCRIPTION: &str = "Check a stored plan's order and gaps, and get the questions to ask.";
    type Reply = Validation;

    fn run(self, workspace: &Workspace) -> Result<Validation> {
        let id = self.id.or(self.plan_id);
        let id = id.ok_or_else(|| Error::new("Missing required parameter: id"))?;
        Ok(record::validate(&Store::new(workspace).get(&id)?))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Tick {
    /// An id, the start of one, or "latest"
    id: String,
    /// Their numbers, from 1. With none, nothing changes
    #[serde(default)]
    actions: Vec<usize>,
    /// Mark them not done
    #[serde(default)]
    undo: bool,
}

impl Tool for Tick {
    const NAME: &str = "pde_tick";
    const DESCRIPTION: &str = "Mark actions of a stored plan done, and see which are ready next.";
    const WRITES: bool = true;
    type Reply = Progress;

    fn run(self, workspace: &Workspace) -> Result<Progress> {
        let store = Store::new(workspace);
        if !self.actions.is_empty() {
            return store.tick(&self.id, &self.actions, !self.undo);
        }
        let stored = store.get(&self.id)?;
        Ok(Progress { diagnostics: stored.diagnostics, ..Progress::of(&stored.record) })
    }
}
