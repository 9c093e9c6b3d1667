//! One task from named fields, whatever a tool or a person has called them.
//!
//! Each list of keys is in order of preference, and is spelled as [`key_of`] gives them.

use super::node::{Node, Value};
use crate::draft::reading::PlanBuilder;
use crate::draft::slot::Slot;
use crate::draft::{label, requirements, status};
use crate::plan::{State, Task};
use crate::text::{self, distinct, paths};

const TITLES: &str = "title task content subject text name summary taskname tasktitle todo \
    actionitem workitem subtask story taskdescription action item step description";
const DETAILS: &str =
    "description details detail teststrategy body desc design acceptancecriteria notes";
const IDS: &str = "id taskid issueid # no";
/// A tracker has an id for its database, and another that people use.
const TRACKER_IDS: &str = "issuekey identifier iid number key";
const STATUSES: &str = "status state statuscategory progress";
/// These tell a task that was dropped from one that was finished.
const REASONS: &str = "resolution statereason closereason";
/// A tick or a boolean, or else a date.
const DONE: &str = "done completed complete isdone iscompleted checked passes";
const DONE_AT: &str = "completedat closedat resolved";
const CANCELLED: &str = "cancelled canceled cancelledat canceledat";
const NEEDS: &str = "dependencies dependson depends deps blockedby needs after prerequisites \
    predecessors blockedbydependencies inwardissuelinkblocks issuelinks";
const PARENTS: &str = "parentkey parent parentid parentissue parenttask";
const FILES: &str = "files file";
const SECTIONS: &str = "section phase sectioncolumn";
const OTHERS: &str = "parallel optional checkpoint requirements priority";

/// What differs between the dialects that are read as records.
pub struct Conventions {
    /// The words for an open and for a finished task.
    pub words: [&'static str; 2],
    /// The tasks come from an issue tracker.
    pub is_export: bool,
    /// The slot that gives a status to a task that has none, from the draft and the task's title.
    pub add_status: for<'a> fn(&'a str, &Node<'a>) -> Option<Slot<'a>>,
}

/// `name` in lower case without spaces or punctuation, so that "Depends on" is `depends_on`.
pub fn key_of(name: &str) -> String {
    const LONGEST_KEY: usize = 40;
    let name = name.strip_prefix("System.").unwrap_or(name);
    let kept = name.chars().filter(|&c| c.is_alphanumeric() || c == '#').take(LONGEST_KEY);
    kept.flat_map(char::to_lowercase).collect()
}

pub fn is_title_key(key: &str) -> bool {
    text::listed(TITLES, key)
}

pub fn is_known_key(key: &str) -> bool {
    let lists =
        [TITLES, DETAILS, IDS, TRACKER_IDS, STATUSES, REASONS, DONE, DONE_AT, CANCELLED, NEEDS];
    let lists = lists.into_iter().chain([PARENTS, FILES, SECTIONS, OTHERS]);
    lists.flat_map(|list| list.split(' ')).any(|known| known == key)
}

pub struct TaskFields<'n, 'a> {
    fields: Vec<(String, &'n Node<'a>)>,
}

impl<'n, 'a> TaskFields<'n, 'a> {
    /// Jira and Azure keep all but the id under `fields`.
    pub fn of(node: &'n Node<'a>) -> Self {
        let inner = node.get("fields").map(Node::entries).unwrap_or_default();
        let entries = node.entries().iter().chain(inner);
        Self { fields: entries.map(|(name, node)| (key_of(name), node)).collect() }
    }

    /// The values under any of the space-separated `keys`.
    pub fn all(&self, keys: &'static str) -> impl Iterator<Item = &'n Node<'a>> {
        keys.split(' ').flat_map(|key| {
            self.fields.iter().filter(move |(name, _)| name == key).map(|(_, node)| *node)
        })
    }

    /// It has two of a title, an id and a status, and is no list of tasks.
    pub fn is_tracked(&self) -> bool {
        let has_list = self.all("tasks todos").next().is_some();
        let signs = [self.title().is_some(), self.id(true).is_some(), self.has_status()];
        !has_list && signs.into_iter().filter(|&sign| sign).count() >= 2
    }

    pub fn is_from_tracker(&self) -> bool {
        self.all(TRACKER_IDS).next().is_some() && self.has_status()
    }

    pub fn has_status(&self) -> bool {
        [STATUSES, DONE, DONE_AT].into_iter().any(|keys| self.all(keys).next().is_some())
    }

    /// A column called Task may hold only the id, with the words in another.
    fn title(&self) -> Option<&'n Node<'a>> {
        let titles = || self.all(TITLES).filter(|node| node.scalar().is_some());
        titles().find(|node| !node.scalar().is_some_and(is_id)).or_else(|| titles().next())
    }

    /// A subtask's id repeats its parent's, so an absurdly long one would multiply the input.
    pub fn id(&self, is_export: bool) -> Option<&'n str> {
        const LONGEST_ID: usize = 200;
        let ids = self.all(TRACKER_IDS).filter(|_| is_export).chain(self.all(IDS));
        let in_title = self.all("task step").filter_map(Node::scalar).filter(|text| is_id(text));
        let id = ids.filter_map(Node::scalar).chain(in_title).next();
        id.filter(|id| id.len() <= LONGEST_ID).map(|id| id.trim_start_matches('#'))
    }

    /// The id or title of the task that holds this one. Beads lists it among the dependencies.
    pub fn parent(&self) -> Option<&'n str> {
        let links = self.all(NEEDS).filter_map(Node::items).flatten();
        let links = links.filter(|link| link_type(link) == Some("parent-child"));
        self.all(PARENTS).chain(links).find_map(|node| linked_id(node))
    }

    /// The task without its id and parent, which depend on the tasks around it.
    pub fn task(
        &self,
        how: &Conventions,
        reading: &mut PlanBuilder<'a>,
    ) -> Option<(Task, Vec<Slot<'a>>)> {
        let node = self.title()?;
        let (title, line) = (node.scalar()?, reading.line_of(node.at));
        let details = self.all(DETAILS).flat_map(prose).filter(|detail| *detail != title);
        let detail = details.collect::<Vec<_>>().join("\n");
        let files = match self.all(FILES).next() {
            Some(list) if list.items().is_some() => distinct(values(list)),
            cell => {
                let texts = [title, cell.and_then(Node::scalar).unwrap_or(&detail)];
                distinct(texts.into_iter().flat_map(paths::find))
            }
        };
        let is_set = |key| self.all(key).any(|flag| state_of(flag) == Some(State::Done));
        let cited: Vec<&str> = self.all("requirements").flat_map(values).collect();
        let task = Task {
            state: self.state(line, reading),
            depends_on: distinct(self.all(NEEDS).flat_map(needed_ids)),
            parallel: is_set("parallel"),
            optional: is_set("optional"),
            checkpoint: is_set("checkpoint"),
            section: self.all(SECTIONS).find_map(Node::scalar).map(|name| text::shorten(name, 200)),
            requirements: requirements::listed(&cited.join(", ")),
            detail,
            files,
            ..Task::new(text::one_line(title), line)
        };
        let slots = match self.has_status() {
            true => self.slots(how),
            false => (how.add_status)(reading.text, node).into_iter().collect(),
        };
        Some((task, slots))
    }

    fn state(&self, line: usize, reading: &mut PlanBuilder) -> State {
        let category = self.all(STATUSES).filter_map(|status| status.get("statusCategory"));
        let status = self.all(STATUSES).chain(category).find_map(state_of);
        let word = self.all(STATUSES).find_map(name_of);
        let status = status.or_else(|| word.map(|word| reading.state_of(word, line)));
        let mut is_set = |keys| {
            self.all(keys).filter_map(Node::scalar).any(|value| {
                let is_date = value.bytes().filter(u8::is_ascii_digit).count() >= 4;
                // A task that was reopened may keep the date on which it was closed.
                if is_date {
                    status.is_none()
                } else {
                    reading.state_of(value, line) == State::Done
                }
            })
        };
        let is_dropped = self.all(REASONS).any(|why| state_of(why) == Some(State::Cancelled));
        if status == Some(State::Cancelled) || is_set(CANCELLED) {
            State::Cancelled
        } else if status == Some(State::Done) || is_set(DONE) || is_set(DONE_AT) {
            if is_dropped { State::Cancelled } else { State::Done }
        } else {
            status.unwrap_or_default()
        }
    }

    fn slots(&self, how: &Conventions) -> Vec<Slot<'a>> {
        let is_written = |node: &&Node| match &node.value {
            Value::Text(text) | Value::Literal(text) => node.at == text.trim(),
            _ => false,
        };
        let status = self.all(STATUSES).next().map(|status| status.get("name").unwrap_or(status));
        let status = status.filter(is_written).map(|status| Slot::value(status.at, how.words));
        // Beside a status, a column such as Completed holds a date, which is not ours to invent.
        let flags = self.all(DONE).filter(is_written);
        let is_alone = status.is_none();
        let flags = flags.filter(|flag| is_alone || matches!(flag.value, Value::Literal(_)));
        status.into_iter().chain(flags.map(|flag| Slot::value(flag.at, ["", "x"]))).collect()
    }
}

fn is_id(text: &str) -> bool {
    let text = label::after_word(text).map_or(text, |(_, id)| id);
    !text.contains(' ') && (label::is_code(text) || label::is_number(text))
}

/// A scalar, or the name of an object such as Jira's `{"name": "Done"}`.
fn name_of<'n>(node: &'n Node) -> Option<&'n str> {
    node.get("name").unwrap_or(node).scalar()
}

/// Linear gives each of a team's own statuses one of a few types.
fn state_of(node: &Node) -> Option<State> {
    name_of(node)
        .into_iter()
        .chain(node.get("type").and_then(Node::scalar))
        .find_map(status::of_value)
}

/// The items of a list, or of a cell such as "T1, T2".
fn values<'n>(node: &'n Node) -> Vec<&'n str> {
    match node.items() {
        Some(items) => items.iter().filter_map(Node::scalar).collect(),
        None => node
            .scalar()
            .into_iter()
            .flat_map(|cell| cell.split([',', ';']))
            .map(str::trim)
            .collect(),
    }
}

/// The text of a description, which Jira gives as a tree.
fn prose<'n>(node: &'n Node) -> Vec<&'n str> {
    match (node.items(), node.get("text").or_else(|| node.get("content"))) {
        (Some(items), _) => items.iter().flat_map(prose).collect(),
        (_, Some(inner)) => prose(inner),
        _ => node.scalar().into_iter().collect(),
    }
}

fn needed_ids<'n>(node: &'n Node) -> Vec<&'n str> {
    let is_id = |id: &&str| !["", "-", "—", "–", "none", "n/a"].contains(&&*id.to_lowercase());
    let Some(links) = node.items() else {
        return values(node)
            .into_iter()
            .filter(is_id)
            .map(|id| id.trim_start_matches('#'))
            .collect();
    };
    let orders =
        |link: &&Node| link_type(link).is_none_or(|kind| kind.eq_ignore_ascii_case("blocks"));
    links.iter().filter(orders).filter_map(|link| linked_id(link)).collect()
}

fn link_type<'n>(link: &'n Node) -> Option<&'n str> {
    link.get("type").or_else(|| link.get("dependency_type")).and_then(name_of)
}

fn linked_id<'n>(link: &'n Node) -> Option<&'n str> {
    // A Jira link has an id of its own, and points outward at an issue that this one blocks.
    if link.get("outwardIssue").is_some() {
        return None;
    }
    let link = link.get("inwardIssue").unwrap_or(link);
    let keys = ["depends_on_id", "key", "identifier", "number", "id"];
    keys.iter().find_map(|key| link.get(key)).unwrap_or(link).scalar()
}
