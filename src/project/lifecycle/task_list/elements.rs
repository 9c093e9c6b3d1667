//! A task list as the contents of GSD's `<objective>` and `<tasks>`.

use std::path::Path;

use super::TaskList;
use crate::align::{Confidence, Match};
use crate::config::Workspace;
use crate::plan::Task;
use crate::project::{sections, templates};
use crate::{files, text};

const OPTIONAL: &str = "This task is optional: confirm that it is wanted before you do it.";

impl TaskList {
    pub fn objective(&self) -> String {
        let mut paragraphs = vec![escaped(&self.title)];
        paragraphs.extend(self.request.iter().map(|words| format!("Request: {}", escaped(words))));
        if !self.constraints.is_empty() {
            let items = self.constraints.iter().map(|rule| format!("\n- {}", escaped(rule)));
            paragraphs.push(format!("Constraints, for every task:{}", String::from_iter(items)));
        }
        paragraphs.extend(self.origin.as_deref().map(escaped));
        paragraphs.join("\n\n")
    }

    pub fn elements(&self) -> String {
        let tasks = self.tasks.iter().zip(&self.citations).zip(1..);
        tasks
            .map(|((task, cited), place)| element(task, place, cited))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub fn citation(workspace: &Workspace, found: &Match) -> String {
    let verb = if found.confidence == Some(Confidence::Strong) { "Use" } else { "Consider" };
    // The plan is committed, and another person's home folder is elsewhere.
    let in_home =
        workspace.home.as_ref().and_then(|home| Path::new(&found.file).strip_prefix(home).ok());
    let file = in_home.map_or(found.file.clone(), |inner| format!("~/{}", files::slashed(inner)));
    let (kind, name) = (found.kind, &found.name);
    let place =
        if file.starts_with("builtin:") { format!("`pde skills show {name}`") } else { file };
    format!("{verb} the {kind} `{name}` ({place}).")
}

fn element(task: &Task, place: usize, cited: &[String]) -> String {
    let id = task.id.clone().unwrap_or_default();
    let number = id.parse().unwrap_or(place).to_string();
    let kind = if task.checkpoint { "checkpoint:human-verify\" gate=\"blocking" } else { "auto" };
    let mut attributes = format!("type=\"{kind}\"");
    let flag = |is_set: bool| if is_set { "true" } else { "" };
    let optional = [
        ("id", if id == number { "" } else { &id }),
        ("depends_on", &task.depends_on.join(", ")),
        ("parallel", flag(task.parallel)),
        ("optional", flag(task.optional)),
        ("done", flag(!task.is_open())),
    ];
    for (name, value) in optional.iter().filter(|(_, value)| !value.is_empty()) {
        attributes += &format!(" {name}=\"{value}\"");
    }
    let check = task.detail.lines().find_map(|line| {
        ["Verify", "Run", "Test"].iter().find_map(|label| sections::value(line, label))
    });
    let action = [task.text.as_str()].into_iter().chain(task.detail.lines());
    let caution = (task.optional && !task.detail.contains(OPTIONAL)).then_some(OPTIONAL);
    let action = action.chain(caution).chain(cited.iter().map(String::as_str));
    let values = [
        ("attributes", &*attributes),
        ("number", &number),
        ("name", &escaped(&task.text)),
        ("files", &escaped(&task.files.join(", "))),
        ("action", &action.map(escaped).collect::<Vec<_>>().join("\n    ")),
        ("verify", &check.map_or("Show that it holds before going on.".to_owned(), escaped)),
    ];
    templates::fill("task.md", &values)
}

/// One line of text that opens no tag, heading or fence. A bare `&&` or `a < b` stays readable.
fn escaped(text: &str) -> String {
    let line = text::escape::terminal(&text::one_line(text)).into_owned();
    let mut escaped = String::new();
    for (at, character) in line.char_indices() {
        let after = &line[at + character.len_utf8()..];
        let is_block =
            at == 0 && ["#", "```", "~~~", "---", "@"].iter().any(|s| line.starts_with(s));
        match character {
            '<' if !after.starts_with([' ', '=']) => escaped.push_str("&lt;"),
            '&' if after.bytes().take(10).any(|byte| byte == b';') => escaped.push_str("&amp;"),
            other if is_block => escaped += &format!("&#{};", u32::from(other)),
            other => escaped.push(other),
        }
    }
    escaped
}
