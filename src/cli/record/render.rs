//! Records as text for a terminal.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::cli::output::{BAD, BOLD, DIM, GOOD, Page, WIDTH};
use crate::record::{
    ActionStatus, Progress, Record, RecordListing, RecordSummary, RecordTree, Validation, short_id,
};
use crate::text::{counted, one_line, shorten};

/// Deeper records are indented no further, and show their depth as a number.
const DEEPEST_INDENT: usize = 12;
const EMPTY: &str = "No records. `pde decompose \"a request\"` stores one.";

fn local(timestamp: &str) -> String {
    let zoned = timestamp.parse().map(|time: Timestamp| time.to_zoned_datetime(TimeZone::system()));
    zoned.map_or_else(|_| "unknown".into(), |time| time.strftime("%Y-%m-%d %H:%M").to_string())
}

fn row(page: &mut Page, lead: &str, record: &RecordSummary) {
    let room = WIDTH.saturating_sub(lead.chars().count()).max(20);
    writeln!(page, "{lead}{}", shorten(&one_line(&record.primary), room));
}

pub fn list(page: &mut Page, listing: &RecordListing) {
    if listing.records.is_empty() {
        return writeln!(page, "{EMPTY}");
    }
    let has_parents = listing.records.iter().any(|record| record.parent_pde_id.is_some());
    let columns = |id: &str, time: &str, done: &str, parent: &str| {
        let parent = if has_parents { format!("{parent:8}  ") } else { String::new() };
        format!("{id:8}  {time:16}  {done:5}  {parent}")
    };
    page.styled(DIM, &(columns("ID", "CREATED", "DONE", "PARENT") + "INTENT")).plain("\n");
    for record in &listing.records {
        let done = format!("{}/{}", record.done, record.actions);
        let parent = record.parent_pde_id.as_deref().map_or("", short_id);
        row(page, &columns(short_id(&record.id), &local(&record.timestamp), &done, parent), record);
    }
    if listing.total > listing.records.len() {
        let more = listing.total - listing.records.len();
        writeln!(page, "\n{more} more; `--limit 0` lists all.");
    }
}

pub fn tree(page: &mut Page, tree: &RecordTree) {
    let Some(top) = tree.records.first() else { return writeln!(page, "{EMPTY}") };
    // For each record above the present one, how many of its children are still to come.
    let mut to_come: Vec<usize> = Vec::new();
    for record in &tree.records {
        to_come.truncate(record.depth - top.depth);
        let mut lead = String::new();
        if let Some((siblings, above)) = to_come.split_last_mut() {
            *siblings = siblings.saturating_sub(1);
            let shown = above.iter().take(DEEPEST_INDENT);
            lead.extend(shown.map(|&left| if left > 0 { "│  " } else { "   " }));
            lead.push_str(if *siblings > 0 { "├─ " } else { "└─ " });
            lead.extend((above.len() > DEEPEST_INDENT).then(|| format!("({}) ", record.depth)));
        }
        let lead = format!("{lead}{}  {}/{}  ", short_id(&record.id), record.done, record.actions);
        row(page, &lead, record);
        to_come.push(record.children.len());
    }
}

pub fn record(page: &mut Page, record: &Record) {
    let (result, primary) = (&record.result, &record.result.primary);
    page.styled(BOLD, &record.id);
    writeln!(page, "  {}\n", local(&record.timestamp));
    let (urgency, percent) = (primary.urgency.name(), (primary.confidence * 100.0).round());
    let intent = format!("{} → {} ({urgency}, {percent}%)", primary.action, primary.target);
    let also: Vec<String> = result
        .secondary
        .iter()
        .map(|intent| format!("{} {}", intent.action, intent.target))
        .collect();
    let (outputs, constraints) = (&result.outputs, record.constraints());
    let facts = [
        ("Parent", record.parent_pde_id.clone().unwrap_or_default()),
        ("Request", shorten(&one_line(&record.prompt), 280)),
        ("Intent", intent),
        ("Also", also.join("; ")),
        ("Files", result.context.files_needed.join(", ")),
        ("Tools", result.context.tools_required.join(", ")),
        ("Assumes", record.assumptions().join("; ")),
        ("Limits", constraints.join("; ")),
        (
            "Outputs",
            [&outputs.artifacts[..], &outputs.updates, &outputs.communications].concat().join(", "),
        ),
    ];
    for (name, text) in facts.iter().filter(|(_, text)| !text.is_empty()) {
        page.wrapped(&format!("{name:9}"), text);
    }
    let progress = Progress::of(record);
    if progress.total > 0 {
        page.heading(&format!("Actions ({} of {} done)", progress.done, progress.total));
        progress.actions.iter().for_each(|action| step(page, action, progress.total));
    }
    questions(page, &record.questions());
    page.plain("\n");
    next_step(page, &progress);
}

pub fn ticked(page: &mut Page, progress: &Progress, numbers: &[usize]) {
    let show = |page: &mut Page, numbers: &[usize]| {
        let actions = numbers.iter().filter_map(|number| progress.actions.get(number - 1));
        actions.for_each(|action| step(page, action, progress.total));
    };
    page.styled(BOLD, &format!("{} of {} done", progress.done, progress.total)).plain("\n");
    show(page, numbers);
    if !progress.ready.is_empty() {
        page.heading("Ready");
        show(page, &progress.ready);
    }
    page.plain("\n");
    next_step(page, progress);
}

pub fn validation(page: &mut Page, validation: &Validation) {
    let (style, verdict) = if validation.is_valid { (GOOD, "valid") } else { (BAD, "not valid") };
    page.plain(short_id(&validation.id)).plain(" is ").styled(style, verdict);
    let (coherence, completeness) = (validation.coherence_score, validation.completeness_score);
    writeln!(page, ": coherence {coherence}, completeness {completeness}");
    let mut file = None;
    for fault in validation.faults() {
        // A record's path fills a line, so it stands once.
        if file.replace(&fault.file) != Some(&fault.file) {
            page.plain("\n").styled(DIM, fault.file.as_deref().unwrap_or_default()).plain("\n");
        }
        page.diagnostic(&crate::diagnostic::Diagnostic { file: None, ..fault.clone() });
    }
    questions(page, &validation.questions);
    if validation.is_valid {
        let id = short_id(&validation.id);
        writeln!(page, "\nNext: pde next {id}, or pde project plan add --from {id}");
    }
}

fn questions(page: &mut Page, questions: &[String]) {
    if !questions.is_empty() {
        page.heading(&counted(questions.len(), "open question"));
    }
    for question in questions {
        page.wrapped("  ? ", question);
    }
}

fn step(page: &mut Page, step: &ActionStatus, total: usize) {
    let (mark, digits) = (if step.completed { 'x' } else { ' ' }, total.to_string().len());
    let lead = format!("  [{mark}] {:digits$}. ", step.number);
    let after = step.after().map(|after| format!(", after {after}")).unwrap_or_default();
    page.wrapped(
        &lead,
        &format!("{} ({}{after})", step.text, step.direction.unwrap_or_default().name()),
    );
    if !step.skills.is_empty() {
        page.wrapped(&format!("{:1$}skills: ", "", lead.len()), &step.skills.join(", "));
    }
}

fn next_step(page: &mut Page, progress: &Progress) {
    let id = short_id(&progress.id);
    match progress.ready.first() {
        Some(number) => writeln!(page, "Next: do action {number}, then `pde tick {id} {number}`"),
        None if progress.total == 0 => writeln!(page, "This record has no action."),
        None if progress.done == progress.total => writeln!(page, "Nothing is left to do."),
        None => writeln!(page, "No action can start; `pde validate {id}` says why."),
    }
}
