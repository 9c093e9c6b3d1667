//! Reads a harness's event, and shapes the reply that this harness takes.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::Result;
use crate::{files, text};

const PROMPT_EVENTS: [&str; 2] = ["UserPromptSubmit", "BeforeAgent"];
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

pub struct Event {
    pub cwd: PathBuf,
    pub subject: Subject,
    reply: Reply,
}

pub enum Subject {
    Prompt(String),
    Plan(String),
}

enum Reply {
    /// Added context, for the event of this name.
    Context(String),
    /// Copilot takes only a whole new prompt, so the context follows this one.
    Prompt(String),
}

impl Event {
    /// `None` for an event that is neither a prompt nor a plan, or to which nothing can be added.
    pub fn parse(input: &str) -> Result<Option<Self>> {
        let event: Value = text::json::parse(input)?;
        let field = |pointer: &str| event.pointer(pointer).and_then(Value::as_str);
        let cwd = PathBuf::from(field("/cwd").filter(|cwd| Path::new(cwd).is_dir()).unwrap_or("."));
        let name = field("/hook_event_name").unwrap_or_default();
        let prompt = field("/prompt").map(|prompt| Subject::Prompt(prompt.to_owned()));
        let is_plan = TOOL_EVENTS.contains(&name)
            && field("/tool_name").is_some_and(|tool| PLAN_TOOLS.contains(&tool));

        let (subject, reply) = if let Some(transformed) = field("/transformedPrompt") {
            (prompt, Reply::Prompt(transformed.to_owned()))
        } else if PROMPT_EVENTS.contains(&name) {
            (prompt, Reply::Context(name.to_owned()))
        } else if is_plan {
            let folder = cwd.join(std::env::var_os("GEMINI_PLANS_DIR").unwrap_or_default());
            let read = |file| files::read_text(&folder.join(file));
            let plan = match PLAN_TEXTS.into_iter().find_map(field) {
                Some(plan) => Some(plan.to_owned()),
                None => PLAN_FILES.into_iter().find_map(field).map(read).transpose()?,
            };
            (plan.map(Subject::Plan), Reply::Context(name.to_owned()))
        } else {
            return Ok(None);
        };
        Ok(subject.map(|subject| Self { cwd, subject, reply }))
    }

    pub fn reply(&self, context: &str) -> Value {
        match &self.reply {
            Reply::Context(name) => json!({
                "hookSpecificOutput": { "hookEventName": name, "additionalContext": context }
            }),
            Reply::Prompt(prompt) => {
                json!({ "modifiedTransformedPrompt": format!("{prompt}\n\n{context}") })
            }
        }
    }
}
