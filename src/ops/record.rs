//! Reading and ticking the records in `.pde/`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::Workspace;
use crate::error::Result;
use crate::record::{self, ExportFormat, RecordListing, Store, Stored, Validation};

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Get {
    /// An id, the start of one, or "latest"
    pub id: String,
}

pub fn get(workspace: &Workspace, request: Get) -> Result<Stored> {
    Store::new(workspace).get(&request.id)
}

pub fn validate(workspace: &Workspace, request: Get) -> Result<Validation> {
    Ok(record::validate(&get(workspace, request)?))
}

#[derive(Debug)]
pub struct WriteExport {
    pub id: String,
    pub format: ExportFormat,
    /// Replace a file that differs.
    pub force: bool,
}

/// Returns the path of the file.
pub fn write_export(workspace: &Workspace, request: WriteExport) -> Result<String> {
    Store::new(workspace).write_export(&request.id, request.format, request.force)
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ListRecords {
    /// 0 lists all. Default: 10, or all of a parent's children
    pub limit: Option<usize>,
    /// List only the direct children of this plan
    #[serde(rename = "parent_pde_id")]
    pub parent: Option<String>,
}

pub fn list(workspace: &Workspace, request: ListRecords) -> Result<RecordListing> {
    Store::new(workspace).list(request.parent.as_deref(), request.limit)
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ShowTree {
    /// Show only this plan and its descendants
    pub id: Option<String>,
}

pub fn tree(workspace: &Workspace, request: ShowTree) -> Result<record::RecordTree> {
    Store::new(workspace).tree(request.id.as_deref())
}
