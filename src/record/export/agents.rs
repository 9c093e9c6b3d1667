//! The `AGENTS.md` in a record's folder. It holds no progress, so it never goes stale.

use super::{bullet, quoted, section};
use crate::record::{Progress, Record};
use crate::text::escape::markdown_line as line;

pub fn agents(record: &Record) -> String {
    let id = line(&record.id).replace('`', "");
    let primary = &record.result.primary;
    let routine = [
        format!("1. In the folder that holds `.pde/`, run `pde next {id}` for the next action."),
        "2. Do it, after reading the skills and lessons that apply to it.".to_owned(),
        format!("3. Run `pde tick {id} N` with its number, and go on with the next."),
        format!("4. Split an action that is too large with `pde decompose --parent {id} TEXT`."),
    ];
    let actions = Progress::of(record).actions.into_iter().map(|step| {
        let after = step.after().map(|after| format!(" (after {})", line(&after)));
        let skills = Some(step.skills.join(", ")).filter(|names| !names.is_empty());
        let skills = skills.map(|names| format!("\n   - Skills: {}", line(&names)));
        let rest = after.unwrap_or_default() + &skills.unwrap_or_default();
        format!("{}. {}{rest}", step.number, line(&step.text))
    });
    let constraints = record.constraints().iter();
    [
        format!("# Plan: {} {}\n", line(&primary.action), line(&primary.target)),
        section("## Request", quoted(&record.prompt)),
        section("## Ask first", record.questions().iter().map(|question| bullet(question))),
        section("## Constraints", constraints.map(|constraint| bullet(constraint))),
        section("## Actions", actions),
        section("## How to work", routine),
    ]
    .concat()
}
