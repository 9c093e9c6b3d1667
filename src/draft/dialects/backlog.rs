//! A file of Backlog.md, which is one task. Its checkboxes are criteria for it.

use crate::draft::data::yaml;
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::Slot;
use crate::error::Result;
use crate::plan::{Dialect, Order, Task};
use crate::text::{self, distinct, front_matter, markdown, paths};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new(
        "backlog",
        "One task in a file, named in its front matter",
        Order::Declared,
    )
    .also_called(&["backlog.md"]),
    task_form: "a file with `id`, `title` and `status` in its front matter",
    homes: &["backlog/tasks/*.md", "backlog/completed/*.md", ".backlog/tasks/*.md"],
    fit,
    read,
};

/// A decision record has an id, a title and a status too, but no dependencies.
fn fit(source: &DraftSource) -> DialectFit {
    let Some(block) = front_matter::locate(source.text) else { return DialectFit::No };
    let has = |key: &str| block.yaml.lines().any(|line| line.starts_with(key));
    let is_task = has("dependencies:") || has("created_date:") || block.body.contains("AC:BEGIN");
    DialectFit::Certain.when(["id:", "title:", "status:"].into_iter().all(has) && is_task)
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let matter = front_matter::parse(source.text);
    reading.plan.diagnostics.extend(matter.problems.iter().map(|problem| problem.to_diagnostic()));
    let (Some(title), Some(field)) = (matter.text("title"), matter.field("title")) else {
        return Ok(());
    };
    let title = yaml::with_issue_number(title, field.raw);
    let lines = markdown::prose_lines(matter.body).map(|line| line.text.trim());
    let detail = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let status = matter.text("status").unwrap_or("open");
    let task = Task {
        state: reading.state_of(status, field.line),
        id: matter.text("id").map(str::to_owned),
        files: distinct(paths::find(title).into_iter().chain(paths::find(&detail))),
        depends_on: distinct(matter.list("dependencies")),
        section: matter.text("milestone").map(text::one_line),
        body: matter.body.trim().to_owned(),
        detail,
        ..Task::new(text::one_line(title), field.line)
    };
    let slot = |status: &front_matter::Field<'a>| {
        Slot::value(yaml::written_scalar(status.raw), ["To Do", "Done"])
    };
    reading.plan.title = Some(task.text.clone());
    reading.push(task, matter.field("status").map(slot).into_iter().collect())
}
