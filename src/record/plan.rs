//! A plan as a record stores it. The result beside it has its dependencies only as words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::StackAction;
use crate::plan::{Direction, Graph, Skill, State, Task};
use crate::text::shorten;

/// A result has no field for constraints, so each is also an assumption that starts with this.
pub const CONSTRAINT_LABEL: &str = "Constraint: ";

/// A `dependency` is for people to read; `plan` has every need.
const MOST_NAMED_NEEDS: usize = 5;
pub(super) const LONGEST_NEED: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StoredPlan {
    /// One for each action of the action stack, in the same order.
    pub tasks: Vec<StoredTask>,
    /// Ids of tasks that can run together, earliest first.
    #[serde(default)]
    pub waves: Vec<Vec<usize>>,
    #[serde(default)]
    pub critical_path: Vec<usize>,
    /// What the request forbids.
    #[serde(default)]
    pub constraints: Vec<String>,
}

/// A [`Task`] under the keys of record format 1, in which tasks refer to each other by number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StoredTask {
    /// The task's number in the plan, from 1.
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
    #[serde(default)]
    pub line: usize,
    #[serde(default)]
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optional: Option<bool>,
    #[serde(default)]
    pub parallel: bool,
    #[serde(default)]
    pub checkpoint: bool,
    /// The id that its draft gave it, where that is not its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The number of the task that it is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// Only the states that an action's `completed` cannot tell: in progress, and cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creates: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<String>,
}

impl StoredPlan {
    /// `is_implicit` tells by its index whether a task was only hinted at.
    pub fn of(tasks: &[Task], constraints: &[String], is_implicit: impl Fn(usize) -> bool) -> Self {
        let graph = Graph::of_tasks(tasks);
        let numbers = |indexes: &[usize]| Vec::from_iter(indexes.iter().map(|index| index + 1));
        let stored = |(index, task): (usize, &Task)| {
            // Every field is named, so that a new one cannot be left out of the record.
            #[rustfmt::skip]
            let Task {
                text, line, state, id, detail, files, depends_on: _, parallel, optional,
                checkpoint, parent, section, direction, skills, creates, changes, requirements,
                // It repeats the detail, with code that a record has no use for.
                body: _,
            } = task.clone();
            StoredTask {
                id: index + 1,
                text,
                direction: direction.unwrap_or_default(),
                implicit: is_implicit(index),
                depends_on: numbers(graph.needs(index)),
                files,
                skills,
                line,
                detail,
                optional: Some(optional),
                parallel,
                checkpoint,
                draft_id: id.filter(|id| *id != (index + 1).to_string()),
                section,
                parent: parent.map(|parent| parent + 1),
                state: matches!(state, State::InProgress | State::Cancelled).then_some(state),
                creates,
                changes,
                requirements,
            }
        };
        Self {
            tasks: tasks.iter().enumerate().map(stored).collect(),
            waves: graph.waves().iter().map(|wave| numbers(wave)).collect(),
            critical_path: numbers(&graph.critical_path()),
            constraints: constraints.to_vec(),
        }
    }
}

impl StoredTask {
    /// The task of `action`, without its parent and dependencies. The action has the last word,
    /// since people and other tools edit it.
    pub(super) fn task(&self, action: &StackAction, number: usize, is_hinted: bool) -> Task {
        let stored_state = self.state.filter(|state| state.is_open() != action.completed);
        Task {
            text: crate::text::one_line(&action.text),
            line: number,
            state: stored_state.unwrap_or(State::done_if(action.completed)),
            id: self.draft_id.clone(),
            detail: self.detail.clone(),
            files: self.files.clone(),
            depends_on: Vec::new(),
            parallel: self.parallel,
            // A model's reply has no mark for optional work, so all that it calls implicit counts as
            // such.
            optional: self.optional.unwrap_or(is_hinted),
            checkpoint: self.checkpoint,
            parent: None,
            section: self.section.clone(),
            direction: Some(action.direction),
            skills: self.skills.clone(),
            creates: self.creates.clone(),
            changes: self.changes.clone(),
            requirements: self.requirements.clone(),
            body: String::new(),
        }
    }
}

/// `tasks` as a result's `actionStack`.
pub fn action_stack(tasks: &[Task]) -> Vec<StackAction> {
    let graph = Graph::of_tasks(tasks);
    let action = |(index, task): (usize, &Task)| StackAction {
        text: task.text.clone(),
        direction: task.direction.unwrap_or_default(),
        dependency: dependency_on(graph.needs(index).iter().map(|&need| &*tasks[need].text)),
        completed: !task.is_open(),
    };
    tasks.iter().enumerate().map(action).collect()
}

/// The `dependency` that `pde` writes for an action that waits for actions with these texts.
pub fn dependency_on<'a>(needs: impl DoubleEndedIterator<Item = &'a str>) -> Option<String> {
    let last = needs.rev().take(MOST_NAMED_NEEDS);
    let mut names: Vec<String> = last.map(|text| shorten(text, LONGEST_NEED)).collect();
    names.reverse();
    (!names.is_empty()).then(|| names.join("; "))
}
