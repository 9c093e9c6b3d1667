//! Which of a phase's requirements a new plan takes on. GSD wants each of them in some plan.

use std::collections::HashSet;

use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::project::store::ChangeSet;
use crate::project::tree::Phase;
use crate::text;

const RULE: &str = "project-requirements";

/// Those that are `given`, else those that the plan's `text` names, else all that no plan has yet.
pub fn of_new_plan(
    change: &mut ChangeSet,
    phase: &Phase,
    given: &[String],
    text: &str,
) -> Result<Vec<String>> {
    let listed = &phase.entry.requirements;
    for id in given.iter().filter(|id| !listed.is_empty() && !listed.contains(id)) {
        let message = format!("the roadmap lists no requirement `{id}` for phase {}", phase.number);
        let help = format!("it lists {}", text::shorten(&listed.join(", "), 200));
        change.diagnostics.push(Diagnostic::warning(RULE, message).help(help));
    }
    if !given.is_empty() || listed.is_empty() {
        return Ok(text::distinct(given.iter().map(String::as_str)));
    }
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let words: HashSet<&str> = words.map(|word| word.trim_end_matches('.')).collect();
    let named = Vec::from_iter(listed.iter().filter(|id| words.contains(id.as_str())).cloned());
    if !named.is_empty() {
        return Ok(named);
    }
    let mut taken = HashSet::new();
    for plan in phase.plans.iter().filter(|plan| !plan.contents.is_superseded) {
        taken.extend(plan.read(&change.folder)?.requirements);
    }
    let rest = Vec::from_iter(listed.iter().filter(|id| !taken.contains(*id)).cloned());
    if !rest.is_empty() {
        let message = format!("the plan takes on {}, which no other plan has", rest.join(", "));
        let help = "if it meets only some, edit its `requirements`; --requirement chooses them";
        change.diagnostics.push(Diagnostic::note(RULE, message).help(help));
    }
    Ok(rest)
}
