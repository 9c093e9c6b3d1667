//! The one reader of a `DecompositionResult`. A reply with problems is refused; a stored record is not.

use std::collections::HashMap;

use serde_json::Value;

use super::fields::{Fields, bare, direction_named, items};
use super::numbering::ActionNumbering;
use super::{
    Ambiguity, DecompositionResult, Direction, DirectionItem, Directions, Outputs, PrimaryIntent,
    RequestContext, SecondaryIntent, StackAction,
};

/// How models say that there is no dependency.
const NOTHING: &[&str] =
    &["", "null", "none", "n/a", "nothing", "false", "no dependency", "no dependencies"];
const DEPENDENCY: &str = "dependency|dependencies|depends_on";
const ACTION_TEXT: &str = "text|task|description|action";
/// What stands before the number of an action in a dependency.
pub const POSITION: &str = "step ";
pub const ACTIONS: &str = "actionStack|actions|steps|tasks";
pub const COMPLETED: &str = "completed|done";

pub fn result(value: &Value) -> (DecompositionResult, Fields) {
    let mut fields = Fields::default();
    let keys = ["primary", "secondary", "context", "outputs", "directions", ACTIONS, "ambiguities"];
    let [primary, secondary, context, outputs, directions, actions, ambiguities] =
        fields.object("", value, keys);
    let mut result = DecompositionResult {
        primary: read_primary(&mut fields, primary),
        secondary: fields.list("secondary", secondary, read_secondary),
        context: read_context(&mut fields, context),
        outputs: read_outputs(&mut fields, outputs),
        directions: read_directions(&mut fields, directions),
        action_stack: Vec::new(),
        ambiguities: fields.list("ambiguities", ambiguities, read_ambiguity),
    };
    result.action_stack = read_actions(&mut fields, actions, &result.directions);
    (result, fields)
}

fn read_primary(fields: &mut Fields, value: &Value) -> PrimaryIntent {
    let [action, target, urgency, confidence] =
        fields.object("primary", value, ["action", "target", "urgency", "confidence"]);
    PrimaryIntent {
        action: fields.text("primary.action", action),
        target: fields.text("primary.target", target),
        urgency: fields.urgency("primary.urgency", urgency),
        confidence: fields.confidence("primary.confidence", confidence),
    }
}

fn read_secondary(fields: &mut Fields, path: &str, value: &Value) -> SecondaryIntent {
    let [action, target, implicit, dependency, confidence] =
        fields.item(path, value, ["action", "target", "implicit", DEPENDENCY, "confidence"]);
    SecondaryIntent {
        action: fields.text(&format!("{path}.action"), action),
        target: fields.optional_text(&format!("{path}.target"), target),
        implicit: fields.flag(&format!("{path}.implicit"), implicit),
        dependency: read_dependency(fields, path, dependency, Fields::optional_text),
        confidence: fields.confidence(&format!("{path}.confidence"), confidence),
    }
}

fn read_context(fields: &mut Fields, value: &Value) -> RequestContext {
    let keys = ["files_needed|files", "tools_required|tools", "assumptions"];
    let [files, tools, assumptions] = fields.object("context", value, keys);
    RequestContext {
        files_needed: fields.texts("context.files_needed", files),
        tools_required: fields.texts("context.tools_required", tools),
        assumptions: fields.texts("context.assumptions", assumptions),
    }
}

fn read_outputs(fields: &mut Fields, value: &Value) -> Outputs {
    let [artifacts, updates, communications] =
        fields.object("outputs", value, ["artifacts", "updates", "communications"]);
    Outputs {
        artifacts: fields.texts("outputs.artifacts", artifacts),
        updates: fields.texts("outputs.updates", updates),
        communications: fields.texts("outputs.communications", communications),
    }
}

fn read_directions(fields: &mut Fields, value: &Value) -> Directions {
    let mut directions = Directions::default();
    let Some(object) = value.as_object() else {
        fields.object("directions", value, []);
        return directions;
    };
    for (key, list) in object {
        let path = format!("directions.{key}");
        match direction_named(key) {
            Some(direction) => {
                directions.of_mut(direction).extend(fields.list(&path, list, read_direction_item));
            }
            None => fields.problems.push(format!("`{path}` is not east, south, west or north")),
        }
    }
    directions
}

fn read_direction_item(fields: &mut Fields, path: &str, value: &Value) -> DirectionItem {
    let [text, confidence, implicit] = fields.item(path, value, ["text", "confidence", "implicit"]);
    DirectionItem {
        text: fields.text(&format!("{path}.text"), text),
        confidence: fields.confidence(&format!("{path}.confidence"), confidence),
        implicit: fields.flag(&format!("{path}.implicit"), implicit),
    }
}

fn read_ambiguity(fields: &mut Fields, path: &str, value: &Value) -> Ambiguity {
    let [text, suggestion] = fields.item(path, value, ["text", "suggestion|question"]);
    Ambiguity {
        text: fields.text(&format!("{path}.text"), text),
        suggestion: fields.optional_text(&format!("{path}.suggestion"), suggestion),
    }
}

/// No action is ever left out, since people and `tick` refer to them by number.
fn read_actions(fields: &mut Fields, value: &Value, directions: &Directions) -> Vec<StackAction> {
    let listed_under: HashMap<&str, Direction> = Direction::ALL
        .into_iter()
        .flat_map(|way| directions.of(way).iter().map(move |item| (item.text.as_str(), way)))
        .collect();
    let (mut actions, mut waits, mut ids) = (Vec::new(), Vec::new(), HashMap::new());
    let path_of = |index: usize| format!("actionStack[{index}]");
    for (index, item) in items(value).iter().enumerate() {
        let path = path_of(index);
        let keys = [ACTION_TEXT, "target", "direction", DEPENDENCY, COMPLETED, "id"];
        let [text, target, direction, dependency, completed, id] = fields.item(&path, item, keys);
        let is_verb = item.get("action") == Some(text);
        let mut text = fields.text(&format!("{path}.text"), text);
        // An action may be shaped like an intent.
        match target.as_str() {
            Some(target) if is_verb => text = format!("{text} {target}").trim_end().to_owned(),
            _ if !target.is_null() => fields.unknown_keys.push(format!("{path}.target")),
            _ => {}
        }
        let direction = match listed_under.get(text.as_str()) {
            Some(&listed) if direction.is_null() => listed,
            _ => fields.direction(&format!("{path}.direction"), direction),
        };
        let completed = fields.flag(&format!("{path}.completed"), completed);
        ids.extend((!id.is_null()).then(|| (bare(id), index)));
        actions.push(StackAction { text, direction, dependency: None, completed });
        waits.push(dependency);
    }
    let (numbering, waits) = ActionNumbering::read(ids, &waits);
    // An id or a number becomes a position, since two actions may have the same words.
    let in_words = |fields: &mut Fields, path: &str, item: &Value| {
        if let Some(index) = numbering.index(item) {
            return format!("{POSITION}{}", index + 1);
        }
        if item.is_number() {
            fields.refuse(path, item, "one of the actions");
        }
        fields.optional_text(path, item)
    };
    for (index, (action, wait)) in actions.iter_mut().zip(&waits).enumerate() {
        action.dependency = read_dependency(fields, &path_of(index), wait, in_words);
    }
    actions
}

fn read_dependency(
    fields: &mut Fields,
    path: &str,
    value: &Value,
    read: impl Fn(&mut Fields, &str, &Value) -> String,
) -> Option<String> {
    let path = format!("{path}.dependency");
    let named = items(value).iter().filter(|item| !is_nothing(&bare(item)));
    let parts: Vec<String> = named.map(|item| read(fields, &path, item)).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Also "None." and "none (runs in parallel)".
fn is_nothing(words: &str) -> bool {
    let words = words.split_once(" (").map_or(words, |(before, _)| before);
    NOTHING.contains(&words.trim_end_matches(['.', '-', '–', '—']))
}
