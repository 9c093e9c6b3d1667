//! The whole path of a run as text, for `flow start` and `flow status`.

use super::supply;
use crate::cli::output::{BAD, BOLD, DIM, GOOD, Page};
use crate::cli::progress::render_checklist;
use crate::flow::{InputRole, Overview, RunState, RunStatus, StepState};
use crate::text::escape::shell_word;
use crate::text::{counted, one_line, shorten};

pub fn render_start(page: &mut Page, run: &Overview) {
    page.styled(BOLD, &run.about.name);
    let blocked = (run.blocked_steps > 0).then(|| format!(", {} blocked", run.blocked_steps));
    let total = counted(run.total_steps, "step");
    writeln!(page, ": {} of {total} to do{}", run.executable_steps, blocked.unwrap_or_default());
    render_steps(page, run);
    run.plan.iter().for_each(|plan| render_checklist(page, "The plan", plan));
    render_inputs(page, run);
    if !run.cautions.is_empty() {
        page.heading("Not the right workflow when");
        for caution in &run.cautions {
            let text =
                if caution.message.is_empty() { &caution.condition } else { &caution.message };
            page.wrapped("  - ", text);
        }
    }
    match &run.run_id {
        Some(id) => render_beginning(page, run, id),
        None => writeln!(page, "\nNothing was stored. Leave out --dry-run to begin."),
    }
}

pub fn render_status(page: &mut Page, status: &RunStatus) {
    let shown = status.run.as_ref().and_then(|run| run.run_id.as_ref());
    if let (Some(run), Some(id)) = (&status.run, shown) {
        page.styled(BOLD, &run.about.name);
        let state = match run.state {
            RunState::Open => "",
            RunState::Complete => ", complete",
            RunState::Stopped => ", stopped",
        };
        let total = counted(run.executable_steps, "step");
        writeln!(page, " (run {id}): {} of {total} done{state}", run.finished_steps);
        render_steps(page, run);
        run.plan.iter().for_each(|plan| render_checklist(page, "The plan", plan));
        match (run.state, run.current_step) {
            (RunState::Open, 0) => render_beginning(page, run, id),
            (RunState::Open, _) => writeln!(page, "\nNext: pde flow show --run {}", shell_word(id)),
            _ => {}
        }
    }
    let open = status.runs.iter().filter(|run| run.state == RunState::Open);
    let others: Vec<_> = open.filter(|run| Some(&run.run_id) != shown).collect();
    match (shown, others.is_empty()) {
        (Some(_), true) => return,
        (None, true) => return writeln!(page, "No run is open.\n\nNext: pde flow find"),
        (Some(_), false) => writeln!(page, "\nAlso open"),
        (None, false) => writeln!(page, "Open runs"),
    }
    for run in others {
        let place = run.step.as_ref().map_or("not begun".to_owned(), |step| format!("at {step}"));
        page.plain("  ").styled(BOLD, &run.run_id).plain(&format!("  {place}\n"));
        run.task.iter().for_each(|task| writeln!(page, "    {}", shorten(&one_line(task), 76)));
    }
    if shown.is_none() {
        writeln!(page, "\nNext: pde flow status --run ID");
    }
}

/// The command that shows the first step, with whatever that step lacks.
fn render_beginning(page: &mut Page, run: &Overview, id: &str) {
    write!(page, "\nNext: pde flow next --run {}", shell_word(id));
    let first = run.steps.iter().find(|step| step.number.is_some());
    let lacking = run.inputs.iter().filter(|input| {
        let is_for_first = first.is_some_and(|step| input.steps.contains(&step.id));
        input.role == InputRole::Required && !input.provided && is_for_first
    });
    lacking.for_each(|input| supply(page, &input.key, input.is_server));
    page.plain("\n");
}

fn render_steps(page: &mut Page, run: &Overview) {
    for steps in run.steps.chunk_by(|a, b| a.phase == b.phase) {
        page.plain("\n").styled(DIM, &steps[0].phase).plain("\n");
        for step in steps {
            let (style, word) = match step.state {
                StepState::Done => (GOOD, "done"),
                StepState::Ready => (BOLD, "ready"),
                StepState::Blocked => (BAD, "blocked"),
                StepState::Skipped => (DIM, "skipped"),
            };
            let is_current = run.state == RunState::Open && step.number == Some(run.current_step);
            let number = step.number.map(|number| number.to_string()).unwrap_or_default();
            write!(page, "{} {number:>2} ", if is_current { '>' } else { ' ' });
            page.styled(style, &format!("{word:8}")).plain(&step.id).plain("\n");
            if !step.reasons.is_empty() {
                page.wrapped(&" ".repeat(15), &step.reasons.join("; "));
            }
        }
    }
}

fn render_inputs(page: &mut Page, run: &Overview) {
    if !run.inputs.is_empty() {
        page.plain("\n").styled(BOLD, "Inputs");
        writeln!(page, " (--have KEY[=VALUE] now, or --provide on the way)");
    }
    let mut helpful = Vec::new();
    for input in &run.inputs {
        let steps = input.steps.join(", ");
        let role = match input.role {
            InputRole::Required => format!("needed by {steps}"),
            InputRole::Enables => format!("turns on {steps}"),
            InputRole::Skips => format!("skips {steps}"),
            InputRole::Helps if input.provided => format!("helps {steps}"),
            InputRole::Helps => {
                helpful.push(input.key.as_str());
                continue;
            }
        };
        let flag = if input.is_server { "--mcp " } else { "" };
        let about = input.description.as_ref().map(|text| format!("{text}; ")).unwrap_or_default();
        let lead = if input.provided { "  [x] " } else { "  [ ] " };
        page.wrapped(lead, &format!("{flag}{}: {about}{role}", input.key));
    }
    if !helpful.is_empty() {
        page.wrapped("  Helpful: ", &helpful.join(", "));
    }
}
