//! Lists of task ids in prose, as in "Tasks 1-3 and 5".

use std::borrow::Cow;

use regex::{Captures, regex};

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
        let Some((first, has_word, rest)) = single_id(start, kind) else { break };
        is_named |= has_word;
        let dashes = ["-", "–", "..", "through ", "to "];
        let range = dashes.iter().find_map(|dash| rest.trim_start().strip_prefix(dash));
        let end = range.and_then(|end| single_id(end.trim_start(), kind));
        let end = end.filter(|(last, ..)| label::is_code(last) == label::is_code(first));
        let (last, rest) = end.map_or((None, rest), |(last, _, rest)| (Some(last), rest));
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

/// `line` with "Phase 1 Step 2" or "Step 2 of Phase 1" as `Task 1.2`, and "Phase 1" as `Task P1`.
pub fn with_phases_as_ids(line: &str) -> Cow<'_, str> {
    let pattern = regex!(
        r"(?ix-u) \b (?: (?:step|task) \ (?<before>[0-9]+) \ (?:\(|of\ |in\ ) )?
        phase \ (?<phase>[0-9]+) (?: [\ ,/:]+ (?:step|task) \ (?<after>[0-9]+) )?"
    );
    pattern.replace_all(line, |found: &Captures| {
        match found.name("before").or(found.name("after")) {
            Some(step) => format!("Task {}.{}", &found["phase"], step.as_str()),
            None => format!("Task P{}", &found["phase"]),
        }
    })
}

/// The id that starts `text`, whether a word such as "Task" leads it, and what follows it.
fn single_id(text: &str, kind: LabelKind) -> Option<(&str, bool, &str)> {
    let pattern = regex!(
        r"(?x-u)^ (?: (?<word>(?i:task|step|unit|phase)) s? \ [\ \#]* )?
        (?<id> (?:TASK-|T-|[A-Z])? [0-9] [[:alnum:]]* (?:\. [0-9] [[:alnum:]]*)* )"
    );
    let found = pattern.captures(&text[..text.floor_char_boundary(50)])?;
    let (id, word) = (found.name("id")?, found.name("word"));
    // In a plan of `Task N` items, "Step 2" means a step inside a task, so it is no task's id.
    let names_task = |word: &str| match kind {
        LabelKind::Task | LabelKind::Code => word == "task",
        LabelKind::Step | LabelKind::Number => word != "phase",
        LabelKind::Phase => word == "phase",
    };
    let is_id = label::is_number(id.as_str()) || id.as_str().starts_with(char::is_uppercase);
    (is_id && word.is_none_or(|word| names_task(&word.as_str().to_ascii_lowercase())))
        .then(|| (id.as_str(), word.is_some(), &text[id.end()..]))
}

/// `text` without a leading remark in brackets, as in "T1 (the model), T2".
fn without_aside(text: &str) -> &str {
    const LONGEST_ASIDE: usize = 200;
    let near = &text[..text.floor_char_boundary(LONGEST_ASIDE)];
    let end = near.strip_prefix('(').and_then(|_| near.find(')'));
    end.map_or(text, |end| &text[end + 1..])
}
