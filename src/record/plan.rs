//! The task graph that `pde` keeps beside a result, whose own dependencies are only words.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Direction, Record};
use crate::plan::{Graph, Skill};

/// A result has no place for constraints, so each is also an assumption that starts with this.
pub const CONSTRAINT_LABEL: &str = "Constraint: ";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    /// One for each action of the action stack, in the same order.
    pub tasks: Vec<PlanTask>,
    /// Ids of tasks that can run together, earliest first.
    #[serde(default)]
    pub waves: Vec<Vec<usize>>,
    #[serde(default)]
    pub critical_path: Vec<usize>,
    /// What the request forbids.
    #[serde(default)]
    pub constraints: Vec<String>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlanTask {
    /// The task's place in the plan, from 1.
    pub id: usize,
    pub text: String,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default)]
    pub implicit: bool,
    #[serde(default)]
    pub depends_on: Vec<usize>,
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(default)]
    pub skills: Vec<Skill>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

impl Plan {
    /// Works out the waves and the critical path of `tasks`, which are numbered from 1.
    pub fn new(tasks: Vec<PlanTask>) -> Self {
        let mut graph = Graph::new(tasks.len());
        for (place, task) in tasks.iter().enumerate() {
            let known = task.depends_on.iter().filter(|id| (1..=tasks.len()).contains(id));
            known.for_each(|id| graph.add_need(place, id - 1));
        }
        let ids = |places: Vec<usize>| places.into_iter().map(|place| place + 1).collect();
        let waves = graph.waves().into_iter().map(ids).collect();
        Self { tasks, waves, critical_path: ids(graph.critical_path()), ..Self::default() }
    }
}

impl Record {
    pub fn constraints(&self) -> &[String] {
        self.plan.as_ref().map_or(&[], |plan| &plan.constraints)
    }

    /// The assumptions that do not just repeat a constraint.
    pub fn assumptions(&self) -> Vec<String> {
        let constraints: HashSet<&str> = self.constraints().iter().map(String::as_str).collect();
        let is_repeat = |text: &str| {
            text.strip_prefix(CONSTRAINT_LABEL).is_some_and(|rest| constraints.contains(rest))
        };
        self.result.context.assumptions.iter().filter(|text| !is_repeat(text)).cloned().collect()
    }
}
