//! An operation as a tool: JSON in and JSON out, with the schemas of both.

use std::path::Path;

use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::arguments;
use super::schema::{self, Describe};
use crate::config::Workspace;
use crate::error::{Error, Result};

type Handler = dyn Fn(&Workspace, JsonObject, &[&str]) -> Result<CallToolResult>;

pub struct Tool {
    pub name: &'static str,
    description: &'static str,
    writes: bool,
    summary: &'static [&'static str],
    /// For a tool of the core set, the arguments that it shows there.
    core_arguments: Option<&'static [&'static str]>,
    /// Whether it is served in that set.
    is_core: bool,
    input_schema: Describe,
    reply_schema: Describe,
    run: Box<Handler>,
}

impl Tool {
    pub fn new<A: DeserializeOwned + JsonSchema + 'static, R: Serialize + JsonSchema + 'static>(
        name: &'static str,
        description: &'static str,
        operation: fn(&Workspace, A) -> Result<R>,
    ) -> Self {
        Self::with_texts(name, description, operation, |_, json| vec![json.to_string()])
    }

    /// `texts` gives the text blocks that go beside the reply's JSON.
    pub fn with_texts<A, R>(
        name: &'static str,
        description: &'static str,
        operation: fn(&Workspace, A) -> Result<R>,
        texts: fn(&R, &Value) -> Vec<String>,
    ) -> Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
        R: Serialize + JsonSchema + 'static,
    {
        let run =
            move |workspace: &Workspace, arguments: JsonObject, summary: &[&str]| -> Result<_> {
                let request = serde_json::from_value(Value::Object(arguments))
                    .map_err(|cause| Error::new(format!("cannot read the arguments: {cause}")))?;
                let reply = operation(workspace, request)?;
                let mut json = serde_json::to_value(&reply)
                    .map_err(|cause| Error::new(format!("cannot write JSON: {cause}")))?;
                if let Value::Object(members) = &mut json {
                    put_first(members, summary);
                }
                let blocks = texts(&reply, &json).into_iter().map(ContentBlock::text);
                let mut result = CallToolResult::success(blocks.collect());
                result.structured_content = Some(json);
                Ok(result)
            };
        Self {
            name,
            description,
            writes: false,
            summary: &[],
            core_arguments: None,
            is_core: false,
            input_schema: A::json_schema,
            reply_schema: R::json_schema,
            run: Box::new(run),
        }
    }

    pub fn writes(self) -> Self {
        Self { writes: true, ..self }
    }

    /// Puts these keys at the start of a reply, since a client may show only the start of a long one.
    pub fn summary(self, summary: &'static [&'static str]) -> Self {
        Self { summary, ..self }
    }

    /// Makes it one of the core set, which shows only these `arguments` and accepts all.
    pub fn core(self, arguments: &'static [&'static str]) -> Self {
        Self { core_arguments: Some(arguments), ..self }
    }

    pub fn into_core(self) -> Option<Self> {
        self.core_arguments.is_some().then_some(Self { is_core: true, ..self })
    }

    pub fn describe(&self) -> rmcp::model::Tool {
        let hints =
            ToolAnnotations::new().read_only(!self.writes).destructive(false).open_world(false);
        let mut input = schema::input_schema(self.input_schema);
        if let Some(shown) = self.core_arguments.filter(|_| self.is_core) {
            schema::keep_only(&mut input, shown);
        }
        rmcp::model::Tool::new(self.name, self.description, input)
            .with_raw_output_schema(schema::reply_schema(self.reply_schema).into())
            .with_annotations(hints)
    }

    /// `workdir` is for a call that names none.
    pub fn call(&self, workdir: &Path, mut arguments: JsonObject) -> Result<CallToolResult> {
        arguments::prepare(&mut arguments, &schema::input_schema(self.input_schema).into())?;
        let workspace = Workspace::open(&arguments::take_workdir(&mut arguments, workdir))?;
        // A tool that writes makes the folder.
        let workspace = if self.writes { workspace } else { workspace.existing()? };
        arguments::anchor_paths(&mut arguments, &workspace.cwd)?;
        (self.run)(&workspace, arguments, self.summary)
    }
}

fn put_first(members: &mut JsonObject, keys: &[&str]) {
    for &key in keys.iter().rev() {
        if let Some(value) = members.shift_remove(key) {
            members.shift_insert(0, key.to_owned(), value);
        }
    }
}
