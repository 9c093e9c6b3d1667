//! The ceremonial view: the same tasks in the four stages of the medicine wheel.
//!
//! Its directions mean other things than those of a result: building is in the south here.

use schemars::JsonSchema;
use serde::Serialize;

use super::lexicon::VerbKind;
use super::reading::Action;
use crate::record::Record;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Quarter {
    pub direction: &'static str,
    pub name: &'static str,
    pub theme: &'static str,
    pub ceremony_type: &'static str,
    pub color: &'static str,
}

const fn quarter([direction, name, theme, ceremony_type, color]: [&'static str; 5]) -> Quarter {
    Quarter { direction, name, theme, ceremony_type, color }
}

pub const MEDICINE_WHEEL: [Quarter; 4] = [
    quarter(["EAST", "Nitsáhákees", "Thinking & Beginnings", "vision_inquiry", "#FFD700"]),
    quarter(["SOUTH", "Nahat'á", "Planning & Growth", "wave_counting", "#32CD32"]),
    quarter(["WEST", "Iina", "Living & Action", "talking_circles", "#4682B4"]),
    quarter(["NORTH", "Siihasin", "Assurance & Reflection", "elder_council", "#FFFFFF"]),
];

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Stages {
    /// The record's id, as is `workflowId`.
    pub plan_id: String,
    pub workflow_id: String,
    pub overall_intention: String,
    pub primary_direction: &'static str,
    /// Those that have tasks, from east to north.
    pub stages: Vec<Stage>,
    pub metadata: Metadata,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    #[serde(flatten)]
    pub quarter: Quarter,
    pub direction_description: &'static str,
    /// `parallel` if two of its tasks share a wave, else `sequential`.
    pub execution_type: &'static str,
    pub tasks: Vec<StageTask>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StageTask {
    pub id: usize,
    pub description: String,
    pub intent_type: &'static str,
    pub implicit: bool,
    pub dependencies: Vec<usize>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    pub total_tasks: usize,
    /// Tasks that share their wave with another.
    pub parallelizable_tasks: usize,
    /// `low` up to three tasks, `medium` up to eight, else `high`.
    pub estimated_complexity: &'static str,
    pub has_cycles: bool,
}

impl Stages {
    pub(super) fn of(record: &Record, actions: &[Action]) -> Self {
        let waves = record.plan.as_ref().map_or(&[][..], |plan| &plan.waves);
        let stage = |quarter: Quarter| {
            let is_here =
                |id: usize| actions.get(id - 1).is_some_and(|action| quarter_of(action) == quarter);
            let tasks: Vec<StageTask> =
                (1..).zip(actions).filter(|&(id, _)| is_here(id)).map(stage_task).collect();
            let is_parallel =
                waves.iter().any(|wave| wave.iter().filter(|&&id| is_here(id)).count() > 1);
            let execution_type = if is_parallel { "parallel" } else { "sequential" };
            (!tasks.is_empty()).then_some(Stage {
                quarter,
                direction_description: quarter.theme,
                execution_type,
                tasks,
            })
        };
        let primary = &record.result.primary;
        let main = super::result::main_action(actions).map(|index| quarter_of(&actions[index]));
        Self {
            plan_id: record.id.clone(),
            workflow_id: record.id.clone(),
            overall_intention: format!("{} {}", primary.action, primary.target),
            primary_direction: main.unwrap_or(MEDICINE_WHEEL[0]).direction,
            stages: MEDICINE_WHEEL.into_iter().filter_map(stage).collect(),
            metadata: Metadata {
                total_tasks: actions.len(),
                parallelizable_tasks: waves.iter().map(Vec::len).filter(|&size| size > 1).sum(),
                estimated_complexity: match actions.len() {
                    ..=3 => "low",
                    4..=8 => "medium",
                    _ => "high",
                },
                // Tasks are in order, so only a cycle makes one need a later one.
                has_cycles: actions
                    .iter()
                    .enumerate()
                    .any(|(index, action)| action.needs.iter().any(|&need| need >= index)),
            },
        }
    }
}

fn stage_task((id, action): (usize, &Action)) -> StageTask {
    let intent_type = match action.kind {
        VerbKind::Design | VerbKind::Study | VerbKind::Explain => "ANALYSIS",
        VerbKind::Prepare | VerbKind::Create => "CREATION",
        VerbKind::Run if action.work() == VerbKind::Test => "VALIDATION",
        VerbKind::Change | VerbKind::Fix | VerbKind::Remove | VerbKind::Run => "MODIFICATION",
        VerbKind::Test => "VALIDATION",
        VerbKind::Connect => "INTEGRATION",
        VerbKind::Document | VerbKind::Tell | VerbKind::Ship => "COMMUNICATION",
    };
    StageTask {
        id,
        description: action.text.clone(),
        intent_type,
        implicit: action.is_implicit(),
        dependencies: action.needs.iter().map(|need| need + 1).collect(),
    }
}

fn quarter_of(action: &Action) -> Quarter {
    let [east, south, west, north] = MEDICINE_WHEEL;
    match action.work() {
        VerbKind::Design | VerbKind::Study | VerbKind::Explain => east,
        VerbKind::Prepare
        | VerbKind::Create
        | VerbKind::Change
        | VerbKind::Fix
        | VerbKind::Remove
        | VerbKind::Run => south,
        VerbKind::Test | VerbKind::Connect => west,
        VerbKind::Document | VerbKind::Tell | VerbKind::Ship => north,
    }
}
