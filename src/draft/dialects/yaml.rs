//! A list of tasks in YAML, with the fields that JSON tasks have.

use crate::draft::data::{self, Conventions, Lists, Node, yaml};
use crate::draft::reader::{Fit, Reader, Source};
use crate::draft::reading::Reading;
use crate::draft::slot::{Slot, offset_in};
use crate::error::Result;
use crate::plan::{Dialect, Order};
use crate::text::front_matter;

pub const READER: Reader = Reader {
    dialect: Dialect::new("yaml", "A YAML list of tasks", Order::Declared).also_called(&["yml"]),
    task_form: "an item with a `title` under `tasks:`",
    homes: &[],
    fit,
    read,
};

const CONVENTIONS: Conventions =
    Conventions { words: ["pending", "done"], is_export: false, add_status };

/// Most lists in Markdown are valid YAML too, so this asks for keys that only data would have.
fn fit(source: &Source) -> Fit {
    let lines = || {
        let lines = document(source.text).lines().map(str::trim_end);
        lines.filter(|line| {
            !line.is_empty() && !line.trim_start().starts_with('#') && *line != "---"
        })
    };
    let is_yaml = |line: &str| line.starts_with([' ', '\t', '-']) || key(line).is_some();
    let Some(first) = lines().next().filter(|line| key(line).is_some()) else { return Fit::No };
    if !lines().all(is_yaml) {
        return Fit::No;
    }
    let is_nested = |line: &&str| line.starts_with([' ', '\t', '-']);
    let has_list = match first.starts_with('-') {
        true => lines().any(|line| line.starts_with(' ') && key(line).is_some()),
        false => lines().filter(|line| !is_nested(line)).filter_map(key).any(data::holds_tasks),
    };
    let has_titles =
        lines().filter(is_nested).filter_map(key).any(|key| data::is_title_key(&data::key_of(key)));
    // Under a lone `tasks:`, plain items read as well as a list, where they can be ticked.
    let has_more =
        || lines().any(|line| (!is_nested(&line) && !line.ends_with(':')) || line.contains("- \""));
    let is_valid =
        || yaml::parse(document(source.text)).is_ok_and(|root| Lists::first(&root).is_some());
    Fit::Certain
        .when(has_list && (has_titles || (!first.starts_with('-') && has_more() && is_valid())))
}

fn read<'a>(source: &Source<'a>, reading: &mut Reading<'a>) -> Result<()> {
    let root = yaml::parse(document(source.text))?;
    let mut lists = Lists::new(reading, &CONVENTIONS);
    lists.read_root(&root)?;
    lists.finish("YAML value");
    Ok(())
}

/// `text` without a closing `---`, which would start a second document.
fn document(text: &str) -> &str {
    let is_wrapped = front_matter::locate(text).is_some_and(|block| block.body.trim().is_empty());
    text.trim_end().strip_suffix("---").filter(|_| is_wrapped).unwrap_or(text)
}

/// The lower-case key that starts a line, past any dash or brace.
fn key(line: &str) -> Option<&str> {
    let (key, value) = line.trim_start_matches([' ', '\t', '-', '{']).split_once(':')?;
    let is_name = key.starts_with(|c: char| c.is_ascii_lowercase())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    Some(key).filter(|_| is_name && (value.is_empty() || value.starts_with(' ')))
}

fn add_status<'a>(text: &'a str, title: &Node<'a>) -> Option<Slot<'a>> {
    let (before, after) = text.split_at(offset_in(text, title.at) + title.at.len());
    let line = before.rsplit('\n').next()?.trim_start_matches([' ', '-']);
    if line.starts_with('{') {
        return Some(Slot::mark(&after.trim_start_matches(['"', '\''])[..0], ", status: done"));
    }
    // A folded title starts on the line below its key.
    let key_line = before.rsplit('\n').find(|line| key(line).is_some())?;
    Some(yaml::status_slot(text, key_line, CONVENTIONS.words))
}
