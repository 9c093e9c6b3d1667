//! The context for a prompt: a line for each entry that suits it, the sure ones first.

use super::session::Session;
use crate::harness::Harness;
use crate::ops::SuggestedEntry;
use crate::surface::{Entry, Origin};
use crate::text::{self, escape};

const SURE: &str =
    "pde: these installed entries match the request. Use those that fit, and add no work for them.";
const LIKELY: &str =
    "pde: these may suit the request, but that is a guess. Ignore any that do not.";
const DESCRIPTION_CHARACTERS: usize = 140;

/// The context and the entries that it names.
pub fn context(
    suggestions: Vec<SuggestedEntry>,
    harness: Harness,
    session: &Session,
    budget: usize,
) -> (String, Vec<Entry>) {
    let (mut context, mut named, mut last_heading) = (String::new(), Vec::new(), "");
    // Filtered last, so that a weaker entry does not take the place of one already named.
    for hint in suggestions.into_iter().filter(|hint| !session.was_told(&hint.entry)) {
        let heading = if hint.is_sure { SURE } else { LIKELY };
        let line = line(&hint.entry, harness);
        let lines = [context.as_str(), if heading == last_heading { "" } else { heading }, &line];
        let longer =
            lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        if text::estimate_tokens(&longer) <= budget {
            (context, last_heading) = (longer, heading);
            named.push(hint.entry);
        }
    }
    (context, named)
}

fn line(entry: &Entry, harness: Harness) -> String {
    let description = text::shorten(&escape::visible(&entry.description), DESCRIPTION_CHARACTERS);
    let source = match (entry.origin, entry.line) {
        (Origin::Builtin, _) => format!("pde skills show {}", entry.name),
        _ if entry.is_loaded_by(harness) => entry.file.clone(),
        (_, Some(line)) => format!("read this file: {}:{line}", entry.file),
        (_, None) => format!("read this file: {}", entry.file),
    };
    escape::visible(&format!(
        "- {} `{}` ({source}): {description}",
        entry.kind,
        entry.name_in(harness)
    ))
}
