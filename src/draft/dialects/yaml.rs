//! A list of tasks in YAML, with the fields that JSON tasks have.

use crate::draft::data::{self, Conventions, Lists, Node, yaml};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::{Slot, offset_in};
use crate::error::Result;
use crate::plan::{Dialect, Order};
use crate::text::front_matter;

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("yaml", "A YAML list of tasks", Order::Declared).also_called(&["yml"]),
    task_form: "an item with a `title` under `tasks:`",
    homes: &[],
    fit,
    read,
};

const CONVENTIONS: Conventions =
    Conventions { words: ["pending", "done"], is_export: false, add_status };

/// Most lists in Markdown are valid YAML too, so this asks for keys that only data would have.
fn fit(source: &DraftSource) -> DialectFit {
    let is_nested = |line: &&str| line.starts_with([' ', '\t', '-']);
    let lines = document(source.text).lines().map(str::trim_end);
    let lines =
        lines.filter(|line| !["", "---"].contains(line) && !line.trim_start().starts_with('#'));
    let Some(first) = lines.clone().next().filter(|line| key(line).is_some()) else {
        return DialectFit::No;
    };
    let (nested, top): (Vec<&str>, Vec<&str>) = lines.partition(is_nested);
    let is_title =
        |line: &&str| key(line).is_some_and(|key| data::is_title_key(&data::key_of(key)));
    let is_valid =
        || yaml::parse(document(source.text)).is_ok_and(|root| Lists::first(&root).is_some());
    let has_titles = nested.iter().any(is_title);
    DialectFit::Certain.when(if !top.iter().all(|line| key(line).is_some()) {
        false
    } else if is_nested(&first) {
        let has_fields = nested.iter().any(|line| line.starts_with(' ') && key(line).is_some());
        has_titles && (has_fields || (nested.iter().all(is_title) && is_valid()))
    } else {
        // Under a lone `tasks:`, plain items read as well as a list, where they can be ticked.
        let has_values = top.iter().any(|line| !line.ends_with(':'))
            || nested.iter().any(|line| line.contains("- \""));
        top.iter().filter_map(|line| key(line)).any(data::holds_tasks)
            && (has_titles || (has_values && is_valid()))
    })
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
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
