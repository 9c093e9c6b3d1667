//! An alignment as text.

use textwrap::core::display_width;

use crate::align::{AlignedTask, Alignment, Confidence, Explanation, Match};
use crate::cli::output::{BOLD, DIM, DOUBTFUL, GOOD, Page, WIDTH};
use crate::text;

const MARGIN: &str = "      ";

/// pan-wizard's layout. Anything more stands on lines of its own.
pub fn raw(page: &mut Page, alignment: &Alignment) {
    let (matched, total) = (alignment.coverage.matched, alignment.coverage.total);
    let entries = alignment.index_stats.entries;
    writeln!(page, "SAD alignment: {matched}/{total} tasks matched ({entries} skills indexed)\n");
    for task in &alignment.tasks {
        writeln!(page, "  {} {}", mark(task), text::one_line(&task.task));
        for found in shown(task) {
            let label = if found.confidence.is_some() { "" } else { "near: " };
            writeln!(
                page,
                "{MARGIN}{label}[{}] {} (score {})",
                found.kind, found.name, found.score
            );
            found.explain.iter().for_each(|explanation| explain(page, explanation));
        }
        task.advice.iter().for_each(|advice| writeln!(page, "{MARGIN}advice: {}", advice.message));
    }
    writeln!(
        page,
        "\nVocabulary hints ({} skills, {}t of {}t budget):",
        alignment.vocabulary.len(),
        alignment.vocabulary_tokens,
        alignment.token_budget
    );
    for hint in &alignment.vocabulary {
        writeln!(page, "  [{:9}] {} — {}", hint.kind, hint.name, hint.description);
    }
    if !alignment.dropped.is_empty() {
        writeln!(page, "Dropped (over budget): {}", dropped(alignment));
    }
}

/// For a person: each task with its entries in columns, and then what each entry is.
pub fn text(page: &mut Page, alignment: &Alignment) {
    const WIDEST_NAME: usize = 28;
    let (matched, total) = (alignment.coverage.matched, alignment.coverage.total);
    page.styled(BOLD, &format!("{matched} of {} matched", text::counted(total, "task")));
    writeln!(page, " ({} indexed)\n", text::counted(alignment.index_stats.entries, "skill"));
    let names = alignment.tasks.iter().flat_map(shown).map(|found| display_width(&found.name));
    let name_width = names.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0);
    for task in &alignment.tasks {
        page.wrapped(&format!("  {} ", mark(task)), &task.task);
        for found in shown(task) {
            let (style, level) = match found.confidence {
                Some(level @ Confidence::Strong) => (GOOD, level.as_str()),
                Some(level @ Confidence::Possible) => (DOUBTFUL, level.as_str()),
                None => (DIM, "near"),
            };
            let lead = format!("{MARGIN}{level:8} {:>3}  ", found.score);
            let gap = " ".repeat(name_width.saturating_sub(display_width(&found.name)));
            let name = format!("{}{gap}  ", found.name);
            let room = WIDTH.saturating_sub(lead.len() + display_width(&name)).max(9);
            let about = text::shorten(&format!("{:9} {}", found.kind, found.why), room);
            page.styled(style, &lead).plain(&name).styled(DIM, about.trim_end()).plain("\n");
            found.explain.iter().for_each(|explanation| explain(page, explanation));
        }
        for advice in &task.advice {
            page.wrapped(&format!("{MARGIN}advice: "), &advice.message);
        }
    }
    if !alignment.vocabulary.is_empty() {
        page.heading("What they are");
    }
    for hint in &alignment.vocabulary {
        writeln!(page, "  {}", hint.name);
        page.wrapped(MARGIN, &hint.description);
    }
    if !alignment.dropped.is_empty() {
        page.wrapped("Over the token budget: ", &dropped(alignment));
    }
    page.plain("\n");
    if matched > 0 {
        page.plain("A strong match can be used unread; a possible one is worth a look.\n");
    }
    if matched < total {
        page.plain("✗ means no match in these words. A skill may still exist under others.\n");
    }
    match alignment.tasks.iter().find_map(|task| task.matches.first()) {
        Some(first) => writeln!(page, "Next: pde skills show {}", first.name),
        None => writeln!(page, "Next: pde skills index"),
    }
}

fn mark(task: &AlignedTask) -> char {
    if task.matched { '✓' } else { '✗' }
}

/// A near entry would pass for a hint, so only one who asks why is shown it.
fn shown(task: &AlignedTask) -> impl Iterator<Item = &Match> {
    task.matches.iter().chain(task.near.iter().filter(|near| near.explain.is_some()))
}

fn dropped(alignment: &Alignment) -> String {
    alignment.dropped.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn explain(page: &mut Page, explanation: &Explanation) {
    const MOST_CLUES: usize = 8;
    let mut line = |figure: String, reason: &str| {
        page.wrapped(&format!("{MARGIN}  {figure:>6}  "), reason);
    };
    let (clues, rest) = explanation.clues.split_at(explanation.clues.len().min(MOST_CLUES));
    for clue in clues {
        let via = clue.via.as_ref().map(|via| format!(" → {via}")).unwrap_or_default();
        let fields: Vec<&str> = clue.fields.iter().map(|field| field.as_str()).collect();
        let reason = format!("\"{}\"{via} in {}", clue.words, fields.join(", "));
        line(format!("{:+.2}", clue.points), &reason);
    }
    if !rest.is_empty() {
        let points: f64 = rest.iter().map(|clue| clue.points).sum();
        line(format!("{points:+.2}"), &text::counted(rest.len(), "smaller clue"));
    }
    // A smaller one would print as 0.00.
    let bonuses = explanation.bonuses.iter().filter(|bonus| bonus.value.abs() >= 0.005);
    bonuses.for_each(|b| line(format!("{:+.2}", b.value), &b.reason));
    explanation.factors.iter().for_each(|f| line(format!("×{:.2}", f.value), &f.reason));
    line(format!("={:.2}", explanation.relevance), "relevance");
    for (signals, sum, name) in [
        (&explanation.signals, explanation.order, "order"),
        (&explanation.calibration, explanation.log_odds, "log-odds of the score"),
    ] {
        for signal in signals {
            line(format!("{:+.2}", signal.points), &format!("{} {:.2}", signal.name, signal.value));
        }
        line(format!("={sum:.2}"), name);
    }
    if let Some(earlier) = &explanation.precedent {
        line(
            String::new(),
            &format!("cited by \"{}\" at {}:{}", earlier.task, earlier.file, earlier.line),
        );
    }
    explanation.verdict.iter().for_each(|verdict| line(String::new(), verdict));
}
