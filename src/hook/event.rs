//! Reads a harness's event, and shapes the reply that this harness takes.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::Result;
use crate::harness::Harness;
use crate::{files, text};

const PROMPT_EVENTS: [&str; 3] = ["UserPromptSubmit", "BeforeAgent", "beforeSubmitPrompt"];
const TOOL_EVENTS: [&str; 3] = ["PreToolUse", "PostToolUse", "AfterTool"];
const PLAN_TOOLS: [&str; 2] = ["ExitPlanMode", "exit_plan_mode"];
/// The person may have edited the plan, so the tool's response goes before its input.
const PLAN_TEXTS: [&str; 2] = ["/tool_response/plan", "/tool_input/plan"];
const PLAN_FILES: [&str; 4] = [
    "/tool_response/filePath",
    "/tool_input/planFilePath",
    "/tool_input/plan_path",
    "/tool_input/plan_filename",
];
const FOLDERS: [&str; 2] = ["/cwd", "/workspace_roots/0"];
const SESSION_IDS: [&str; 3] = ["/session_id", "/sessionId", "/conversation_id"];

pub struct Event {
    pub harness: Harness,
    pub cwd: PathBuf,
    pub session: Option<String>,
    pub subject: Submitted,
    name: String,
    /// The prompt as Copilot will send it. It takes context only as a part of a new one.
    transformed_prompt: Option<String>,
}

pub enum Submitted {
    Prompt(String),
    Plan(String),
}

impl Event {
    /// `None` for an event that is neither a prompt nor a plan, or to which nothing can be added.
    pub fn parse(input: &str) -> Result<Option<Self>> {
        let event: Value = text::json::parse(input)?;
        let field = |pointer: &str| event.pointer(pointer).and_then(Value::as_str);
        let cwd = FOLDERS.into_iter().filter_map(field).find(|cwd| Path::new(cwd).is_dir());
        let cwd = PathBuf::from(cwd.unwrap_or("."));
        let name = field("/hook_event_name").unwrap_or_default();
        let transformed_prompt = field("/transformedPrompt").map(str::to_owned);
        let subject = if transformed_prompt.is_some() || PROMPT_EVENTS.contains(&name) {
            field("/prompt").map(|prompt| Submitted::Prompt(prompt.to_owned()))
        } else {
            plan(&event, name, &cwd)?.map(Submitted::Plan)
        };
        let harness = match name {
            "" => Harness::Copilot,
            "beforeSubmitPrompt" => Harness::Cursor,
            "BeforeAgent" | "AfterTool" => Harness::Gemini,
            // Codex uses Claude Code's events, and adds this key.
            _ if event.get("turn_id").is_some() => Harness::Codex,
            _ => Harness::Claude,
        };
        let session = SESSION_IDS.into_iter().filter_map(field).find(|id| !id.is_empty());
        let (session, name) = (session.map(str::to_owned), name.to_owned());
        Ok(subject.map(|subject| Self { harness, cwd, session, subject, name, transformed_prompt }))
    }

    pub fn reply(&self, context: &str) -> Value {
        match (&self.transformed_prompt, self.harness) {
            (Some(prompt), _) => {
                json!({ "modifiedTransformedPrompt": format!("{prompt}\n\n{context}") })
            }
            (_, Harness::Copilot) => json!({ "additionalContext": context }),
            (_, Harness::Cursor) => json!({ "continue": true, "additional_context": context }),
            _ => json!({
                "hookSpecificOutput": { "hookEventName": self.name, "additionalContext": context }
            }),
        }
    }
}

/// The plan that a tool event of this `name` presents, if it presents one.
fn plan(event: &Value, name: &str, cwd: &Path) -> Result<Option<String>> {
    let field = |pointer: &str| event.pointer(pointer).and_then(Value::as_str);
    if name.is_empty() && field("/toolName").is_some_and(|tool| PLAN_TOOLS.contains(&tool)) {
        // Copilot sends a tool's arguments as an object or as a string of JSON.
        let parsed: Option<Value> = field("/toolArgs").map(text::json::parse).transpose()?;
        let summary = parsed.as_ref().unwrap_or(&event["toolArgs"])["summary"].as_str();
        return Ok(summary.map(str::to_owned));
    }
    let Some(tool) = field("/tool_name").filter(|_| TOOL_EVENTS.contains(&name)) else {
        return Ok(None);
    };
    // In plan mode Claude Code writes nothing but its plan. Context for that write is read before
    // approval is asked for, while context for `ExitPlanMode` arrives only with the answer.
    if tool == "Write" && field("/permission_mode") == Some("plan") {
        let is_markdown = field("/tool_input/file_path").is_some_and(|file| file.ends_with(".md"));
        return Ok(field("/tool_input/content").filter(|_| is_markdown).map(str::to_owned));
    }
    if !PLAN_TOOLS.contains(&tool) {
        return Ok(None);
    }
    let folder = cwd.join(std::env::var_os("GEMINI_PLANS_DIR").unwrap_or_default());
    let read = |file| files::read_text(&folder.join(file));
    match PLAN_TEXTS.into_iter().find_map(field) {
        Some(plan) => Ok(Some(plan.to_owned())),
        None => PLAN_FILES.into_iter().find_map(field).map(read).transpose(),
    }
}
