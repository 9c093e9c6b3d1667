//! A mini-prompt: the instructions of one step. Nothing in it is ever executed.

use schemars::JsonSchema;
use serde::Serialize;

use super::sections::Sections;
use super::{Name, Needs, snake_case};
use crate::text::front_matter;

const PURPOSE: &[&str] = &["purpose", "goal", "objective"];
const PROCESS: &[&str] = &["process", "key tasks", "instructions", "checklist"];
const OUTPUTS: &[&str] = &["outputs", "key outputs", "output", "return output"];
const SUCCESS: &[&str] = &["success criteria", "quality checklist", "validation"];
const SKIP_HINTS: &[&str] = &["skip conditions", "skip when", "skip if", "when to skip"];
const GUARD: &[&str] = &["validation logic"];

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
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
    pub guard: Needs,
}

impl Prompt {
    pub fn parse(path: &str, file: &str, text: &str) -> Self {
        let sections = Sections::new(text);
        let matter = front_matter::parse(text);
        let purpose = Some(sections.paragraph(PURPOSE)).filter(|purpose| !purpose.is_empty());
        let description = matter.text("description").map(String::from);
        let guard: Vec<&str> = sections.lines(GUARD).iter().map(|line| line.text).collect();
        Self {
            path: path.to_owned(),
            file: file.to_owned(),
            title: sections.title().unwrap_or_else(|| path.to_owned()),
            purpose: purpose.clone().or(description.clone()).unwrap_or_default(),
            description: description.or(purpose).unwrap_or_default(),
            process: sections.items(PROCESS),
            outputs: sections.items(OUTPUTS),
            success_criteria: sections.items(SUCCESS),
            skip_hints: sections.items(SKIP_HINTS),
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
fn needs_of_guard(guard: &str) -> Needs {
    let context = arguments_of("hasContext(", guard);
    if guard.contains("||") {
        return Needs { optional: context, ..Needs::default() };
    }
    Needs { servers: arguments_of("hasMCPServer(", guard), context, optional: Vec::new() }
}

fn arguments_of(call: &str, guard: &str) -> Vec<Name> {
    const QUOTES: [char; 7] = ['\'', '"', '`', '‘', '’', '“', '”'];
    let argument = |(at, _): (usize, &str)| {
        let quoted = guard[at + call.len()..].trim_start().strip_prefix(QUOTES)?;
        let (name, after) = quoted.split_once(QUOTES)?;
        is_demanded(&guard[..at], after).then(|| Name { text: name.to_owned(), line: 0 })
    };
    guard.match_indices(call).filter_map(argument).collect()
}

/// Whether the guard wants the call between `before` and `after` to be true. A `!` turns that
/// round, and so does `if (…) return false`.
fn is_demanded(before: &str, after: &str) -> bool {
    let call = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_$.?".contains(c));
    let lead = call.trim_end_matches(|c: char| c.is_whitespace() || "!(".contains(c));
    let is_negated = call[lead.len()..].matches('!').count() % 2 == 1;
    let then = after.trim_start_matches(|c: char| c.is_whitespace() || "){".contains(c));
    is_negated == (lead.ends_with("if") && then.starts_with("return false"))
}
