//! The tools. `table` lists them, and each calls one operation.

mod arguments;
mod legacy;
mod schema;
mod table;
mod tool;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
pub use schema::reply_schema;

use crate::error::{Error, ErrorKind};
use crate::text;
use tool::Tool;

pub fn list() -> Vec<rmcp::model::Tool> {
    table::tools().iter().map(Tool::describe).collect()
}

/// A failure of any kind is a result, so that the model sees it and can try again.
pub fn call(workdir: &Path, name: &str, arguments: JsonObject) -> CallToolResult {
    let tools = table::tools();
    let Some(tool) = tools.iter().find(|tool| tool.name == name) else {
        let help = text::suggestion(name, tools.iter().map(|tool| tool.name));
        return failure(Error { help, ..Error::not_found(format!("Unknown tool: {name}")) });
    };
    catch_unwind(AssertUnwindSafe(|| tool.call(workdir, arguments)))
        .unwrap_or_else(|_| Err(Error::new("pde has a bug here; its stderr says where")))
        .unwrap_or_else(failure)
}

fn failure(error: Error) -> CallToolResult {
    let summary = match error.kind {
        // mcp-pde's clients know these errors by their first words.
        ErrorKind::NotFound | ErrorKind::MissingArgument => error.summary(),
        _ => format!("Error: {}", error.summary()),
    };
    CallToolResult::error([summary].into_iter().chain(error.help).map(ContentBlock::text).collect())
}
