//! Checks a call's arguments, and names the one that is wrong.

use std::path::{Path, PathBuf};

use rmcp::model::JsonObject;
use serde_json::Value;

use super::schema::WORKDIR;
use crate::config::{expand_home, is_unexpanded};
use crate::error::{Error, Result};
use crate::{files, limits, text};

/// The arguments that hold a path or a list of paths.
const PATHS: [&str; 3] = ["draft_file", "paths", "source_roots"];
/// Gemini CLI adds this to every tool for its own scheduling, and passes it on.
const GEMINI_ARGUMENT: &str = "wait_for_previous";

/// Checks against the schema, since serde's errors do not say which argument they are about.
pub fn prepare(arguments: &mut JsonObject, schema: &Value) -> Result<()> {
    arguments.remove(GEMINI_ARGUMENT);
    check("", arguments, schema)
}

/// The folder that the call names, from the server's own.
pub fn take_workdir(arguments: &mut JsonObject, own: &Path) -> PathBuf {
    let named = arguments.remove(WORKDIR).unwrap_or_default();
    let named = named.as_str().map(Path::new).filter(|named| !is_unexpanded(named));
    named.map_or_else(|| own.to_owned(), |named| own.join(expand_home(named)))
}

/// Makes each path start at `workdir`, as no shell has. So `-` never means stdin, the protocol's.
pub fn anchor_paths(arguments: &mut JsonObject, workdir: &Path) -> Result<()> {
    for (_, value) in arguments.iter_mut().filter(|(name, _)| PATHS.contains(&name.as_str())) {
        let values = match value {
            Value::Array(items) => &mut items[..],
            one => std::slice::from_mut(one),
        };
        for value in values {
            let path = workdir.join(expand_home(value.as_str().unwrap_or_default().as_ref()));
            // Reading a pipe could hold up the server.
            if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
                let cause = "cannot read: this is a pipe, socket or device, not a file";
                return Err(Error::new(cause).in_file(path));
            }
            *value = files::slashed(&path).into();
        }
    }
    Ok(())
}

fn check(path: &str, arguments: &mut JsonObject, schema: &Value) -> Result<()> {
    // Models fill the arguments that they do not need with null or nothing.
    arguments.retain(|_, value| !value.is_null() && *value != "");
    let properties = schema["properties"].as_object().into_iter().flat_map(JsonObject::keys);
    let known: Vec<&str> = properties.map(String::as_str).collect();
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let required: Vec<&str> = required.collect();
    if !required.iter().all(|&name| arguments.contains_key(name)) {
        return Err(Error::missing(&required));
    }
    for (name, value) in arguments.iter_mut() {
        if !known.contains(&name.as_str()) {
            let help = text::suggestion(name, known.iter().copied())
                .unwrap_or_else(|| format!("the arguments are {}", known.join(", ")));
            return Err(Error::new(format!("there is no argument `{path}{name}`")).help(help));
        }
        limits::check_input_size(value.as_str().map_or(0, str::len))?;
        check_value(&format!("{path}{name}"), value, &schema["properties"][name.as_str()])?;
    }
    Ok(())
}

/// `value` as the type that it plainly stands for. Some clients send every value as a string, or
/// every number as a float.
fn converted(value: &Value, wanted: &str) -> Option<Value> {
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    match wanted {
        "integer" => {
            let number = parsed.as_ref().unwrap_or(value).as_f64()?;
            (number == number as u64 as f64).then(|| (number as u64).into())
        }
        "number" => parsed.filter(Value::is_number),
        "boolean" => parsed.filter(Value::is_boolean),
        "object" => parsed.filter(Value::is_object),
        "array" => parsed.filter(Value::is_array),
        _ => None,
    }
}

fn check_value(path: &str, value: &mut Value, schema: &Value) -> Result<()> {
    if let Some(converted) = converted(value, schema["type"].as_str().unwrap_or_default()) {
        *value = converted;
    }
    // A task's id is often a whole number. Others are refused, since 2.10 has lost its last digit.
    if path.starts_with("tasks[") && schema["type"] == "string" && value.is_u64() {
        *value = value.to_string().into();
    }
    let one_of = format!("one of {}", schema["enum"]);
    let (fits, expected) = match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(choices), _) => (choices.contains(&*value), one_of.as_str()),
        (_, Some("integer")) => (value.is_u64(), "a whole number, 0 or more"),
        (_, Some("number")) => (value.is_number(), "a number"),
        (_, Some("boolean")) => (value.is_boolean(), "true or false"),
        (_, Some("array")) => (value.is_array(), "a list"),
        (_, Some("object")) => (value.is_object(), "an object"),
        _ => (value.is_string(), "a string"),
    };
    if !fits {
        let found = text::shorten(&value.to_string(), 40);
        return Err(Error::new(format!("`{path}` is {found}, but must be {expected}")));
    }
    match value {
        Value::Object(inner) => check(&format!("{path}."), inner, schema),
        Value::Array(items) => items.iter_mut().enumerate().try_for_each(|(index, item)| {
            check_value(&format!("{path}[{index}]"), item, &schema["items"])
        }),
        _ => Ok(()),
    }
}
