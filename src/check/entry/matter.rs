//! Front matter that a harness cannot parse, or parses into something other than was meant.

use serde_json::Value;

use crate::check::installed::Installed;
use crate::check::readers::{Affected, titles};
use crate::check::tree::{Tree, folder_of, joined};
use crate::check::{rules, suppress};
use crate::diagnostic::Diagnostic;
use crate::harness::Harness;
use crate::surface::Kind;
use crate::text::front_matter::{Field, FrontMatter, Problem, ProblemKind};
use crate::text::{escape, one_line, shorten, yaml};

const HINT: &str = "argument-hint";
const INNER_HELP: &str = "quote each value that holds `: ` or starts with a sign such as `@` or `*`, and check the indent";
const TEXT_KEYS: &[&str] = &["name", "description", "when_to_use", "compatibility"];
const FLAG_KEYS: &[&str] = &["disable-model-invocation", "user-invocable"];
/// The keys whose loss changes what a skill does. Any other key is left alone, however it is spelt.
const WEIGHTY_KEYS: &[&str] = &[
    "allowed-tools",
    HINT,
    "description",
    "disable-model-invocation",
    "disallowed-tools",
    "user-invocable",
    "when_to_use",
];

pub fn check(entry: &Installed, matter: &FrontMatter, tree: &Tree) -> Vec<Diagnostic> {
    let is_invocable = matches!(entry.place.kind, Kind::Skill | Kind::Command);
    // Cursor's rules are not YAML, and quoting their globs breaks them.
    let is_yaml = !entry.file.ends_with(".mdc");
    let problems = matter.problems.iter();
    let problems = problems.filter(|one| is_yaml || one.kind != ProblemKind::InvalidYaml);
    let judge = |problem: &Problem| {
        let finding = unparsed(problem, entry.place.kind, matter);
        if is_bare_colon(problem, matter) {
            bare_colon(finding, entry, tree)
        } else {
            Some(finding)
        }
    };
    let mut found: Vec<_> = problems.filter_map(judge).collect();
    found.extend(ignored_switch(entry, matter, tree));
    let is_parsed = |field: &&Field| matter.problems.iter().all(|one| one.key != Some(field.key));
    for field in matter.fields.iter().filter(|_| is_yaml).filter(is_parsed) {
        found.extend(misread(field, matter));
        found.extend(is_invocable.then(|| misspelt(field, matter)).flatten());
    }
    found
}

fn unparsed(problem: &Problem, kind: Kind, matter: &FrontMatter) -> Diagnostic {
    if let Some(hint) = matter.field(HINT).filter(|_| problem.key == Some(HINT)) {
        return bare_hint(hint, "is not valid YAML");
    }
    let is_optional = problem.kind == ProblemKind::NotAtStart && kind != Kind::Skill;
    let is_our_limit = problem.kind == ProblemKind::OverLimit;
    let rule = if is_optional || is_our_limit { rules::MISREAD } else { rules::FRONT_MATTER };
    let finding = rule.adopt(problem.to_diagnostic());
    match problem.key.and_then(|key| matter.field(key)).and_then(line_of_inner_fault) {
        Some(line) => finding.at_line(line).help(INNER_HELP),
        None => finding,
    }
}

/// Whether all that is wrong is a `: ` in a plain description, which most harnesses forgive.
fn is_bare_colon(problem: &Problem, matter: &FrontMatter) -> bool {
    let field = matter.field("description").filter(|field| problem.key == Some(field.key));
    let value = field.map_or("", |field| field.raw.trim());
    problem.kind == ProblemKind::InvalidYaml
        && value.starts_with(char::is_alphanumeric)
        && value.contains(": ")
        && !value.contains('\n')
}

fn bare_colon(finding: Diagnostic, entry: &Installed, tree: &Tree) -> Option<Diagnostic> {
    let failing = Affected::by(|loading| loading.loose_colons == Some(false), entry, tree)?;
    let message =
        format!("an unquoted `: ` is not valid YAML, so {} will skip this file", failing.names());
    Some(failing.graded(Diagnostic { message, ..finding }))
}

/// A skill that only people should start, in a project whose harness offers it to the model anyway.
fn ignored_switch(entry: &Installed, matter: &FrontMatter, tree: &Tree) -> Option<Diagnostic> {
    const KEY: &str = "disable-model-invocation";
    const CODEX_POLICY: &str = "agents/openai.yaml";
    let is_set = entry.place.kind == Kind::Skill && matter.flag(KEY) == Some(true);
    let field = matter.field(KEY).filter(|_| is_set && entry.place.harness.is_some())?;
    let mut deaf = Affected::by(|loading| loading.manual_only == Some(false), entry, tree)?.used;
    let has_policy = tree.has(&joined(folder_of(&entry.file), CODEX_POLICY));
    deaf.retain(|&harness| harness != Harness::Codex || !has_policy);
    let help = match deaf.first()? {
        Harness::Codex => {
            format!("set `policy.allow_implicit_invocation: false` in {CODEX_POLICY}")
        }
        _ => "turn the skill off in that harness's settings, or make it a command".to_owned(),
    };
    let message =
        format!("{} will ignore `{KEY}`, and let the model start this skill", titles(&deaf));
    Some(rules::IGNORED_KEY.at(field.line, message).help(help))
}

/// Where the parser stops inside a value that is a list or a map.
fn line_of_inner_fault(field: &Field) -> Option<usize> {
    let inner = field.raw.strip_prefix('\n').filter(|inner| !inner.contains('\t'))?;
    let line = yaml::parse::<serde_yaml::Value>(inner).err()?.line?;
    Some(field.line + line.min(inner.trim_end().lines().count()))
}

fn bare_hint(hint: &Field, fault: &str) -> Diagnostic {
    let message = format!("without quotes this hint {fault}, and Copilot may drop the file");
    let quoted = escape::yaml_string(&shorten(&one_line(hint.raw), 120));
    rules::ARGUMENT_HINT.at(hint.line, message).help(format!("quote it: {HINT}: {quoted}"))
}

fn misread(field: &Field, matter: &FrontMatter) -> Option<Diagnostic> {
    let Field { key, value, line, .. } = field;
    let shape = match value {
        Value::Array(_) => Some("a list"),
        Value::Object(_) => Some("a map"),
        Value::Bool(_) => Some("a boolean"),
        _ => None,
    };
    if *key == HINT {
        return shape.map(|shape| bare_hint(field, &format!("is {shape}")));
    }
    if FLAG_KEYS.contains(key) && !value.is_null() && matter.flag(key).is_none() {
        let message = format!("`{key}` is neither true nor false, so it has no effect");
        return Some(rules::MISREAD.at(*line, message).help("write `true` or `false`"));
    }
    let message = match shape {
        _ if !TEXT_KEYS.contains(key) => return None,
        // Lists of triggers and of harnesses are usual, and nothing is lost in them.
        Some(_) if matches!(*key, "when_to_use" | "compatibility") => return None,
        Some(shape) => format!("YAML reads this `{key}` as {shape}, not as text"),
        None if *key == "name" => return None,
        None => {
            let lost = shorten(commented_out(field.raw)?, 40);
            format!("YAML takes `{lost}` for a comment, so the `{key}` ends before it")
        }
    };
    Some(rules::MISREAD.at(*line, message).help("put the value in quotes"))
}

/// The end of an unquoted value that YAML drops, unless it is set off as a comment would be.
fn commented_out(raw: &str) -> Option<&str> {
    let line = raw.lines().next()?.trim();
    let at = line.find(" #").filter(|_| !line.starts_with(['"', '\'', '|', '>']))?;
    let (kept, lost) = (&line[..at], &line[at + 1..]);
    let is_meant = lost.starts_with("# ") && kept.ends_with([' ', '.']);
    (!is_meant && !lost.contains(suppress::MARK)).then_some(lost)
}

fn misspelt(field: &Field, matter: &FrontMatter) -> Option<Diagnostic> {
    let letters = |key: &str| key.to_lowercase().replace(['-', '_'], "");
    if field.key.len() > 32 || WEIGHTY_KEYS.contains(&field.key) {
        return None;
    }
    let written = letters(field.key);
    let is_near = |known: &&&str| {
        known.len().abs_diff(field.key.len()) <= 2
            && strsim::osa_distance(&written, &letters(known)) <= 1
    };
    let meant = WEIGHTY_KEYS.iter().find(is_near).filter(|key| matter.field(key).is_none())?;
    let message = format!("harnesses ignore the key `{}`", field.key);
    Some(rules::MISSPELT_KEY.at(field.line, message).help(format!("did you mean `{meant}`?")))
}
