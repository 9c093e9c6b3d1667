//! The fixed JSON resources.

use rmcp::ErrorData;
use rmcp::model::{ReadResourceResult, Resource, ResourceContents};
use schemars::JsonSchema;
use serde_json::{Value, json};

use crate::decompose::MEDICINE_WHEEL;
use crate::record::{DecompositionResult, Direction};

const MIME_TYPE: &str = "application/json";

/// URI, name, description and content.
type ResourceRow = (&'static str, &'static str, &'static str, fn() -> Value);
const RESOURCES: [ResourceRow; 3] = [
    (
        "pde://schema/decomposition-result",
        "decomposition-result",
        "The shape of a decomposition",
        schema,
    ),
    ("pde://directions", "directions", "What each direction of an action means", directions),
    ("pde://ceremonies/medicine-wheel", "medicine-wheel", "The four ceremonial stages", wheel),
];

pub fn list() -> Vec<Resource> {
    let describe = |(uri, name, description, _): ResourceRow| {
        Resource::new(uri, name).with_description(description).with_mime_type(MIME_TYPE)
    };
    RESOURCES.map(describe).to_vec()
}

pub fn read(uri: &str) -> Result<ReadResourceResult, ErrorData> {
    let Some((.., content)) = RESOURCES.iter().find(|row| row.0 == uri) else {
        return Err(ErrorData::resource_not_found(format!("Unknown resource: {uri}"), None));
    };
    let text = ResourceContents::text(format!("{:#}", content()), uri);
    Ok(ReadResourceResult::new(vec![text.with_mime_type(MIME_TYPE)]))
}

/// `schema` is the sketch that mcp-pde's clients know, and `jsonSchema` the same for a validator.
fn schema() -> Value {
    let json_schema = Value::from(super::tools::reply_schema(DecompositionResult::json_schema));
    json!({
        "description": "DecompositionResult: a request as intents, actions and open questions",
        "schema": sketch(&json_schema),
        "jsonSchema": json_schema,
    })
}

/// A value in the shape of `schema`, with the name of a type or a range at each leaf.
fn sketch(schema: &Value) -> Value {
    let choices = schema.get("enum").unwrap_or(&schema["type"]);
    if let Some(properties) = schema["properties"].as_object() {
        properties.iter().map(|(name, property)| (name.clone(), sketch(property))).collect()
    } else if let Some(item) = schema.get("items") {
        json!([sketch(item)])
    } else if let Some(choices) = choices.as_array() {
        choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|").into()
    } else if schema["maximum"] == 1 {
        "0.0-1.0".into()
    } else {
        choices.clone()
    }
}

fn directions() -> Value {
    let about = [
        ("What is being asked?", "#f59e0b"),
        ("What needs to be learned?", "#ef4444"),
        ("What needs reflection?", "#3b82f6"),
        ("What executes the cycle?", "#10b981"),
    ];
    let entries = Direction::ALL.into_iter().zip(about).map(|(direction, (desc, color))| {
        let (name, emoji) = (direction.meaning().to_uppercase(), direction.emoji());
        (direction.name(), json!({"name": name, "desc": desc, "emoji": emoji, "color": color}))
    });
    entries.collect()
}

fn wheel() -> Value {
    MEDICINE_WHEEL.iter().map(|quarter| (quarter.direction, json!(quarter))).collect()
}
