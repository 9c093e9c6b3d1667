//! Reads a workflow file in either spelling: `mini_prompt` and `miniPrompt`, and so on.

use std::collections::{HashMap, HashSet};

use super::node::{YamlNode, YamlValue};
use super::{
    About, Caution, LocatedName, StepNeeds, Strategy, Workflow, WorkflowPhase, WorkflowStep,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::flow::rules;
use crate::{files, limits, text};

type Spellings = &'static [&'static str];

const PHASE_NAME: Spellings = &["name", "phase"];
const PROMPT: Spellings = &["mini_prompt", "miniPrompt"];
const SERVERS: Spellings = &["mcp_servers", "mcpServers"];
const CONTEXT: Spellings = &["context", "requiredContext"];
const OPTIONAL: Spellings = &["optional", "optionalContext"];
const IF_MISSING: Spellings = &["skip_if_missing", "skipIfMissing", "condition"];
const IF_PRESENT: Spellings = &["skipConditions", "skip_conditions"];

// The keys that change what runs, at each level, so that a slip in one is not passed over.
const TOP_KEYS: &[Spellings] = &[IF_PRESENT, &["phases", "inputs", "execution_strategy"]];
const PHASE_KEYS: &[Spellings] = &[PHASE_NAME, &["required", "steps"]];
const STEP_KEYS: &[Spellings] = &[
    PROMPT,
    IF_MISSING,
    IF_PRESENT,
    &["id", "required", "context", "prerequisites", "dependencies", "outputs", "conditional"],
];
const NEEDS_KEYS: &[Spellings] = &[SERVERS, CONTEXT, OPTIONAL, IF_PRESENT];
/// Keys that a step does not have, though they read as if it did, each with the way to say it.
const STRAY_STEP_KEYS: &[(Spellings, &str)] = &[
    (SERVERS, "indent it under `prerequisites`"),
    (&["requiredContext", "optionalContext"], "indent it under `prerequisites`"),
    (&["optional"], "indent it under `prerequisites`, or write `required: false`"),
    (&["depends_on", "dependsOn", "needs", "requires"], "did you mean `dependencies`?"),
];

/// As much of the workflow as could be read, and the faults that stop it from being followed.
pub fn read(text: &str) -> (Workflow, Vec<Diagnostic>) {
    let mut reader = WorkflowReader::default();
    match YamlNode::parse(text) {
        Ok(root) => reader.workflow(&root),
        Err(error) => {
            reader.faults.push(rules::INVALID_YAML.of(error));
        }
    }
    (reader.workflow, reader.faults)
}

#[derive(Default)]
struct WorkflowReader {
    workflow: Workflow,
    faults: Vec<Diagnostic>,
    step_indexes: HashMap<String, usize>,
}

impl WorkflowReader {
    fn workflow(&mut self, root: &YamlNode) {
        self.review_keys(root, TOP_KEYS, &[]);
        self.workflow.about = self.about(root);
        self.inputs(root);
        list(root, &["phases"]).iter().for_each(|phase| self.phase(phase));
        all(root, IF_PRESENT).for_each(|condition| self.condition(condition));
        if self.workflow.steps.is_empty() && self.faults.is_empty() {
            self.fault(root.line, "the workflow has no steps", "list `phases`, each with `steps`");
        }
        if let Err(error) = limits::check_task_count(self.workflow.steps.len()) {
            self.faults.push(rules::SHAPE.of(error));
        }
    }

    fn about(&mut self, root: &YamlNode) -> About {
        let inner = |map, key| prose(root.get(&[map])?, &[key]);
        About {
            name: prose(root, &["name"]).unwrap_or_default(),
            description: prose(root, &["description"]).unwrap_or_default(),
            category: prose(root, &["category"]),
            complexity: prose(root, &["complexity"]).or_else(|| inner("metadata", "complexity")),
            tags: list(root, &["tags"]).iter().filter_map(YamlNode::text).map(Into::into).collect(),
            strategy: self.strategy(root),
            duration: prose(root, &["estimated_duration"])
                .or_else(|| inner("workflow_context", "typical_duration")),
        }
    }

    fn strategy(&mut self, root: &YamlNode) -> Strategy {
        let allowed = root.get(&["execution"]).and_then(|map| self.flag(map, "allowSkipping"));
        match self.name(root, &["execution_strategy"]) {
            Some(LocatedName { text, .. }) if text == "linear" => return Strategy::Linear,
            Some(LocatedName { text, line }) if text != "smart_skip" => {
                self.fault(line, format!("unknown strategy `{text}`"), "use smart_skip or linear");
            }
            _ => {}
        }
        if allowed == Some(false) { Strategy::Linear } else { Strategy::SmartSkip }
    }

    /// A map from key to description, or a list of keys.
    fn inputs(&mut self, root: &YamlNode) {
        let text = |node: &YamlNode| text::one_line(node.text().unwrap_or_default());
        for item in list(root, &["inputs"]) {
            let described = item.entries().iter().map(|(key, about)| (text(key), text(about)));
            self.workflow.inputs.extend(described);
            self.workflow.inputs.extend(item.text().map(|key| (key.to_owned(), String::new())));
        }
    }

    fn phase(&mut self, node: &YamlNode) {
        self.review_keys(node, PHASE_KEYS, &[]);
        let Some(name) = self.name(node, PHASE_NAME) else {
            return self.fault(node.line, "this phase has no name", "give it `name` and `steps`");
        };
        let required = self.flag(node, "required").unwrap_or(true);
        let steps = list(node, &["steps"]);
        if steps.is_empty() {
            let message = format!("phase `{}` has no steps", name.text);
            self.workflow.warnings.push(Diagnostic {
                severity: Severity::Warning,
                ..rules::SHAPE.at(name.line, message).help("indent `steps` under it")
            });
        }
        steps.iter().for_each(|step| self.step(step, required));
        self.workflow
            .phases
            .push(WorkflowPhase { name, description: prose(node, &["description"]) });
    }

    fn step(&mut self, node: &YamlNode, is_phase_required: bool) {
        self.review_keys(node, STEP_KEYS, STRAY_STEP_KEYS);
        let Some(id) = self.name(node, &["id"]) else {
            return self.fault(node.line, "this step has no id", "give it `id` and `mini_prompt`");
        };
        if self.step_indexes.insert(id.text.clone(), self.workflow.steps.len()).is_some() {
            self.fault(id.line, format!("two steps have the id `{}`", id.text), "rename one");
        }
        if let Some(loopback) = node.get(&["loopback"]) {
            let message = format!("the `loopback` of step `{}` is not followed", id.text);
            let warning = rules::UNSUPPORTED.at(loopback.line, message);
            self.workflow.warnings.push(warning.help("say in the prompt what to repeat"));
        }
        let prerequisites = node.get(&["prerequisites"]);
        let skip_if_missing = self.names(node, IF_MISSING);
        let mut skip_if_present = self.names(node, IF_PRESENT);
        skip_if_present.extend(prerequisites.iter().flat_map(|map| self.names(map, IF_PRESENT)));
        let step = WorkflowStep {
            phase: self.workflow.phases.len(),
            prompt: self.prompt(node, &id),
            required: self
                .flag(node, "required")
                .unwrap_or(is_phase_required && skip_if_missing.is_empty()),
            instruction: self.name(node, &["context"]).map(|name| name.text),
            needs: prerequisites.map(|map| self.needs(map)),
            dependencies: self.names(node, &["dependencies"]),
            outputs: self.names(node, &["outputs"]),
            id,
            skip_if_missing,
            skip_if_present,
        };
        self.workflow.steps.push(step);
    }

    /// An empty name stands for a path that is at fault.
    fn prompt(&mut self, step: &YamlNode, id: &LocatedName) -> LocatedName {
        let Some(LocatedName { text, line }) = self.name(step, PROMPT) else {
            let message = format!("step `{}` names no prompt", id.text);
            self.fault(id.line, message, "add `mini_prompt` with a path such as qa/execute-tests");
            return LocatedName::default();
        };
        if !files::stays_inside(&text) {
            let message = format!("the prompt path `{text}` leaves the library");
            let help = "give a path inside `mini-prompts`, with `/` and without `..`";
            self.faults.push(rules::PROMPT_PATH.at(line, message).help(help));
            return LocatedName::default();
        }
        let path = text.trim_start_matches("./");
        LocatedName { text: path.strip_suffix(".md").unwrap_or(path).to_owned(), line }
    }

    fn needs(&mut self, node: &YamlNode) -> StepNeeds {
        self.review_keys(node, NEEDS_KEYS, &[]);
        if !matches!(node.value, YamlValue::Map(_)) && !node.items().is_empty() {
            let help = "list the keys under `context`, and the servers under `mcp_servers`";
            self.fault(node.line, "`prerequisites` must be a map", help);
        }
        StepNeeds {
            servers: self.names(node, SERVERS),
            context: self.names(node, CONTEXT),
            optional: self.names(node, OPTIONAL),
        }
    }

    /// A top-level condition skips the steps it names, and otherwise speaks against the workflow.
    fn condition(&mut self, node: &YamlNode) {
        let bare = || Some(LocatedName { text: node.text()?.to_owned(), line: node.line });
        let Some(condition) = self.name(node, &["condition"]).or_else(bare) else { return };
        let affected = self.names(node, &["affects_steps"]);
        if affected.is_empty() {
            let message = prose(node, &["message", "description"]).unwrap_or_default();
            return self.workflow.cautions.push(Caution { condition: condition.text, message });
        }
        for LocatedName { text, line } in affected {
            match self.step_indexes.get(&text).and_then(|&index| self.workflow.steps.get_mut(index))
            {
                Some(step) => step.skip_if_present.push(condition.clone()),
                None => self.workflow.warnings.push(
                    rules::UNKNOWN_DEPENDENCY
                        .at(line, format!("there is no step `{text}`"))
                        .help("remove it from `affects_steps`"),
                ),
            }
        }
    }

    fn name(&mut self, map: &YamlNode, key: Spellings) -> Option<LocatedName> {
        self.as_name(map.get(key)?, key)
    }

    fn names(&mut self, map: &YamlNode, key: Spellings) -> Vec<LocatedName> {
        all(map, key).filter_map(|item| self.as_name(item, key)).collect()
    }

    fn as_name(&mut self, node: &YamlNode, key: Spellings) -> Option<LocatedName> {
        let Some(text) = node.text() else {
            let message = format!("expected text in `{}`", key.join("` or `"));
            self.fault(node.line, message, "check the indentation, and quote text with a colon");
            return None;
        };
        let text = crate::text::yaml::without_curly_quotes(text).to_owned();
        (!text.is_empty()).then_some(LocatedName { text, line: node.line })
    }

    fn flag(&mut self, map: &YamlNode, key: &str) -> Option<bool> {
        let node = map.get(&[key])?;
        match node.text().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => {
                self.fault(node.line, format!("`{key}` is neither true nor false"), "use one");
                None
            }
        }
    }

    fn review_keys(&mut self, map: &YamlNode, known: &[Spellings], strays: &[(Spellings, &str)]) {
        let known = known.concat();
        let mut seen = HashSet::new();
        for (key, line) in map.entries().iter().filter_map(|(k, _)| Some((k.text()?, k.line))) {
            if !seen.insert(key) {
                let fault = format!("invalid YAML: `{key}` is given twice");
                let help = "remove one, or start the next item with `-`";
                self.faults.push(rules::INVALID_YAML.at(line, fault).help(help));
            } else if let Some((_, help)) = strays.iter().find(|(keys, _)| keys.contains(&key)) {
                let warning = rules::MISSPELT_KEY.at(line, format!("`{key}` is ignored here"));
                self.workflow.warnings.push(warning.help(*help));
            } else if !known.contains(&key)
                && let Some(meant) = text::nearest(key, known.iter().copied())
                && meant.len().abs_diff(key.len()) <= 2
            {
                let warning = rules::MISSPELT_KEY.at(line, format!("`{key}` is ignored"));
                self.workflow.warnings.push(warning.help(format!("did you mean `{meant}`?")));
            }
        }
    }

    fn fault(&mut self, line: usize, message: impl Into<String>, help: &str) {
        self.faults.push(rules::SHAPE.at(line, message).help(help));
    }
}

fn list<'a>(map: &'a YamlNode, key: &[&str]) -> &'a [YamlNode] {
    map.get(key).map_or(&[], YamlNode::items)
}

/// The items under every spelling of a key, since a file may use several.
fn all(map: &YamlNode, key: Spellings) -> impl Iterator<Item = &YamlNode> {
    key.iter().flat_map(move |spelling| list(map, &[spelling]))
}

/// A value that only describes, as one line.
fn prose(map: &YamlNode, key: &[&str]) -> Option<String> {
    map.get(key)?.text().map(text::one_line).filter(|text| !text.is_empty())
}
