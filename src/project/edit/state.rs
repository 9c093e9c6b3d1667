//! Brings STATE.md into line with the roadmap and the files, and leaves the rest of it alone.

use crate::error::Result;
use crate::project::document::EditedText;
use crate::project::folder::STATE;
use crate::project::names::PhaseNumber;
use crate::project::roadmap::Milestone;
use crate::project::state::{DECISIONS, POSITION};
use crate::project::store::ChangeSet;
use crate::project::tree::{ProjectPosition, ProjectStage};
use crate::project::{sections, templates};
use crate::text::escape::yaml_string;
use crate::text::markdown;

const SESSION: &str = "Session Continuity";
/// New sections of the accumulated context go before the first of these.
pub(super) const LATER_SECTIONS: [&str; 3] = ["Pending Todos", "Deferred Items", SESSION];

/// Edits STATE.md, which is made from the template if there is none.
pub(super) fn edit(change: &mut ChangeSet, edit: impl FnOnce(&mut EditedText)) -> Result<()> {
    change.create(STATE, templates::fill(STATE, &[("date", &change.date())]));
    change.edit(STATE, edit)
}

/// Writes the position as it now is.
pub fn sync(change: &mut ChangeSet) -> Result<()> {
    let tree = change.tree()?;
    let position = tree.position();
    edit(change, |document| write_position(document, &position))
}

/// Writes the position, and `activity` as what happened last.
pub fn record(change: &mut ChangeSet, activity: &str) -> Result<()> {
    sync(change)?;
    note_activity(change, activity)
}

pub fn note_activity(change: &mut ChangeSet, activity: &str) -> Result<()> {
    let (date, minute) = (change.date(), change.minute());
    let time = change.now.timestamp().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
    edit(change, |document| {
        set_position_field(document, "Last activity", &format!("{date} — {activity}"));
        update_field(document, POSITION, "Last activity description", activity);
        update_field(document, SESSION, "Last session", &minute);
        update_field(document, SESSION, "Stopped at", activity);
        document.update_key("last_updated", &yaml_string(&time));
        document.update_key("last_activity", &date);
        document.update_key("last_activity_desc", &yaml_string(activity));
        document.update_key("stopped_at", &yaml_string(activity));
    })
}

pub fn set_milestone(change: &mut ChangeSet, milestone: Option<&Milestone>) -> Result<()> {
    edit(change, |document| match milestone {
        Some(Milestone { version, name, .. }) => {
            // In quotes, GSD would not limit itself to this milestone.
            let is_plain = version.chars().all(|c| c.is_alphanumeric() || ".-".contains(c));
            let version = if is_plain { version.clone() } else { yaml_string(version) };
            document.set_key("milestone", &version);
            document.set_key("milestone_name", &yaml_string(name));
        }
        None => ["milestone", "milestone_name"].iter().for_each(|key| document.remove_key(key)),
    })
}

/// What the decisions of a phase's plans are listed under.
pub fn phase_label(number: &PhaseNumber) -> String {
    format!("Phase {number}")
}

/// A decision as the list has it.
pub fn decision_item(label: &str, decision: &str) -> String {
    format!("[{label}]: {}", templates::inline(decision))
}

/// Lists those `decisions` under `label` that are not listed yet.
pub fn add_decisions(change: &mut ChangeSet, label: &str, decisions: &[String]) -> Result<()> {
    edit(change, |document| {
        let listed = sections::items(&document.text(), DECISIONS);
        let given = decisions.iter().filter(|text| !text.trim().is_empty());
        let new = given.map(|text| decision_item(label, text)).filter(|i| !listed.contains(i));
        let items: String = new.map(|item| format!("- {item}\n")).collect();
        if !items.is_empty() {
            let section = document.section("###", DECISIONS, &LATER_SECTIONS);
            document.append_to(section, &items);
        }
    })
}

/// Drops the decisions that are replaced or now kept elsewhere, so that the digest stays short.
pub fn drop_decisions(change: &mut ChangeSet, is_dropped: impl Fn(&str) -> bool) -> Result<()> {
    edit(change, |document| {
        let text = document.text();
        let lines = sections::content(&text, DECISIONS);
        let mut gone = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(item) = markdown::list_item(line.text) else { continue };
            let rest = sections::continuation(&lines[index..]);
            if is_dropped(&sections::unwrapped(item.text, rest)) {
                gone.extend(line.number - 1..line.number + rest.len());
            }
        }
        document.remove(|at| gone.binary_search(&at).is_ok());
        let is_emptied = sections::content(&document.text(), DECISIONS).is_empty();
        if let Some(&first) = gone.first().filter(|_| is_emptied) {
            document.insert(first, "None yet.");
        }
    })
}

fn write_position(document: &mut EditedText, position: &ProjectPosition) {
    let last = position.phases.last().copied();
    let (phase, plan, focus) = match position.phase.or(last).zip(last) {
        Some((phase, last)) => {
            let (number, name, total) = (&phase.number, &phase.entry.name, phase.plans.len());
            let index = position.plan().and_then(|p| phase.plans.iter().position(|o| o.id == p.id));
            let plan = format!("{} of {total} in current phase", index.map_or(total, |at| at + 1));
            let plan = if total == 0 { "Not started".to_owned() } else { plan };
            document.update_key("current_phase", &number.padded());
            // The state of a workstream that GSD made has these, and GSD reads them first.
            update_field(document, POSITION, "Current phase", &number.padded());
            update_field(document, POSITION, "Current phase name", name);
            document.update_key("current_phase_name", &yaml_string(name));
            (
                format!("{number} of {} ({name})", last.number),
                plan,
                format!("Phase {number} — {name}"),
            )
        }
        None => {
            document.remove_key("current_phase");
            document.remove_key("current_phase_name");
            (
                "None open".to_owned(),
                "Not started".to_owned(),
                "Planning what comes next".to_owned(),
            )
        }
    };
    let (status, bar) = (position.stage.label(), position.bar());
    for (label, value) in
        [("Phase", &*phase), ("Plan", &plan), ("Status", status), ("Progress", &bar)]
    {
        set_position_field(document, label, value);
    }
    for section in ["Project Reference", POSITION] {
        update_field(document, section, "Current focus", &focus);
    }
    write_counts(document, position);
}

fn write_counts(document: &mut EditedText, position: &ProjectPosition) {
    let status = match position.stage {
        ProjectStage::ReadyToExecute | ProjectStage::InProgress => "executing",
        ProjectStage::ReadyToShip | ProjectStage::Shipped => "completed",
        _ => "planning",
    };
    document.update_key("status", status);
    let phases = || position.phases.iter();
    let counts = [
        ("  total_phases", phases().count()),
        ("  completed_phases", phases().filter(|phase| !phase.has_work()).count()),
        ("  total_plans", phases().map(|phase| phase.plans.len()).sum()),
        ("  completed_plans", phases().map(|phase| phase.done()).sum()),
        ("  percent", position.percent()),
    ];
    for (key, count) in counts {
        document.update_key(key, &count.to_string());
    }
}

/// Changes `Label: value` in a section, with the lines that it wraps onto, and tells whether it is there.
fn update_field(document: &mut EditedText, section: &str, label: &str, value: &str) -> bool {
    let text = document.text();
    let lines = sections::content(&text, section);
    let mut fields = lines.iter().enumerate();
    let found = fields.find_map(|(at, line)| Some((at, sections::value_start(line.text, label)?)));
    if let Some((index, start)) = found {
        let (line, wrapped) = (lines[index], sections::continuation(&lines[index..]).len());
        document.set(line.number - 1, &format!("{} {value}", line.text[..start].trim_end()));
        document.remove(|at| (line.number..line.number + wrapped).contains(&at));
    }
    found.is_some()
}

fn set_position_field(document: &mut EditedText, label: &str, value: &str) {
    if !update_field(document, POSITION, label, value) {
        let section = document.section("##", POSITION, &["Accumulated Context", SESSION]);
        document.append_to(section, &format!("{label}: {value}"));
    }
}
