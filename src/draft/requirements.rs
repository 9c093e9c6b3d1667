//! The requirements that a task cites, by the ids that its spec gives them.

use regex::regex;

use super::label;
use crate::plan::Task;
use crate::text::distinct;

/// Ids with these prefixes are requirements wherever they stand.
const PREFIXES: [&str; 4] = ["FR-", "NFR-", "SC-", "REQ-"];
/// Ranges would otherwise let a few bytes stand for any amount of memory.
const MOST_IDS: usize = 200;

pub fn fill(task: &mut Task) {
    let mut found = std::mem::take(&mut task.requirements);
    for line in [task.text.as_str()].into_iter().chain(task.detail.lines()) {
        if found.len() >= MOST_IDS {
            break;
        }
        // Most lines have none of the three forms, and `contains` is the quickest way to tell.
        if !line.contains("Requirement") && !line.contains("(AC") && !line.contains('-') {
            continue;
        }
        if let Some(list) = cited_list(line) {
            found.extend(listed(list));
        }
        // BMAD numbers its acceptance criteria, and cites them as "(AC: 1, 2)".
        if let Some((list, _)) = line.split_once("(AC").and_then(|(_, rest)| rest.split_once(')')) {
            let numbers = listed(&list.replace("AC", "")).into_iter();
            found.extend(numbers.map(|number| format!("AC{number}")));
        }
        if PREFIXES.iter().any(|prefix| line.contains(prefix)) {
            let is_requirement = |id: &String| PREFIXES.iter().any(|prefix| id.starts_with(prefix));
            found.extend(ids(line).filter(is_requirement));
        }
    }
    task.requirements = distinct(found.iter().take(MOST_IDS).map(String::as_str));
}

/// What follows `_Requirements:` or `**Validates: Requirements`.
fn cited_list(line: &str) -> Option<&str> {
    let (before, list) = line.split_once("Requirement")?;
    let list = list.trim_start_matches(['s', '*']);
    let is_field = list.starts_with(':') && !before.contains(char::is_alphabetic);
    (is_field || label::field(before).is_some_and(|(name, _)| name == "validates")).then_some(list)
}

/// The ids with which a list starts. Remarks in brackets are passed over, and other words end it.
pub fn listed(list: &str) -> Vec<String> {
    if !list.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let list = regex!(r"\([^()]*\)").replace_all(list, "");
    let is_prose = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && !word.contains(|c: char| c.is_ascii_digit())
            && !["and", "to", "through"].contains(&word)
    };
    let words: Vec<&str> = list.split(' ').take_while(|word| !is_prose(word)).collect();
    ids(&words.join(" ")).collect()
}

/// Each id such as `1.2`, `R3` or `AUTH-01`, with ranges written out.
fn ids(text: &str) -> impl Iterator<Item = String> {
    let pattern = regex!(
        r"(?x) (?<stem> (?: [A-Z][A-Z0-9]*- | [A-Z]+ )? (?:[0-9]+\.)* ) (?<number>[0-9]+) (?<letter>[a-z])?
        (?: \x20? (?:[-–]|\.\.|to|through) \x20? (?:[A-Z]+-?)? (?<end_stem>(?:[0-9]+\.)*) (?<end>[0-9]+) )?"
    );
    pattern
        .captures_iter(text)
        .flat_map(|found| {
            let part = |name| found.name(name).map_or("", |part| part.as_str());
            let (stem, width) = (part("stem"), part("number").len());
            let mut ids = vec![[stem, part("number"), part("letter")].concat()];
            if let (Ok(first), Ok(last)) =
                (part("number").parse::<u32>(), part("end").parse::<u32>())
                && stem.ends_with(part("end_stem"))
            {
                let rest = (first..=last).skip(1).take(MOST_IDS);
                ids.extend(rest.map(|number| format!("{stem}{number:0width$}")));
            }
            ids
        })
        .take(MOST_IDS)
}
