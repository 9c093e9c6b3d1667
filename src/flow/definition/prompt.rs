//! A mini-prompt: the instructions of one step. Nothing in it is ever executed.

use regex::regex;
use schemars::JsonSchema;
use serde::Serialize;

use super::sections::{items, named, title};
use super::{LocatedName, StepNeeds, snake_case};
use crate::text::front_matter;
use crate::text::markdown::Sections;

const PURPOSE: &[&str] = &["purpose", "goal", "objective"];
const PROCESS: &[&str] = &["process", "key tasks", "instructions", "checklist"];
const OUTPUTS: &[&str] = &["outputs", "key outputs", "output", "return output"];
const SUCCESS: &[&str] = &["success criteria", "quality checklist", "validation"];
const SKIP_HINTS: &[&str] = &["skip conditions", "skip when", "skip if", "when to skip"];
const GUARD: &[&str] = &["validation logic"];

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepPrompt {
    /// Its path in the library, such as `qa/execute-tests`.
    pub path: String,
    pub file: String,
    pub title: String,
    pub purpose: String,
    pub process: Vec<String>,
    pub outputs: Vec<String>,
    pub success_criteria: Vec<String>,
    /// Advice for the reader. It skips nothing by itself.
    pub skip_hints: Vec<String>,
    /// The whole prompt, since most of one may lie in other sections.
    pub text: String,
    /// What skills are matched against: the front matter's description, or else the purpose.
    #[serde(skip)]
    pub description: String,
    #[serde(skip)]
    pub guard: StepNeeds,
}

impl StepPrompt {
    pub fn parse(path: &str, file: &str, text: &str) -> Self {
        let sections = Sections::new(text);
        let matter = front_matter::parse(text);
        let purpose =
            Some(named(&sections, PURPOSE).paragraph()).filter(|purpose| !purpose.is_empty());
        let description = matter.text("description").map(String::from);
        let guard: Vec<&str> = named(&sections, GUARD).lines.iter().map(|line| line.text).collect();
        Self {
            path: path.to_owned(),
            file: file.to_owned(),
            title: title(&sections).unwrap_or_else(|| path.to_owned()),
            purpose: purpose.clone().or(description.clone()).unwrap_or_default(),
            description: description.or(purpose).unwrap_or_default(),
            process: items(&sections, PROCESS),
            outputs: items(&sections, OUTPUTS),
            success_criteria: items(&sections, SUCCESS),
            skip_hints: items(&sections, SKIP_HINTS),
            text: matter.body.trim().to_owned(),
            guard: needs_of_guard(&guard.join("\n")),
        }
    }

    /// Each output as a context key. One written "`key`: what it is" gives that key.
    pub fn output_keys(&self) -> impl Iterator<Item = String> {
        self.outputs.iter().map(|output| {
            let quoted = output.strip_prefix('`').and_then(|rest| rest.split_once("`:"));
            quoted.map_or_else(|| snake_case(output), |(key, _)| key.to_owned())
        })
    }
}

/// The names in a JavaScript guard. Where it offers alternatives, no single one is required.
fn needs_of_guard(guard: &str) -> StepNeeds {
    if guard.is_empty() {
        return StepNeeds::default();
    }
    let context = demanded("hasContext", guard);
    if guard.contains("||") {
        return StepNeeds { optional: context, ..StepNeeds::default() };
    }
    StepNeeds { servers: demanded("hasMCPServer", guard), context, optional: Vec::new() }
}

/// The arguments for which the guard wants `function` to be true. A `!` turns that round, and so
/// does `if (…) return false`.
fn demanded(function: &str, guard: &str) -> Vec<LocatedName> {
    let calls = regex!(
        r#"(?x) (?<lead> (?:if)? [\s!(]* ) [0-9A-Za-z_$.?]*?
        (?<function> hasContext | hasMCPServer )
        \( \s* ['"`‘’“”] (?<argument> [^'"`‘’“”]* ) ['"`‘’“”]
        (?<refusal> [\s){]* return\ false )?"#
    );
    let is_demanded = |call: &regex::Captures| {
        let is_negated = call["lead"].matches('!').count() % 2 == 1;
        is_negated == (call["lead"].starts_with("if") && call.name("refusal").is_some())
    };
    let calls = calls.captures_iter(guard).filter(|call| call["function"] == *function);
    calls
        .filter(is_demanded)
        .map(|call| LocatedName { text: call["argument"].into(), line: 0 })
        .collect()
}
