//! The whole path of a run, and the inputs that would change it.

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::state::RunState;
use super::walk::{PathRow, RunWalk};
use crate::flow::definition::{About, Caution, LocatedName};
use crate::flow::forecast::StepState;
use crate::plan::Checklist;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Overview {
    /// Null for a forecast, which is not stored.
    pub run_id: Option<String>,
    pub state: RunState,
    pub workflow_id: String,
    pub file: String,
    #[serde(flatten)]
    pub about: About,
    pub total_steps: usize,
    /// The steps that are not skipped, blocked ones too.
    pub executable_steps: usize,
    pub blocked_steps: usize,
    pub finished_steps: usize,
    /// Executable steps as a percentage of all.
    pub execution_rate: usize,
    /// The number of the step that the run stands at. It is 0 before the first.
    pub current_step: usize,
    pub phases: Vec<PhaseCount>,
    pub steps: Vec<PathStep>,
    /// What the steps use and no earlier step produces.
    pub inputs: Vec<RunInput>,
    /// Reasons not to use this workflow.
    pub cautions: Vec<Caution>,
    pub context: BTreeMap<String, Option<String>>,
    pub mcp_servers: Vec<String>,
    /// The tasks of the plan that the run started from, as they stand now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Checklist>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PhaseCount {
    pub name: String,
    pub total_steps: usize,
    pub executable_steps: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PathStep {
    pub id: String,
    pub state: StepState,
    pub reasons: Vec<String>,
    /// Null for a step that is skipped without being shown.
    pub number: Option<usize>,
    pub phase: String,
    pub prompt: String,
    pub required: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RunInput {
    pub key: String,
    pub role: InputRole,
    pub is_server: bool,
    pub provided: bool,
    pub description: Option<String>,
    /// The steps for which it has that role.
    pub steps: Vec<String>,
}

/// What an input does. Of several roles, the first here is reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum InputRole {
    /// A required step is blocked without it.
    Required,
    /// A step is skipped without it.
    Enables,
    /// A step is skipped with it.
    Skips,
    Helps,
}

impl Overview {
    pub fn of(walk: &RunWalk) -> Self {
        let (run, workflow, path) = (&walk.run, &walk.course.workflow, walk.path());
        let count = |state| path.iter().filter(|row| row.verdict.state == state).count();
        let executable_steps = path.len() - count(StepState::Skipped);
        let mut phases = Vec::new();
        let mut steps = Vec::new();
        for rows in path.chunk_by(|a, b| a.step.phase == b.step.phase) {
            let name = &workflow.phases[rows[0].step.phase].name.text;
            let executable = rows.iter().filter(|row| row.verdict.state != StepState::Skipped);
            let (total_steps, executable_steps) = (rows.len(), executable.count());
            phases.push(PhaseCount { name: name.clone(), total_steps, executable_steps });
            steps.extend(rows.iter().map(|row| PathStep::of(row, name)));
        }
        Self {
            run_id: (!run.id.is_empty()).then(|| run.id.clone()),
            state: run.state,
            workflow_id: run.workflow_id.clone(),
            file: run.workflow_file.clone(),
            about: workflow.about.clone(),
            total_steps: path.len(),
            executable_steps,
            blocked_steps: count(StepState::Blocked),
            finished_steps: run.finished_steps(),
            execution_rate: percent(executable_steps, path.len()),
            current_step: run.last_number() + usize::from(run.shown.is_some()),
            plan: walk.plan.clone(),
            phases,
            steps,
            inputs: inputs(walk),
            cautions: workflow.cautions.clone(),
            context: run.context.clone(),
            mcp_servers: walk.available().servers.into_iter().collect(),
        }
    }
}

impl PathStep {
    fn of(row: &PathRow, phase: &str) -> Self {
        Self {
            id: row.step.id.text.clone(),
            state: row.verdict.state,
            reasons: row.verdict.reasons.clone(),
            number: row.number,
            phase: phase.to_owned(),
            prompt: row.step.prompt.text.clone(),
            required: row.step.required,
        }
    }
}

pub fn percent(part: usize, whole: usize) -> usize {
    (part * 100 + whole / 2).checked_div(whole).unwrap_or(100)
}

fn inputs(walk: &RunWalk) -> Vec<RunInput> {
    let (course, available) = (&walk.course, walk.available());
    let steps = &course.workflow.steps;
    let servers = steps.iter().flat_map(|step| &course.needs(step).servers);
    let servers: HashSet<&str> = servers.map(|name| name.text.as_str()).collect();
    let described: HashMap<_, _> = course.workflow.inputs.iter().cloned().collect();
    let mut produced: HashSet<String> = HashSet::new();
    let mut uses: BTreeMap<&str, Vec<(InputRole, &str)>> = BTreeMap::new();
    for step in steps {
        let needs = course.needs(step);
        let need = if step.required { InputRole::Required } else { InputRole::Enables };
        let lists: [(&[LocatedName], _); 5] = [
            (&needs.context, need),
            (&needs.servers, need),
            (&step.skip_if_missing, InputRole::Enables),
            (&step.skip_if_present, InputRole::Skips),
            (&needs.optional, InputRole::Helps),
        ];
        for (names, role) in lists {
            for name in names.iter().filter(|name| !produced.contains(&name.text)) {
                uses.entry(&name.text).or_default().push((role, &step.id.text));
            }
        }
        produced.extend(course.delivers(step));
    }
    let input = |(key, mut uses): (&str, Vec<(InputRole, &str)>)| {
        let role = uses.iter().map(|&(role, _)| role).min()?;
        uses.retain(|&(other, _)| other == role);
        uses.dedup();
        Some(RunInput {
            key: key.to_owned(),
            role,
            is_server: servers.contains(key),
            provided: available.servers.contains(key)
                || (available.context.contains(key) && !servers.contains(key)),
            description: described.get(key).filter(|text| !text.is_empty()).cloned(),
            steps: uses.into_iter().map(|(_, step)| step.to_owned()).collect(),
        })
    };
    let mut inputs: Vec<RunInput> = uses.into_iter().filter_map(input).collect();
    inputs.sort_by_key(|input| input.role);
    inputs
}
