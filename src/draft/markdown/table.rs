//! The tables of an outline, and which of them list tasks.

use std::ops::Range;

use super::outline::Outline;
use super::purpose::{self, SectionPurpose};
use super::row::{OutlineRow, RowShape};
use crate::draft::data::{self, Node, Value, key_of};
use crate::draft::label;
use crate::draft::slot::offset_in;
use crate::text;

/// A column with one of these names makes a table of tasks by itself.
const TASK_COLUMNS: &str =
    "task tasks subtask todo actionitem workitem taskname tasktitle taskdescription";
const ID_COLUMNS: &str = "id # no step";
/// These show that the rows are things to be done.
const TRACKING_COLUMNS: &str = "status state done completed dependson dependencies owner assignee";
/// Beside a column of files, these say what is to be done to each.
const CHANGE_COLUMNS: &str = "change changes whatchanges";

pub struct Table {
    /// The indexes of the header's row, and of the rows below the rule.
    pub header: usize,
    pub rows: Range<usize>,
    keys: Vec<String>,
}

pub fn all(outline: &Outline) -> Vec<Table> {
    let is_row = |row: &OutlineRow| matches!(row.shape, RowShape::Block) && row.text.contains('|');
    let is_rule = |row: &OutlineRow| is_row(row) && row.text.chars().all(|c| "|-: \t".contains(c));
    let (rows, mut tables, mut header) = (&outline.rows, Vec::new(), 0);
    while header + 1 < rows.len() {
        if !is_row(&rows[header]) || !is_rule(&rows[header + 1]) {
            header += 1;
            continue;
        }
        // People leave blank lines in a table, so only the next one's header ends it.
        let is_inside = |&at: &usize| is_row(&rows[at]) && !rows.get(at + 1).is_some_and(is_rule);
        let end = header + 2 + (header + 2..rows.len()).take_while(is_inside).count();
        let keys = cells(rows[header].text).into_iter().map(key_of).collect();
        tables.push(Table { header, rows: header + 2..end, keys });
        header = end;
    }
    tables
}

impl Table {
    /// Its columns say so plainly, or less plainly in a section that lists the work.
    pub fn lists_tasks(&self, outline: &Outline) -> bool {
        let signs_needed = match outline.rows[self.header].purpose {
            SectionPurpose::Background => return false,
            _ if self.is_under_tasks(outline) => 1,
            SectionPurpose::Work => 2,
            SectionPurpose::Design | SectionPurpose::Other => 3,
        };
        !self.rows.is_empty() && (self.has(TASK_COLUMNS) || self.signs() >= signs_needed)
    }

    /// For a table of files and their changes, the same table with each change as a task.
    pub fn into_changes(mut self, outline: &Outline) -> Option<Self> {
        // Without an action such as "Modify" beside it, a description is that of the file.
        let names = if self.has(CHANGE_COLUMNS) || !self.has("action") {
            CHANGE_COLUMNS
        } else {
            "description"
        };
        let change = self.keys.iter().position(|key| text::listed(names, key));
        let change = change.filter(|_| self.has("file files"))?;
        self.keys[change] = "task".to_owned();
        (outline.rows[self.header].purpose != SectionPurpose::Background).then_some(self)
    }

    /// Whether it might list tasks, perhaps under columns that are not understood.
    pub fn may_list_tasks(&self, outline: &Outline) -> bool {
        let has_box = outline.rows[self.rows.clone()].iter().any(|row| row.text.contains("[ ]"));
        let is_background = outline.rows[self.header].purpose == SectionPurpose::Background;
        !is_background
            && (has_box
                || self.has(TASK_COLUMNS)
                || self.signs() >= 2
                || self.is_under_tasks(outline))
    }

    /// A column of titles is one sign, and with it ids and tracking are one more each.
    fn signs(&self) -> usize {
        let has_title = self.keys.iter().any(|key| data::is_title_key(key));
        let others = [ID_COLUMNS, TRACKING_COLUMNS].into_iter().filter(|names| self.has(names));
        if has_title { 1 + others.count() } else { 0 }
    }

    fn has(&self, names: &str) -> bool {
        self.keys.iter().any(|key| text::listed(names, key))
    }

    /// It stands straight under a heading such as Tasks or Steps.
    fn is_under_tasks(&self, outline: &Outline) -> bool {
        let heading = outline.rows[self.header].under;
        heading.is_some_and(|at| purpose::names_tasks(outline.rows[at].name()))
    }

    /// The ids in the first column, where a table only sums up tasks that stand elsewhere.
    pub fn first_ids<'a>(&self, outline: &Outline<'a>) -> impl Iterator<Item = &'a str> {
        outline.rows[self.rows.clone()].iter().map(|row| {
            let first = cells(row.text).first().map_or("", |cell| cell.trim_matches(['*', '`']));
            label::label(first).map_or(first, |label| label.id)
        })
    }

    /// The row's cells by the keys of their columns.
    pub fn node<'a>(&self, row: &OutlineRow<'a>) -> Node<'a> {
        let cells = self.cells_of(row.text);
        let entry = |(key, cell): (&String, &'a str)| {
            // A checkbox often stands in a column with no name.
            let is_box =
                key.is_empty() && ["[ ]", "[x]", "[X]", "✅", "⬜", "☐", "☑"].contains(&cell);
            let key = match key.as_str() {
                "tasks" => "task",
                key if !is_box => key,
                _ => "done",
            };
            let is_title = data::is_title_key(key);
            let cell = if is_title { cell } else { cell.trim_matches(['*', '~']) };
            let text = label::undecorated(cell).replace("\\|", "|").replace("<br>", "\n");
            (key.to_owned().into(), Node::text(cell, text))
        };
        let entries = self.keys.iter().zip(cells).map(entry).collect();
        Node { at: &row.text[..0], value: Value::Map(entries) }
    }

    /// A bare `|` in a task's words would shift the columns after it, so the title takes any
    /// surplus of cells. Words after the closing `|` are only a remark.
    fn cells_of<'a>(&self, row: &'a str) -> Vec<&'a str> {
        let mut cells = cells(row);
        let has_remark = row.starts_with('|') && !row.ends_with('|');
        if cells.len() > self.keys.len() && !has_remark {
            let titles = (0..self.keys.len()).filter(|&at| data::is_title_key(&self.keys[at]));
            if let Some(first) = titles.max_by_key(|&at| cells[at].len()) {
                let last = first + cells.len() - self.keys.len();
                let whole = &row
                    [offset_in(row, cells[first])..offset_in(row, cells[last]) + cells[last].len()];
                cells.splice(first..=last, [whole]);
            }
        }
        cells
    }
}

/// Trimmed. An empty cell is the empty slice after its first space, where a mark would go.
fn cells(row: &str) -> Vec<&str> {
    let row = row.strip_prefix('|').unwrap_or(row);
    let cells = data::split_cells(row.strip_suffix('|').unwrap_or(row), '|', '`').into_iter();
    cells
        .map(|cell| match cell.trim() {
            "" => &cell.strip_prefix(' ').unwrap_or(cell)[..0],
            words => words,
        })
        .collect()
}
