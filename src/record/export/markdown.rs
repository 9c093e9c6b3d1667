//! The Markdown beside each record, in the layout that mcp-pde writes.

use std::collections::HashMap;

use super::{bullet, quoted, section};
use crate::record::{DecompositionResult, Direction, DirectionItem, Record, StackAction};
use crate::text::escape::markdown_line as line;
use crate::text::one_line;

pub fn markdown(record: &Record) -> String {
    let result = &record.result;
    let (context, outputs) = (&result.context, &result.outputs);
    let parent = |id: &String| format!("\n**Parent PDE:** `{}`\n", line(id).replace('`', ""));
    let context = [
        ("Files Needed", &context.files_needed),
        ("Tools Required", &context.tools_required),
        ("Assumptions", &context.assumptions),
    ];
    let outputs = [
        ("Artifacts", &outputs.artifacts),
        ("Updates", &outputs.updates),
        ("Communications", &outputs.communications),
    ];
    let checklist = result.action_stack.iter().map(|action| {
        format!("- [{}] {}", if action.completed { 'x' } else { ' ' }, label(action, line))
    });
    [
        "# Prompt Decomposition\n".to_owned(),
        record.parent_pde_id.as_ref().map(parent).unwrap_or_default(),
        "\n## Four Directions\n".to_owned(),
        Direction::ALL.map(|way| direction(way, result.directions.of(way))).concat(),
        section("## Original Prompt", quoted(&record.prompt)),
        section("## Primary Intent", primary(result)),
        section("## Secondary Intents", secondary(result)),
        section("## Context Requirements", lists(context)),
        section("## Expected Outputs", lists(outputs)),
        section("## Action Stack", checklist),
        section("## Ambiguity Flags", ambiguities(result)),
    ]
    .concat()
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0).round())
}

fn direction(way: Direction, items: &[DirectionItem]) -> String {
    let title = format!("### {} {} — {}", way.emoji(), way.name().to_uppercase(), way.meaning());
    let lines = items.iter().map(|item| {
        let hint = if item.implicit { " _(implicit)_" } else { "" };
        format!("{} [{}]{hint}", bullet(&item.text), percent(item.confidence))
    });
    section(&title, lines)
}

fn primary(result: &DecompositionResult) -> [String; 4] {
    [
        format!("**Action:** {}", line(&result.primary.action)),
        format!("**Target:** {}", line(&result.primary.target)),
        format!("**Urgency:** {}", result.primary.urgency.name()),
        format!("**Confidence:** {}", percent(result.primary.confidence)),
    ]
}

fn secondary(result: &DecompositionResult) -> impl Iterator<Item = String> {
    result.secondary.iter().zip(1..).map(|(intent, number): (_, usize)| {
        let how = if intent.implicit { "implicit" } else { "explicit" };
        let after = intent.dependency.as_ref().map(|on| format!("\n   - depends on: {}", line(on)));
        let (action, target) = (line(&intent.action), line(&intent.target));
        format!("{number}. **{action}** — {target} _({how})_{}", after.unwrap_or_default())
    })
}

fn lists(lists: [(&str, &Vec<String>); 3]) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("{}### {title}", if lines.is_empty() { "" } else { "\n" }));
        lines.extend(items.iter().map(|item| bullet(item)));
    }
    lines
}

fn ambiguities(result: &DecompositionResult) -> impl Iterator<Item = String> {
    result.ambiguities.iter().flat_map(|ambiguity| {
        let suggestion = Some(line(&ambiguity.suggestion)).filter(|text| !text.is_empty());
        let words = format!("- **\"{}\"**", line(&ambiguity.text));
        std::iter::once(words).chain(suggestion.map(|text| format!("  - Suggestion: {text}")))
    })
}

fn label(action: &StackAction, write: fn(&str) -> String) -> String {
    let after = action.dependency.as_ref().map(|on| format!(" (depends on: {})", write(on)));
    write(&action.text) + &after.unwrap_or_default()
}

/// `text`, which a person may have edited, with the boxes of the actions at `indexes` set as they
/// are in `actions` and no other change. Also gives the indexes whose line is no longer there.
pub fn with_boxes(text: &str, actions: &[StackAction], indexes: &[usize]) -> (String, Vec<usize>) {
    let boxes = boxes(text);
    let labels: Vec<String> = actions.iter().map(|action| label(action, line)).collect();
    let mut twins: HashMap<&str, Vec<usize>> = HashMap::new();
    labels
        .iter()
        .enumerate()
        .for_each(|(index, label)| twins.entry(label).or_default().push(index));
    let box_of = |index: usize| {
        let (own, twins) = (&labels[index], &twins[labels[index].as_str()]);
        // mcp-pde escapes nothing.
        let same = boxes.get(own).or_else(|| boxes.get(&label(&actions[index], one_line)));
        if let Some(same) = same {
            return same
                .get(twins.binary_search(&index).ok()?)
                .filter(|_| same.len() == twins.len());
        }
        // A person may have added a remark to the line, or changed the dependency in the JSON.
        let bare = line(&actions[index].text);
        let starts = [format!("{own} "), format!("{bare} (depends on: ")];
        let fits = |other: &String| *other == bare || starts.iter().any(|s| other.starts_with(s));
        let mut longer = boxes
            .iter()
            .filter(|(other, _)| fits(other) && !labels.contains(other))
            .flat_map(|(_, marks)| marks);
        longer.next().filter(|_| longer.next().is_none())
    };
    let (mut edited, mut lost) = (text.to_owned(), Vec::new());
    for &index in indexes {
        match box_of(index) {
            Some(&at) => {
                edited.replace_range(at..=at, if actions[index].completed { "x" } else { " " })
            }
            None => lost.push(index),
        }
    }
    (edited, lost)
}

/// The words after each checkbox, with the offsets of the marks in such boxes.
fn boxes(text: &str) -> HashMap<String, Vec<usize>> {
    let mut boxes: HashMap<String, Vec<usize>> = HashMap::new();
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || "-*+".contains(c));
        if let Some(words) = ["[ ]", "[x]", "[X]"].iter().find_map(|mark| rest.strip_prefix(mark)) {
            boxes.entry(one_line(words)).or_default().push(start + line.len() - rest.len() + 1);
        }
        start += line.len();
    }
    boxes
}
