//! Checks a call's arguments, and names the one that is wrong.

use std::path::{Path, PathBuf};

use rmcp::model::JsonObject;
use serde_json::Value;

use super::schema::WORKDIR;
use crate::config::expand_home;
use crate::error::{Error, Result};
use crate::{files, limits, text};

/// The arguments that hold a path or a list of paths.
const PATHS: [&str; 2] = ["draft_file", "source_roots"];

/// Checks against the schema, since serde's errors do not say which argument they are about.
pub fn prepare(arguments: &mut JsonObject, schema: &Value) -> Result<()> {
    remove_blanks(arguments);
    arguments.values_mut().for_each(make_whole);
    check("", arguments, schema)
}

/// The folder that the call names, from the server's own.
pub fn take_workdir(arguments: &mut JsonObject, own: &Path) -> PathBuf {
    let named = arguments.remove(WORKDIR).unwrap_or_default();
    own.join(expand_home(named.as_str().unwrap_or_default().as_ref()))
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

/// Models fill the arguments that they do not need with null or nothing.
fn remove_blanks(arguments: &mut JsonObject) {
    arguments.retain(|_, value| !value.is_null() && *value != "");
    arguments.values_mut().filter_map(Value::as_object_mut).for_each(remove_blanks);
}

/// To JSON Schema 2.0 is an integer, and clients whose numbers are all floats send it so.
fn make_whole(value: &mut Value) {
    if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(make_whole);
    } else if let Some(number) = value.as_f64().filter(|&number| number == number as u64 as f64) {
        *value = (number as u64).into();
    }
}

fn check(path: &str, arguments: &JsonObject, schema: &Value) -> Result<()> {
    let properties = schema["properties"].as_object().into_iter().flat_map(JsonObject::keys);
    let known: Vec<&str> = properties.map(String::as_str).collect();
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let required: Vec<&str> = required.collect();
    if !required.iter().all(|&name| arguments.contains_key(name)) {
        return Err(Error::missing(&required));
    }
    for (name, value) in arguments {
        if !known.contains(&name.as_str()) {
            let help = text::suggestion(name, known.iter().copied())
                .unwrap_or_else(|| format!("the arguments are {}", known.join(", ")));
            return Err(Error::new(format!("there is no argument `{path}{name}`")).help(help));
        }
        limits::check_input_size(value.as_str().map_or(0, str::len))?;
        check_value(&format!("{path}{name}"), value, &schema["properties"][name])?;
    }
    Ok(())
}

fn check_value(path: &str, value: &Value, schema: &Value) -> Result<()> {
    let one_of = format!("one of {}", schema["enum"]);
    let (fits, expected) = match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(choices), _) => (choices.contains(value), one_of.as_str()),
        (_, Some("integer")) => (value.is_u64(), "a whole number, 0 or more"),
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
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_value(&format!("{path}[{index}]"), item, &schema["items"])
        }),
        _ => Ok(()),
    }
}
