//! Which tasks can start now.

use super::{Graph, Order, Task};

/// Tasks that are nested deeper inherit nothing from further up.
const DEEPEST: usize = 64;

#[derive(Debug)]
pub struct Schedule<'a> {
    tasks: &'a [Task],
    declared: Graph,
    /// For each task, an open task that it has to wait for.
    waits_for: Vec<Option<usize>>,
}

impl<'a> Schedule<'a> {
    /// A task waits for what it depends on and for its own parts, and a part also waits for what
    /// the whole depends on.
    pub fn of(tasks: &'a [Task]) -> Self {
        let declared = Graph::of_tasks(tasks);
        let open_needs = |index: usize| {
            declared.needs(index).iter().copied().filter(|&need| tasks[need].is_open())
        };
        let above = |index: usize| {
            std::iter::successors(tasks[index].parent, |&above| tasks[above].parent).take(DEEPEST)
        };
        let outside =
            |whole: usize| open_needs(whole).find(|&need| above(need).all(|a| a != whole));
        let passed_on: Vec<Option<usize>> = (0..tasks.len()).map(outside).collect();
        let mut open_part = vec![None; tasks.len()];
        for (index, task) in tasks.iter().enumerate().rev().filter(|(_, task)| task.is_open()) {
            if let Some(whole) = task.parent.filter(|whole| !declared.needs(index).contains(whole))
            {
                open_part[whole] = Some(index);
            }
        }
        let blocker = |index: usize| {
            let inherited = || above(index).find_map(|whole| passed_on[whole]);
            open_needs(index).next().or(open_part[index]).or_else(inherited)
        };
        let mut waits_for: Vec<Option<usize>> = (0..tasks.len()).map(blocker).collect();
        // If the waits that nesting implies would block every task, only declared dependencies count.
        if !tasks.iter().zip(&waits_for).any(|(task, waits)| task.is_open() && waits.is_none()) {
            waits_for = (0..tasks.len()).map(|index| open_needs(index).next()).collect();
        }
        Self { tasks, declared, waits_for }
    }

    pub fn needs(&self, index: usize) -> &[usize] {
        self.declared.needs(index)
    }

    pub fn waits_for(&self, index: usize) -> Option<usize> {
        self.waits_for[index]
    }

    /// The first open task that waits for nothing, and then those that may run beside it.
    pub fn ready(&self, order: Order) -> Vec<usize> {
        let tasks = self.tasks;
        let is_ready = |&index: &usize| tasks[index].is_open() && self.waits_for[index].is_none();
        let Some(first) = (0..tasks.len()).find(is_ready) else { return Vec::new() };
        let has_marks = tasks.iter().any(|task| task.parallel);
        let is_declared = match order {
            Order::Declared | Order::Unrelated => true,
            Order::Sequence => false,
            Order::Listed | Order::Outlined => {
                !has_marks && tasks.iter().any(|task| !task.depends_on.is_empty())
            }
        };
        // Where a plan does not declare its order, only its marks say that tasks are independent.
        let may_overlap = |task: &Task| {
            !task.checkpoint
                && (is_declared || task.parallel && task.section == tasks[first].section)
        };
        let open = (first..tasks.len()).filter(|&index| tasks[index].is_open());
        let beside = open.take_while(|&index| may_overlap(&tasks[index])).skip(1).filter(is_ready);
        [first].into_iter().chain(beside).collect()
    }
}
