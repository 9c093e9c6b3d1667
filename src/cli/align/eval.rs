//! `pde skills eval`.

use std::path::PathBuf;

use clap::Args;

use crate::align::{Evaluation, Miss};
use crate::cli::output::{BAD, BOLD, Output, Page};
use crate::cli::surface::{SurfaceArgs, add_notices};
use crate::cli::{Exit, share};
use crate::config::Workspace;
use crate::error::Result;
use crate::{ops, text};

const MOST_UNTESTED: usize = 30;

#[derive(Debug, Args)]
pub struct EvalArgs {
    /// One case a line, {"task": "…", "expected": ["name"]}; or - for stdin
    #[arg(value_name = "CASES.jsonl")]
    cases: PathBuf,
    /// The cases are this skill's triggers: [{"query", "should_trigger"}]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Exit 1 if Hit@1 is below this, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_hit: Option<f64>,
    #[command(flatten)]
    surface: SurfaceArgs,
}

impl EvalArgs {
    pub fn run(self, workspace: &Workspace, output: Output) -> Result<Exit> {
        let evaluation = ops::evaluate(
            workspace,
            &self.cases,
            self.skill.as_deref(),
            &self.surface.selection(),
        )?;
        let missed = self.min_hit.filter(|&least| evaluation.hit_at_1.unwrap_or(0.0) < least);
        output.show(&evaluation, |page, evaluation| {
            render(page, evaluation);
            if let Some(least) = missed {
                page.styled(BAD, &format!("\nHit@1 is below --min-hit {least}")).plain("\n");
            }
            add_notices(output, page, &evaluation.diagnostics);
        })?;
        Ok(if missed.is_some() { Exit::Failure } else { Exit::Success })
    }
}

fn render(page: &mut Page, evaluation: &Evaluation) {
    let Evaluation { positives, negatives, .. } = evaluation;
    page.styled(BOLD, &text::counted(positives + negatives, "case"));
    writeln!(page, ": {positives} with a skill, {negatives} with none\n");
    let figures = [
        ("Hit@1", evaluation.hit_at_1),
        ("Recall@3", evaluation.recall_at_3),
        ("MRR", evaluation.mrr),
        ("Matched", evaluation.matched_rate),
        ("False matches", evaluation.false_match_rate),
    ];
    for (name, share) in figures {
        share.iter().for_each(|share| writeln!(page, "  {name:14} {share:.2}"));
    }
    let lists = [("Misses", &evaluation.misses), ("False matches", &evaluation.false_matches)];
    for (title, misses) in lists.into_iter().filter(|(_, misses)| !misses.is_empty()) {
        page.heading(title);
        misses.iter().for_each(|miss| render_miss(page, miss));
    }
    if !evaluation.untested.is_empty() {
        let (shown, rest) =
            evaluation.untested.split_at(evaluation.untested.len().min(MOST_UNTESTED));
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        page.heading("Entries with no case").wrapped("  ", &(shown.join(", ") + &more));
    }
    if lists.iter().any(|(_, misses)| !misses.is_empty()) {
        writeln!(page, "\nNext: pde skills align --explain --draft \"TASK\"");
    }
}

fn render_miss(page: &mut Page, miss: &Miss) {
    let listed =
        |names: &[String]| if names.is_empty() { "nothing".into() } else { names.join(", ") };
    let standing = match miss.rank.zip(miss.score) {
        _ if miss.expected.is_empty() => String::new(),
        Some((rank, score)) => format!(" (score {score}, rank {rank})"),
        None => " (not among the first ten)".to_owned(),
    };
    let scored = miss.got.iter().zip(&miss.scores).map(|(name, score)| format!("{name} ({score})"));
    page.wrapped(&format!("  line {}: ", miss.line), &text::shorten(&miss.task, 200));
    page.wrapped("    expected ", &(listed(&miss.expected) + &standing));
    page.wrapped("    got      ", &listed(&scored.collect::<Vec<_>>()));
}
