//! Which task needs which. Tasks are numbered from 0, and every walk is linear and iterative.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Task;

#[derive(Debug, Clone, Default)]
pub struct Graph {
    needs: Vec<Vec<usize>>,
}

impl Graph {
    /// Where many tasks would each need the same many others, the later ones need the first of
    /// them instead. The order stays right and the graph stays linear in size.
    pub const MOST_SHARED_NEEDS: usize = 32;

    pub fn new(tasks: usize) -> Self {
        Self { needs: vec![Vec::new(); tasks] }
    }

    /// The declared dependencies of `tasks`. An id that two tasks share means the first.
    pub fn of_tasks(tasks: &[Task]) -> Self {
        let indexes: HashMap<&str, usize> = tasks
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, task)| Some((task.id.as_deref()?, index)))
            .collect();
        let needs_of = |task: &Task| {
            let mut needs: Vec<usize> =
                task.depends_on.iter().filter_map(|id| indexes.get(id.as_str()).copied()).collect();
            needs.sort_unstable();
            needs.dedup();
            needs
        };
        Self { needs: tasks.iter().map(needs_of).collect() }
    }

    /// Records that `task` needs `first`.
    pub fn add_need(&mut self, task: usize, first: usize) {
        if let Err(index) = self.needs[task].binary_search(&first) {
            self.needs[task].insert(index, first);
        }
    }

    /// What `task` needs directly, in rising order.
    pub fn needs(&self, task: usize) -> &[usize] {
        &self.needs[task]
    }

    /// Whether `task` needs `first`, directly or through others.
    pub fn depends_on(&self, task: usize, first: usize) -> bool {
        let mut seen = vec![false; self.needs.len()];
        let mut pending = self.needs[task].clone();
        while let Some(next) = pending.pop() {
            if next == first {
                return true;
            }
            if !std::mem::replace(&mut seen[next], true) {
                pending.extend(&self.needs[next]);
            }
        }
        false
    }

    /// The graph of the tasks at `indexes`, numbered in that order. What a task that is left out
    /// needs passes to those that need it.
    pub fn keeping(&self, indexes: &[usize]) -> Self {
        let mut new_indexes = vec![None; self.needs.len()];
        indexes.iter().enumerate().for_each(|(new, &old)| new_indexes[old] = Some(new));
        let (mut stand_ins, mut seen_by) = (new_indexes.clone(), vec![None; self.needs.len()]);
        let mut kept = Self::new(indexes.len());
        for task in self.order() {
            let Some(new) = new_indexes[task] else { continue };
            let (mut passed, mut inherited) = (Vec::new(), 0);
            let mut pending = self.needs[task].clone();
            while let Some(need) = pending.pop() {
                if let Some(first) = stand_ins[need] {
                    kept.needs[new].extend((first != new).then_some(first));
                } else if seen_by[need].replace(task) != Some(task) {
                    passed.push(need);
                    inherited += self.needs[need].len();
                    pending.extend(&self.needs[need]);
                }
            }
            if inherited > Self::MOST_SHARED_NEEDS {
                passed.into_iter().for_each(|gone| stand_ins[gone] = Some(new));
            }
            kept.needs[new].sort_unstable();
            kept.needs[new].dedup();
        }
        kept
    }

    /// Every task after those it needs, and otherwise as written. Tasks that a cycle holds up come last.
    pub fn order(&self) -> Vec<usize> {
        let needed_by = self.reversed();
        let mut waiting: Vec<usize> = self.needs.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> =
            (0..waiting.len()).filter(|&task| waiting[task] == 0).map(Reverse).collect();
        let mut order = Vec::with_capacity(waiting.len());
        while let Some(Reverse(task)) = ready.pop() {
            order.push(task);
            for &later in &needed_by[task] {
                waiting[later] -= 1;
                if waiting[later] == 0 {
                    ready.push(Reverse(later));
                }
            }
        }
        order.extend((0..waiting.len()).filter(|&task| waiting[task] > 0));
        order
    }

    /// Groups of tasks that can run together, earliest first.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let depths = self.depths();
        let mut waves = vec![Vec::new(); depths.iter().copied().max().unwrap_or(0)];
        for (task, depth) in depths.into_iter().enumerate() {
            waves[depth - 1].push(task);
        }
        waves
    }

    /// The longest chain of needs, first task first.
    pub fn critical_path(&self) -> Vec<usize> {
        let depths = self.depths();
        let last = (0..depths.len()).min_by_key(|&task| Reverse(depths[task]));
        let before = |&task: &usize| {
            self.needs[task].iter().copied().find(|&need| depths[need] + 1 == depths[task])
        };
        let mut path: Vec<usize> = std::iter::successors(last, before).collect();
        path.reverse();
        path
    }

    /// Cycles that share no task, each from its lowest task on: every task needs the next, and the
    /// last needs the first. It is empty only if there is no cycle at all.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut is_finished = vec![false; self.needs.len()];
        let mut index_on_path = vec![None; self.needs.len()];
        let mut cycles = Vec::new();
        for start in 0..self.needs.len() {
            let mut path = vec![(start, self.needs[start].iter())];
            while let Some(top) = path.len().checked_sub(1).filter(|_| !is_finished[start]) {
                let task = path[top].0;
                index_on_path[task] = Some(top);
                match path[top]
                    .1
                    .find(|&&need| !is_finished[need])
                    .map(|&need| (need, index_on_path[need]))
                {
                    Some((need, None)) => path.push((need, self.needs[need].iter())),
                    Some((_, Some(index))) => {
                        let mut cycle: Vec<usize> =
                            path.drain(index..).map(|(task, _)| task).collect();
                        cycle.iter().for_each(|&task| is_finished[task] = true);
                        let lowest =
                            (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap_or(0);
                        cycle.rotate_left(lowest);
                        cycles.push(cycle);
                    }
                    None => {
                        is_finished[task] = true;
                        path.pop();
                    }
                }
            }
        }
        cycles.sort();
        cycles
    }

    /// The length of the longest chain that ends in each task.
    fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.needs.len()];
        for task in self.order() {
            depths[task] = 1 + self.needs[task].iter().map(|&need| depths[need]).max().unwrap_or(0);
        }
        depths
    }

    fn reversed(&self) -> Vec<Vec<usize>> {
        let mut needed_by = vec![Vec::new(); self.needs.len()];
        for (task, needs) in self.needs.iter().enumerate() {
            needs.iter().for_each(|&need| needed_by[need].push(task));
        }
        needed_by
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn graph(tasks: usize, needs: &[(usize, usize)]) -> Graph {
        let mut graph = Graph::new(tasks);
        needs.iter().for_each(|&(task, first)| graph.add_need(task, first));
        graph
    }

    #[test]
    fn independent_tasks_share_a_wave() {
        let graph = graph(4, &[(0, 2), (3, 0), (3, 1)]);
        assert_eq!(graph.waves(), [vec![1, 2], vec![0], vec![3]]);
        assert_eq!(graph.critical_path(), [2, 0, 3]);
    }

    proptest! {
        #![proptest_config(crate::testing::config())]

        #[test]
        fn leaving_tasks_out_loses_no_order(needs in prop::collection::vec((0..24usize, 0..24usize), 0..120), indexes in prop::sample::subsequence(Vec::from_iter(0..24), 0..12)) {
            let backwards: Vec<_> = needs.into_iter().filter(|(task, first)| first < task).collect();
            let whole = graph(24, &backwards);
            let kept = whole.keeping(&indexes);
            prop_assert!(kept.cycles().is_empty());
            for (task, &old) in indexes.iter().enumerate() {
                for (first, &old_first) in indexes.iter().enumerate() {
                    prop_assert!(kept.depends_on(task, first) || !whole.depends_on(old, old_first));
                }
            }
        }

        #[test]
        fn the_order_holds_unless_a_real_cycle_is_named(needs in prop::collection::vec((0..8usize, 0..8usize), 0..10)) {
            let graph = graph(8, &needs);
            let (order, cycles) = (graph.order(), graph.cycles());
            let index = |task| order.iter().position(|&other| other == task);
            prop_assert_eq!(needs.iter().all(|&(task, first)| index(first) < index(task)), cycles.is_empty());
            for cycle in cycles {
                let next = cycle.iter().cycle().skip(1);
                prop_assert!(cycle.iter().zip(next).all(|(&task, first)| graph.needs(task).contains(first)));
            }
        }
    }
}
