//! The one reader of a `DecompositionResult`. A reply with problems is refused; a stored record is not.

use std::collections::HashMap;

use serde_json::Value;

use super::fields::{Fields, bare, direction_named, items};
use super::numbers;
use super::{
    Action, Ambiguity, Context, DecompositionResult, Direction, DirectionItem, Directions, Outputs,
    PrimaryIntent, SecondaryIntent,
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

fn read_context(fields: &mut Fields, value: &Value) -> Context {
    let keys = ["files_needed|files", "tools_required|tools", "assumptions"];
    let [files, tools, assumptions] = fields.object("context", value, keys);
    Context {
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

/// No action is ever left out, since people and `tick` refer to them by place.
fn read_actions(fields: &mut Fields, value: &Value, directions: &Directions) -> Vec<Action> {
    let listed_under: HashMap<&str, Direction> = Direction::ALL
        .into_iter()
        .flat_map(|way| directions.of(way).iter().map(move |item| (item.text.as_str(), way)))
        .collect();
    let (mut actions, mut waits, mut ids) = (Vec::new(), Vec::new(), HashMap::new());
    for (place, item) in items(value).iter().enumerate() {
        let path = format!("actionStack[{place}]");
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
        ids.extend((!id.is_null()).then(|| (bare(id), place)));
        actions.push(Action { text, direction, dependency: None, completed });
        waits.push((path, dependency));
    }
    read_order(fields, actions, waits, &ids)
}

/// `waits` has the path and the dependency of each action, and `ids` the place of each id.
fn read_order(
    fields: &mut Fields,
    actions: Vec<Action>,
    waits: Vec<(String, &Value)>,
    ids: &HashMap<String, usize>,
) -> Vec<Action> {
    let is_zero = |item: &Value| numbers::single(&bare(item)) == Some(0);
    let has_zero = |wait: &Value| items(wait).iter().any(is_zero);
    // The first action cannot wait for itself, so there 0 stands for none.
    let zero_is_none = waits.first().is_some_and(|(_, wait)| has_zero(wait));
    let names_zero = !zero_is_none && waits.iter().any(|(_, wait)| has_zero(wait));
    // "Step 2" stays as written, unless it is not the second action.
    let displaced = |word: &str| {
        let number = numbers::single(word)?;
        let place = if ids.is_empty() {
            names_zero.then_some(number)
        } else {
            ids.get(&number.to_string()).copied()
        };
        place.filter(|&place| number.checked_sub(1) != Some(place))
    };
    let is_reference = |word: &str| {
        ids.contains_key(word) || word.parse::<usize>().is_ok() || displaced(word).is_some()
    };
    // "T1, T2" is a list too.
    let split = |item: &Value| {
        let whole = bare(item);
        let listed = whole.replace(" and ", ",");
        let parts = listed.splitn(actions.len() + 1, [',', ';']).map(str::trim);
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        if parts.len() > 1 && !is_reference(&whole) && parts.iter().all(|part| is_reference(part)) {
            return parts.into_iter().map(Value::from).collect();
        }
        if zero_is_none && is_zero(item) { Vec::new() } else { vec![item.clone()] }
    };
    let waits: Vec<(String, Value)> = waits
        .into_iter()
        .map(|(path, wait)| (path, items(wait).iter().flat_map(split).collect()))
        .collect();
    let counts_from_zero = waits.iter().any(|(_, wait)| has_zero(wait));
    // An id or a number becomes a position, since two actions may have the same words.
    let in_words = |fields: &mut Fields, path: &str, item: &Value| {
        let word = bare(item);
        let by_number = || {
            let number: usize = word.parse().ok().filter(|_| ids.is_empty())?;
            number.checked_sub(usize::from(!counts_from_zero))
        };
        let by_index = || word.strip_prefix("actionstack[")?.strip_suffix(']')?.parse().ok();
        let place = ids
            .get(&word)
            .copied()
            .or_else(by_number)
            .or_else(by_index)
            .or_else(|| displaced(&word));
        if let Some(place) = place.filter(|&place| place < actions.len()) {
            return format!("{POSITION}{}", place + 1);
        }
        if item.is_number() {
            fields.refuse(path, item, "one of the actions");
        }
        fields.optional_text(path, item)
    };
    let read = |(path, wait): &(String, Value)| read_dependency(fields, path, wait, in_words);
    let dependencies: Vec<_> = waits.iter().map(read).collect();
    let paired = actions.into_iter().zip(dependencies);
    paired.map(|(action, dependency)| Action { dependency, ..action }).collect()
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
