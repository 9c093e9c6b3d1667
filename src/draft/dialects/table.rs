//! A Markdown document whose tasks are the rows of tables.

use rustc_hash::FxHashSet;

use crate::draft::data::{Conventions, TaskFields};
use crate::draft::markdown::table::{self, Table};
use crate::draft::markdown::{Outline, OutlineRow, SectionPurpose, Style, Suspects, list, steps};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::{Slot, end_of};
use crate::draft::status;
use crate::error::Result;
use crate::plan::{Dialect, Order, State};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("table", "The rows of Markdown tables", Order::Outlined),
    task_form: "a row of a table with a column `Task`",
    homes: &["plan/*.md"],
    fit,
    read,
};

const STYLE: Style = Style { suspects: Suspects::Items, ..Style::new(|_| Vec::new()) };
const CONVENTIONS: Conventions = Conventions {
    words: ["todo", "done"],
    is_export: false,
    add_status: |_, title| {
        Some(Slot::mark(
            title.at.rmatches(OutlineRow::TICK).next().unwrap_or(end_of(title.at)),
            OutlineRow::TICK,
        ))
    },
};

/// A table may also sum up steps that stand elsewhere, or be a detail of one.
fn fit(source: &DraftSource) -> DialectFit {
    let outline = source.outline();
    let tables = task_tables(outline);
    if tables.is_empty() {
        return DialectFit::No;
    }
    let others = other_steps(outline);
    if others.iter().any(|&at| outline.rows[at].heading().is_some()) {
        let holder = |table: &Table| {
            outline.headings_over(table.header).find(|at| others.binary_search(at).is_ok())
        };
        let mut holders: Vec<usize> = tables.iter().filter_map(holder).collect();
        holders.dedup();
        return DialectFit::Likely.when(2 * holders.len() >= others.len());
    }
    DialectFit::Likely
        .when(tables.iter().map(|table| table.rows.len()).sum::<usize>() >= others.len())
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let outline = source.outline();
    let mut is_read = vec![false; outline.rows.len()];
    let (mut picks, mut left_out) = (Vec::new(), Vec::new());
    for table in task_tables(outline) {
        is_read[table.header..table.rows.end].fill(true);
        for at in table.rows.clone() {
            let (row, node) = (&outline.rows[at], table.node(&outline.rows[at]));
            let record = TaskFields::of(&node);
            let Some((mut task, slots)) = record.task(&CONVENTIONS, reading) else {
                left_out.extend(row.text.contains(char::is_alphanumeric).then_some(row.line));
                continue;
            };
            let signed = status::signs(&task.text);
            let (words, sign) = (signed.words.to_owned(), signed.state);
            task.state = sign.filter(|_| task.state == State::Open).unwrap_or(task.state);
            (task.text, task.id) =
                (words, record.id(false).map(|id| id.trim_matches('`').to_owned()));
            // The words of a dependency, such as "T1-T3", are read once all the ids are known.
            if !task.depends_on.is_empty() {
                let needs = format!("\nDepends on: {}", task.depends_on.join(", "));
                task.detail = (task.detail + &needs).trim().to_owned();
            }
            reading.push(task, slots)?;
            picks.push(at);
        }
    }
    reading.leave_out(&left_out, "table row", "give it some words in the column of the tasks");
    let ids: FxHashSet<String> =
        reading.plan.tasks.iter().filter_map(|task| task.id.clone()).collect();
    reading.plan.tasks.iter_mut().for_each(|task| task.depends_on.retain(|id| ids.contains(id)));
    STYLE.finish(outline, &picks, &is_read, reading);
    Ok(())
}

/// The tasks that the draft would have without its tables, but for prose and background.
fn other_steps(outline: &Outline) -> Vec<usize> {
    let mut others =
        if steps::is_document(outline) { steps::pick(outline) } else { list::pick(outline) };
    others.retain(|&at| {
        !outline.rows[at].is_text() && outline.rows[at].purpose != SectionPurpose::Background
    });
    others
}

/// A table of changed files usually sums up the steps, so it counts only where there are none.
fn task_tables(outline: &Outline) -> Vec<Table> {
    let (tasks, rest): (Vec<_>, Vec<_>) =
        table::all(outline).into_iter().partition(|table| table.lists_tasks(outline));
    let changes = Vec::from_iter(rest.into_iter().filter_map(|table| table.into_changes(outline)));
    let rows = &outline.rows;
    let sections = FxHashSet::from_iter(changes.iter().map(|table| rows[table.header].under));
    let tells_work = |row: &OutlineRow| {
        row.is_text() && row.purpose == SectionPurpose::Work && !sections.contains(&row.under)
    };
    let has_steps = || rows.iter().any(tells_work) || !other_steps(outline).is_empty();
    let are_all = tasks.is_empty() && !changes.is_empty() && !has_steps();
    if are_all { changes } else { tasks }
}
