//! Takes an entry's name, description and triggers from its text.

use std::borrow::Cow;

use serde_json::Value;

use super::describe;
use crate::diagnostic::Diagnostic;
use crate::surface::layout::without_suffix;
use crate::surface::source::Source;
use crate::surface::{Kind, UNREADABLE};
use crate::text::front_matter::{self, FrontMatter, Problem, ProblemKind};
use crate::text::{one_line, shorten};

/// Keys that say when an entry applies, at the top of the front matter or under `metadata`.
const TRIGGER_KEYS: &[&str] = &[
    "when_to_use",
    "when-to-use",
    "trigger",
    "triggers",
    "tags",
    "keywords",
    "globs",
    "paths",
    "applyTo",
    "topic",
];

const LONGEST_NAME: usize = 200;

#[derive(Debug, Default)]
pub struct Parsed<'a> {
    pub name: String,
    pub alias: Option<String>,
    /// Whole, on one line.
    pub description: String,
    /// Whether the author wrote `description` as one.
    pub is_declared: bool,
    pub triggers: String,
    pub body: Cow<'a, str>,
    pub manual_only: bool,
}

impl<'a> Parsed<'a> {
    /// `None` if the text is no entry, and `problems` then says why.
    pub fn new(source: &Source, text: &'a str, problems: &mut Vec<Diagnostic>) -> Option<Self> {
        if text.trim_start().is_empty() {
            let empty = Diagnostic::note("empty-entry", "this file is empty, so it is left out");
            problems.push(empty.help("write it, or delete it"));
            return None;
        }
        let mut parsed = if without_suffix(&source.file, ".toml").is_some() {
            Self::from_toml(source, text).map_err(|problem| problems.push(*problem)).ok()?
        } else {
            Self::from_markdown(source, text, problems)
        };
        if !describe::says_more(&parsed.description, &parsed.name) {
            parsed.is_declared = false;
            let found = describe::from_body(source.kind, &parsed.body);
            parsed.description = found.unwrap_or_else(|| parsed.name.clone());
        }
        if let Some(plugin) = &source.plugin {
            parsed.name =
                format!("{plugin}:{}", parsed.name.trim_start_matches(&format!("{plugin}:")));
        }
        Some(parsed)
    }

    fn from_markdown(source: &Source, text: &'a str, problems: &mut Vec<Diagnostic>) -> Self {
        let matter = front_matter::parse(text);
        let worth_telling = matter.problems.iter().filter(|problem| matters(problem, source));
        problems.extend(worth_telling.map(Problem::to_diagnostic));
        let (name, alias) = names(source, matter.text("name"));
        let declared = declared_description(&matter);
        let mut triggers = String::new();
        add_triggers(matter.fields.iter().map(|field| (field.key, &field.value)), &mut triggers);
        let is_declared = declared.is_some();
        let mut description = declared;
        if source.kind == Kind::Learning {
            let rules = describe::rules(matter.body);
            triggers.extend(rules.iter().flat_map(|rule| [rule, "\n"]));
            description = description.or_else(|| summaries(&matter)).or(rules.into_iter().next());
        }
        Self {
            name,
            alias,
            description: description.unwrap_or_default(),
            is_declared,
            triggers,
            body: matter.body.into(),
            manual_only: matter.flag("disable-model-invocation") == Some(true),
        }
    }

    /// A Gemini command.
    fn from_toml(source: &Source, text: &str) -> Result<Self, Box<Diagnostic>> {
        let table = toml_edit::Document::parse(text).map_err(|cause| {
            let before = text.as_bytes().iter().take(cause.span().map_or(0, |span| span.start));
            let message = format!("invalid TOML: {}", one_line(cause.message()));
            Diagnostic::warning(UNREADABLE, message)
                .at_line(before.filter(|&&byte| byte == b'\n').count() + 1)
                .help("put text in straight quotes, and text of several lines in three of them")
        })?;
        let value = |key| table.get(key).and_then(toml_edit::Item::as_str);
        let prompt = value("prompt").ok_or_else(|| {
            Diagnostic::warning(UNREADABLE, "this command has no `prompt`, so it is left out")
                .help("add `prompt = \"…\"`")
        })?;
        Ok(Self {
            name: names(source, None).0,
            description: value("description").map(one_line).unwrap_or_default(),
            is_declared: true,
            body: prompt.to_owned().into(),
            ..Self::default()
        })
    }
}

/// Whether a flaw in the front matter costs the user anything. `pde check` has the finer points.
fn matters(problem: &Problem, source: &Source) -> bool {
    // Cursor's rules are not YAML, and bare hints such as `[host] [port]` are everywhere.
    let is_usual =
        without_suffix(&source.file, ".mdc").is_some() || problem.key == Some("argument-hint");
    match problem.kind {
        ProblemKind::OverLimit => true,
        ProblemKind::InvalidYaml if is_usual => false,
        _ => !source.kind.is_library(),
    }
}

/// The name and the other name.
fn names(source: &Source, declared: Option<&str>) -> (String, Option<String>) {
    let by_path = one_line(&source.name);
    let declared = declared.filter(|declared| *declared != by_path);
    let Some(declared) = declared.map(|name| shorten(&one_line(name), LONGEST_NAME)) else {
        return (by_path, None);
    };
    let goes_by_path = match source.kind {
        Kind::Command => source.harness.is_some(),
        Kind::Learning | Kind::Rule => true,
        _ => false,
    };
    if goes_by_path { (by_path, Some(declared)) } else { (declared, Some(by_path)) }
}

fn declared_description(matter: &FrontMatter) -> Option<String> {
    let field = matter.field("description")?;
    match &field.value {
        Value::String(text) => Some(one_line(text)),
        // Prose that happens to parse as a list or a map.
        Value::Array(_) | Value::Object(_) => Some(one_line(field.raw)),
        _ => None,
    }
    .filter(|text| !text.is_empty())
}

fn add_triggers<'a>(fields: impl Iterator<Item = (&'a str, &'a Value)>, triggers: &mut String) {
    for (key, value) in fields {
        if TRIGGER_KEYS.contains(&key) {
            add_texts(value, triggers);
        } else if let ("metadata", Value::Object(inner)) = (key, value) {
            let known = inner.iter().filter(|(key, _)| TRIGGER_KEYS.contains(&key.as_str()));
            known.for_each(|(_, value)| add_texts(value, triggers));
        }
    }
}

fn add_texts(value: &Value, lines: &mut String) {
    match value {
        Value::String(text) => lines.extend([text.trim(), "\n"]),
        Value::Array(items) => items.iter().for_each(|item| add_texts(item, lines)),
        Value::Object(items) => items.values().for_each(|item| add_texts(item, lines)),
        _ => {}
    }
}

/// What the `patterns` of a pan-wizard learning say. Read by line, since they are seldom valid YAML.
fn summaries(matter: &FrontMatter) -> Option<String> {
    let field = matter.field("patterns")?;
    let summaries: Vec<&str> = match &field.value {
        Value::Array(patterns) => {
            patterns.iter().filter_map(|one| one["summary"].as_str()).collect()
        }
        _ => field.raw.lines().filter_map(|line| line.trim().strip_prefix("summary:")).collect(),
    };
    let summaries: Vec<_> =
        summaries.iter().map(|text| text.trim().trim_end_matches('.')).collect();
    Some(one_line(&summaries.join("; "))).filter(|text| !text.is_empty())
}
