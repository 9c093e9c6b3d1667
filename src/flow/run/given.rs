//! The context and servers that a caller brings to a run.

use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::flow::definition::TASK;
use crate::progress::Tracked;
use crate::record::Stored;
use crate::text;

/// The context key that a planning step delivers.
pub const PLAN: &str = "implementation_plan";

#[derive(Debug, Clone, Default)]
pub struct Given {
    /// Of two values for a key, the later wins.
    pub context: Vec<(String, Option<String>)>,
    pub servers: Vec<String>,
    /// The plan that a new run carries out.
    pub plan: Option<String>,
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
        Ok(Self { context, servers: servers.filter(|name| !name.is_empty()).collect(), plan: None })
    }

    pub fn add_task(&mut self, task: &str) {
        self.context.push((TASK.to_owned(), Some(task.to_owned())));
    }

    /// Adds what a plan knows, below what the caller said.
    pub fn seed(&mut self, workspace: &Workspace, tracked: &Tracked) {
        let (plan, name) = (&tracked.plan, tracked.lasting_name(workspace));
        let open = || plan.tasks.iter().filter(|task| task.is_open());
        let first = plan.tasks.first().map(|task| task.text.clone());
        let files = open().flat_map(|task| &task.files).map(String::as_str);
        let mut lists: Vec<(&str, Vec<String>)> = vec![
            (TASK, Vec::from_iter(plan.title.clone().or(first))),
            (PLAN, vec![name.clone()]),
            ("planned_tasks", open().map(|task| task.text.clone()).collect()),
            ("files_needed", text::distinct(files)),
            ("constraints", plan.constraints.clone()),
        ];
        if let Some(Stored { record, file, .. }) = tracked.record() {
            let (context, doubts) = (&record.result.context, &record.result.ambiguities);
            lists.extend([
                (TASK, vec![record.prompt.clone()]),
                ("decomposition", vec![file.clone()]),
                ("files_needed", context.files_needed.clone()),
                ("assumptions", context.assumptions.clone()),
                ("ambiguities", doubts.iter().map(|doubt| doubt.text.clone()).collect()),
            ]);
        }
        let joined = lists.into_iter().map(|(key, items)| (key, items.join("; ")));
        let known = joined.filter(|(_, value)| !value.is_empty());
        self.context.splice(..0, known.map(|(key, value)| (key.to_owned(), Some(value))));
        self.plan = Some(name);
    }
}
