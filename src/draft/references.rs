//! Lists of task ids in prose, as in "Tasks 1-3 and 5".

use super::label::{self, LabelKind};

/// After an id, these show that it belongs to another plan.
const ELSEWHERE: &[&str] = &["of ", "from ", "in "];

/// An id, or a range of ids, as written.
pub struct Reference<'a> {
    pub first: &'a str,
    pub last: Option<&'a str>,
    /// Written as `Task 3` or `T003`, so it is no mere number.
    pub is_named: bool,
}

/// The list of ids that starts `text`, and what follows it. `kind` is how tasks are labelled.
pub fn references(mut text: &str, kind: LabelKind) -> (Vec<Reference<'_>>, &str) {
    let mut found = Vec::new();
    let mut is_named = false;
    loop {
        let start = text.trim_start_matches([' ', ':', '*', '_', '`', '[', ',', '&', '+', '/']);
        let start = start.strip_prefix("and ").unwrap_or(start);
        let (from_id, has_word) = without_task_word(start, kind);
        is_named |= has_word;
        let Some((first, last, rest)) = id_or_range(from_id, kind) else { break };
        let rest = rest.trim_start_matches(['`', '*', '_', ']']);
        let next = rest.trim_start();
        let is_named = is_named || label::is_code(first);
        // In "depends on 3 services" and "Task 1, 2 days later" the number is an amount.
        let goes_on = next.starts_with(char::is_alphanumeric) && !next.starts_with("and ");
        let is_amount = goes_on && !has_word && !label::is_code(first);
        if is_amount || ELSEWHERE.iter().any(|word| next.starts_with(word)) {
            break;
        }
        found.push(Reference { first, last, is_named });
        text = without_aside(next);
    }
    (found, text)
}

/// Where the tasks are called tasks, "Step 2" is a step inside one, and so on.
fn without_task_word(text: &str, kind: LabelKind) -> (&str, bool) {
    let words: &[&str] = match kind {
        LabelKind::Task | LabelKind::Code => &["task"],
        LabelKind::Step | LabelKind::Number => &["task", "step"],
        LabelKind::Phase => &["phase"],
    };
    let starts =
        |word: &&&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let rest = words.iter().find(starts).map(|word| text[word.len()..].trim_start_matches('s'));
    let rest = rest.filter(|rest| rest.starts_with(' '));
    rest.map_or((text, false), |rest| (rest.trim_start_matches([' ', '#']), true))
}

fn id_or_range(text: &str, kind: LabelKind) -> Option<(&str, Option<&str>, &str)> {
    let first = single_id(text)?;
    let rest = &text[first.len()..];
    let dashes = ["-", "–", "..", "through ", "to "];
    let range = dashes.iter().find_map(|dash| rest.trim_start().strip_prefix(dash));
    let from_last =
        range.map(|rest| without_task_word(rest.trim_start(), kind).0).unwrap_or_default();
    let is_alike = |last: &&str| label::is_code(last) == label::is_code(first);
    Some(match single_id(from_last).filter(is_alike) {
        Some(last) => (first, Some(last), &from_last[last.len()..]),
        None => (first, None, rest),
    })
}

/// The id that starts `text`. A hyphen after a digit starts a range instead.
fn single_id(text: &str) -> Option<&str> {
    let id = label::leading_id(&text[..text.floor_char_boundary(40)]);
    let digit = id.find(|c: char| c.is_ascii_digit())?;
    let id = id[digit..].find('-').map_or(id, |dash| &id[..digit + dash]);
    let is_lettered = digit == 1 && id.starts_with(|c: char| c.is_ascii_uppercase());
    (label::is_code(id) || label::is_number(id) || is_lettered).then_some(id)
}

/// `text` without a leading remark in brackets, as in "T1 (the model), T2".
fn without_aside(text: &str) -> &str {
    const LONGEST_ASIDE: usize = 200;
    let near = &text[..text.floor_char_boundary(LONGEST_ASIDE)];
    let end = near.strip_prefix('(').and_then(|_| near.find(')'));
    end.map_or(text, |end| &text[end + 1..])
}
