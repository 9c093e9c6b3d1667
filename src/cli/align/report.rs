//! `pde skills report`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Exit;
use crate::cli::output::{BOLD, DIM, GOOD, Output, Page};
use crate::cli::surface::{SurfaceArgs, add_notices};
use crate::config::Workspace;
use crate::error::Result;
use crate::ops;
use crate::report::{EntryRow, Example, SkillReport};
use crate::text::counted;

const BAR_WIDTH: usize = 6;
/// Of each list of findings. The JSON has them all.
const MOST_FINDINGS: usize = 15;

#[derive(Debug, Args)]
pub struct ReportArgs {
    /// The plans to count in [default: the project's own]
    #[arg(value_name = "PLAN")]
    plans: Vec<PathBuf>,
    #[command(flatten)]
    surface: SurfaceArgs,
}

impl ReportArgs {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let report = ops::report(workspace, &self.plans, &self.surface.selection())?;
        output.show(&report, |page, report| {
            render_entries(page, report);
            render_findings(page, report);
            add_notices(output, page, &report.diagnostics);
        })?;
        Ok(Exit::Success)
    }
}

fn render_entries(page: &mut Page, report: &SkillReport) {
    let entries = if report.entries.len() == 1 { "entry" } else { "entries" };
    page.styled(BOLD, &format!("{} {entries}", report.entries.len()));
    writeln!(
        page,
        " against {} of {}",
        counted(report.tasks, "task"),
        counted(report.plans, "plan")
    );
    writeln!(
        page,
        "Listing the skills, commands and agents costs about {} tokens in every session.",
        report.listing_tokens
    );

    let (used, unused) = report.entries.split_at(report.entries.len() - report.unused.len());
    let most = used.iter().map(|row| row.matched.max(row.cited)).max().unwrap_or(0).max(1);
    if !used.is_empty() {
        page.heading("tokens  matched      cited         entry");
    }
    for row in used {
        write!(page, "{:6}", row.tokens);
        for count in [row.matched, row.cited] {
            let bar = "█".repeat((count * BAR_WIDTH).div_ceil(most));
            page.plain(&format!("  {count:4} ")).styled(GOOD, &format!("{bar:BAR_WIDTH$}"));
        }
        render_name(page.plain(" "), row);
    }
    if !unused.is_empty() {
        let tokens: usize =
            unused.iter().filter(|row| row.always_listed).map(|row| row.tokens).sum();
        page.heading(&format!("Neither matched nor cited ({tokens} tokens in every session)"));
    }
    for row in unused {
        write!(page, "{:6}", row.tokens);
        render_name(page, row);
    }
}

fn render_name(page: &mut Page, row: &EntryRow) {
    let status = row.status.map(|status| status.as_str().to_owned());
    let note = status.or_else(|| row.rival.as_ref().map(|rival| format!("rival: {rival}")));
    page.plain("  ").plain(&row.name);
    page.styled(DIM, &note.map(|note| format!(" ({note})")).unwrap_or_default()).plain("\n");
}

fn render_findings(page: &mut Page, report: &SkillReport) {
    let words = |lead: &str, words: &[String]| match words {
        [] => String::new(),
        _ => format!("; {lead}: {}", words.join(", ")),
    };
    let miscited = report.cited_unmatched.iter().map(|one| {
        let lacks = words("its description lacks", &one.missing_words);
        (format!("{}: {}{lacks}", one.name, counted(one.citations, "time")), &one.example)
    });
    render_list(page, "Cited where they do not match", miscited);
    let rivals = report.rivals.iter().map(|pair| {
        (format!("{}: {}", pair.names.join(" and "), counted(pair.tasks, "task")), &pair.example)
    });
    render_list(page, "Taking each other's tasks", rivals);
    let gaps = report.gaps.iter().map(|gap| {
        let size = format!("{} in {}", counted(gap.tasks, "task"), counted(gap.plans, "plan"));
        (format!("{}: {size}{}", gap.kind, words("typical words", &gap.words)), &gap.example)
    });
    render_list(page, "Recurring tasks that nothing serves", gaps);
}

fn render_list<'a>(
    page: &mut Page,
    title: &str,
    findings: impl ExactSizeIterator<Item = (String, &'a Example)>,
) {
    let count = findings.len();
    if count > 0 {
        page.heading(title);
    }
    for (finding, Example { file, line, task }) in findings.take(MOST_FINDINGS) {
        page.wrapped("  ", &finding).wrapped("      ", &format!("{file}:{line}: {task}"));
    }
    if count > MOST_FINDINGS {
        writeln!(page, "  and {} more, which --json gives", count - MOST_FINDINGS);
    }
}
