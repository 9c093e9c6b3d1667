//! Advice on the size and wording of tasks. It never adds scope, and changes nothing.

use schemars::JsonSchema;
use serde::Serialize;

use super::lexicon;
use super::query::Link;
use super::rank::{Judged, Ranker};
use super::terms::Terms;
use crate::surface::Entry;
use crate::text::{self, words};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Advice {
    pub message: String,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Change {
    /// Parts of the task are the jobs of different entries.
    Split { parts: Vec<Part> },
    /// The tasks on these lines are one entry's job.
    Merge { name: String, lines: Vec<usize> },
    /// The entry says these words for what the task says otherwise.
    Reword { name: String, words: Vec<String> },
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Part {
    pub text: String,
    pub name: String,
}

/// From each part of a task with its matches.
pub fn split(parts: &[(&str, Vec<Judged>)], entries: &[Entry]) -> Option<Advice> {
    let holds = |matches: &[Judged], entry| matches.iter().any(|m| m.candidate.entry == entry);
    let mut apart: Vec<(&str, &[Judged])> = Vec::new();
    for (text, matches) in parts {
        let Some(first) = matches.first() else { continue };
        let overlaps = |&(_, other): &(&str, &[Judged])| {
            holds(other, first.candidate.entry) || holds(matches, other[0].candidate.entry)
        };
        if !apart.iter().any(overlaps) {
            apart.push((text, matches));
        }
    }
    let part = |&(text, matches): &(&str, &[Judged])| Part {
        text: text.to_owned(),
        name: entries[matches[0].candidate.entry].name.clone(),
    };
    let parts: Vec<Part> = apart.iter().map(part).collect();
    let described: Vec<String> = parts
        .iter()
        .map(|part| format!("\"{}\" ({})", text::shorten(&part.text, 60), part.name))
        .collect();
    let message = format!("consider splitting: {}", described.join(" and "));
    (parts.len() > 1).then_some(Advice { message, change: Change::Split { parts } })
}

/// The entry's own words for the concepts that a task reached only through the lexicon.
pub fn reword(ranker: &Ranker, first: &Judged, terms: &Terms) -> Option<Advice> {
    const MOST_WORDS: usize = 3;
    let (mut linked, mut literal_points) = (Vec::new(), 0.0);
    let entry = &ranker.entries[first.candidate.entry];
    for (clue, posting, points) in ranker.clues.earned(first.candidate.entry) {
        match clue.link {
            _ if !posting.is_in_head || clue.is_glue => {}
            Link::Synonym | Link::Topic => linked.push((points, clue.term)),
            Link::Word | Link::Phrase | Link::Technology => literal_points += points,
        }
    }
    if first.verdict.is_some()
        || linked.iter().map(|(points, _)| points).sum::<f32>() <= literal_points
    {
        return None;
    }
    linked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let head = format!("{} {}", entry.description, entry.name);
    let written = words::split(&head);
    let keys: Vec<String> = written.iter().map(|word| lexicon::key_of_word(word)).collect();
    let is_said = |key: &str| {
        let said = ranker.clues.weighed.iter().filter(|weighed| weighed.clue.link == Link::Word);
        said.flat_map(|weighed| terms.spellings(weighed.clue.term)).any(|own| own == key)
    };
    let as_written = |spelling: &str| {
        let length = spelling.split(' ').count();
        let start = keys.windows(length).position(|run| run.iter().eq(spelling.split(' ')))?;
        (!spelling.split(' ').all(is_said)).then(|| written[start..start + length].join(" "))
    };
    let mut words: Vec<String> = Vec::new();
    for word in linked.iter().filter_map(|&(_, term)| terms.spellings(term).find_map(as_written)) {
        if words.len() < MOST_WORDS && !words.iter().any(|known| known.eq_ignore_ascii_case(&word))
        {
            words.push(word);
        }
    }
    let message = format!("{} calls this \"{}\"", entry.name, words.join("\", \""));
    let name = entry.name.clone();
    (!words.is_empty()).then_some(Advice { message, change: Change::Reword { name, words } })
}
