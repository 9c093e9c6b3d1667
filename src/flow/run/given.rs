//! The context and servers that a caller brings to a run.

use crate::error::{Error, Result};
use crate::flow::definition::TASK;
use crate::record::Stored;

#[derive(Debug, Clone, Default)]
pub struct Given {
    /// Of two values for a key, the later wins.
    pub context: Vec<(String, Option<String>)>,
    pub servers: Vec<String>,
}

impl Given {
    /// Each item of `context` is `KEY` or `KEY=VALUE`.
    pub fn parse(context: &[String], servers: &[String]) -> Result<Self> {
        let pair = |item: &String| {
            let (key, value) = item.split_once('=').unwrap_or((item, ""));
            let (key, value) = (key.trim(), value.trim());
            if key.is_empty() {
                let error = Error::usage(format!("`{item}` has no key"));
                return Err(error.help("write KEY or KEY=VALUE"));
            }
            Ok((key.to_owned(), (!value.is_empty()).then(|| value.to_owned())))
        };
        let context = context.iter().map(pair).collect::<Result<_>>()?;
        let servers = servers.iter().map(|name| name.trim().to_owned());
        Ok(Self { context, servers: servers.filter(|name| !name.is_empty()).collect() })
    }

    pub fn add_task(&mut self, task: &str) {
        self.context.push((TASK.to_owned(), Some(task.to_owned())));
    }

    /// Adds what a decomposition knows, below what the caller said.
    pub fn seed(&mut self, stored: &Stored) {
        let (record, result) = (&stored.record, &stored.record.result);
        let open_tasks = stored.tasks().into_iter().filter(|task| task.is_open());
        let lists: [(&str, Vec<String>); 7] = [
            (TASK, vec![record.prompt.clone()]),
            ("decomposition", vec![stored.file.clone()]),
            ("planned_tasks", open_tasks.map(|task| task.text).collect()),
            ("files_needed", result.context.files_needed.clone()),
            ("assumptions", result.context.assumptions.clone()),
            ("ambiguities", result.ambiguities.iter().map(|doubt| doubt.text.clone()).collect()),
            ("constraints", record.constraints().to_vec()),
        ];
        let joined = lists.into_iter().map(|(key, items)| (key, items.join("; ")));
        let known = joined.filter(|(_, value)| !value.is_empty());
        self.context.splice(..0, known.map(|(key, value)| (key.to_owned(), Some(value))));
    }
}
