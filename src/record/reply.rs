//! Turns a model's reply into a record: finds the JSON in it, and refuses what is not clear.

use jsonc_parser::cst::CstRootNode;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::fields::{Fields, is_key};
use super::rules::NO_ACTIONS;
use super::settle::settle;
use super::steps::Steps;
use super::{DecompositionResult, Record, RequestOptions, SaveOptions, Store, normalize, validate};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::plan::faults;
use crate::{limits, text};

/// Broken objects inside each other are each read again, so the bytes spent on them are bounded.
const MOST_BROKEN_BYTES: usize = 1 << 20;
/// An API's envelope holds the reply as a string, and a log may hold that envelope as one.
const MOST_ENVELOPES: usize = 2;
const MOST_NAMED: usize = 10;

#[derive(Debug, Serialize, JsonSchema)]
pub struct ParsedReply {
    #[serde(flatten)]
    pub record: Record,
    pub diagnostics: Vec<Diagnostic>,
}

/// Stores the decomposition in `reply`, a model's answer to the request `prompt`.
pub fn parse_reply(
    store: &Store,
    reply: &str,
    prompt: &str,
    options: RequestOptions,
    save: &SaveOptions,
) -> Result<ParsedReply> {
    let (result, mut diagnostics) = read(reply)?;
    limits::check_task_count(result.action_stack.len())?;
    let mut record = Record::new(prompt, result, options, Default::default());
    settle(&mut record);
    let steps = Steps::of(&record);
    for fault in validate::order_faults(&record, &steps, &[]) {
        if fault.rule == faults::CYCLE.name {
            let cause = format!("the reply's `actionStack` has a cycle: {}", fault.message);
            return Err(Error::new(cause).help("remove one `dependency`, or ask the model again"));
        }
        // A condition outside the plan is worth keeping, so it does not cost the whole reply.
        let severity = fault.severity.max(Severity::Warning);
        diagnostics.push(Diagnostic { severity, ..fault });
    }
    if steps.needs.is_empty() {
        let warning = Diagnostic::warning(NO_ACTIONS.name, "the reply has no action");
        diagnostics.push(warning.help("ask the model again for the steps, under `actionStack`"));
    }
    record.plan = Some(steps.stored_plan(&record));
    Ok(ParsedReply { record: store.save(record, save)?, diagnostics })
}

fn read(reply: &str) -> Result<(DecompositionResult, Vec<Diagnostic>)> {
    limits::check_input_size(reply.len())?;
    limits::check_values(reply.as_bytes())?;
    let reply = text::clean(reply);
    let mut found = ReplySearch::default();
    found.search(&reply, 0);
    if found.results.is_empty() && reply.contains('“') {
        found.search(&reply.replace(['“', '”'], "\""), 0);
    }
    found.results.dedup();
    let count = found.results.len() + usize::from(found.broken.is_some());
    // A model that drafts gives its answer last, but a remark after that may quote a part of it.
    let valid = found.results.iter().enumerate().filter(|(_, (_, read))| read.problems.is_empty());
    let best = valid.max_by_key(|(_, (result, _))| !result.action_stack.is_empty());
    let readable = best.map(|(index, _)| index);
    let Some((result, fields)) = readable.map(|index| found.results.swap_remove(index)) else {
        return Err(found.refusal());
    };
    let mut diagnostics = Vec::new();
    if count > 1 {
        let which = if result.action_stack.is_empty() { "" } else { " with actions" };
        let message =
            format!("the reply holds {count} decompositions; the last valid one{which} is used");
        diagnostics.push(Diagnostic::warning("reply-repeats", message));
    }
    if !fields.unknown_keys.is_empty() {
        let keys = first_few(&fields.unknown_keys, ", ");
        let message = format!("left out keys that are not in the schema: {keys}");
        diagnostics.push(Diagnostic::note("reply-unknown-key", message));
    }
    Ok((result, diagnostics))
}

fn first_few(items: &[String], separator: &str) -> String {
    let named = items[..items.len().min(MOST_NAMED)].join(separator);
    match items.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named}{separator}and {more} more"),
    }
}

#[derive(Debug, Default)]
struct ReplySearch {
    results: Vec<(DecompositionResult, Fields)>,
    /// Why the first object that looks like a decomposition is not JSON.
    broken: Option<Error>,
    broken_bytes: usize,
    has_template: bool,
}

impl ReplySearch {
    /// Fences and prose need no parsing: every object is tried where it starts.
    fn search(&mut self, text: &str, envelopes: usize) {
        let mut from = 0;
        while let Some(start) = text[from..].find('{').map(|at| from + at) {
            let rest = &text[start..];
            from = start + 1;
            if self.broken_bytes > MOST_BROKEN_BYTES {
                return;
            } else if !opens_object(rest) {
                continue;
            }
            match first_object(rest) {
                Ok((value, length)) => {
                    self.collect(&value, envelopes);
                    from = start + length;
                }
                Err(error) => self.note_broken(error, &text[..start], rest),
            }
        }
    }

    fn collect(&mut self, value: &Value, envelopes: usize) {
        let is_result_key = |key: &String| is_key(key, "primary") || is_key(key, "actionStack");
        match value {
            Value::Object(object) if object.keys().any(is_result_key) => {
                match normalize::result(value) {
                    (result, _) if is_template(&result) => self.has_template = true,
                    found => self.results.push(found),
                }
            }
            Value::Object(object) => object.values().for_each(|v| self.collect(v, envelopes)),
            Value::Array(items) => items.iter().for_each(|item| self.collect(item, envelopes)),
            Value::String(text) if envelopes < MOST_ENVELOPES => self.search(text, envelopes + 1),
            _ => {}
        }
    }

    fn note_broken(&mut self, error: Error, before: &str, rest: &str) {
        let object = &rest[..object_length(rest).unwrap_or(rest.len())];
        self.broken_bytes += object.len();
        let has_primary = ["\"primary\"", "'primary'"].iter().any(|key| object.contains(key));
        let is_telling = has_primary || self.broken_bytes > MOST_BROKEN_BYTES;
        if self.broken.is_none() && is_telling {
            let line = before.matches('\n').count() + error.line.unwrap_or(1);
            self.broken = Some(error.at_line(line));
        }
    }

    fn refusal(self) -> Error {
        if let Some((_, fields)) = self.results.last() {
            let problems = first_few(&fields.problems, "; ");
            return Error::new(format!("the reply is not a valid decomposition: {problems}"))
                .help("correct it, or give the model this message and ask again");
        }
        self.broken.unwrap_or_else(|| {
            if self.has_template {
                return Error::new("the reply holds the prompt's own template, and no answer")
                    .help("give the prompt to a model, and its answer to `pde parse`");
            }
            Error::new("the reply holds no JSON object with a `primary` key")
                .help("ask the model with `pde build-prompt`, or use `pde decompose` without one")
        })
    }
}

/// Whether this is the shape that `build-prompt` shows, which a runner may echo.
fn is_template(result: &DecompositionResult) -> bool {
    (result.primary.action.as_str(), result.primary.target.as_str()) == ("a verb", "its object")
}

fn opens_object(text: &str) -> bool {
    let inside = text[1..].trim_start();
    ["\"", "'", "//", "/*", "primary"].iter().any(|start| inside.starts_with(start))
}

/// The object that `text` starts with, and its length. Comments and trailing commas are let pass.
fn first_object(text: &str) -> Result<(Value, usize)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    if let Some(Ok(value)) = stream.next() {
        return Ok((value, stream.byte_offset()));
    }
    let Some(length) = object_length(text) else {
        return Err(Error::new("the JSON that starts here is never closed").help(
            "the reply may have been cut off, or have a line break or bare quote in a string",
        ));
    };
    let object = &text[..length];
    let value = CstRootNode::parse(
        &object.split_inclusive('"').map(escaped).collect::<String>(),
        &Default::default(),
    )
    .ok()
    .and_then(|root| root.to_serde_value())
    .map_or_else(|| text::json::parse(object), Ok)
    .map_err(|error| error.help("correct it, or ask the model again"))?;
    Ok((value, length))
}

/// A string with an escape that JSON lacks, as in `\d+` or `C:\Users\new`, means its backslashes.
fn escaped(string: &str) -> String {
    let is_escape = |after: &str| match after.strip_prefix('u') {
        Some(code) => code.bytes().take(4).filter(u8::is_ascii_hexdigit).count() == 4,
        // Some models escape every underscore, as in Markdown.
        None => after.starts_with(['"', '\'', '_', '/', 'b', 'f', 'n', 'r', 't']),
    };
    let parts = string.split(r"\\");
    if parts.clone().all(|part| part.split('\\').skip(1).all(is_escape)) {
        return string.to_owned();
    }
    let doubled = parts.map(|part| part.replace('\\', r"\\").replace(r#"\\""#, r#"\""#));
    doubled.collect::<Vec<_>>().join(r"\\")
}

/// Up to the brace that closes the first.
fn object_length(text: &str) -> Option<usize> {
    let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'\n' => in_string = false,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string && depth <= 1 => return Some(at + 1),
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "{", "}", "[", "]", "\"", "\\", ":", ",", "```json\n", "{\"primary\":", "“", "//", "null",
        "{\"actionStack\":[", "{\"dependency\":", "0", "1e999",
    ];

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn no_reply_panics(reply in text_with(PIECES)) {
            let _ = read(&reply);
        }

        #[test]
        fn no_prose_hides_the_answer(before in text_with(&["{", "}", "```", "\"", "{x}"]), after in text_with(&["}", "```"])) {
            let reply = format!("{before}\n{{\"primary\":{{\"action\":\"a\",\"target\":\"b\"}}}}{after}");
            prop_assert_eq!(read(&reply).unwrap().0.primary.target, "b");
        }
    }
}
