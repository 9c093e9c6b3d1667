//! Finds one entry by its name, and gives its whole text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::scan::{Reading, Scanned, drop_duplicates, link_successors, settle_clashes};
use super::{Entry, Kind, Selection, Surface, is_notice};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::harness::Harness;
use crate::{files, text};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Shown {
    #[serde(flatten)]
    pub entry: Entry,
    /// The absolute path, from which the entry's own links start. A built-in entry has none.
    pub path: Option<String>,
    /// The harnesses that can invoke it, each with the name that it goes by there.
    pub loaded_by: BTreeMap<&'static str, String>,
    /// The whole file with its front matter, or the lines of one lesson of many.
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
    let Reading { mut scanned, disabled, mut diagnostics } =
        surface.read_all(&|_| super::Depth::Whole, || (), |(), _| ())?;
    settle_clashes(&mut scanned);
    link_successors(&mut scanned);
    scanned.retain(|one| kind.is_none_or(|kind| kind == one.entry.kind));
    let best = scanned.iter().filter_map(|one| fit(&one.entry, wanted)).min();
    let (mut fitting, others): (Vec<_>, Vec<_>) =
        scanned.into_iter().partition(|one| best.is_some() && fit(&one.entry, wanted) == best);
    drop_duplicates(&mut fitting);
    let Some((first, rest)) = fitting.split_first() else {
        if let Some(off) = disabled.iter().find(|off| off.name == wanted || off.file == wanted) {
            let help = format!("turn it on there, or read {}", off.file);
            return Err(Error::new(format!("`{wanted}` is turned off in {}", off.by)).help(help));
        }
        // A plan may cite a built-in entry that was aligned before other skills were installed.
        let with_builtin = Selection { builtin: true, ..selection.clone() };
        let may_be_builtin = !selection.builtin && selection.roots.is_empty();
        let builtin = may_be_builtin.then(|| show(workspace, &with_builtin, wanted, kind).ok());
        return builtin.flatten().ok_or_else(|| not_found(wanted, kind, &others, &diagnostics));
    };
    diagnostics
        .retain(|told| told.file.as_ref() == Some(&first.entry.file) || is_about_a_root(told));
    // The file of many lessons is shown whole to whoever asks for the file.
    let is_file = first.entry.line.is_some() && best == Some(BY_FILE);
    let entry = match is_file {
        true => Entry { line: None, last_line: None, ..first.entry.clone() },
        false => first.entry.clone(),
    };
    diagnostics.extend(namesakes(wanted, rest).filter(|_| !is_file));
    let retired = entry.retirement().filter(|_| !is_file).map(|it| format!("`{wanted}` is {it}"));
    diagnostics.extend(retired.map(|message| Diagnostic::warning("retired-entry", message)));
    let loaders =
        Harness::ALL.into_iter().filter(|&it| it != Harness::Shared && entry.is_loaded_by(it));
    Ok(Shown {
        loaded_by: loaders.map(|it| (it.row().name, entry.name_in(it).to_owned())).collect(),
        content: entry.text()?.0,
        entry,
        path: first.entry.path.as_deref().map(files::slashed),
        diagnostics,
    })
}

/// The fit of an entry that is asked for by its file.
const BY_FILE: usize = 1;

/// How well `entry` answers to `wanted`. Less is better.
fn fit(entry: &Entry, wanted: &str) -> Option<usize> {
    // As a person invokes it: `/name`, or `$name` in Codex.
    let bare = wanted.trim().trim_start_matches(['/', '$']);
    let ways = [
        entry.name == wanted,
        entry.file == wanted || entry.path.as_deref() == Some(wanted.as_ref()),
        entry.name.eq_ignore_ascii_case(bare),
        entry.alias.as_deref() == Some(bare),
        entry.name.rsplit([':', '/', '#']).next() == Some(bare),
        entry.line.is_some_and(|line| wanted == format!("{}:{line}", entry.file)),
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
