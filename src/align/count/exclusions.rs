//! Finds the clauses in which an author says what an entry is not for.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::IndexField;

/// What follows "not", "never" or "n't" to start such a clause.
const OPENERS: [&str; 5] = [" for ", " for:", " intended", " cover", " to use"];
/// These do so only when said of the entry: pages that "don't load" are what it is for.
const VERBS: [&str; 5] = [" use", " trigger", " load", " invoke", " activate"];
/// They are, with no other words before them in their clause,
const LEADS: [&str; 13] = [
    "do", "does", "don", "doesn", "t", "not", "never", "should", "must", "please", "it", "this",
    "skill",
];
/// or with one of these next.
const SEQUELS: [&str; 5] = [" for ", " it ", " this ", " when ", " if "];

/// Adds `text` to `stretches` as `field`, but for those clauses.
pub fn separate<'a>(text: &'a str, field: IndexField, stretches: &mut Vec<(IndexField, &'a str)>) {
    static NEGATIONS: LazyLock<[Finder; 4]> =
        LazyLock::new(|| ["not ", "never ", "n't ", "n’t "].map(Finder::new));
    if text.is_empty() {
        return;
    }
    let lower = text.to_ascii_lowercase();
    let mut ends = Vec::new();
    for negation in &*NEGATIONS {
        ends.extend(
            negation.find_iter(lower.as_bytes()).map(|at| at + negation.needle().len() - 1),
        );
    }
    ends.sort_unstable();
    let mut done = 0;
    for at in ends {
        let (before, after) = lower.split_at(at);
        if at < done || !ends_in_negation(before) {
            continue;
        }
        if let Some(opener) = opener(before, after) {
            let start = at + opener.len();
            let end = start + clause_length(&lower[start..]);
            stretches
                .extend([(field, &text[done..at]), (IndexField::Exclusions, &text[start..end])]);
            done = end;
        }
    }
    stretches.push((field, &text[done..]));
}

fn opener(before: &str, after: &str) -> Option<&'static str> {
    const LONGEST_LEAD: usize = 40;
    let starting =
        |words: &[&'static str], text: &str| words.iter().copied().find(|w| text.starts_with(w));
    let opens_clause = || {
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_LEAD))..];
        let clause = near.rsplit(['.', ';', ':', ',', '(', '—', '–', '-', '\n']).next();
        let mut words = clause.unwrap_or(near).split(|c: char| !c.is_alphabetic());
        words.all(|word| word.is_empty() || LEADS.contains(&word))
    };
    let is_about_entry =
        |verb: &&str| starting(&SEQUELS, &after[verb.len()..]).is_some() || opens_clause();
    starting(&OPENERS, after).or_else(|| starting(&VERBS, after).filter(is_about_entry))
}

fn ends_in_negation(text: &str) -> bool {
    let is_whole = |before: &str| !before.ends_with(char::is_alphanumeric);
    text.ends_with("n't")
        || text.ends_with("n’t")
        || ["not", "never"].iter().any(|word| text.strip_suffix(word).is_some_and(is_whole))
}

/// Up to the end of the sentence, or of the line.
fn clause_length(text: &str) -> usize {
    let is_end =
        |&(at, mark): &(usize, &str)| mark == "\n" || text[at + 1..].starts_with([' ', '\n']);
    text.match_indices(['.', '\n']).find(is_end).map_or(text.len(), |(at, _)| at)
}
