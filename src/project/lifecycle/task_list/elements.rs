//! A task list as the contents of GSD's `<objective>` and `<tasks>`.

use super::TaskList;
use crate::plan::{Direction, Skill, State, Task};
use crate::project::{sections, templates};
use crate::text;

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
        let elements = (0..self.tasks.len()).map(|index| element(&self.tasks, index));
        elements.collect::<Vec<_>>().join("\n")
    }
}

fn element(tasks: &[Task], index: usize) -> String {
    let task = &tasks[index];
    let id = task.id.as_deref().unwrap_or_default();
    let number = id.parse().unwrap_or(index + 1).to_string();
    let kind = if task.checkpoint { "checkpoint:human-verify\" gate=\"blocking" } else { "auto" };
    let mut attributes = format!("type=\"{kind}\"");
    let flag = |is_set: bool| is_set.then_some("true");
    let status = match task.state {
        State::InProgress => Some("in_progress"),
        State::Cancelled => Some("cancelled"),
        State::Open | State::Done => None,
    };
    let needs = task.depends_on.join(", ");
    let requirements = task.requirements.join(", ");
    let optional = [
        ("id", Some(id).filter(|id| *id != number)),
        ("depends_on", Some(needs.as_str())),
        ("parent", task.parent.and_then(|parent| tasks[parent].id.as_deref())),
        ("parallel", flag(task.parallel)),
        ("optional", flag(task.optional)),
        ("done", flag(!task.is_open())),
        ("status", status),
        ("direction", task.direction.map(Direction::name)),
        ("section", task.section.as_deref()),
        ("requirements", Some(requirements.as_str())),
    ];
    for (name, value) in optional {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            let value = escaped(value).replace('"', "&quot;").replace('>', "&gt;");
            // A reader looks for `name=`, also inside the value of another attribute.
            attributes += &format!(" {name}=\"{}\"", value.replace('=', "&#61;"));
        }
    }
    let check = task.detail.lines().find_map(|line| {
        ["Verify", "Run", "Test"].iter().find_map(|label| sections::value(line, label))
    });
    let cited: Vec<String> = task.skills.iter().map(Skill::citation).collect();
    let detail = task.detail.lines().filter(|line| Skill::cited_in(line).is_none());
    let action = [task.text.as_str()].into_iter().chain(detail);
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
