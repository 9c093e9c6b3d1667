//! Findings for a person to read.

use std::collections::HashMap;

use crate::check::{CheckRequest, Finding, ListedRule, Report};
use crate::cli::output::{BOLD, DIM, Page, WIDTH, style_of, wrap};
use crate::diagnostic::{Diagnostic, Severity};
use crate::text::{counted, shorten};

/// Of one rule's warnings or notes in one file, this many are shown and the rest are counted.
const MOST_ALIKE: usize = 3;

pub fn report(page: &mut Page, report: &Report, request: &CheckRequest) {
    let files = report.findings.chunk_by(|a, b| a.diagnostic.file == b.diagnostic.file);
    files.for_each(|findings| in_one_file(page, findings));
    let checked = &report.checked;
    let what = list(&[
        (checked.plans, "plan"),
        (checked.skills, "skill"),
        (checked.commands, "command"),
        (checked.agents, "agent"),
        (checked.rules, "rule file"),
        (checked.records, "record"),
        (checked.workflows, "workflow"),
        (checked.planning_folders, "planning folder"),
    ]);
    let found =
        list(&[(report.errors, "error"), (report.warnings, "warning"), (report.notes, "note")]);
    let summary = match (what.as_str(), found.as_str()) {
        ("", "") if request.paths.is_empty() || request.as_plan => "Nothing to check.".to_owned(),
        ("", "") => "Nothing to check. To read a file as a plan, add --plan.".to_owned(),
        ("", found) => format!("Found {found}."),
        (what, "") => format!("Checked {what}: no findings."),
        (what, found) => format!("Checked {what}: {found}."),
    };
    page.wrapped("", &summary);
    if !report.passed && request.staged {
        page.wrapped("", "These are the staged files: `git add` each one that you mend.");
    }
}

fn list(counts: &[(usize, &str)]) -> String {
    let some = counts.iter().filter(|(count, _)| *count > 0);
    some.map(|&(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

fn in_one_file(page: &mut Page, findings: &[Finding]) {
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, Finding { diagnostic, .. }) in findings.iter().enumerate() {
        alike.entry((diagnostic.rule, diagnostic.severity)).or_default().push(place);
    }
    for (place, one) in findings.iter().enumerate() {
        let Diagnostic { rule, severity, ref file, .. } = one.diagnostic;
        let rest = alike[&(rule, severity)].get(MOST_ALIKE..).unwrap_or_default();
        // A line that says "1 more" would take as much room as the finding itself.
        if severity == Severity::Error || file.is_none() || rest.len() < 2 || place < rest[0] {
            finding(page, one);
        } else if place == rest[0] {
            let message = format!("{} more in this file; --json lists them", rest.len());
            headline(page, &Diagnostic::new(rule, severity, message));
            page.plain("\n");
        }
    }
}

fn headline(page: &mut Page, diagnostic: &Diagnostic) {
    let label = format!("{}[{}]", diagnostic.severity, diagnostic.rule);
    let lines = wrap(&format!("{label}: "), "    ", &diagnostic.message);
    page.styled(style_of(diagnostic.severity), &label).plain(&lines[label.len()..]).plain("\n");
}

fn finding(page: &mut Page, Finding { diagnostic, source }: &Finding) {
    headline(page, diagnostic);
    let number = diagnostic.line.map(|line| line.to_string()).unwrap_or_default();
    let gutter = " ".repeat(number.len().max(1));
    if let Some(file) = &diagnostic.file {
        let colon = if number.is_empty() { "" } else { ":" };
        page.styled(DIM, &format!("{gutter}--> "));
        writeln!(page, "{}{colon}{number}", file.replace('\n', "\u{fffd}"));
    }
    if let Some(source) = source.as_ref().filter(|source| !source.trim().is_empty()) {
        page.styled(DIM, &format!("{number} | "));
        writeln!(page, "{}", shorten(source.trim(), WIDTH - number.len() - 3));
    }
    if let Some(help) = &diagnostic.help {
        page.wrapped(&format!("{gutter} = help: "), help);
    }
    page.plain("\n");
}

pub fn rules(page: &mut Page, rules: &[ListedRule]) {
    for rule in rules {
        page.styled(BOLD, rule.name).plain(" (");
        match rule.severity {
            Some(severity) => page.styled(style_of(severity), &severity.to_string()),
            None => page.styled(DIM, "off"),
        };
        page.plain(")\n").wrapped("  ", rule.summary);
    }
}
