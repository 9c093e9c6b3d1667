//! A plain list. It is what a draft is read as when nothing else fits.

use crate::draft::markdown::{OutlineRow, Style, Suspects, list};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::{OTHER_FORMAT, PlanBuilder};
use crate::error::Result;
use crate::plan::Dialect;

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::LIST,
    task_form: "a bullet, a checkbox or a line of its own",
    homes: &[],
    fit: |_| DialectFit::Possible,
    read,
};

const STYLE: Style = Style { suspects: Suspects::Lines, ..Style::new(list::pick) };

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    STYLE.read(source.outline(), reading)?;
    let rows = &source.outline().rows;
    if let Some(format) = other_format(rows) {
        let message = format!(
            "this looks like {format} with no known fields, so its lines were taken as they are"
        );
        let help = "give the tasks as a list, or as JSON, YAML or CSV with a `title`";
        reading.plan.diagnostics.push(OTHER_FORMAT.at(rows[0].line, message).help(help));
    }
    Ok(())
}

/// Any text reads as a list, so data in a format that no reader took would pass for one.
fn other_format(rows: &[OutlineRow]) -> Option<&'static str> {
    let most = |test: &dyn Fn(&OutlineRow) -> bool| {
        let sample = &rows[..rows.len().min(20)];
        sample.len() > 1 && 4 * sample.iter().filter(|row| test(row)).count() >= 3 * sample.len()
    };
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c))
    };
    // Prose has a space after its commas.
    let has_cells = |delimiter: char| {
        most(&|row| {
            row.item().is_none()
                && row
                    .text
                    .split(delimiter)
                    .skip(1)
                    .any(|cell| !cell.is_empty() && !cell.starts_with(' '))
        })
    };
    let is_setting = |row: &OutlineRow| {
        row.text.split_once(" = ").is_some_and(|(key, _)| is_key(key))
            || (row.text.starts_with('[') && row.text.ends_with(']'))
    };
    if [',', ';', '\t'].into_iter().any(has_cells) {
        Some("CSV")
    } else if most(&is_setting) {
        Some("TOML")
    } else if most(&|row| row.text.starts_with('<')) && rows[0].text.starts_with('<') {
        Some("XML")
    } else {
        let has_key =
            |row: &OutlineRow| row.words().split_once(':').is_some_and(|(key, _)| is_key(key));
        (rows.iter().any(|row| row.indent > 0 && row.item().is_none()) && most(&has_key))
            .then_some("YAML")
    }
}
