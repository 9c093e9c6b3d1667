//! JSON Schemas in the plain form that every model's API takes: no references and no odd formats.

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

/// Every tool takes it.
pub const WORKDIR: &str = "workdir";

/// `JsonSchema::json_schema` of some type. With a pointer, the code here is compiled only once.
pub type Describe = fn(&mut SchemaGenerator) -> Schema;

pub fn input_schema(describe: Describe) -> JsonObject {
    // An optional argument is left out, and need not be offered as null too.
    let without_null = |schema: &mut Schema| {
        if let Some(Value::Array(types)) = schema.get("type").cloned() {
            schema.insert("type".into(), types.first().cloned().unwrap_or_default());
        }
        if let Some(Value::Array(choices)) = schema.get_mut("enum") {
            choices.retain(|choice| !choice.is_null());
        }
    };
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(without_null));
    let mut schema = plain(describe, settings);
    let description = "The project's folder. Default: the server's";
    schema.entry("properties").or_insert_with(|| json!({}))[WORKDIR] =
        json!({"type": "string", "description": description});
    schema
}

/// Leaves the arguments in `names` and `workdir`, without what a model can guess of them.
pub fn keep_only(schema: &mut JsonObject, names: &[&str]) {
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    properties.retain(|name, _| names.contains(&name.as_str()));
    for property in properties.values_mut().filter_map(Value::as_object_mut) {
        property.retain(|key, _| key != "default" && key != "minimum");
    }
    properties.insert(WORKDIR.into(), json!({"type": "string"}));
}

pub fn reply_schema(describe: Describe) -> JsonObject {
    let mut schema = plain(describe, SchemaSettings::draft2020_12().for_serialize());
    // The protocol asks for it, also where a reply has one of several shapes.
    schema.insert("type".into(), "object".into());
    schema
}

fn plain(describe: Describe, mut settings: SchemaSettings) -> JsonObject {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let without_format = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let mut generator = settings.with_transform(without_format).into_generator();
    let mut schema = describe(&mut generator);
    generator.transforms_mut().for_each(|transform| transform.transform(&mut schema));
    schema.remove("title");
    schema.remove("description");
    std::mem::take(schema.ensure_object())
}
