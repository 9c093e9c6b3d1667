//! The context for a prompt: a line for each entry that suits it, the sure ones first.

use rustc_hash::FxHashSet;

use super::offer::{may_offer, own_name};
use super::session::Session;
use crate::align::{self, Confidence, Options};
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::Harness;
use crate::plan::Task;
use crate::surface::{Entry, Origin, Selection, Surface};
use crate::text::{self, escape, words};

const SURE: &str =
    "pde: these installed entries match the request. Use those that fit, and add no work for them.";
const LIKELY: &str =
    "pde: these may suit the request, but that is a guess. Ignore any that do not.";
/// Likely matches fill the answer up to this many entries.
const MOST_WITH_LIKELY: usize = 3;
/// Kinds of work that seldom have an entry of their own, as debugging, reviewing or releasing do.
const PLAIN_WORK: [&str; 3] = ["code", "mechanical", "explore"];
/// The score that a match needs for the hook to speak of such work.
const LEAST_FOR_PLAIN_WORK: u32 = 70;
/// Once the hook speaks, a further line costs little, so near entries of this score are named too.
const LEAST_BESIDE_OTHERS: u32 = 15;
const DESCRIPTION_CHARACTERS: usize = 140;

struct Hint {
    entry: Entry,
    /// It is a strong match. Otherwise it is only likely.
    is_sure: bool,
}

/// The context and the entries that it names.
pub fn context(
    workspace: &Workspace,
    tasks: &[Task],
    harness: Harness,
    session: &Session,
    budget: usize,
) -> Result<(String, Vec<Entry>)> {
    let (mut context, mut named, mut last_heading) = (String::new(), Vec::new(), "");
    // Filtered last, so that a weaker entry does not take the place of one already named.
    for hint in hints(workspace, tasks)?.into_iter().filter(|hint| !session.was_told(&hint.entry)) {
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
    Ok((context, named))
}

fn hints(workspace: &Workspace, tasks: &[Task]) -> Result<Vec<Hint>> {
    let surface = Surface::find(workspace, &Selection::default())?;
    let (index, plans) = align::align_together(&[tasks], &surface, &Options::new(workspace))?;
    let (mut candidates, mut speaks) = (Vec::new(), false);
    for (aligned, task) in plans.iter().flatten().zip(tasks) {
        let is_plain = PLAIN_WORK.contains(&aligned.work);
        let least = if is_plain { LEAST_FOR_PLAIN_WORK } else { 0 };
        for found in aligned.matches.iter().chain(&aligned.near) {
            let is_sure = found.confidence == Some(Confidence::Strong);
            // A language's skill suits every prompt of its project, so a guess at it says nothing.
            let is_likely =
                found.score >= LEAST_BESIDE_OTHERS && !found.general && !found.is_ruled_out;
            let entry = &index.entries[found.entry];
            let is_wanted = own_name(entry).is_none_or(|name| is_meant(name, task, is_sure));
            if (is_sure || is_likely) && is_wanted && may_offer(workspace, entry) {
                let is_match = found.confidence.is_some() && found.score >= least;
                // An optional task is a text that asks for nothing, which may be chatter.
                speaks |= is_sure || is_match && !task.optional;
                candidates.push((is_sure, found));
            }
        }
    }
    if !speaks {
        return Ok(Vec::new());
    }
    candidates.sort_by_key(|&(is_sure, found)| std::cmp::Reverse((is_sure, found.score)));

    let (mut hints, mut seen) = (Vec::new(), FxHashSet::default());
    for (is_sure, found) in candidates {
        if (is_sure || hints.len() < MOST_WITH_LIKELY) && seen.insert(found.entry) {
            hints.push(Hint { entry: index.entries[found.entry].clone(), is_sure });
        }
    }
    Ok(hints)
}

/// Whether `task` asks for our own skill `pde-NAME`. These speak of plans, tasks and progress, as
/// many prompts do that want none of them.
fn is_meant(name: &str, task: &Task, is_sure: bool) -> bool {
    let text = task.text.to_lowercase();
    let said = words::split(&text);
    let says = |word: &str| said.contains(&word);
    let is_its_verb = is_sure && said.first() == Some(&name);
    says("pde") || is_its_verb || name.contains('-') && name.split('-').all(says)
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
