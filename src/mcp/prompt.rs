//! The `pde-decompose` prompt.

use std::path::Path;

use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};
use serde_json::Value;

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::ops::{self, BuildPrompt, RequestText};
use crate::record::RequestOptions;

const NAME: &str = "pde-decompose";

pub fn describe() -> Prompt {
    let arguments = [
        ("userPrompt", "The request to decompose", true),
        ("extractImplicit", "\"false\" leaves out what is only hinted at", false),
        ("mapDependencies", "\"false\" leaves out which action waits for which", false),
    ];
    let arguments = arguments.map(|(name, description, is_required)| {
        PromptArgument::new(name).with_description(description).with_required(is_required)
    });
    let description = "Decompose a request into JSON, in the words of the installed skills";
    Prompt::new(NAME, Some(description), Some(arguments.to_vec()))
}

pub fn get(workdir: &Path, name: &str, arguments: &JsonObject) -> Result<GetPromptResult> {
    if name != NAME {
        return Err(Error::new(format!("Unknown prompt: {name}")).help(format!("there is {NAME}")));
    }
    let request = arguments.get("userPrompt").and_then(Value::as_str);
    let request = request.ok_or_else(|| Error::new("Missing required argument: userPrompt"))?;
    let is_on = |name| arguments.get(name).is_none_or(|value| *value != "false" && *value != false);
    let options = RequestOptions {
        extract_implicit: is_on("extractImplicit"),
        map_dependencies: is_on("mapDependencies"),
    };
    let wording =
        RequestText { prompt: request.into(), options: Some(options), ..RequestText::default() };
    let request = BuildPrompt { wording, token_budget: None };
    let prompt = ops::build_prompt(&Workspace::open(workdir)?, request)?;
    let text = format!("{}\n\n{}", prompt.system_prompt, prompt.user_message);
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]))
}
