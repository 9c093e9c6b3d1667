//! Drafts in JSON: an array of strings, and Task Master's objects.

use jsonc_parser::ast::{Array, Object, Value};
use jsonc_parser::common::Ranged;
use rustc_hash::FxHashSet;

use super::reading::{LineStarts, Reading, is_done};
use crate::error::{Error, Result};
use crate::plan::{State, Task};
use crate::text::{self, distinct, paths};

/// Task Master's key comes first. The rest are those of agents' to-do lists and of `pde tasks`.
const TITLE_KEYS: &[&str] = &["title", "task", "content", "subject", "text", "name", "description"];
const DETAIL_KEYS: &[&str] = &["description", "details", "detail", "testStrategy"];
const DEPENDENCY_KEYS: &[&str] = &["dependencies", "depends_on", "dependsOn", "blockedBy"];
const LIST_KEYS: &[&str] = &["tasks", "todos"];

/// Whether `text` is meant as JSON, valid or not. A checkbox or a link also starts with `[`.
pub fn is_json(text: &str) -> bool {
    let mut text = text.trim();
    while let Some((_, rest)) = text.strip_prefix("//").and_then(|text| text.split_once('\n')) {
        text = rest.trim_start();
    }
    let Some(inner) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    inner.starts_with(['"', '{', '“', '\''])
        || text::json::parse::<serde::de::IgnoredAny>(text).is_ok()
}

pub fn is_array_of_texts(text: &str) -> bool {
    let items = is_json(text).then(|| text::json::parse::<Vec<serde_json::Value>>(text));
    items.is_some_and(|items| items.is_ok_and(|items| !items.iter().any(|item| item.is_object())))
}

pub fn read(text: &str, takes_objects: bool, reading: &mut Reading) -> Result<()> {
    // First, since mending the JSON would not help.
    crate::limits::check_values(text.as_bytes())?;
    // The strict parser words the errors and bounds the depth. The other one knows the lines.
    text::json::parse::<serde_json::Value>(text)
        .map_err(|error| error.help("mend the JSON, or read it as lines with `--dialect list`"))?;
    let tree = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())
        .map_err(|cause| Error::new(format!("invalid JSON: {cause}")))?;
    let lists = tree.value.as_ref().map(task_lists).unwrap_or_default();
    if lists.is_empty() || !(takes_objects || is_array_of_texts(text)) {
        return Err(Error::new("this JSON is not a list of tasks").help(
            "give an array of strings, or for `--dialect taskmaster` an object with `tasks`",
        ));
    }
    let mut reader = Lists { reading, lines: LineStarts::of(text), left_out: Vec::new() };
    // Each tag numbers its tasks from 1, so with several tags an id needs its tag.
    let has_many = lists.iter().filter(|(_, list)| !list.elements.is_empty()).count() > 1;
    for (tag, list) in lists {
        let tag = tag.filter(|_| has_many).map(|tag| text::shorten(tag, 100));
        reader.read_list(list, tag.as_deref(), None)?;
    }
    reader.reading.leave_out(&reader.left_out, "JSON value", "give it some text, or a `title`");
    Ok(())
}

/// The arrays that hold tasks, each with its Task Master tag if it has one.
fn task_lists<'a>(root: &'a Value<'a>) -> Vec<(Option<&'a str>, &'a Array<'a>)> {
    let list_of = |object: &'a Object<'a>| LIST_KEYS.iter().find_map(|key| object.get_array(key));
    match root {
        Value::Array(list) => vec![(None, list)],
        Value::Object(object) => {
            list_of(object).map(|list| vec![(None, list)]).unwrap_or_else(|| {
                let tags = object.properties.iter();
                tags.filter_map(|tag| {
                    Some((Some(tag.name.as_str()), list_of(tag.value.as_object()?)?))
                })
                .collect()
            })
        }
        _ => Vec::new(),
    }
}

struct Lists<'r> {
    reading: &'r mut Reading,
    lines: LineStarts,
    left_out: Vec<usize>,
}

impl Lists<'_> {
    /// `parent` is the index of the task that holds `list`, and its id without the tag.
    fn read_list(
        &mut self,
        list: &Array,
        tag: Option<&str>,
        parent: Option<(usize, Option<&str>)>,
    ) -> Result<()> {
        let objects = list.elements.iter().filter_map(Value::as_object);
        let siblings: FxHashSet<&str> = objects.filter_map(id_of).collect();
        let nested = |id: &str| match parent {
            Some((_, Some(parent))) if !id.contains('.') => format!("{parent}.{id}"),
            _ => id.to_owned(),
        };
        let tagged = |id: String| tag.map(|tag| format!("{tag}:{id}")).unwrap_or(id);
        for item in &list.elements {
            let Some(mut task) = self.task_of(item) else {
                self.left_out.push(self.lines.line_at(item.start()));
                continue;
            };
            let own = item.as_object().and_then(id_of);
            let id = own.map(nested);
            // A subtask's bare number means a sibling if there is one, and else a whole task.
            let is_sibling = |other: &str| siblings.contains(other) && Some(other) != own;
            let in_full = |other: &String| {
                tagged(if is_sibling(other) { nested(other) } else { other.clone() })
            };
            let needs: Vec<String> = task.depends_on.iter().map(in_full).collect();
            task.depends_on = distinct(needs.iter().map(String::as_str));
            task.id = id.clone().map(tagged);
            task.parent = parent.map(|(index, _)| index);
            task.section = tag.map(str::to_owned);
            let index = self.reading.plan.tasks.len();
            self.reading.push(task)?;
            if let Some(subtasks) = item.as_object().and_then(|task| task.get_array("subtasks")) {
                self.read_list(subtasks, tag, Some((index, id.as_deref())))?;
            }
        }
        Ok(())
    }

    fn task_of(&self, item: &Value) -> Option<Task> {
        let Some(object) = item.as_object() else {
            let text = &item.as_string_lit().filter(|text| !text.value.trim().is_empty())?.value;
            let task = Task::new(text.as_ref(), self.lines.line_at(item.start()));
            return Some(Task { files: distinct(paths::find(text)), ..task });
        };
        let text_at =
            |key: &&str| object.get_string(key).filter(|text| !text.value.trim().is_empty());
        let title = TITLE_KEYS.iter().find_map(text_at)?;
        let details =
            DETAIL_KEYS.iter().filter_map(text_at).filter(|text| text.value != title.value);
        let detail = details.map(|text| text.value.trim()).collect::<Vec<_>>().join("\n");
        let list_at =
            |key: &&str| object.get_array(key).map(|list| list.elements.iter().filter_map(scalar));
        let flag = |key| object.get_boolean(key).is_some_and(|flag| flag.value);
        let files = match list_at(&"files") {
            Some(files) => distinct(files),
            None => distinct(paths::find(&title.value).into_iter().chain(paths::find(&detail))),
        };
        Some(Task {
            state: State::done_if(
                flag("done") || text_at(&"status").is_some_and(|status| is_done(&status.value)),
            ),
            depends_on: distinct(DEPENDENCY_KEYS.iter().filter_map(list_at).flatten()),
            parallel: flag("parallel"),
            optional: flag("optional"),
            checkpoint: flag("checkpoint"),
            detail,
            files,
            ..Task::new(text::one_line(&title.value), self.lines.line_at(title.start()))
        })
    }
}

/// A subtask's id repeats its parent's, so an absurdly long one would multiply the input.
fn id_of<'a>(task: &'a Object) -> Option<&'a str> {
    const LONGEST_ID: usize = 200;
    scalar(&task.get("id")?.value).filter(|id| id.len() <= LONGEST_ID)
}

fn scalar<'a>(value: &'a Value) -> Option<&'a str> {
    match value {
        Value::StringLit(text) => Some(text.value.trim()).filter(|text| !text.is_empty()),
        Value::NumberLit(number) => Some(number.value.strip_suffix(".0").unwrap_or(number.value)),
        _ => None,
    }
}
