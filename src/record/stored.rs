//! Reads one record file. Whatever has a primary intent opens, and its flaws become diagnostics.

use serde::Deserialize;
use serde_json::Value;

use super::fields::is_key;
use super::rules::FIELD;
use super::schema::FORMAT_VERSION;
use super::steps::Steps;
use super::{Record, RequestOptions, StoredPlan, normalize};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::{limits, text};

#[derive(Debug)]
pub struct Stored {
    pub record: Record,
    /// The file's JSON, with the keys that `record` does not know.
    pub json: Value,
    /// The file as output shows it.
    pub file: String,
    pub diagnostics: Vec<Diagnostic>,
    pub(super) text: String,
}

impl Stored {
    pub(super) fn read(text: &str, file: &str) -> Result<Self> {
        limits::check_stored(text).map_err(|error| error.in_file(file))?;
        // Cleaning changes strings too, so it is only for a file that needs it to be JSON at all.
        let (json, text): (Value, String) = match text::json::parse_stored(text) {
            Ok(json) => (json, text.to_owned()),
            Err(_) => {
                let text = text::clean(text).into_owned();
                (text::json::parse_stored(&text).map_err(|error| error.in_file(file))?, text)
            }
        };
        let (record, problems) = record_in(&json).map_err(|error| error.in_file(file))?;
        let flaw = |problem| FIELD.says(problem).in_file(file);
        let diagnostics = problems.into_iter().map(flaw).collect();
        Ok(Self { record, json, file: file.to_owned(), diagnostics, text })
    }

    /// The record as a plan whose ids `pde tick` takes. There a number always means an action's
    /// number, so a draft's ids give way to those if they are numbers in another order.
    pub fn plan(&self) -> Plan {
        let record = &self.record;
        let mut tasks = self.tasks();
        let number = |task: &Task| task.id.as_ref()?.parse::<usize>().ok();
        if tasks.iter().any(|task| number(task).is_some_and(|number| number != task.line)) {
            tasks = Steps::of(record).numbered_tasks(record);
        }
        Plan {
            title: Some(record.title()),
            constraints: record.constraints().to_vec(),
            ..Plan::listed(tasks, self.diagnostics.clone())
        }
    }

    /// The actions as tasks, with their numbers as lines. Intents stand in for no actions.
    pub fn tasks(&self) -> Vec<Task> {
        let result = &self.record.result;
        if !result.action_stack.is_empty() {
            return Steps::of(&self.record).tasks(&self.record);
        }
        let secondary = result.secondary.iter().map(|intent| (&intent.action, &intent.target));
        let intents =
            [(&result.primary.action, &result.primary.target)].into_iter().chain(secondary);
        let texts = intents.map(|(action, target)| text::one_line(&format!("{action} {target}")));
        texts.zip(1..).map(|(text, number)| Task::new(text, number)).collect()
    }

    /// The file's line for each item of the result's list `key`.
    pub(super) fn lines_of(&self, key: &str) -> Vec<usize> {
        let Some(start) = self.text.find(&format!("\"{key}\"")) else { return Vec::new() };
        let (mut line, mut counted) = (1, 0);
        let line_at = |(at, _)| {
            line += self.text[counted..start + at].matches('\n').count();
            counted = start + at;
            line
        };
        self.text[start..].match_indices("\"text\"").map(line_at).collect()
    }
}

fn record_in(json: &Value) -> Result<(Record, Vec<String>)> {
    let has_primary = |result: &serde_json::Map<_, _>| result.keys().any(|k| is_key(k, "primary"));
    if !json["result"].as_object().is_some_and(has_primary) {
        return Err(Error::new("this is not a record: it has no `result.primary`"));
    }
    let (result, mut fields) = normalize::result(&json["result"]);
    limits::check_task_count(result.action_stack.len())?;
    let optional = |key: &str| json[key].as_str().filter(|text| !text.is_empty()).map(Into::into);
    let record = Record {
        id: fields.text("id", &json["id"]),
        timestamp: fields.optional_text("timestamp", &json["timestamp"]),
        prompt: fields.optional_text("prompt", &json["prompt"]),
        result,
        options: RequestOptions::deserialize(&json["options"]).unwrap_or_default(),
        folder_name: optional("folder_name"),
        parent_pde_id: optional("parent_pde_id"),
        format_version: json["format_version"].as_u64(),
        plan: StoredPlan::deserialize(&json["plan"]).ok(),
        markdown_path: None,
    };
    if record.timestamp.parse::<jiff::Timestamp>().is_err() {
        fields.refuse("timestamp", &json["timestamp"], "a time such as 2030-01-31T09:00:00.000Z");
    }
    if record.is_from_a_later_release() {
        let expected = format!("{FORMAT_VERSION} for this release to read all of it; upgrade pde");
        fields.refuse("format_version", &json["format_version"], &expected);
    } else if json.get("format_version").is_some() && record.plan.is_none() {
        fields.refuse("plan", &json["plan"], "a list of `tasks` with whole numbers as ids");
    }
    Ok((record, fields.problems))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::record::{
        Ambiguity, DecompositionResult, Direction, DirectionItem, SecondaryIntent, StackAction,
        Urgency, export, validate,
    };
    use crate::testing::{config, text_with};

    fn words() -> impl Strategy<Value = String> {
        let pieces = &["\"", "\\", "\r\n", "\u{a0}", "\n# ", "```", "\n---\n", "step 1", "; ", "]"];
        text_with(pieces).prop_map(|text| format!("{text}x"))
    }

    prop_compose! {
        fn record()(
            prompt in words(),
            items in prop::collection::vec((words(), prop::option::of(words()), 0..4usize, any::<bool>(), 0..=1000u16), 0..5),
        ) -> Record {
            let mut result = DecompositionResult::default();
            (result.primary.action, result.primary.target) = (prompt.clone(), prompt.clone());
            for (text, dependency, index, flag, share) in items {
                let (direction, confidence) = (Direction::ALL[index], f64::from(share) / 1000.0);
                result.primary.urgency = Urgency::ALL[index % 3];
                result.context.assumptions.push(text.clone());
                result.outputs.updates.push(text.clone());
                result.ambiguities.push(Ambiguity { text: text.clone(), suggestion: text.clone() });
                result.directions.of_mut(direction).push(DirectionItem { text: text.clone(), confidence, implicit: flag });
                result.secondary.push(SecondaryIntent { action: text.clone(), target: text.clone(), implicit: flag, dependency: dependency.clone(), confidence });
                result.action_stack.push(StackAction { text, direction, dependency, completed: flag });
            }
            let mut record = Record::new(&prompt, result, RequestOptions::default(), StoredPlan::default());
            record.plan = Some(Steps::of(&record).stored_plan(&record));
            record
        }
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_record_reads_back_as_it_was_written(record in record()) {
            let stored = Stored::read(&text::json::pretty(&record).unwrap(), "r.json").unwrap();
            prop_assert_eq!(&stored.diagnostics, &[]);
            prop_assert_eq!(&stored.record, &record);
            prop_assert!(validate(&stored).coherence_score <= 100);
        }

        #[test]
        fn no_text_adds_a_heading_or_leaves_a_mermaid_label(record in record()) {
            use pulldown_cmark::{Event, Parser, Tag};
            let markdown = export::markdown(&record);
            let is_heading = |event: &Event| matches!(event, Event::Start(Tag::Heading { .. }));
            let own = markdown.lines().filter(|line| line.starts_with('#'));
            prop_assert!(own.clone().all(|line| !line.ends_with('x')));
            prop_assert_eq!(Parser::new(&markdown).filter(is_heading).count(), own.count());
            let graph = export::mermaid(&record);
            prop_assert!(graph.lines().all(|line| [0, 2].contains(&line.matches('"').count())));
        }

        #[test]
        fn no_file_panics(text in text_with(&["{\"result\":{\"primary\":", "{", "}", "[", "]", "1", ",\"actionStack\":", "\"a\"", "}}"])) {
            let _ = crate::record::check(&text, "r.json");
        }
    }
}
