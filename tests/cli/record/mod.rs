//! The `.pde/` store and the commands around it.

mod export;
mod order;
mod parse;
mod routes;
mod store;
mod tick;
mod validate;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A model's answer with every part of the schema.
pub fn reply() -> Value {
    json!({
        "primary": {"action": "build", "target": "a café menu", "urgency": "session", "confidence": 0.95},
        "secondary": [
            {"action": "price", "target": "the dishes", "implicit": true, "dependency": "List the dishes", "confidence": 0.7}
        ],
        "context": {"files_needed": ["menu.csv"], "tools_required": ["typst"], "assumptions": ["Prices include tax"]},
        "outputs": {"artifacts": ["menu.pdf"], "updates": [], "communications": ["A note to the cook"]},
        "directions": {
            "east": [],
            "south": [{"text": "List the dishes", "confidence": 0.875, "implicit": false}],
            "west": [{"text": "Proofread the menu", "confidence": 0.6, "implicit": true}],
            "north": []
        },
        "actionStack": [
            {"text": "List the dishes", "direction": "south", "dependency": null, "completed": false},
            {"text": "Set the prices", "direction": "north", "dependency": "dishes listed", "completed": false},
            {"text": "Draw the cover", "direction": "north", "dependency": null, "completed": false},
            {"text": "Proofread the menu", "direction": "west", "dependency": "Set the prices, cover drawing", "completed": false}
        ],
        "ambiguities": [{"text": "soon", "suggestion": "Give a date"}]
    })
}

/// A result whose actions have these texts and dependencies.
fn with_actions(actions: &[(&str, Option<&str>)]) -> Value {
    let action =
        |(text, on): &(&str, _)| json!({"text": text, "direction": "west", "dependency": on});
    let actions: Vec<Value> = actions.iter().map(action).collect();
    json!({"primary": {"action": "do", "target": "it"}, "actionStack": actions})
}

/// Stores `result` with `pde parse` and returns the record.
fn store(sandbox: &Sandbox, result: &Value, flags: &[&str]) -> Value {
    let args = [&["parse", "--json", "--prompt", "Make a menu soon"], flags].concat();
    sandbox.pde_with_stdin(&args, result.to_string()).ok().json()
}

/// A record file as another tool writes it.
fn file_of(id: &str, result: &Value) -> String {
    let time = "2026-03-04T05:06:07.000Z";
    format!(
        "{:#}",
        json!({"id": id, "timestamp": time, "engine": "x", "prompt": "p", "result": result})
    )
}

fn text<'a>(record: &'a Value, key: &str) -> &'a str {
    record[key].as_str().unwrap()
}
