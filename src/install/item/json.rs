//! Puts a value at its place in a JSON file, with the objects and arrays that lead there.

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::{Range, Ranged};
use serde_json::{Value, json};

use super::jsonc::{JsonDocument, MEND, children, pretty};
use super::lines::line_end;
use super::{Edit, Undo};
use crate::error::{Error, Result};

/// What marks a hook as ours, however the user has wrapped or changed it.
const HOOK_COMMAND: &str = "pde hook";

/// A value and its place: a member of an object, or an element of an array.
pub struct JsonSlot<'a> {
    /// The keys that lead to the object or array.
    parents: &'a [String],
    key: Option<&'a str>,
    value: &'a Value,
}

impl<'a> JsonSlot<'a> {
    pub fn member(keys: &'a [String], value: &'a Value) -> Self {
        let (key, parents) = keys.split_last().map_or(("", keys), |(key, rest)| (key, rest));
        Self { parents, key: Some(key), value }
    }

    pub fn hook(keys: &'a [String], value: &'a Value) -> Self {
        Self { parents: keys, key: None, value }
    }

    pub fn add(&self, text: &str) -> Result<Edit<(String, Undo)>> {
        let document = JsonDocument::parse(text)?;
        let path = document.follow(self.parents);
        let made_levels = self.parents.len() + 1 - path.len();
        let mut undo = Undo { made_levels, ..Undo::default() };
        // The value, inside as many new levels as are missing.
        let (mut key, mut value) = (self.key, self.value.clone());
        let mut missing = self.parents.iter().rev();
        for _ in 0..made_levels {
            value = key.map_or_else(|| json!([value]), |key| json!({ key: value }));
            key = missing.next().map(String::as_str);
        }
        let Some(&container) = path.last() else {
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            undo.inserted = gap.replace('\n', line_end(text));
            let whole = format!("{gap}{}\n", pretty(&value, "  ")).replace('\n', line_end(text));
            return Ok(Edit::Done((format!("{text}{whole}"), undo)));
        };
        if !matches!((container, key), (Node::Object(_), Some(_)) | (Node::Array(_), None)) {
            let name = self.parents.iter().take(path.len() - 1).next_back();
            let name = name.map_or("the file".to_owned(), |name| format!("`{name}`"));
            let kind = if key.is_some() { "an object" } else { "an array" };
            let line = text[..container.start()].matches('\n').count() + 1;
            return Err(Error::new(format!("{name} is not {kind}")).at_line(line).help(MEND));
        }
        if made_levels == 0 {
            match self.find(container, text) {
                Edit::Done(_) => return Ok(Edit::Needless),
                Edit::Differs => return Ok(Edit::Differs),
                Edit::Needless => {}
            }
        }
        let inside = &text[container.start() + 1..container.end() - 1];
        if inside.trim().is_empty() {
            inside.clone_into(&mut undo.blank);
        }
        Ok(Edit::Done((document.append(container, key, &value), undo)))
    }

    pub fn remove(&self, text: &str, undo: &Undo) -> Result<Edit<String>> {
        let document = JsonDocument::parse(text)?;
        let path = document.follow(self.parents);
        let Some(&container) = path.get(self.parents.len()) else { return Ok(Edit::Needless) };
        Ok(self.find(container, text).map(|mut range| {
            // The levels that were made go with it, unless the user has since put more in them.
            let mut depth = self.parents.len();
            for _ in 0..undo.made_levels {
                let around = path[depth].range();
                let before = &text[around.start + 1..range.start];
                if !before.trim().is_empty() || !text[range.end..around.end - 1].trim().is_empty() {
                    break;
                }
                let Some(outer) = depth.checked_sub(1) else {
                    let (head, tail) = (&text[..around.start], &text[around.end..]);
                    let head = head.strip_suffix(&undo.inserted).filter(|_| tail.trim().is_empty());
                    let tail = tail.strip_prefix(line_end(text)).unwrap_or(tail);
                    return format!("{}{tail}", head.unwrap_or(&text[..around.start]));
                };
                let holder = children(path[outer]).into_iter().rfind(|at| at.start <= around.start);
                (range, depth) = (holder.unwrap_or(around), outer);
            }
            document.cut(path[depth].range(), range, &undo.blank)
        }))
    }

    /// Where this very value stands in `container`.
    fn find(&self, container: &Node, text: &str) -> Edit<Range> {
        let is_ours = |node: &Node| Value::from(node.clone()) == *self.value;
        match (container, self.key) {
            (Node::Object(object), Some(key)) => {
                match object.properties.iter().rfind(|member| member.name.as_str() == key) {
                    Some(member) if is_ours(&member.value) => Edit::Done(member.range),
                    Some(_) => Edit::Differs,
                    None => Edit::Needless,
                }
            }
            (Node::Array(array), None) => {
                // One event may have a hook of ours for each of several tools.
                let tool = self.value["matcher"].as_str().unwrap_or_default();
                let is_alike = |node: &Node| {
                    let hook = &text[node.start()..node.end()];
                    hook.contains(HOOK_COMMAND)
                        && (hook.contains(tool) || !hook.contains("matcher"))
                };
                match array.elements.iter().rfind(|node| is_ours(node)) {
                    Some(node) => Edit::Done(node.range()),
                    None if array.elements.iter().any(is_alike) => Edit::Differs,
                    None => Edit::Needless,
                }
            }
            _ => Edit::Needless,
        }
    }
}

/// Whether `keys` lead to an object.
pub fn has_object(text: &str, keys: &[String]) -> bool {
    JsonDocument::parse(text).is_ok_and(|document| {
        matches!(document.follow(keys).get(keys.len()), Some(Node::Object(_)))
    })
}
