//! The current step of a run as text.

use super::supply;
use crate::align::Confidence;
use crate::cli::output::{BAD, BOLD, GOOD, Page};
use crate::cli::progress::render_checklist;
use crate::flow::{CurrentStep, RunState, StepReply};
use crate::text::counted;
use crate::text::escape::shell_word;

pub fn render(page: &mut Page, reply: &StepReply) {
    let (Some(phase), Some(step)) = (&reply.current_phase, &reply.current_step) else {
        page.styled(GOOD.bold(), &format!("{} is complete", reply.workflow));
        writeln!(page, ": {} done", counted(reply.finished_steps, "step"));
        render_skipped(page, reply);
        return reply.plan.iter().for_each(|plan| render_checklist(page, "The plan", plan));
    };
    page.styled(BOLD, &format!("{}: {}", reply.workflow, step.id));
    writeln!(page, "\n{}", step.progress);
    let (place, total) = (phase.step_in_phase, phase.total_in_phase);
    page.wrapped("Phase: ", &format!("{}, {place} of {total}. {}", phase.title, phase.purpose));
    render_prerequisites(page, step);
    match &step.mini_prompt.prompt {
        prompt if !prompt.text.is_empty() => writeln!(page, "\n{}", prompt.text),
        prompt if !prompt.file.is_empty() => {
            writeln!(page, "\nThe prompt {} is empty.", prompt.file)
        }
        _ => {}
    }
    if let Some(instruction) = &step.instruction {
        page.heading("In this workflow").wrapped("  ", instruction);
    }
    if let Some(advice) = &step.advice {
        page.heading("Worth doing if").wrapped("  ", advice);
    }
    reply.plan.iter().for_each(|plan| render_checklist(page, "The plan", plan));
    if !step.skills.is_empty() {
        page.heading("Skills that match this step");
    }
    for skill in &step.skills {
        let confidence = skill.confidence.map_or("", Confidence::as_str);
        writeln!(page, "  - {} ({}, {confidence})\n    {}", skill.name, skill.kind, skill.file);
    }
    if place == total && !phase.success_criteria.is_empty() {
        page.heading("Before you leave this phase");
        phase.success_criteria.iter().for_each(|criterion| _ = page.wrapped("  - ", criterion));
    }
    render_skipped(page, reply);
    if reply.state == RunState::Stopped {
        return writeln!(page, "\nThis run was stopped.");
    }
    let run = shell_word(&reply.run_id);
    if !reply.has_begun {
        return writeln!(page, "\nTo begin: pde flow next --run {run}");
    }
    render_next(page, step, &run);
}

fn render_prerequisites(page: &mut Page, step: &CurrentStep) {
    let needs = &step.mini_prompt.prerequisites;
    let missing = &step.validation;
    let servers = needs.mcp_servers.iter().filter(|name| !missing.missing_mcp.contains(name));
    let held = step.context.iter().map(|(key, value)| match value {
        Some(value) => format!("{key}: {value}"),
        None => key.clone(),
    });
    let held: Vec<String> = held.chain(servers.map(|name| format!("MCP server {name}"))).collect();
    let absent = needs.optional.iter().filter(|key| !step.context.contains_key(*key));
    let absent: Vec<&str> = absent.map(String::as_str).collect();
    if !held.is_empty() || !absent.is_empty() {
        page.heading("Context");
    }
    held.iter().for_each(|line| _ = page.wrapped("  [x] ", line));
    if !absent.is_empty() {
        page.wrapped("  [ ] ", &format!("optional: {}", absent.join(", ")));
    }
    if !missing.can_execute {
        page.plain("\n").styled(BAD.bold(), "Blocked").plain("\n");
        missing.skip_reasons.iter().for_each(|reason| _ = page.wrapped("  - ", reason));
    }
}

fn render_skipped(page: &mut Page, reply: &StepReply) {
    for (title, is_final) in [("Skipped", true), ("Will be skipped, as things stand", false)] {
        let mut steps = reply.skipped_steps.iter().filter(|s| s.is_final == is_final).peekable();
        if steps.peek().is_some() {
            page.heading(title);
        }
        steps.for_each(|step| _ = page.wrapped("  - ", &format!("{} ({})", step.id, step.reason)));
    }
}

fn render_next(page: &mut Page, step: &CurrentStep, run: &str) {
    let missing = &step.validation;
    if missing.can_execute {
        if !step.outputs.is_empty() {
            let keys = step.outputs.join(", ");
            page.plain("\n").wrapped("", &format!("Keep results with --provide KEY=VALUE: {keys}"));
        } else {
            page.plain("\n");
        }
        return writeln!(page, "When done: pde flow next --run {run} --step {}", step.step_number);
    }
    write!(page, "\nThis step is blocked. Supply what it lacks:\n  pde flow next --run {run}");
    missing.missing_context.iter().for_each(|key| supply(page, key, false));
    missing.missing_mcp.iter().for_each(|server| supply(page, server, true));
    writeln!(page, "\nor skip it, or count it as done:");
    writeln!(page, "  pde flow skip --run {run} --reason ...\n  pde flow next --run {run} --force");
}
