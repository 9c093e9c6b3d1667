//! The text that the model reads.

use super::event::{Event, Subject};
use super::hints::Hint;
use crate::surface::{Entry, Origin};
use crate::text::{self, escape};

const DESCRIPTION_CHARACTERS: usize = 140;
const TASK_CHARACTERS: usize = 60;

/// The context for `hints`, of which only those that fit the `budget` are kept.
pub fn context(event: &Event, hints: &mut Vec<Hint>, budget: usize) -> String {
    let (mut context, mut last_heading) = (String::new(), None);
    hints.retain(|hint| {
        let heading = (last_heading != Some(hint.is_sure)).then(|| heading(event, hint.is_sure));
        let lines = [Some(context.clone()), heading, Some(line(event, hint))];
        let longer = lines.into_iter().flatten().collect::<Vec<_>>().join("\n");
        let fits = text::estimate_tokens(&longer) <= budget;
        if fits {
            (context, last_heading) = (longer.trim_start().to_owned(), Some(hint.is_sure));
        }
        fits
    });
    context
}

fn heading(event: &Event, is_sure: bool) -> String {
    let subject = if matches!(event.subject, Subject::Plan(_)) { "plan" } else { "request" };
    if is_sure {
        format!(
            "pde: these installed entries match the {subject}. Use those that fit, and add no work for them."
        )
    } else {
        format!("pde: these may suit the {subject}, but that is a guess. Ignore any that do not.")
    }
}

fn line(event: &Event, Hint { entry, task, .. }: &Hint) -> String {
    let description = text::shorten(&escape::visible(&entry.description), DESCRIPTION_CHARACTERS);
    let source = match entry.origin {
        Origin::Builtin => format!("pde skills show {}", entry.name),
        _ if entry.is_loaded_by(event.harness) => entry.file.clone(),
        _ => format!("read this file: {}", cited(entry)),
    };
    let task = match event.subject {
        Subject::Plan(_) => format!(", for \"{}\"", text::shorten(&task.text, TASK_CHARACTERS)),
        Subject::Prompt(_) => String::new(),
    };
    escape::visible(&format!(
        "- {} `{}` ({source}){task}: {description}",
        entry.kind,
        entry.name_in(event.harness)
    ))
}

/// One lesson of many in a file is cited with its line.
fn cited(entry: &Entry) -> String {
    entry.line.map_or_else(|| entry.file.clone(), |line| format!("{}:{line}", entry.file))
}
