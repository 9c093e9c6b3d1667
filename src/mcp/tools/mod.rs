//! The tools. Each is a type that holds its arguments, and calls one library function.

mod arguments;
mod flows;
mod plans;
mod records;
mod schema;
mod skills;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
pub use schema::reply_schema;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::config::{Workspace, expand_home};
use crate::error::{Error, Result};
use crate::text;

const TOOLS: &[Row] = &[
    Row::of::<skills::Align>(),
    Row::of::<skills::Skill>(),
    Row::of::<plans::Plan>(),
    Row::of::<plans::Decompose>(),
    Row::of::<plans::ParseResponse>(),
    Row::of::<records::Get>(),
    Row::of::<records::List>(),
    Row::of::<records::Tree>(),
    Row::of::<records::ExportMarkdown>(),
    Row::of::<records::Validate>(),
    Row::of::<records::Tick>(),
    Row::of::<plans::ProjectStatus>(),
    Row::of::<flows::Find>(),
    Row::of::<flows::Select>(),
    Row::of::<flows::NextStep>(),
];

/// mcp-pde's clients know these errors by their start. All others start with `Error: `.
const KNOWN_ERRORS: [&str; 3] = ["Missing required", "Decomposition ", "Unknown tool: "];

trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const DESCRIPTION: &str;
    const WRITES: bool = false;
    type Reply: Serialize + JsonSchema;

    fn run(self, workspace: &Workspace) -> Result<Self::Reply>;

    /// The text blocks beside the structured content, which is `json`.
    fn texts(_reply: &Self::Reply, json: &Value) -> Vec<String> {
        vec![json.to_string()]
    }
}

struct Row {
    name: &'static str,
    describe: fn() -> rmcp::model::Tool,
    run: fn(&Path, JsonObject) -> Result<CallToolResult>,
}

impl Row {
    const fn of<T: Tool>() -> Self {
        Self { name: T::NAME, describe: describe::<T>, run: run::<T> }
    }
}

pub fn list() -> Vec<rmcp::model::Tool> {
    TOOLS.iter().map(|tool| (tool.describe)()).collect()
}

/// A failure of any kind is a result, so that the model sees it and can try again.
pub fn call(workdir: &Path, name: &str, arguments: JsonObject) -> CallToolResult {
    let Some(tool) = TOOLS.iter().find(|tool| tool.name == name) else {
        let help = text::suggestion(name, TOOLS.iter().map(|tool| tool.name));
        return failure(Error { help, ..Error::new(format!("Unknown tool: {name}")) });
    };
    catch_unwind(AssertUnwindSafe(|| (tool.run)(workdir, arguments)))
        .unwrap_or_else(|_| Err(Error::new("pde has a bug here; its stderr says where")))
        .unwrap_or_else(failure)
}

fn describe<T: Tool>() -> rmcp::model::Tool {
    let hints = ToolAnnotations::new().read_only(!T::WRITES).destructive(false).open_world(false);
    rmcp::model::Tool::new(T::NAME, T::DESCRIPTION, schema::input_schema::<T>())
        .with_raw_output_schema(reply_schema::<T::Reply>().into())
        .with_annotations(hints)
}

fn run<T: Tool>(workdir: &Path, arguments: JsonObject) -> Result<CallToolResult> {
    let (tool, folder) = arguments::read::<T>(arguments)?;
    let workdir = workdir.join(expand_home(folder.unwrap_or_default().as_ref()));
    // A tool that writes makes the folder. For the rest, a slip must not pass for an empty project.
    if !T::WRITES && !workdir.is_dir() {
        return Err(Error::new("`workdir` is not a folder").in_file(workdir));
    }
    let reply = tool.run(&Workspace::open(&workdir)?)?;
    let json = serde_json::to_value(&reply)
        .map_err(|cause| Error::new(format!("cannot write JSON: {cause}")))?;
    let texts = T::texts(&reply, &json);
    let mut result = CallToolResult::success(texts.into_iter().map(ContentBlock::text).collect());
    result.structured_content = Some(json);
    Ok(result)
}

fn failure(error: Error) -> CallToolResult {
    let summary = error.summary();
    let is_known = KNOWN_ERRORS.iter().any(|start| summary.starts_with(start));
    let summary = if is_known { summary } else { format!("Error: {summary}") };
    CallToolResult::error([summary].into_iter().chain(error.help).map(ContentBlock::text).collect())
}
