//! A spreadsheet or an issue tracker's export: CSV with commas, semicolons or tabs.

use csv::{ReaderBuilder, StringRecord};

use crate::draft::data::{self, Conventions, Lists, Node, Value, key_of, split_cells};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::offset_in;
use crate::error::{Error, Result};
use crate::limits;
use crate::plan::{Dialect, Order};
use crate::text::markdown;

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("csv", "Rows below a header, as CSV or TSV", Order::Declared)
        .also_called(&["tsv"]),
    task_form: "a row with words in the column `Title`, `Summary` or `Task`",
    homes: &[],
    fit: |source| DialectFit::Certain.when(header(source.text, 2).is_some()),
    read,
};

const CONVENTIONS: Conventions =
    Conventions { words: ["to do", "done"], is_export: true, add_status: |_, _| None };

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    limits::check_values(source.text.as_bytes())?;
    let (header, delimiter) = header(source.text, 1).ok_or_else(|| {
        Error::new("no row names the column of the tasks")
            .help("start with a header that has `Title`, `Summary` or `Task`")
    })?;
    let (above, text) = source.text.split_at(offset_in(source.text, header));
    let has_words = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("sep=");
    let above: Vec<usize> =
        above.lines().filter(has_words).map(|line| reading.line_of(line)).collect();
    reading.leave_out(&above, "line", "move it below the header if it is a task");
    reading.way_to_mark = "add a column called Status, or close the issue in its tracker";

    let mut rows = ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .flexible(true)
        .has_headers(false)
        .from_reader(text.as_bytes());
    let (mut row, mut names, mut start) = (StringRecord::new(), None, 0);
    let mut lists = Lists::new(reading, &CONVENTIONS);
    while rows.read_record(&mut row).map_err(|cause| Error::new(format!("invalid CSV: {cause}")))? {
        let end = rows.position().byte() as usize;
        let written = text[std::mem::replace(&mut start, end)..end].trim_matches('\n');
        let (names, keys) = &*names
            .get_or_insert_with(|| (row.clone(), row.iter().map(key_of).collect::<Vec<_>>()));
        if row == *names || row.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let line = || source.text[..offset_in(source.text, written)].matches('\n').count() + 1;
        check_row(&row, written, keys.len()).map_err(|error| error.at_line(line()))?;
        lists.read_row(&node(keys, &row, written, delimiter))?;
    }
    lists.finish("row");
    Ok(())
}

/// The line that names a title and, with it, at least `known` columns; and its delimiter.
fn header(text: &str, known: usize) -> Option<(&str, char)> {
    /// A sheet may have a few title lines above its header. If prose or a list is there, it is no
    /// sheet.
    const MOST_ABOVE: usize = 6;
    let is_plain = |line: &&str| {
        markdown::list_item(line).is_none()
            && !line.starts_with(['`', '~', '|'])
            && !line.ends_with([':', '.', '?'])
    };
    let mut lines =
        text.lines().filter(|line| !line.trim().is_empty()).take_while(is_plain).take(MOST_ABOVE);
    lines.find_map(|line| {
        let delimiter =
            ['\t', ';', ','].into_iter().max_by_key(|&mark| line.matches(mark).count())?;
        names_columns(&split_cells(line, delimiter, '"'), known).then_some((line, delimiter))
    })
}

fn names_columns(cells: &[&str], known: usize) -> bool {
    let keys: Vec<String> = cells.iter().map(|cell| key_of(cell)).collect();
    // "Summary, notes" could be prose, and "Task,Owner" could not.
    let is_tight = cells.get(1).is_some_and(|second| !second.starts_with(' '));
    let is_plain =
        is_tight && keys.iter().any(|key| ["task", "title", "summary"].contains(&&**key));
    let known_keys = keys.iter().filter(|key| data::is_known_key(key)).count();
    is_plain || (known_keys >= known && keys.iter().any(|key| data::is_title_key(key)))
}

/// The parser takes any row, so the two faults that would shift or swallow cells are caught here.
fn check_row(row: &StringRecord, written: &str, columns: usize) -> Result<()> {
    if written.contains('\n') && !written.matches('"').count().is_multiple_of(2) {
        return Err(Error::new("a quote in this row is never closed")
            .help("close it, and double each quote inside a cell"));
    }
    if row.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
        let message = format!("this row has {} cells, and the header has {columns}", row.len());
        return Err(Error::new(message).help("put quotes around a cell that holds the delimiter"));
    }
    Ok(())
}

fn node<'a>(keys: &[String], row: &StringRecord, written: &'a str, delimiter: char) -> Node<'a> {
    let cells = split_cells(written, delimiter, '"')
        .into_iter()
        .map(|cell| cell.trim().trim_matches('"').trim());
    let cells = cells.chain(std::iter::repeat(&written[..0]));
    let entries = keys.iter().zip(row).zip(cells);
    let entries =
        entries.map(|((key, value), at)| (key.clone().into(), Node::text(at, value.to_owned())));
    Node { at: &written[..0], value: Value::Map(entries.collect()) }
}
