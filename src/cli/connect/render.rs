//! An install or uninstall report as text.

use anstyle::Style;

use crate::cli::output::{BAD, DIM, DOUBTFUL, GOOD, Page};
use crate::install::{ChangeKind, InstallReport};

pub fn report(page: &mut Page, report: &InstallReport, user: bool) {
    if report.changes.is_empty() {
        let (place, other) = match user {
            true => ("your home folder", "Drop --user to look in the project."),
            false => ("this project", "Add --user to look in your home folder."),
        };
        writeln!(page, "Found nothing that `pde install` added to {place}.\n{other}");
        return;
    }
    let words = report.changes.iter().map(|change| word(change.action, report.dry_run).0.len());
    let word_width = words.max().unwrap_or(0);
    let what_width = report.changes.iter().map(|change| change.what.len()).max().unwrap_or(0);
    for change in &report.changes {
        let (word, style) = word(change.action, report.dry_run);
        page.styled(style, &format!("{word:word_width$}"));
        writeln!(page, "  {:what_width$}  {}", change.what, change.file);
    }
    for change in &report.changes {
        if let Some(snippet) = &change.snippet {
            writeln!(page, "\nTo add the {} by hand, put this in {}:\n", change.what, change.file);
            snippet.lines().for_each(|line| writeln!(page, "    {line}"));
        }
    }
    let is_new = |action| matches!(action, ChangeKind::Added | ChangeKind::Updated);
    if report.dry_run {
        writeln!(page, "\nNothing was changed. Run it again without --dry-run.");
    } else if report.error.is_none() && report.changes.iter().any(|change| is_new(change.action)) {
        writeln!(page);
        for step in &report.next {
            page.wrapped("", step);
        }
    }
}

fn word(action: ChangeKind, dry_run: bool) -> (&'static str, Style) {
    match (action, dry_run) {
        (ChangeKind::Added, false) => ("added", GOOD),
        (ChangeKind::Added, true) => ("would add", GOOD),
        (ChangeKind::Updated, false) => ("updated", GOOD),
        (ChangeKind::Updated, true) => ("would update", GOOD),
        (ChangeKind::Removed, false) => ("removed", GOOD),
        (ChangeKind::Removed, true) => ("would remove", GOOD),
        (ChangeKind::Unchanged, _) => ("unchanged", DIM),
        (ChangeKind::Kept, _) => ("kept", DOUBTFUL),
        (ChangeKind::Failed, _) => ("failed", BAD),
    }
}
