//! The context for a plan: its brief, with strong matches only.

use super::session::Session;
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::Harness;
use crate::ops;
use crate::plan::Plan;
use crate::surface::Entry;
use crate::text::{self, escape};

const HEADING: &str = "pde: these installed entries match the plan.";

/// The context and the entries that it names.
pub fn context(
    workspace: &Workspace,
    plan: &Plan,
    harness: Harness,
    session: &Session,
    budget: usize,
) -> Result<(String, Vec<Entry>)> {
    let budget = budget.saturating_sub(text::estimate_tokens(HEADING));
    let brief = ops::suggest_for_plan(workspace, plan, budget, |entry| !session.was_told(entry))?;
    let mut context = format!("{HEADING} {}", brief.summary);
    let mut named = Vec::new();
    for mut item in brief.entries {
        item.name = item.entry.name_in(harness).to_owned();
        let is_only_a_file = item.entry.path.is_some() && !item.entry.is_loaded_by(harness);
        let read = if is_only_a_file { "Read this file:" } else { "Read:" };
        for line in item.to_string().replace("\n  Read:", &format!("\n  {read}")).lines() {
            let indent = if line.starts_with(' ') { "  " } else { "" };
            context.push_str(&format!("\n{indent}{}", escape::visible(line)));
        }
        named.push(item.entry);
    }
    Ok((context, named))
}
