//! Cursor's plan files, whose tasks are the `todos` of the front matter.

use serde_json::Value;

use crate::draft::data::yaml;
use crate::draft::markdown::{Outline, Style, constraints, list};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::error::{Error, Result};
use crate::plan::{Dialect, Order, Task};
use crate::text::front_matter::{self, Field, FrontMatter, ProblemKind};
use crate::text::{self, distinct, markdown, paths};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("cursor", "`todos` in the front matter", Order::Outlined),
    task_form: "the `content` of an item of `todos`",
    homes: &[".cursor/plans/*.md"],
    fit,
    read,
};

fn fit(source: &DraftSource) -> DialectFit {
    match matter_with_todos(source.text) {
        Ok(None) => DialectFit::Possible.when(!closing_todos(source.outline()).is_empty()),
        _ => DialectFit::Certain,
    }
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let Some((matter, todos)) = matter_with_todos(source.text)? else {
        return Style::new(closing_todos).read(source.outline(), reading);
    };
    let problems = matter.problems.iter().filter(|problem| problem.kind != ProblemKind::NotAtStart);
    reading.plan.diagnostics.extend(problems.map(|problem| problem.to_diagnostic()));
    let (lines, mut left_out) = (source.text.lines().collect::<Vec<_>>(), Vec::new());
    for (line, todo) in todos {
        let written = lines.get(line - 1).copied().unwrap_or(&source.text[..0]);
        match task_of(&todo, line, written, reading) {
            Some(task) => reading.push(
                task,
                vec![yaml::status_slot(source.text, written, ["pending", "completed"])],
            )?,
            None => left_out.push(line),
        }
    }
    reading.leave_out(&left_out, "to-do", "give it a `content`");
    reading.plan.title = matter.text("name").map(text::one_line);
    reading.plan.constraints =
        constraints::among(source.outline(), &list::entries(source.outline()));
    Ok(())
}

/// The checkboxes under a closing `To-dos` heading, where Cursor first kept them.
fn closing_todos(outline: &Outline) -> Vec<usize> {
    let last = outline.rows.iter().rposition(|row| row.heading().is_some());
    let todos = last.filter(|&at| outline.rows[at].words() == "To-dos");
    outline.indexes(|row| todos.is_some() && row.under == todos && row.is_checkbox())
}

/// Each to-do with the line of its `content`.
type Todos = Vec<(usize, Value)>;

fn matter_with_todos(text: &str) -> Result<Option<(FrontMatter<'_>, Todos)>> {
    let text = below_comment(text);
    let has_todos = |yaml: &str| yaml.lines().any(|line| line.trim_start().starts_with("todos:"));
    if !front_matter::locate(text).is_some_and(|block| has_todos(block.yaml)) {
        return Ok(None);
    }
    let matter = front_matter::parse(text);
    if let Some(problem) = matter.problems.iter().find(|p| p.kind == ProblemKind::OverLimit) {
        return Err(Error::new(&problem.message).at_line(problem.line).help(&problem.help));
    }
    let mut todos = matter.field("todos").map(todos).unwrap_or_default();
    todos.extend(matter.field("phases").map(todos_of_phases).unwrap_or_default());
    Ok((!todos.is_empty()).then_some((matter, todos)))
}

/// `text` with a first line that is all comment left blank. Cursor puts the plan's id there.
fn below_comment(text: &str) -> &str {
    let first = text.lines().next().unwrap_or_default();
    let is_comment = first.starts_with("<!--") && first.trim_end().ends_with("-->");
    if is_comment { &text[first.len()..] } else { text }
}

fn todos(field: &Field) -> Todos {
    let items = items(field);
    let line_of = |(first, item): &(usize, String)| {
        first + item.lines().position(|line| line.starts_with("content:")).unwrap_or(0)
    };
    if let Value::Array(values) = &field.value {
        let lines = items.iter().map(line_of).chain(std::iter::repeat(field.line));
        return lines.zip(values.iter().cloned()).collect();
    }
    // One unquoted colon spoils the whole list for YAML, so each item is read by itself.
    let value_of = |item: &str| {
        let block = format!("---\n{item}---\n");
        let fields = front_matter::parse(&block).fields.into_iter();
        Value::Object(fields.map(|field| (field.key.to_owned(), field.value)).collect())
    };
    items.iter().map(|item| (line_of(item), value_of(&item.1))).collect()
}

/// The to-dos that a large plan keeps under its `phases`.
fn todos_of_phases(field: &Field) -> Todos {
    let is_content = |line: &str| line.trim_start_matches([' ', '-']).starts_with("content:");
    let lines = (field.line..).zip(field.raw.lines()).filter(|(_, line)| is_content(line));
    let lines = lines.map(|(number, _)| number).chain(std::iter::repeat(field.line));
    let phases = field.value.as_array().into_iter().flatten();
    lines.zip(phases.filter_map(|phase| phase["todos"].as_array()).flatten().cloned()).collect()
}

/// The first line and the unindented text of each item of a block list.
fn items(field: &Field) -> Vec<(usize, String)> {
    let mut items: Vec<(usize, String)> = Vec::new();
    let mut dash_indent = None;
    for (index, line) in field.raw.lines().enumerate() {
        let (indent, content) = (markdown::indent(line), line.trim());
        let item =
            content.strip_prefix('-').filter(|_| *dash_indent.get_or_insert(indent) == indent);
        if let Some(first) = item {
            items.push((field.line + index, format!("{}\n", first.trim_start())));
        } else if let Some((_, item)) = items.last_mut() {
            let depth = indent.saturating_sub(dash_indent.unwrap_or(0) + 2);
            item.extend([&" ".repeat(depth), content, "\n"]);
        }
    }
    items
}

fn task_of(todo: &Value, line: usize, written: &str, reading: &mut PlanBuilder) -> Option<Task> {
    let text_at = |key| todo.get(key).and_then(Value::as_str);
    let content = todo.as_str().or_else(|| ["content", "title"].into_iter().find_map(text_at))?;
    let content =
        yaml::with_issue_number(content, written.split_once("content:").unwrap_or_default().1);
    let dependencies = todo.get("dependencies").and_then(Value::as_array).into_iter().flatten();
    (!content.trim().is_empty()).then(|| Task {
        state: reading.state_of(text_at("status").unwrap_or_default(), line),
        id: text_at("id").map(str::to_owned),
        files: distinct(paths::find(content)),
        depends_on: distinct(dependencies.filter_map(Value::as_str)),
        ..Task::new(text::one_line(content), line)
    })
}
