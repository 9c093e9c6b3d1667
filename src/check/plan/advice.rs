//! What aligning a plan has to say. It is advice, unless the caller set a gate.

use rustc_hash::FxHashSet;

use super::citations::spelling;
use super::context::{Context, PlanFile};
use crate::align::{self, AlignedTask, Change, Confidence, Options};
use crate::check::{installed, rules};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::limits;
use crate::plan::{Plan, Task};
use crate::surface::Kind;
use crate::text::counted;

/// Plans share a pass over the surface, and each pass counts the words of them all.
const PLANS_IN_A_PASS: usize = 32;

pub fn check(mut plans: Vec<(&PlanFile, &Plan)>, context: Context) -> Result<Vec<Diagnostic>> {
    let gate = context.request.min_coverage;
    plans.retain(|(plan, Plan { tasks, .. })| {
        gate.is_some() || is_shown(plan, tasks, context) && tasks.iter().any(|task| task.is_open())
    });
    if plans.is_empty() {
        return Ok(Vec::new());
    }
    let has_surface = context
        .entries
        .iter()
        .any(|entry| entry.is_in_surface && entry.place.kind != Kind::Learning);
    let surface = installed::surface_of(context.entries).with_project_switches(context.workspace);
    let mut options = Options::new(context.workspace);
    // A commit is judged by what it holds, and the other plans in the working tree are not that.
    options.no_history = true;
    let mut found = Vec::new();
    for plans in passes(&plans) {
        let read: Vec<&Plan> = plans.iter().map(|&(_, read)| read).collect();
        let (_, aligned) = align::align_plans(&read, &surface, &options)?;
        for (&(plan, Plan { tasks, .. }), aligned) in plans.iter().zip(aligned) {
            let matched = aligned.iter().filter(|task| task.matched).count();
            let is_advised = has_surface && is_shown(plan, tasks, context);
            let mut own = if is_advised { advise(plan, tasks, &aligned) } else { Vec::new() };
            own.extend(gate.and_then(|least| low_coverage(matched, tasks, least)));
            found.extend(own.into_iter().map(|finding| finding.in_file(&plan.file)));
        }
    }
    Ok(found)
}

/// A pass is held to the word limit of one plan, so it ends before it would exceed that.
fn passes<'a>(plans: &[(&'a PlanFile, &'a Plan)]) -> Vec<Vec<(&'a PlanFile, &'a Plan)>> {
    let (mut passes, mut words) = (Vec::<Vec<_>>::new(), 0);
    for &(plan, read) in plans {
        let own: usize = read.tasks.iter().map(Task::word_count).sum();
        words += own;
        match passes.last_mut() {
            Some(pass)
                if pass.len() < PLANS_IN_A_PASS && limits::check_word_count(words).is_ok() =>
            {
                pass.push((plan, read));
            }
            _ => {
                passes.push(vec![(plan, read)]);
                words = own;
            }
        }
    }
    passes
}

/// Aligning is most of the cost of a check, so it is left out where nobody would see its advice.
fn is_shown(plan: &PlanFile, tasks: &[Task], Context { workspace, request, .. }: Context) -> bool {
    // Each tick changes the plan, so the same notes would come back at every commit.
    let is_under_way = request.staged && !tasks.iter().all(Task::is_open);
    let wants_notes = !request.without_notes && !is_under_way;
    let advice = [rules::UNCITED_MATCH, rules::GRANULARITY, rules::UNMATCHED_TASKS];
    let mut levels =
        advice.iter().filter_map(|rule| rules::level(&workspace.config, rule.name, rule.severity));
    !plan.is_ours() && levels.any(|level| level != Severity::Note || wants_notes)
}

fn advise(plan: &PlanFile, tasks: &[Task], aligned: &[AlignedTask]) -> Vec<Diagnostic> {
    let is_open = |(task, _): &(&Task, &AlignedTask)| task.is_open() && !task.checkpoint;
    let open: Vec<_> = tasks.iter().zip(aligned).filter(is_open).map(|pair| pair.1).collect();
    let mut found = uncited(&plan.text, &open);
    found.extend(open.iter().flat_map(|task| granularity(task)));
    found.extend(unmatched(&open));
    found
}

fn low_coverage(matched: usize, tasks: &[Task], least: f64) -> Option<Diagnostic> {
    let share = matched as f64 / tasks.len().max(1) as f64;
    let message = format!(
        "{matched} of {} match something installed, a coverage below {least}",
        counted(tasks.len(), "task")
    );
    let finding = rules::LOW_COVERAGE.at(tasks.first().map_or(1, |task| task.line), message);
    (share < least)
        .then(|| finding.help("`pde skills align --scope project` shows the near misses"))
}

/// Once for each entry, at the first task that it fits.
fn uncited(text: &str, open: &[&AlignedTask]) -> Vec<Diagnostic> {
    let text = spelling(text);
    let is_word = |c: char| c.is_alphanumeric() || c == '-';
    let mut settled: FxHashSet<&str> = text.split(|c| !is_word(c)).collect();
    let mut told = FxHashSet::default();
    settled.extend(text.split(|c| !is_word(c) && c != '/'));
    let finding = |task: &&AlignedTask| {
        let best = task
            .matches
            .first()
            .filter(|one| one.confidence == Some(Confidence::Strong) && !one.general)?;
        let name = spelling(&best.name);
        (!settled.contains(name.as_str()) && told.insert(name)).then(|| {
            let message = format!(
                "the {} `{}` fits this task, and the plan never names it",
                best.kind, best.name
            );
            rules::UNCITED_MATCH
                .at(task.line, message)
                .help(format!("read {} and cite it", best.file))
        })
    };
    open.iter().filter_map(finding).collect()
}

fn granularity(task: &AlignedTask) -> impl Iterator<Item = Diagnostic> {
    let sizes = task.advice.iter().filter(|one| !matches!(one.change, Change::Reword { .. }));
    sizes.map(|advice| rules::GRANULARITY.at(task.line, &advice.message))
}

fn unmatched(open: &[&AlignedTask]) -> Option<Diagnostic> {
    const MOST_SHOWN: usize = 6;
    let lines: Vec<usize> =
        open.iter().filter(|task| !task.matched).map(|task| task.line).collect();
    let shown: Vec<String> = lines.iter().take(MOST_SHOWN).map(usize::to_string).collect();
    let more = if lines.len() > MOST_SHOWN { ", …" } else { "" };
    let message = format!(
        "nothing installed matches {} of {} ({} {}{more})",
        lines.len(),
        counted(open.len(), "open task"),
        if lines.len() == 1 { "line" } else { "lines" },
        shown.join(", ")
    );
    (!lines.is_empty()).then(|| rules::UNMATCHED_TASKS.says(message))
}
