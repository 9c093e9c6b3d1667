//! Finds one entry by its name, and gives its whole text.

use schemars::JsonSchema;
use serde::Serialize;

use super::scan::{Scanned, drop_duplicates};
use super::{Entry, Kind, Selection, Surface, is_notice};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::{files, text};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Shown {
    #[serde(flatten)]
    pub entry: Entry,
    /// The absolute path, from which the entry's own links start. A built-in entry has none.
    pub path: Option<String>,
    /// The whole file, front matter included.
    pub content: String,
    pub diagnostics: Vec<Diagnostic>,
}

/// The entry that `wanted` names: by its name, its `file`, its other name or its last part. Of
/// different entries that fit equally well the nearest is shown, and a diagnostic names the rest.
pub fn show(
    workspace: &Workspace,
    selection: &Selection,
    wanted: &str,
    kind: Option<Kind>,
) -> Result<Shown> {
    let surface = Surface::find(workspace, selection)?;
    let (mut scanned, mut diagnostics) = surface.read_all(|| (), |(), _| ())?;
    scanned.retain(|one| kind.is_none_or(|kind| kind == one.entry.kind));
    let best = scanned.iter().filter_map(|one| fit(&one.entry, wanted)).min();
    let (mut fitting, others): (Vec<_>, Vec<_>) =
        scanned.into_iter().partition(|one| best.is_some() && fit(&one.entry, wanted) == best);
    drop_duplicates(&mut fitting);
    let Some((first, rest)) = fitting.split_first() else {
        // A plan may cite a built-in entry that was aligned before other skills were installed.
        let with_builtin = Selection { builtin: true, ..selection.clone() };
        let may_be_builtin = !selection.builtin && selection.roots.is_empty();
        let builtin = may_be_builtin.then(|| show(workspace, &with_builtin, wanted, kind).ok());
        return builtin.flatten().ok_or_else(|| not_found(wanted, kind, &others, &diagnostics));
    };
    diagnostics
        .retain(|told| told.file.as_ref() == Some(&first.entry.file) || is_about_a_root(told));
    diagnostics.extend(namesakes(wanted, rest));
    Ok(Shown {
        entry: first.entry.clone(),
        path: first.entry.path.as_deref().map(files::slashed),
        content: first.source.text(&mut Vec::new())?.into_owned(),
        diagnostics,
    })
}

/// How well `entry` answers to `wanted`. Less is better.
fn fit(entry: &Entry, wanted: &str) -> Option<usize> {
    // As a person invokes it: `/name`, or `$name` in Codex.
    let bare = wanted.trim().trim_start_matches(['/', '$']);
    let ways = [
        entry.name == wanted,
        entry.file == wanted || entry.path.as_deref() == Some(wanted.as_ref()),
        entry.name.eq_ignore_ascii_case(bare),
        entry.alias.as_deref() == Some(bare),
        entry.name.rsplit([':', '/']).next() == Some(bare),
    ];
    ways.iter().position(|&fits| fits)
}

fn is_about_a_root(diagnostic: &Diagnostic) -> bool {
    is_notice(diagnostic) && diagnostic.rule != super::BUILTIN_SURFACE
}

fn namesakes(wanted: &str, others: &[Scanned<()>]) -> Option<Diagnostic> {
    let files: Vec<_> = others.iter().map(|one| one.entry.file.as_str()).collect();
    let message = format!("`{wanted}` also names {}", files.join(", "));
    let note =
        Diagnostic::note("ambiguous-name", message).help("give its file in place of the name");
    (!files.is_empty()).then_some(note)
}

fn not_found(
    wanted: &str,
    kind: Option<Kind>,
    known: &[Scanned<()>],
    diagnostics: &[Diagnostic],
) -> Error {
    let what = kind.map_or("entry", Kind::as_str);
    let is_named = |file: &String| file.split(['/', '.']).any(|part| part == wanted);
    let cause = diagnostics
        .iter()
        .find(|told| is_about_a_root(told) || told.file.as_ref().is_some_and(is_named));
    let names = known.iter().flat_map(|one| [Some(&one.entry.name), one.entry.alias.as_ref()]);
    let help = (cause.map(Diagnostic::summary))
        .or_else(|| text::suggestion(wanted, names.flatten().map(String::as_str)))
        .unwrap_or_else(|| "`pde skills index` lists them all".to_owned());
    Error::new(format!("no {what} is called `{wanted}`")).help(help)
}
