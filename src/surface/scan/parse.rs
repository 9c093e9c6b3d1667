//! Takes the name, description and triggers of each entry in a file from its text.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::describe;
use super::facts::{Facts, texts};
use super::lessons::{self, Lesson};
use crate::diagnostic::{Diagnostic, Severity};
use crate::harness::Kind;
use crate::surface::UNREADABLE;
use crate::surface::layout::{PLANNING, without_suffix};
use crate::surface::naming::normalised;
use crate::surface::source::Source;
use crate::text::front_matter::{self, FrontMatter, Head, Problem, ProblemKind};
use crate::text::markdown::{Section, Sections};
use crate::text::{self, one_line, shorten};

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
/// The further ones of a lesson.
const LESSON_TRIGGER_KEYS: &[&str] = &[
    "applies_when",
    "applies-when",
    "component",
    "components",
    "module",
    "related_components",
    "subsystem",
    "summary",
    "symptom",
    "symptoms",
    "when",
];

const LONGEST_NAME: usize = 200;
/// How many words of a lesson without a number go into its name.
const WORDS_IN_NAME: usize = 5;
/// How much of a file's triggers, and how many of its paths, each of its lessons takes over.
const SHARED_TRIGGERS: usize = 400;
const SHARED_PATHS: usize = 50;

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
    /// Whether a strict YAML parser refuses its front matter.
    pub has_invalid_yaml: bool,
    pub facts: Facts,
    /// Where it stands, if it is one lesson of many.
    pub lines: Option<RangeInclusive<usize>>,
}

impl<'a> Parsed<'a> {
    /// The entries in `text`. If a fault leaves it without any, `problems` says why.
    pub fn all(source: &Source, text: &'a str, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        if text.trim_start().is_empty() {
            let empty = Diagnostic::note("empty-entry", "this file is empty, so it is left out");
            problems.push(empty.help("write it, or delete it"));
            return Vec::new();
        }
        let mut all = if has_suffix(source, ".toml") {
            Vec::from_iter(Self::from_toml(source, text).map_err(|it| problems.push(*it)))
        } else if has_suffix(source, ".json") {
            Vec::from_iter(Self::from_json(source, text, problems))
        } else {
            Self::from_markdown(source, text, problems)
        };
        all.iter_mut().filter(|it| it.lines.is_none()).for_each(|it| it.complete(source));
        all
    }

    /// The entry of a Markdown file that is no lesson, unless only its body could describe it.
    pub fn from_head(source: &Source, head: Head<'a>) -> Option<(Self, Vec<Diagnostic>)> {
        if has_suffix(source, ".toml") || has_suffix(source, ".json") {
            return None;
        }
        let mut problems = Vec::new();
        let mut parsed = Self::from_matter(source, &head.parse(), &mut problems);
        parsed.complete(source);
        parsed.is_declared.then_some((parsed, problems))
    }

    /// What a whole file's entry needs, whatever its format.
    fn complete(&mut self, source: &Source) {
        if self.is_declared {
            self.facts.read_notice(&self.description);
        }
        // A lesson's file is often named after its title, which still says it best.
        let said_by = if source.kind == Kind::Learning { "" } else { self.name.as_str() };
        if !describe::says_more(&self.description, said_by) {
            self.is_declared = false;
            let found = describe::from_body(source.kind, &self.body);
            self.description = found.unwrap_or_else(|| self.name.clone());
        }
        if let Some(plugin) = &source.plugin {
            let prefix = format!("{plugin}:");
            self.name = format!("{prefix}{}", self.name.trim_start_matches(&prefix));
        }
    }

    fn from_matter(
        source: &Source,
        matter: &FrontMatter<'a>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let worth_telling = matter.problems.iter().filter(|problem| matters(problem, source));
        problems.extend(worth_telling.map(Problem::to_diagnostic));
        let (name, alias) = names(source, matter.text("name"));
        let is_lesson = source.kind == Kind::Learning;
        let title =
            || matter.text("title").filter(|_| source.kind == Kind::Reference).map(one_line);
        let declared = declared_description(matter).or_else(title);
        Self {
            name,
            alias,
            is_declared: declared.is_some(),
            description: declared.unwrap_or_default(),
            triggers: triggers(matter, is_lesson),
            body: matter.body.into(),
            manual_only: matter.flag("disable-model-invocation") == Some(true)
                || matter.text("inclusion") == Some("manual"),
            has_invalid_yaml: matter.problems.iter().any(|it| it.kind == ProblemKind::InvalidYaml),
            facts: Facts::of(matter, is_lesson),
            lines: None,
        }
    }

    fn from_markdown(source: &Source, text: &'a str, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        let matter = front_matter::parse(text);
        let mut parsed = Self::from_matter(source, &matter, problems);
        if source.kind != Kind::Learning {
            return vec![parsed];
        }
        let (folders, stem) = source.name.rsplit_once('/').unwrap_or(("", source.name.as_str()));
        parsed.facts.date_from(stem);
        // Finished milestones are archived with their decisions, which still hold.
        if !source.lies_in(PLANNING) {
            let folders = folders.split('/').filter(|name| !normalised(name).contains('-'));
            folders.for_each(|name| parsed.facts.read_status(name));
        }
        let sections = Sections::with_body(text, matter.body);
        match lessons::split(source, &matter, sections.whole()) {
            Some(lessons) => parsed.divided(source, text, lessons),
            None => vec![parsed.into_lesson(&matter, sections.whole())],
        }
    }

    /// Completes the entry of a file that is one lesson.
    fn into_lesson(mut self, matter: &FrontMatter, whole: Section) -> Self {
        self.facts.read_body(whole, &mut self.triggers);
        let rules = describe::rules(whole);
        self.triggers.extend(rules.iter().flat_map(|rule| [rule, "\n"]));
        let heading = whole.subsections().next().filter(|it| it.level == 1 && !self.is_declared);
        let declared = matter.text("title").map(one_line);
        let title = declared.clone().or(heading.map(|it| describe::title(it.title)));
        if !self.is_declared {
            self.is_declared = declared.is_some();
            let said = summaries(matter).or(declared).or(rules.into_iter().next());
            let said = said.or_else(|| describe::lesson(title.as_deref(), whole));
            self.description = said.unwrap_or_default();
        }
        if let Some(title) = title.filter(|title| !self.description.contains(title.as_str())) {
            self.triggers.extend([title.as_str(), "\n"]);
        }
        self
    }

    /// An entry for each of `lessons`, with what the file says of them all.
    fn divided(
        mut self,
        source: &Source,
        text: &'a str,
        lessons: Vec<Lesson<'_, 'a>>,
    ) -> Vec<Self> {
        self.triggers.truncate(self.triggers.floor_char_boundary(SHARED_TRIGGERS));
        self.facts.paths.truncate(SHARED_PATHS);
        self.facts.supersedes.truncate(SHARED_PATHS);
        let file = short_name(source);
        let mut uses = FxHashMap::<String, usize>::default();
        let entry = |Lesson { id, statement, group, lines, section }| {
            let slug = normalised(id.unwrap_or(&shorten(&statement, LONGEST_NAME)));
            let slug = slug.split('-').take(WORDS_IN_NAME).collect::<Vec<_>>().join("-");
            let count = uses.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = if *count > 1 {
                format!("{file}#{slug}-{count}")
            } else {
                format!("{file}#{slug}")
            };
            let mut triggers = format!("{}\n{group}\n", self.triggers);
            let mut facts = Facts { date: None, ..self.facts.clone() };
            let mut body = Cow::Owned(statement.clone());
            if let Some(section) = section {
                facts.read_body(section, &mut triggers);
                facts.date_from(section.title);
                if let Some((first, last)) = section.lines.first().zip(section.lines.last()) {
                    body = text[first.offset..last.offset + last.text.len()].into();
                }
            }
            facts.date = facts.date.or_else(|| self.facts.date.clone());
            facts.read_notice(&statement);
            let named = text::paths::find(&statement).into_iter().filter(|path| path.contains('/'));
            facts.paths.extend(named.map(str::to_owned));
            let lines = Some(lines);
            Self { name, description: statement, triggers, body, facts, lines, ..Self::default() }
        };
        lessons.into_iter().map(entry).collect()
    }

    /// A Gemini command or a Codex agent.
    fn from_toml(source: &Source, text: &str) -> Result<Self, Box<Diagnostic>> {
        let table = toml_edit::Document::parse(text).map_err(|cause| {
            let before = text.as_bytes().iter().take(cause.span().map_or(0, |span| span.start));
            let message = format!("invalid TOML: {}", one_line(cause.message()));
            Diagnostic::warning(UNREADABLE, message)
                .at_line(before.filter(|&&byte| byte == b'\n').count() + 1)
                .help("put text in straight quotes, and text of several lines in three of them")
        })?;
        let value = |key| table.get(key).and_then(toml_edit::Item::as_str);
        let is_agent = source.kind == Kind::Agent;
        let key = if is_agent { "developer_instructions" } else { "prompt" };
        // An older Codex agent is only a layer of settings, and is valid without instructions.
        let body = value(key).or(is_agent.then_some("")).ok_or_else(|| {
            Diagnostic::warning(UNREADABLE, "this command has no `prompt`, so it is left out")
                .help("add `prompt = \"…\"`")
        })?;
        let (name, alias) = names(source, value("name").filter(|_| is_agent));
        Ok(Self {
            name,
            alias,
            description: value("description").map(one_line).unwrap_or_default(),
            is_declared: true,
            body: body.to_owned().into(),
            ..Self::default()
        })
    }

    /// One of GSD's records of a lesson. Its folder also holds other JSON.
    fn from_json(source: &Source, text: &str, problems: &mut Vec<Diagnostic>) -> Option<Self> {
        let record: Value = text::json::parse(text)
            .map_err(|error| problems.push(error.into_diagnostic(UNREADABLE, Severity::Warning)))
            .ok()?;
        let learning = record["learning"].as_str()?;
        let mut facts = Facts::default();
        facts.date_from(record["date"].as_str().unwrap_or_default());
        Some(Self {
            name: names(source, None).0,
            description: one_line(learning),
            triggers: [texts(&record["tags"]), texts(&record["context"])].concat().join("\n"),
            body: learning.to_owned().into(),
            facts,
            ..Self::default()
        })
    }
}

fn has_suffix(source: &Source, suffix: &str) -> bool {
    without_suffix(&source.file, suffix).is_some()
}

/// What stands for a file in the names of its lessons. A planning folder's paths are long, and the
/// number in a file's name already tells it apart.
fn short_name(source: &Source) -> String {
    let mut parts: Vec<_> = source.name.rsplit('/').collect();
    if source.lies_in(PLANNING) {
        parts.truncate(if parts[0].starts_with(|c: char| c.is_ascii_digit()) { 1 } else { 2 });
    }
    parts.reverse();
    one_line(&parts.join("/"))
}

fn triggers(matter: &FrontMatter, is_lesson: bool) -> String {
    let mut lines = String::new();
    let mut add = |key: &str, value: &Value| {
        if TRIGGER_KEYS.contains(&key) || (is_lesson && LESSON_TRIGGER_KEYS.contains(&key)) {
            lines.extend(texts(value).into_iter().flat_map(|text| [text, "\n"]));
        }
    };
    for field in &matter.fields {
        match (field.key, &field.value) {
            ("metadata", Value::Object(inner)) => inner.iter().for_each(|(key, it)| add(key, it)),
            (key, value) => add(key, value),
        }
    }
    lines
}

/// Whether a flaw in the front matter costs the user anything. `pde check` has the finer points.
fn matters(problem: &Problem, source: &Source) -> bool {
    // Cursor's rules are not YAML, and bare hints such as `[host] [port]` are everywhere.
    let is_usual = has_suffix(source, ".mdc") || problem.key == Some("argument-hint");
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
