//! The step that a run stands at, whole. Its keys are those that agents-playbook's clients read.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::overview::percent;
use super::state::RunState;
use super::walk::{PathRow, RunWalk};
use crate::align::Match;
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::flow::definition::{PhaseGuide, StepPrompt, TASK, texts};
use crate::flow::forecast::StepState;
use crate::flow::matching;
use crate::plan::Checklist;
use crate::text;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepReply {
    // These two are spelt as the arguments that take them back.
    #[serde(rename = "run_id")]
    pub run_id: String,
    #[serde(rename = "workflow_id")]
    pub workflow_id: String,
    /// The workflow's name.
    pub workflow: String,
    pub state: RunState,
    /// False while the first step has only been looked at.
    pub has_begun: bool,
    pub is_complete: bool,
    pub finished_steps: usize,
    pub current_phase: Option<CurrentPhase>,
    pub current_step: Option<CurrentStep>,
    pub skipped_steps: Vec<SkippedStep>,
    /// The tasks of the plan that the run started from, as they stand now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Checklist>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CurrentPhase {
    pub name: String,
    pub title: String,
    pub purpose: String,
    pub success_criteria: Vec<String>,
    pub step_in_phase: usize,
    pub total_in_phase: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CurrentStep {
    pub id: String,
    /// Pass it as the current step once the work is done. To get a blocked step again with what
    /// it lacks, pass one less.
    pub step_number: usize,
    pub total_steps: usize,
    pub required: bool,
    pub mini_prompt: MiniPrompt,
    /// What this workflow adds to the prompt.
    pub instruction: Option<String>,
    /// When the phase file says that the step is worth doing.
    pub advice: Option<String>,
    /// The keys that the step uses and the run holds, with any values.
    pub context: BTreeMap<String, Option<String>>,
    /// The keys that the workflow says finishing it adds.
    pub outputs: Vec<String>,
    /// The installed skills that match the step.
    pub skills: Vec<Match>,
    pub validation: StepValidation,
    pub progress: String,
    pub note: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct MiniPrompt {
    #[serde(flatten)]
    pub prompt: StepPrompt,
    pub prerequisites: Prerequisites,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Prerequisites {
    pub mcp_servers: Vec<String>,
    pub context: Vec<String>,
    pub optional: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepValidation {
    #[serde(rename = "hasRequiredMCP")]
    pub has_required_mcp: bool,
    pub has_required_context: bool,
    pub has_optional_context: Vec<String>,
    pub can_execute: bool,
    pub skip_reasons: Vec<String>,
    #[serde(rename = "missingMCP")]
    pub missing_mcp: Vec<String>,
    pub missing_context: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkippedStep {
    pub id: String,
    pub reason: String,
    pub reasons: Vec<String>,
    /// False for a step ahead, which would still run if what it lacks came in time.
    pub is_final: bool,
}

impl StepReply {
    pub fn of(mut walk: RunWalk, workspace: &Workspace) -> Self {
        let mut diagnostics = std::mem::take(&mut walk.diagnostics);
        let path = walk.path();
        let skipped = path.iter().filter(|row| row.verdict.state == StepState::Skipped);
        let skipped_steps: Vec<_> = skipped.map(SkippedStep::of).collect();
        let current = path.iter().find(|row| !row.is_passed && row.number.is_some());
        let (current_phase, current_step) = current
            .map(|row| {
                let guide = guide_of(&walk, row, &mut diagnostics);
                let step = CurrentStep {
                    advice: guide.condition_of(&row.step.id.text).map(Into::into),
                    skills: skills_for(&walk, row, workspace, &mut diagnostics),
                    note: note_on(&skipped_steps),
                    ..CurrentStep::of(&walk, &path, row)
                };
                (CurrentPhase::of(&walk, &path, row, guide), step)
            })
            .unzip();
        Self {
            run_id: walk.run.id.clone(),
            workflow_id: walk.run.workflow_id.clone(),
            workflow: walk.course.workflow.about.name.clone(),
            state: walk.run.state,
            has_begun: walk.run.shown.is_some() || !walk.run.passed.is_empty(),
            is_complete: current_step.is_none(),
            finished_steps: walk.run.finished_steps(),
            current_phase,
            current_step,
            skipped_steps,
            plan: walk.plan.clone(),
            diagnostics,
        }
    }
}

fn guide_of(walk: &RunWalk, row: &PathRow, diagnostics: &mut Vec<Diagnostic>) -> PhaseGuide {
    let name = &walk.course.workflow.phases[row.step.phase].name.text;
    let guide = walk.library.phase(name).unwrap_or_else(|error| {
        diagnostics.push(error.into_diagnostic("phase", Severity::Warning));
        None
    });
    guide.unwrap_or_else(|| PhaseGuide::parse(name, ""))
}

/// The run has already moved, so a surface that cannot be read must not fail the call.
fn skills_for(
    walk: &RunWalk,
    row: &PathRow,
    workspace: &Workspace,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Match> {
    let Some(prompt) = walk.course.prompt(row.step) else { return Vec::new() };
    matching::skills(workspace, prompt, &walk.course.workflow).unwrap_or_else(|error| {
        diagnostics.push(error.into_diagnostic("skills", Severity::Warning));
        Vec::new()
    })
}

fn note_on(skipped: &[SkippedStep]) -> Option<String> {
    let each: Vec<_> =
        skipped.iter().map(|step| format!("{} ({})", step.id, step.reason)).collect();
    let count = text::counted(each.len(), "step");
    (!each.is_empty()).then(|| format!("Skipped {count}: {}", each.join(", ")))
}

impl CurrentPhase {
    fn of(walk: &RunWalk, path: &[PathRow], row: &PathRow, guide: PhaseGuide) -> Self {
        let phase = &walk.course.workflow.phases[row.step.phase];
        let in_phase = path.iter().filter(|other| other.step.phase == row.step.phase);
        let numbers: Vec<_> = in_phase.filter_map(|other| other.number).collect();
        Self {
            name: phase.name.text.clone(),
            title: guide.title,
            purpose: phase.description.clone().unwrap_or(guide.purpose),
            success_criteria: guide.success_criteria,
            step_in_phase: numbers.iter().filter(|&&number| Some(number) <= row.number).count(),
            total_in_phase: numbers.len(),
        }
    }
}

impl CurrentStep {
    fn of(
        walk: &RunWalk,
        path: &[PathRow],
        PathRow { step, verdict, number, .. }: &PathRow,
    ) -> Self {
        let step_number = number.unwrap_or_default();
        let total_steps = path.iter().filter_map(|row| row.number).max().unwrap_or_default();
        let needs = walk.course.needs(step);
        let prerequisites = Prerequisites {
            mcp_servers: texts(&needs.servers),
            context: texts(&needs.context),
            optional: texts(&needs.optional),
        };
        let lists = [&needs.context, &needs.optional, &step.skip_if_missing];
        let used = lists.into_iter().flatten().map(|name| name.text.as_str()).chain([TASK]);
        let held = used.filter_map(|key| walk.run.context.get_key_value(key));
        let context: BTreeMap<_, _> =
            held.map(|(key, value)| (key.clone(), value.clone())).collect();
        let helpful = prerequisites.optional.iter().filter(|key| context.contains_key(*key));
        let validation = StepValidation {
            has_required_mcp: verdict.missing_servers.is_empty(),
            has_required_context: verdict.missing_context.is_empty(),
            has_optional_context: helpful.cloned().collect(),
            can_execute: verdict.state == StepState::Ready,
            skip_reasons: verdict.reasons.clone(),
            missing_mcp: verdict.missing_servers.clone(),
            missing_context: verdict.missing_context.clone(),
        };
        let prompt = walk.course.prompt(step).cloned();
        let prompt = prompt.unwrap_or_else(|| StepPrompt::parse(&step.prompt.text, "", ""));
        let done = percent(step_number, total_steps);
        Self {
            id: step.id.text.clone(),
            step_number,
            total_steps,
            required: step.required,
            mini_prompt: MiniPrompt { prompt, prerequisites },
            instruction: step.instruction.clone(),
            advice: None,
            skills: Vec::new(),
            context,
            outputs: texts(&step.outputs),
            validation,
            progress: format!("{done}% complete (Step {step_number}/{total_steps})"),
            note: None,
        }
    }
}

impl SkippedStep {
    fn of(row: &PathRow) -> Self {
        Self {
            id: row.step.id.text.clone(),
            reason: row.verdict.reasons.join("; "),
            reasons: row.verdict.reasons.clone(),
            is_final: row.is_passed,
        }
    }
}
