//! Checks a call's arguments, and names the one that is wrong.

use rmcp::model::JsonObject;
use serde_json::Value;

use super::Tool;
use super::schema::{WORKDIR, input_schema};
use crate::error::{Error, Result};
use crate::{limits, text};

/// The tool with its arguments, and the folder that the call names.
pub fn read<T: Tool>(mut arguments: JsonObject) -> Result<(T, Option<String>)> {
    remove_blanks(&mut arguments);
    arguments.values_mut().for_each(make_whole);
    // Against the schema first, since serde's errors do not say which argument they are about.
    check("", &arguments, &input_schema::<T>().into())?;
    let workdir = arguments.remove(WORKDIR).and_then(|folder| folder.as_str().map(Into::into));
    let tool = serde_json::from_value(Value::Object(arguments))
        .map_err(|cause| Error::new(format!("cannot read the arguments: {cause}")))?;
    Ok((tool, workdir))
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
        let noun = if required.len() == 1 { " parameter" } else { "" };
        return Err(Error::new(format!("Missing required{noun}: {}", required.join(" and "))));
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
        Value::Array(items) => items.iter().enumerate().try_for_each(|(place, item)| {
            check_value(&format!("{path}[{place}]"), item, &schema["items"])
        }),
        _ => Ok(()),
    }
}
