//! STATE.md is a digest that is often stale, so it is trusted only for what no other file records.

use regex::regex;

use super::names::{PhaseNumber, leading_digits};
use super::sections;
use crate::text::front_matter;

pub const POSITION: &str = "Current Position";
pub const DECISIONS: &str = "Decisions";
/// How the labels start of the decisions that no plan's summary records.
pub const OF_DESIGN: &str = "Design of";
pub const OF_QUICK_TASK: &str = "Quick task";

#[derive(Debug, Default)]
pub struct StateFile {
    pub milestone: Option<String>,
    pub milestone_name: Option<String>,
    /// The phase that it claims is current, with the line of the claim, from 1.
    pub phase: Option<(PhaseNumber, usize)>,
    pub completed_plans: Option<u32>,
    pub last_activity: Option<String>,
    pub blockers: Vec<String>,
    pub decisions: Vec<String>,
}

impl StateFile {
    pub fn parse(text: &str) -> Self {
        let matter = front_matter::parse(text);
        let position = sections::content(text, POSITION);
        let field = |label| {
            position.iter().find_map(|line| Some((sections::value(line.text, label)?, line.number)))
        };
        let completed = || leading_digits(matter.get("progress")?["completed_plans"].as_str()?);
        let mut blockers = sections::items(text, "Blockers");
        if blockers.is_empty() {
            blockers.extend(blocker_in_prose(text));
        }
        blockers.retain(|item| is_blocker(item));
        let mut decisions = sections::items(text, DECISIONS);
        decisions.retain(|item| !sections::is_placeholder(item));
        Self {
            milestone: matter.text("milestone").map(str::to_owned),
            // GSD writes the word itself when it knows no name.
            milestone_name: (matter.text("milestone_name").filter(|name| *name != "milestone"))
                .map(str::to_owned),
            phase: field("Phase")
                .and_then(|(value, line)| Some((PhaseNumber::leading(value)?.0, line))),
            completed_plans: completed().map(|(count, _)| count),
            last_activity: (0..position.len())
                .find_map(|at| sections::wrapped_value(&position[at..], "Last activity")),
            blockers,
            decisions,
        }
    }
}

/// The label of a decision such as `[Phase 2]: text`. It is empty if there is none.
pub fn label_of(decision: &str) -> &str {
    decision.strip_prefix('[').and_then(|rest| rest.split_once("]: ")).map_or("", |x| x.0)
}

/// The first paragraph of a section without a list, unless it starts as a denial or a prompt does.
fn blocker_in_prose(text: &str) -> Option<String> {
    let lines = sections::content(text, "Blockers");
    let paragraph = lines.chunk_by(|a, b| a.number + 1 == b.number).next()?;
    let paragraph = Vec::from_iter(paragraph.iter().map(|line| line.text.trim())).join(" ");
    let is_denial = ["No ", "Nothing"].iter().any(|start| paragraph.starts_with(start));
    (paragraph.starts_with(char::is_alphanumeric) && !is_denial && !paragraph.ends_with(':'))
        .then_some(paragraph)
}

/// False for an item that is struck out, marked as resolved, or says that there is none.
fn is_blocker(item: &str) -> bool {
    let words = item.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_struck = ["~~", "[x]", "[X]", "✅"].iter().any(|mark| item.starts_with(mark));
    let dismissal = regex!(r"^(?i)(?:resolved|no (?:active |current |known )?blockers|none\b)");
    let is_dismissed = dismissal.is_match(words) && !words.to_lowercase().starts_with("none of ");
    !is_struck && !is_dismissed && !words.is_empty() && !sections::is_placeholder(item)
}
