//! Which of its files a task is told to create, and which to change.
//!
//! `pde check` warns on the strength of this, so a file stays unsorted unless the plan plainly says.

use crate::plan::Task;
use crate::text::{distinct, markdown, paths};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Create,
    Change,
}

const CREATE: &[&str] = &["create", "created", "new"];
const CHANGE: &[&str] = &["modify", "modified", "update", "edit", "change", "extend", "refactor"];
/// These may stand beside a verb or between it and its file.
const FILLERS: &[&str] = &["a", "the", "to", "file", "files", "existing", "empty"];

pub fn fill(task: &mut Task) {
    if !task.files.is_empty() {
        let said = read([task.text.as_str()].into_iter().chain(task.detail.lines()));
        (task.creates, task.changes) = sorted(task, said);
    }
}

/// The same from a list of files that is no part of the task's detail.
pub fn fill_from(task: &mut Task, list: &str) {
    (task.creates, task.changes) = sorted(task, read(list.lines()));
}

/// A file that a task creates and then changes is one that it creates.
fn sorted(task: &Task, said: Vec<(Intent, &str)>) -> (Vec<String>, Vec<String>) {
    let with = |intent, known: &[String]| -> rustc_hash::FxHashSet<String> {
        let paths = said.iter().filter(|(own, _)| *own == intent).map(|(_, path)| *path);
        paths.map(str::to_owned).chain(known.iter().cloned()).collect()
    };
    let (new, old) = (with(Intent::Create, &task.creates), with(Intent::Change, &task.changes));
    let files = || task.files.iter().map(String::as_str);
    (
        distinct(files().filter(|file| new.contains(*file))),
        distinct(files().filter(|file| old.contains(*file) && !new.contains(*file))),
    )
}

fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<(Intent, &'a str)> {
    let (mut said, mut of_list) = (Vec::new(), None);
    for line in lines {
        let item = markdown::list_item(line);
        let words = item.map_or(line, |item| item.text);
        let (name, value) = words.split_once(':').unwrap_or_default();
        let of_field = intent_of(name);
        // "Files to create:" speaks for the items below it, until the next field.
        let is_field = !name.is_empty() && value.trim_matches([' ', '*']).is_empty();
        if is_field || item.is_none() || of_field.is_some() {
            of_list = of_field.filter(|_| is_field);
        }
        let is_listed = of_list.is_some() && words.starts_with('`');
        if let Some(intent) = of_field.or(of_list.filter(|_| is_listed)) {
            let list = if of_field.is_some() { value } else { words };
            let list = [" (", " - ", " -- ", " — "]
                .iter()
                .fold(list, |list, aside| list.split(aside).next().unwrap_or(list));
            said.extend(paths::find(list).into_iter().map(|path| (intent, path)));
        }
        said.extend(verb_and_object(words));
        said.extend(annotated(words));
    }
    said
}

/// The intent of words that hold one verb and nothing else of weight, as "Files to modify" does.
fn intent_of(words: &str) -> Option<Intent> {
    let is_in = |list: &[&str], word: &str| list.iter().any(|one| one.eq_ignore_ascii_case(word));
    let words =
        words.split([' ', '*', '`']).filter(|word| !word.is_empty() && !is_in(FILLERS, word));
    let mut intents = words.map(|word| {
        is_in(CREATE, word)
            .then_some(Intent::Create)
            .or(is_in(CHANGE, word).then_some(Intent::Change))
    });
    let first = intents.next()??;
    intents.all(|intent| intent == Some(first)).then_some(first)
}

/// "Create `a.rs`" and "Update the parser in a.rs", but not "Update the links to a.rs".
fn verb_and_object(words: &str) -> Option<(Intent, &str)> {
    let (verb, _) = words.split_once(' ').filter(|(verb, _)| !verb.eq_ignore_ascii_case("new"))?;
    let intent = intent_of(verb)?;
    let path = *paths::find(words).first()?;
    let lead = words[..words.find(path)?].trim_end_matches([' ', '`']);
    let is_place = [" in", " at"].iter().any(|word| lead.ends_with(word));
    let is_plain = ![" or ", " and ", "/", ". ", " like ", " as "].iter().any(|w| lead.contains(w));
    (intent_of(lead).is_some() || (is_place && is_plain)).then_some((intent, path))
}

/// The files that a remark follows, as in "`a.rs` (new)" and "b.rs (modify: add a flag)".
fn annotated(words: &str) -> impl Iterator<Item = (Intent, &str)> {
    words.match_indices(" (").filter_map(|(at, _)| {
        let intent = intent_of(words[at + 2..].split([')', ':', ',', ';', '—', '(']).next()?)?;
        Some((intent, *paths::find(words[..at].rsplit(' ').next()?).first()?))
    })
}
