//! The context for a plan: its brief, with strong matches only.

use super::offer::{may_offer, own_name};
use super::session::Session;
use crate::brief::{self, Level};
use crate::config::Workspace;
use crate::error::Result;
use crate::harness::Harness;
use crate::plan::Plan;
use crate::surface::{Entry, Selection};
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
    // Our own skills make plans, and are no help in carrying one out.
    let may_offer = |entry: &Entry| {
        own_name(entry).is_none() && !session.was_told(entry) && may_offer(workspace, entry)
    };
    let mut options = brief::BriefOptions {
        least: Level::Strong,
        with_notes: false,
        may_offer: &may_offer,
        ..brief::BriefOptions::new(workspace)
    };
    options.align.token_budget = budget.saturating_sub(text::estimate_tokens(HEADING));
    let brief = brief::of(workspace, plan, &Selection::default(), &options)?;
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
