//! What plan, summary and design files say, read leniently: real ones vary, and some are invalid.

use regex::regex;
use serde_json::Value;

use crate::project::names::{PlanId, leading_digits};
use crate::project::sections;
use crate::text::{self, front_matter, markdown};

#[derive(Debug, Clone, Default)]
pub struct PlanHeader {
    pub objective: Option<String>,
    /// As written: an id may be unknown.
    pub depends_on: Vec<String>,
    pub wave: Option<u32>,
    pub is_superseded: bool,
    pub files: Vec<String>,
    pub requirements: Vec<String>,
    pub tasks: usize,
}

impl PlanHeader {
    pub fn parse(text: &str) -> Self {
        let matter = front_matter::parse(text);
        let list = |key| matter.list(key).into_iter().map(str::to_owned).collect();
        let objective =
            regex!(r"(?m)<objective>\s*(.*?)\s*(?:</objective>|$)").captures(matter.body);
        let objective = objective.map(|found| found.extract::<1>().1[0]).filter(|l| !l.is_empty());
        Self {
            objective: objective.map(|line| text::shorten(line, 120)),
            depends_on: list("depends_on"),
            wave: matter.text("wave").and_then(leading_digits).map(|(wave, _)| wave),
            is_superseded: matter
                .text("status")
                .is_some_and(|s| s.eq_ignore_ascii_case("superseded")),
            files: list("files_modified"),
            requirements: list("requirements"),
            tasks: matter.body.matches("</task>").count(),
        }
    }
}

/// The `status` of a file's front matter, in lower case and without a comment.
pub fn status_of(text: &str) -> Option<String> {
    // Real summaries are often invalid YAML, and most have no status, so only this line is read.
    let mut lines = front_matter::locate(text)?.yaml.lines();
    let value = lines.find_map(|line| line.strip_prefix("status:"))?.split(" #").next()?;
    Some(value.trim().trim_matches(['"', '\'']).to_lowercase()).filter(|value| !value.is_empty())
}

/// `halted` or `blocked`, if a summary says so. GSD marks a plan that stopped short with these.
pub fn stop_in(summary: &str) -> Option<String> {
    status_of(summary).filter(|status| status == "halted" || status == "blocked")
}

/// The plan that `dependency` names in the plan `of`. A bare number means one in the same phase.
pub fn dependency(of: &PlanId, dependency: &str) -> Option<PlanId> {
    let full = PlanId::leading(dependency).map(|(id, _)| id);
    full.or_else(|| PlanId::parse(&format!("{}-{dependency}", of.phase)))
}

#[derive(Debug, Clone, Default)]
pub struct PlanSummary {
    /// The bold line under the title.
    pub accomplishment: Option<String>,
    pub decisions: Vec<String>,
    pub requirements: Vec<String>,
    pub subsystems: Vec<String>,
    pub tech: Vec<String>,
    pub patterns: Vec<String>,
    pub created: Vec<String>,
    pub modified: Vec<String>,
}

impl PlanSummary {
    pub fn parse(text: &str) -> Self {
        let matter = front_matter::parse(text);
        let get = |key: &str| matter.get(key).or_else(|| matter.get(&key.replace('-', "_")));
        let first = |values: &[Option<&Value>]| -> Vec<String> {
            let mut lists = values.iter().flatten().map(|value| texts(value));
            lists.find(|list| !list.is_empty()).unwrap_or_default()
        };
        let inner = |key, inner| get(key).and_then(|value: &Value| value.get(inner));
        let mut decisions = first(&[get("key-decisions"), get("decisions"), get("decisions-made")]);
        if decisions.is_empty() {
            decisions = sections::items(text, "Decisions");
        }
        Self {
            accomplishment: matter.text("one-liner").or(bold_line(text)).map(str::to_owned),
            decisions,
            requirements: first(&[get("requirements-completed")]),
            subsystems: first(&[get("subsystem"), get("subsystems")]),
            tech: first(&[inner("tech-stack", "added")]),
            patterns: first(&[get("patterns-established")]),
            created: first(&[inner("key-files", "created"), get("files-created")]),
            modified: first(&[inner("key-files", "modified"), get("files-modified")]),
        }
    }
}

/// The texts of a value or a list. A map gives its main field, or the `key: value` that an
/// unquoted colon made of a sentence.
fn texts(value: &Value) -> Vec<String> {
    const MAIN_FIELDS: [&str; 7] =
        ["decision", "choice", "summary", "description", "what", "title", "path"];
    let one = |value: &Value| match value {
        Value::String(text) => Some(text::one_line(text)),
        Value::Object(map) => {
            let main = MAIN_FIELDS.iter().find_map(|key| map.get(*key)?.as_str());
            let pairs = map.iter().filter_map(|(k, v)| Some(format!("{k}: {}", v.as_str()?)));
            Some(main.map_or_else(|| pairs.collect::<Vec<_>>().join("; "), text::one_line))
        }
        _ => None,
    };
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().filter_map(one).filter(|text| !text.is_empty()).collect()
}

fn bold_line(text: &str) -> Option<&str> {
    let mut lines = markdown::prose_lines(text).map(|line| line.text.trim());
    let line = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    sections::value(line, "One-liner").or_else(|| line.strip_prefix("**")?.strip_suffix("**"))
}

/// The lines of a design under `title`, without the template's prompts.
pub fn design_section<'a>(text: &'a str, title: &str) -> Vec<&'a str> {
    let lines = sections::content(text, title).into_iter().map(|line| line.text);
    lines.filter(|line| !sections::is_placeholder(line) && !line.starts_with('#')).collect()
}
