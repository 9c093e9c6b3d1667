//! What a section of a plan document is for, told from its heading.

use crate::draft::label::{Label, LabelKind};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SectionPurpose {
    /// It lists the work.
    Work,
    /// It explains the work, or says how to judge it.
    Background,
    /// It may list the work, if no other section does.
    Design,
    Other,
}

/// A heading that starts or ends with one of these is background, unless it names a step.
#[rustfmt::skip]
const BACKGROUND: &[&str] = &[
    "acceptance", "alternatives", "alternatives considered", "analysis", "appendix", "assumptions",
    "background", "benefits", "considerations", "constraints", "context", "criteria",
    "critical files", "current state", "decisions", "definition of done", "edge cases",
    "file map", "file structure", "findings", "goal", "goals", "key files", "legend", "success metrics",
    "motivation", "non goals", "not doing", "note", "notes", "objective", "objectives",
    "out of scope", "overview", "principles", "problem", "problem statement", "questions",
    "rationale", "references", "requirements", "risks", "root cause", "scope", "summary",
    "table of contents", "test plan", "testing strategy", "trade offs", "tradeoffs", "verification",
    "contexte", "contexto", "kontext", "背景", "验证", "検証",
];
/// These are background only as a whole name and outside the work, since a rollback can be built.
#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "contingency plan", "deferred", "further considerations", "future enhancements",
    "future improvements", "future work", "if something goes wrong", "open questions",
    "relevant files", "rollback", "rollback plan", "rollback strategy",
];
/// How the name of a section ends that lists what is not to be done, and the words that its items
/// need to be understood without it.
#[rustfmt::skip]
const EXCLUSIONS: &[(&str, &[&str])] = &[
    ("Out of scope: ", &["out of scope", "outside scope", "non goals", "not doing"]),
    ("Do not: ", &["what not to do", "things not to do"]),
    ("Do not change: ", &[
        "do not change", "do not modify", "do not touch", "not to change", "not to modify",
        "not to touch",
    ]),
];
/// A heading that starts or ends with one of these lists the work.
#[rustfmt::skip]
const WORK: &[&str] = &[
    "action items", "approach", "changes", "execution", "fix", "fixes", "implementation", "phases",
    "plan", "solution", "step by step", "steps", "task list", "tasks", "to do", "to dos", "todo",
    "todos", "work breakdown", "work items", "implementación", "umsetzung", "étapes", "步骤", "実装",
];

/// A longer heading is a sentence, in which these words mean something else.
const MOST_WORDS: usize = 5;

const DESIGN: &[&str] = &["architecture", "design", "diagnosis", "investigation", "options"];
const PURPOSES: [(SectionPurpose, &[&str]); 3] = [
    (SectionPurpose::Background, BACKGROUND),
    (SectionPurpose::Work, WORK),
    (SectionPurpose::Design, DESIGN),
];

/// The purpose of the section called `title`, with its `label`, inside one whose purpose is `outer`.
pub fn of_section(title: &str, label: Option<Label>, outer: SectionPurpose) -> SectionPurpose {
    match (label, own_purpose(label.map_or(title, |label| label.rest))) {
        (_, SectionPurpose::Work) if outer == SectionPurpose::Background => {
            let lists_tasks =
                words(title).ends_with("tasks") || words(title).starts_with("implementation");
            if lists_tasks { SectionPurpose::Work } else { outer }
        }
        // "Step 4: Verification" is a step, where "4. Verification" may be a chapter.
        (Some(label), _) if label.kind != LabelKind::Number || outer == SectionPurpose::Work => {
            outer
        }
        (_, SectionPurpose::Other) => outer,
        (_, SectionPurpose::Design) if outer != SectionPurpose::Other => outer,
        (_, purpose) => purpose,
    }
}

/// Whether `name`, a title without its label, is that of a background section and no more, as
/// "Notes" is and "Release notes" is not.
pub fn is_plainly_background(name: &str) -> bool {
    BACKGROUND.contains(&words(name).as_str())
}

/// Whether a section called `name` holds the tasks themselves, as against an account of the work.
pub fn names_tasks(name: &str) -> bool {
    let words = words(name);
    ["tasks", "task list", "steps", "to do", "todo", "action items", "work items", "work breakdown"]
        .iter()
        .any(|end| words.ends_with(end))
}

/// Whether `name` says that work follows, and nothing of what the work is.
pub fn only_announces_work(name: &str) -> bool {
    let words = words(name);
    let words = words.trim_start_matches("required ").trim_end_matches(" required");
    ["changes", "implementation steps", "steps", "tasks"].contains(&words)
}

/// Whether the checkboxes under `title` are conditions to meet, and not work to do.
pub fn lists_criteria(title: &str) -> bool {
    let words = words(title);
    words.ends_with("criteria") || words == "definition of done"
}

/// Whether the section called `name` lists what is not to be done.
pub fn rules_out(name: &str) -> bool {
    let words = words(name);
    words.split(' ').nth(MOST_WORDS).is_none() && exclusion(&words).is_some()
}

/// What goes before each item of such a section, from the [`words`] of its name.
pub fn exclusion(words: &str) -> Option<&'static str> {
    if ["do not", "don t", "don ts"].contains(&words) {
        return Some("Do not: ");
    }
    let found = EXCLUSIONS.iter().find(|(_, ends)| ends.iter().any(|end| words.ends_with(end)));
    found.map(|(lead, _)| *lead)
}

pub fn is_aside(name: &str) -> bool {
    ASIDES.contains(&words(name).as_str())
}

/// Whether the section called `name` says what is wanted, so that its items can stand for the work.
pub fn lists_wishes(name: &str) -> bool {
    let ends = ["goal", "goals", "objective", "objectives", "requirements"];
    let words = words(name);
    lists_criteria(name) || ends.iter().any(|end| words.ends_with(end))
}

/// Whether the section called `title` says how to try the work out.
pub fn lists_checks(title: &str) -> bool {
    ["test plan", "testing strategy", "verification"].contains(&words(title).as_str())
        || lists_criteria(title)
}

fn own_purpose(title: &str) -> SectionPurpose {
    let words = words(title);
    if words.split(' ').nth(MOST_WORDS).is_some() {
        return SectionPurpose::Other;
    }
    if exclusion(&words).is_some() {
        return SectionPurpose::Background;
    }
    let has = |phrase: &&str| {
        words.strip_prefix(phrase).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
            || words.strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' '))
    };
    // A "Summary of changes" may be all that there is of them.
    if ["summary", "overview"].iter().any(has) && WORK.iter().any(has) {
        return SectionPurpose::Design;
    }
    PURPOSES
        .iter()
        .find(|(_, phrases)| phrases.iter().any(has))
        .map_or(SectionPurpose::Other, |(purpose, _)| *purpose)
}

/// The lower-case words of `title`, up to any remark in brackets.
pub fn words(title: &str) -> String {
    const LONGEST_NAME: usize = 200;
    let title = &title[..title.floor_char_boundary(LONGEST_NAME)];
    text::lower_words(title.split('(').next().unwrap_or(title), " ")
}
