//! Reads front matter with the YAML parser, and recovers key by key what that refuses.

use serde_json::{Map, Value};

use super::{Block, Field, Problem, ProblemKind};
use crate::text::{one_line, yaml};

/// Fills in the `unread` fields and returns what is wrong with the block.
pub fn read<'a>(
    block: &Block<'a>,
    fields: &mut Vec<Field<'a>>,
    unread: &[usize],
) -> Vec<Problem<'a>> {
    let problem = |kind, key, line, message, help: &str| Problem {
        kind,
        key,
        line,
        message,
        help: help.to_owned(),
    };
    let file_line =
        |line: Option<usize>| block.fence_line + line.unwrap_or(0).min(block.yaml.lines().count());
    if let Err(error) = yaml::check_limits(block.yaml) {
        fields.clear();
        let help = error.help.as_deref().unwrap_or_default();
        return vec![problem(
            ProblemKind::OverLimit,
            None,
            file_line(error.line),
            error.message.clone(),
            help,
        )];
    }
    if let Some(values) = parse_map(block.yaml) {
        adopt(values, block, fields, unread);
        return Vec::new();
    }
    let mut problems = Vec::new();
    for &index in unread {
        let field = &mut fields[index];
        let parsed =
            parse_map(&format!("key:{}", field.raw)).and_then(|mut values| values.remove("key"));
        field.value = parsed.unwrap_or_else(|| {
            let message = format!(
                "the value of `{}` is not valid YAML, so strict harnesses skip this file",
                field.key
            );
            problems.push(problem(
                ProblemKind::InvalidYaml,
                Some(field.key),
                field.line,
                message,
                advice(field.raw),
            ));
            as_meant(field.raw)
        });
    }
    if problems.is_empty() {
        let error = yaml::parse::<serde_yaml::Mapping>(block.yaml).err();
        let line = file_line(error.as_ref().and_then(|error| error.line));
        let message = error.map_or_else(
            || "the front matter is not a map of keys".to_owned(),
            |error| error.message,
        );
        problems.push(problem(
            ProblemKind::InvalidYaml,
            None,
            line,
            message,
            "write each key once, as `key: value`",
        ));
    }
    problems
}

/// Takes the parser's values. It alone knows keys that are quoted, and lines that only look like keys.
fn adopt<'a>(
    mut values: Map<String, Value>,
    block: &Block<'a>,
    fields: &mut Vec<Field<'a>>,
    unread: &[usize],
) {
    let mut index = 0;
    fields.retain_mut(|field| {
        let is_unread = unread.binary_search(&index).is_ok();
        index += 1;
        let Some(value) = values.remove(field.key) else { return false };
        if is_unread {
            field.value = value;
        }
        true
    });
    let known = fields.len();
    for (key, value) in values {
        if let Some(at) = block.yaml.find(&key) {
            let line = block.fence_line + 1 + block.yaml[..at].matches('\n').count();
            fields.push(Field { key: &block.yaml[at..at + key.len()], value, raw: "", line });
        }
    }
    if fields.len() > known {
        fields.sort_by_key(|field| (field.line, field.key));
    }
}

fn advice(raw: &str) -> &'static str {
    if raw.lines().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        "indent with spaces: YAML does not allow tabs"
    } else if raw.starts_with([' ', '\n']) {
        "quote the value, or start it with `>-` and indent it on the next line"
    } else {
        "put a space after the colon"
    }
}

/// An invalid value as its author most likely meant it.
fn as_meant(raw: &str) -> Value {
    let untabbed = parse_map(&format!("key:{}", raw.replace('\t', "  ")))
        .and_then(|mut values| values.remove("key"));
    untabbed.unwrap_or_else(|| {
        let text = one_line(raw);
        let text = ["|- ", ">- ", "| ", "> "]
            .iter()
            .find_map(|header| text.strip_prefix(header))
            .unwrap_or(&text);
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
        quotes
            .iter()
            .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
            .unwrap_or(text)
            .into()
    })
}

fn parse_map(block: &str) -> Option<Map<String, Value>> {
    let mut values = to_json(yaml::parse(block).ok()?);
    values.sort_all_objects();
    values.as_object_mut().map(std::mem::take)
}

/// Numbers become text, tags are dropped, and so are the keys of a map that are not text.
fn to_json(value: serde_yaml::Value) -> Value {
    use serde_yaml::Value as Yaml;
    match value {
        Yaml::Null => Value::Null,
        Yaml::Bool(flag) => flag.into(),
        Yaml::Number(number) => number.to_string().into(),
        Yaml::String(text) => text.into(),
        Yaml::Sequence(items) => items.into_iter().map(to_json).collect(),
        Yaml::Tagged(tagged) => to_json(tagged.value),
        Yaml::Mapping(entries) => {
            let entry = |(key, value)| Some((to_json(key).as_str()?.to_owned(), to_json(value)));
            Value::Object(entries.into_iter().filter_map(entry).collect())
        }
    }
}
