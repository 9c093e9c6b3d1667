//! STATE.md's table of finished quick tasks, whose columns people name as they like.

use super::state::{LATER_SECTIONS, edit};
use crate::error::Result;
use crate::project::document::EditedText;
use crate::project::sections;
use crate::project::store::ChangeSet;
use crate::text::escape::markdown_cell;

const TITLE: &str = "Quick Tasks Completed";
const HEAD: &str = "| # | Description | Date | Commit | Directory |\n|---|---|---|---|---|";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum QuickColumn {
    Id,
    Slug,
    Description,
    Date,
    Status,
    Folder,
    /// The commit is made after the row is written.
    Commit,
}

/// The words that tell a column, tried in this order: `Task ID` is an id, and `Task` a description.
const COLUMN_WORDS: [(QuickColumn, &str); 7] = [
    (QuickColumn::Commit, "commit commits sha hash pr"),
    (QuickColumn::Id, "id no nr number ref"),
    (QuickColumn::Slug, "slug"),
    (QuickColumn::Folder, "directory dir folder path link location plan"),
    (QuickColumn::Status, "status state result outcome"),
    (QuickColumn::Description, "description name title summary liner oneliner task what change"),
    (QuickColumn::Date, "date completed finished done when day"),
];

pub fn add_row(change: &mut ChangeSet, values: &[(QuickColumn, String)]) -> Result<()> {
    edit(change, |document| {
        let is_row = |document: &EditedText, at| document.line(at).trim_start().starts_with('|');
        let section = document.section("###", TITLE, &LATER_SECTIONS[1..]);
        if !section.clone().any(|at| is_row(document, at)) {
            document.append_to(section, HEAD);
        }
        let section = document.section("###", TITLE, &[]);
        let mut rows = section.skip_while(|&at| !is_row(document, at));
        let Some(head) = rows.next() else { return };
        let last = rows.take_while(|&at| is_row(document, at)).last().unwrap_or(head);
        let value = |column| values.iter().find(|(own, _)| Some(*own) == column);
        let cells = columns(&document.line(head))
            .into_iter()
            .map(|column| value(column).map_or("-".to_owned(), |(_, text)| markdown_cell(text)));
        document.insert(last + 1, &format!("| {} |", cells.collect::<Vec<_>>().join(" | ")));
    })
}

fn columns(head: &str) -> Vec<Option<QuickColumn>> {
    let of_title = |title: &str| {
        let title = title.to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).collect();
        let named = COLUMN_WORDS.iter().find(|(_, all)| all.split(' ').any(|w| words.contains(&w)));
        let is_id = title.contains('#') || title.trim().is_empty();
        is_id.then_some(QuickColumn::Id).or(named.map(|(column, _)| *column))
    };
    let mut columns = Vec::from_iter(sections::cells(head).into_iter().flatten().map(of_title));
    // A row must say which task it is about, whatever the columns are called.
    let tells = [Some(QuickColumn::Description), Some(QuickColumn::Slug)];
    if !columns.iter().any(|column| tells.contains(column))
        && let Some(unknown) = columns.iter_mut().find(|column| column.is_none())
    {
        *unknown = Some(QuickColumn::Description);
    }
    columns
}
