//! Finds the lists of tasks in parsed data, and reads them with their subtasks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::{Node, Value};
use super::record::{Conventions, TaskFields, key_of};
use crate::draft::reading::PlanBuilder;
use crate::draft::status;
use crate::error::Result;
use crate::plan::{State, Task};
use crate::text::{self, distinct, paths};

const LIST_KEYS: &str = "tasks todos todo backlog";
/// Keys that hold the tasks only if none of `LIST_KEYS` does. Otherwise they describe the plan.
const OTHER_LIST_KEYS: &str =
    "issues items nodes data value steps phases milestones epics stories userstories";
/// Only under `subtasks` does the numbering start again.
const PART_KEYS: &str = "tasks children stories";

/// Whether a list of tasks may stand under `key`.
pub fn holds_tasks(key: &str) -> bool {
    [LIST_KEYS, OTHER_LIST_KEYS].into_iter().any(|keys| names_list(keys, key))
}

/// A state, such as `done`, may name a list too.
fn names_list(keys: &str, key: &str) -> bool {
    let own = key_of(key);
    text::listed(keys, &own) || status::of_heading(key).is_some()
}

/// A list of tasks, with what the keys above it say.
#[derive(Clone, Copy)]
struct TaskNodes<'n, 'a> {
    node: &'n Node<'a>,
    /// Task Master's name for one of several lists.
    tag: Option<&'n str>,
    state: Option<State>,
}

impl<'n, 'a> TaskNodes<'n, 'a> {
    /// Tasks may also be a map from their ids.
    fn items(self) -> impl Iterator<Item = (Option<&'n str>, &'n Node<'a>)> {
        let keyed = self.node.entries().iter().map(|(id, node)| (Some(&**id), node));
        self.node.items().into_iter().flatten().map(|node| (None, node)).chain(keyed)
    }
}

fn lists_in<'n, 'a>(root: &'n Node<'a>) -> Vec<TaskNodes<'n, 'a>> {
    /// Deep enough for GraphQL's `data.repository.issues.nodes`.
    const DEEPEST: usize = 3;
    if root.items().is_some() {
        return vec![TaskNodes { node: root, tag: None, state: None }];
    }
    let lists = find(root, LIST_KEYS, None, DEEPEST);
    if lists.is_empty() { find(root, OTHER_LIST_KEYS, None, DEEPEST) } else { lists }
}

/// The lists under any of `keys` in `map`, or else in the maps inside it.
fn find<'n, 'a>(
    map: &'n Node<'a>,
    keys: &str,
    tag: Option<&'n str>,
    depth: usize,
) -> Vec<TaskNodes<'n, 'a>> {
    let is_task = |node: &Node| node.get("title").is_some() || TaskFields::of(node).is_tracked();
    let is_list = |node: &Node| {
        node.items().is_some() || node.entries().first().is_some_and(|(_, first)| is_task(first))
    };
    let entries = map.entries().iter();
    let named = entries.clone().filter(|(key, node)| names_list(keys, key) && is_list(node));
    let lists: Vec<TaskNodes> =
        named.map(|(key, node)| TaskNodes { node, tag, state: status::of_heading(key) }).collect();
    if !lists.is_empty() || depth == 0 {
        return lists;
    }
    entries.flat_map(|(key, inner)| find(inner, keys, tag.or(Some(key)), depth - 1)).collect()
}

/// Reads records into a plan.
pub struct Lists<'r, 'a> {
    reading: &'r mut PlanBuilder<'a>,
    how: &'r Conventions,
    /// The index of each task so far, by id and by title, for records that name their parent.
    indexes: FxHashMap<String, usize>,
    left_out: Vec<usize>,
}

impl<'r, 'a> Lists<'r, 'a> {
    pub fn new(reading: &'r mut PlanBuilder<'a>, how: &'r Conventions) -> Self {
        Self { reading, how, indexes: FxHashMap::default(), left_out: Vec::new() }
    }

    /// The first task in `root`, by which its dialect is told.
    pub fn first<'n>(root: &'n Node<'a>) -> Option<&'n Node<'a>> {
        lists_in(root).into_iter().flat_map(TaskNodes::items).map(|(_, node)| node).next()
    }

    /// Reads every list in `root`, and tells whether there was one.
    pub fn read_root(&mut self, root: &Node<'a>) -> Result<bool> {
        let lists = lists_in(root);
        let filled = lists.iter().filter(|list| list.items().next().is_some());
        // Each tag numbers its tasks from 1, so with several tags an id needs its tag.
        let has_tags = filled.map(|list| list.tag).collect::<FxHashSet<_>>().len() > 1;
        for &list in &lists {
            self.read_list(TaskNodes { tag: list.tag.filter(|_| has_tags), ..list }, None)?;
        }
        let record = TaskFields::of(root);
        let title = record.all("title name").find_map(Node::scalar);
        self.reading.plan.title = title.map(text::one_line);
        let constraints = record.all("constraints").filter_map(Node::items).flatten();
        self.reading.plan.constraints =
            constraints.filter_map(Node::scalar).map(text::one_line).collect();
        let read: FxHashSet<_> = lists.iter().map(|list| std::ptr::from_ref(list.node)).collect();
        let unread =
            root.entries().iter().filter(|(_, node)| !read.contains(&std::ptr::from_ref(node)));
        let unread = unread.filter_map(|(_, node)| node.items()).flatten();
        let unread = unread.filter(|item| TaskFields::of(item).is_tracked());
        self.left_out.extend(unread.map(|item| self.reading.line_of(item.at)));
        Ok(!lists.is_empty())
    }

    /// Reads one task that has no subtasks, such as a row.
    pub fn read_row(&mut self, row: &Node<'a>) -> Result<()> {
        let record = TaskFields::of(row);
        let id = record.id(self.how.is_export).map(str::to_owned);
        self.push(row, |task| task.id = id).map(drop)
    }

    /// Reports the `thing`s that gave no task.
    pub fn finish(mut self, thing: &str) {
        self.left_out.sort_unstable();
        let help = format!("write each task as {}", self.reading.task_form);
        self.reading.leave_out(&self.left_out, thing, &help);
        if self.how.is_export {
            self.reading.keep_own_dependencies("export that issue too, if it is still open");
        }
    }

    /// `parent` is the index of the task that holds `list`, and the id that its parts go on from.
    fn read_list(
        &mut self,
        list: TaskNodes<'_, 'a>,
        parent: Option<(usize, Option<&str>)>,
    ) -> Result<()> {
        let is_export = self.how.is_export;
        let own_ids: Vec<Option<&str>> =
            list.items().map(|(key, node)| TaskFields::of(node).id(is_export).or(key)).collect();
        let siblings: FxHashSet<&str> = own_ids.iter().copied().flatten().collect();
        let nested = |id: &str| match parent {
            Some((_, Some(parent))) if !id.contains('.') => format!("{parent}.{id}"),
            _ => id.to_owned(),
        };
        let tag = list.tag.map(|tag| text::shorten(tag, 100));
        let tagged = |id: String| tag.as_ref().map(|tag| format!("{tag}:{id}")).unwrap_or(id);
        for ((_, item), own) in list.items().zip(own_ids.iter().copied()) {
            let id = own.map(nested);
            // A subtask's bare number means a sibling if there is one, and else a whole task.
            let is_sibling = |other: &str| siblings.contains(other) && Some(other) != own;
            let in_full = |other: &String| {
                tagged(if is_sibling(other) { nested(other) } else { other.clone() })
            };
            let pushed = self.push(item, |task| {
                let needs: Vec<String> = task.depends_on.iter().map(in_full).collect();
                task.depends_on = distinct(needs.iter().map(String::as_str));
                task.id = id.clone().map(tagged);
                task.parent = parent.map(|(index, _)| index).or(task.parent);
                task.section = tag.clone().or(task.section.take());
                task.state = list.state.filter(|_| task.state == State::Open).unwrap_or(task.state);
            })?;
            let record = TaskFields::of(item);
            let subtasks = record.all("subtasks").map(|node| (node, id.as_deref()));
            for (node, id) in subtasks.chain(record.all(PART_KEYS).map(|node| (node, None))) {
                if node.items().is_some() {
                    self.read_list(TaskNodes { node, ..list }, pushed.map(|index| (index, id)))?;
                }
            }
        }
        Ok(())
    }

    /// Adds the task in `item` once `complete` has seen it, and gives its index.
    fn push(&mut self, item: &Node<'a>, complete: impl FnOnce(&mut Task)) -> Result<Option<usize>> {
        let (record, line) = (TaskFields::of(item), self.reading.line_of(item.at));
        let found = match &item.value {
            Value::Text(text) if item.scalar().is_some() => {
                let files = distinct(paths::find(text));
                Some((Task { files, ..Task::new(text.as_ref(), line) }, Vec::new()))
            }
            _ => record.task(self.how, self.reading),
        };
        let Some((mut task, slots)) = found else {
            self.left_out.push(line);
            return Ok(None);
        };
        task.parent = record.parent().and_then(|parent| self.indexes.get(parent)).copied();
        complete(&mut task);
        let index = self.reading.plan.tasks.len();
        if item.is_map() && self.how.is_export {
            let names = task.id.iter().map(String::as_str).chain(record.id(false));
            self.indexes.extend(names.chain([&*task.text]).map(|name| (name.to_owned(), index)));
        }
        self.reading.push(task, slots).map(|()| Some(index))
    }
}
