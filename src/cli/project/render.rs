//! The results of the `project` commands as text.

use crate::cli::output::{BOLD, DIM, GOOD, Page};
use crate::cli::progress::render_checklist;
use crate::project::{
    ChangeReport, DoctorReport, FilledRole, ProjectStage, ProjectStatus, QuickList, Roles,
    SettingValue, Suggestion,
};
use crate::text::{counted, shorten};

/// Long decisions and blockers are whole in the JSON.
const LONGEST_NOTE: usize = 220;

pub fn status(page: &mut Page, status: &ProjectStatus) {
    if let Some(name) = &status.workstream {
        page.styled(BOLD, &format!("Workstream {name}")).plain("\n");
    }
    if let Some(version) = &status.milestone {
        let name = status.milestone_name.as_deref().unwrap_or_default();
        page.styled(BOLD, format!("Milestone {version} {name}").trim_end()).plain("\n");
    }
    let open = &status.open;
    match status.stage {
        ProjectStage::NotUnderstood => writeln!(page, "The roadmap is not fully understood."),
        ProjectStage::NoPhases => writeln!(page, "No phases yet."),
        ProjectStage::Shipped => {
            writeln!(page, "Shipped: {}.", counted(status.all.phases, "phase"))
        }
        _ => {
            let (phases, plans) = (counted(open.phases, "phase"), counted(open.plans, "plan"));
            let (complete, done) = (open.complete_phases.len(), open.done);
            writeln!(page, "{}  {complete} of {phases}, {done} of {plans}", status.progress_bar);
        }
    }
    phases(page, status);
    if let Some(list) = &status.current_plan {
        render_checklist(page, &format!("Plan {}", list.plan), list);
    }
    let decisions = status.decisions.iter().map(|decision| match &decision.plan {
        Some(plan) => format!("{plan}: {}", decision.text),
        None => decision.text.clone(),
    });
    list(page, "Blockers", &status.blockers);
    list(page, "Recent decisions", &decisions.collect::<Vec<_>>());
    list(page, "Hand-over notes, which may be out of date", &status.handovers);
    let mismatches = status.ticked_without_summary.len() + status.summary_without_tick.len();
    if mismatches > 0 {
        let plans = counted(mismatches, "plan");
        writeln!(page, "\nTick and summary disagree on {plans}, counted as done.");
    }
    page.plain("\n");
    step(page, &status.next);
}

fn phases(page: &mut Page, status: &ProjectStatus) {
    let open = || status.phases.iter().filter(|phase| phase.open);
    let width = open().map(|phase| phase.number.len()).max().unwrap_or(0);
    page.plain(if width > 0 { "\n" } else { "" });
    for phase in open() {
        let (style, mark) = match phase.complete {
            _ if status.phase.as_ref() == Some(&phase.number) => (BOLD, "▸"),
            true => (GOOD, "✓"),
            false => (DIM, "·"),
        };
        page.plain("  ").styled(style, mark);
        write!(page, " {:width$}  {}", phase.number, shorten(&phase.name, 56));
        if phase.plans > 0 {
            page.styled(DIM, &format!("  {}/{}", phase.done, phase.plans));
        }
        page.plain("\n");
    }
}

fn list(page: &mut Page, title: &str, items: &[String]) {
    if !items.is_empty() {
        page.heading(title);
    }
    for item in items {
        page.wrapped("  - ", &shorten(item, LONGEST_NOTE));
    }
}

fn step(page: &mut Page, step: &Suggestion) {
    page.wrapped("Next: ", &shorten(&step.text, LONGEST_NOTE));
    if let Some(file) = &step.file {
        writeln!(page, "  read {file}");
    }
    writeln!(page, "  {}", step.command);
}

pub fn outcome(page: &mut Page, outcome: &ChangeReport) {
    changes(page, outcome);
    if let Some(next) = &outcome.next {
        step(page, next);
    }
}

fn changes(page: &mut Page, outcome: &ChangeReport) {
    page.styled(GOOD, &crate::text::capitalised(&outcome.message)).plain("\n");
    outcome.written.iter().for_each(|file| writeln!(page, "  wrote {file}"));
    outcome.removed.iter().for_each(|file| writeln!(page, "  removed {file}"));
    outcome.commit.iter().for_each(|commit| writeln!(page, "  committed as {commit}"));
}

pub fn examination(page: &mut Page, fixed: Option<&ChangeReport>, report: &DoctorReport) {
    fixed.into_iter().for_each(|fixed| changes(page, fixed));
    report.findings.iter().for_each(|finding| page.diagnostic(finding));
    match report.findings.len() {
        0 => writeln!(page, "No findings."),
        count => writeln!(page, "{}.", counted(count, "finding")),
    }
}

pub fn quick_tasks(page: &mut Page, list: &QuickList) {
    for task in &list.tasks {
        let mark = if task.done { 'x' } else { ' ' };
        page.wrapped(&format!("[{mark}] {}  ", task.id), &task.description);
    }
    if list.tasks.is_empty() {
        writeln!(page, "No quick tasks. Start one with `pde project quick new TITLE`.");
    }
}

pub fn role(page: &mut Page, role: &FilledRole) {
    let found = &role.resolution;
    page.styled(BOLD, &found.role);
    match &found.found_by {
        Some(_) => writeln!(page, ": use the skill `{}` of {}", found.skill, found.provider),
        None => writeln!(page, ": follow this prompt"),
    }
    found.file.iter().for_each(|file| writeln!(page, "  {file}"));
    if let Some(prompt) = &found.prompt {
        page.wrapped("  ", prompt);
    }
    page.heading("Context");
    role.context.iter().for_each(|file| writeln!(page, "  {file}"));
    page.plain("\n").wrapped("Capture: ", role.artifact.what);
    writeln!(page, "  {}", role.artifact.command);
}

pub fn roles(page: &mut Page, roles: &Roles) {
    writeln!(page, "Provider: {}", roles.provider);
    for role in &roles.roles {
        let skill = if role.found_by.is_some() { &role.skill } else { "(manual prompt)" };
        writeln!(page, "  {:15} {skill}", role.role);
    }
}

pub fn setting(page: &mut Page, setting: &SettingValue) {
    match setting.value.as_str() {
        Some(text) => writeln!(page, "{text}"),
        None => writeln!(page, "{:#}", setting.value),
    }
}
