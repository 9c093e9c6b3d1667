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

/// Which tools a server offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToolSet {
    All,
    /// Those of the daily loop, with their main arguments. A client pays for them on every turn.
    Core,
}

impl ToolSet {
    pub const ALL: [Self; 2] = [Self::All, Self::Core];

    pub fn as_str(self) -> &'static str {
        ["all", "core"][self as usize]
    }

    fn tools(self) -> Vec<Tool> {
        let tools = table::tools();
        if self == Self::All {
            tools
        } else {
            tools.into_iter().filter_map(Tool::into_core).collect()
        }
    }

    pub fn list(self) -> Vec<rmcp::model::Tool> {
        self.tools().iter().map(Tool::describe).collect()
    }

    /// A failure of any kind is a result, so that the model sees it and can try again.
    pub fn call(self, workdir: &Path, name: &str, arguments: JsonObject) -> CallToolResult {
        let tools = self.tools();
        let Some(tool) = tools.iter().find(|tool| tool.name == name) else {
            let help = text::suggestion(name, tools.iter().map(|tool| tool.name));
            return failure(Error { help, ..Error::not_found(format!("Unknown tool: {name}")) });
        };
        catch_unwind(AssertUnwindSafe(|| tool.call(workdir, arguments)))
            .unwrap_or_else(|_| Err(Error::new("pde has a bug here; its stderr says where")))
            .unwrap_or_else(failure)
    }
}

fn failure(error: Error) -> CallToolResult {
    let summary = match error.kind {
        // mcp-pde's clients know these errors by their first words.
        ErrorKind::NotFound | ErrorKind::MissingArgument => error.summary(),
        _ => format!("Error: {}", error.summary()),
    };
    CallToolResult::error([summary].into_iter().chain(error.help).map(ContentBlock::text).collect())
}
