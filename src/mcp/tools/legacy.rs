//! The tools whose arguments or replies keep the shapes that mcp-pde gave them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::ops;
use crate::record::{self, ExportFormat, RecordSummary, Validation};

/// mcp-pde's shapes have no room for diagnostics, so each follows `text` as a block of its own.
fn with_diagnostics(text: String, diagnostics: &[Diagnostic]) -> Vec<String> {
    let told = diagnostics.iter().map(|found| format!("{}: {}", found.severity, found.summary()));
    [text].into_iter().chain(told).collect()
}

#[derive(Deserialize, JsonSchema)]
pub struct DecomposeCall {
    #[serde(flatten)]
    request: ops::BuildPrompt,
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

pub fn decompose(workspace: &Workspace, call: DecomposeCall) -> Result<Messages> {
    let prompt = ops::build_prompt(workspace, call.request)?;
    Ok(Messages {
        instructions: "Answer userMessage under systemPrompt, yourself or with another model. \
            Then call pde_parse_response with that answer as llm_response, and with \
            original_prompt and any parent_pde_id.",
        system_prompt: prompt.system_prompt,
        user_message: prompt.user_message,
        original_prompt: prompt.original_prompt,
        parent_pde_id: call.parent_pde_id,
        diagnostics: prompt.diagnostics,
    })
}

/// The file as it is, which need not fit the schema of a record.
#[derive(Serialize, JsonSchema)]
pub struct StoredJson {
    #[serde(flatten)]
    json: Map<String, Value>,
    #[serde(skip)]
    diagnostics: Vec<Diagnostic>,
}

pub fn get(workspace: &Workspace, request: ops::Get) -> Result<StoredJson> {
    let mut stored = ops::get(workspace, request)?;
    let json = stored.json.as_object_mut().map(std::mem::take).unwrap_or_default();
    Ok(StoredJson { json, diagnostics: stored.diagnostics })
}

impl StoredJson {
    pub fn texts(&self, json: &Value) -> Vec<String> {
        with_diagnostics(json.to_string(), &self.diagnostics)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ListCall {
    #[serde(flatten)]
    request: ops::ListRecords,
    /// The same as parent_pde_id
    parent_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct ListReply {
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

impl From<RecordSummary> for Listed {
    fn from(summary: RecordSummary) -> Self {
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

pub fn list(
    workspace: &Workspace,
    ListCall { mut request, parent_id }: ListCall,
) -> Result<ListReply> {
    request.parent = request.parent.or(parent_id);
    let record::RecordListing { records, total, diagnostics } = ops::list(workspace, request)?;
    Ok(ListReply { records: records.into_iter().map(Into::into).collect(), total, diagnostics })
}

impl ListReply {
    pub fn texts(&self, json: &Value) -> Vec<String> {
        let mut texts = with_diagnostics(json["records"].to_string(), &self.diagnostics);
        let more = self.total - self.records.len();
        texts.extend((more > 0).then(|| format!("{more} more; limit 0 lists all")));
        texts
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    id: String,
    markdown: String,
    diagnostics: Vec<Diagnostic>,
}

pub fn export(workspace: &Workspace, request: ops::Get) -> Result<Exported> {
    let stored = ops::get(workspace, request)?;
    let markdown = stored.export(ExportFormat::Markdown)?;
    Ok(Exported { id: stored.record.id, markdown, diagnostics: stored.diagnostics })
}

impl Exported {
    pub fn texts(&self, _: &Value) -> Vec<String> {
        with_diagnostics(self.markdown.clone(), &self.diagnostics)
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

pub fn validate(workspace: &Workspace, call: Validate) -> Result<Validation> {
    let id = call.id.or(call.plan_id).ok_or_else(|| Error::missing(&["id"]))?;
    ops::validate(workspace, ops::Get { id })
}
