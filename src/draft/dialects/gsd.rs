//! The plans of GSD and pan-wizard, whose tasks are `<task>` elements.

use rustc_hash::FxHashMap;

use crate::draft::label::{self, LabelKind};
use crate::draft::reader::{DialectFit, DialectReader, DraftSource};
use crate::draft::reading::{PlanBuilder, UNCLOSED_BLOCK};
use crate::draft::slot::{Slot, end_of};
use crate::draft::xml::{self, Element};
use crate::draft::{intents, requirements};
use crate::error::Result;
use crate::plan::{self, Dialect, Direction, Order, Skill, State, Task};
use crate::text::{self, distinct, front_matter, markdown, paths};

const NAMES: &[&str] = &["name", "title", "n"];
/// A checkpoint has no name, so the first of these stands in for one.
const STAND_INS: &[&str] = &["decision", "what-built", "action", "description", "behavior"];
const DEPENDENCIES: &[&str] = &["depends_on", "depends-on", "depends"];
/// Elements that are no part of a task's detail.
const PLUMBING: &[&str] = &["files", "read_first", "resume-signal", "status"];

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("gsd", "`<task>` elements", Order::Sequence),
    task_form: "`<task><name>…</name></task>`",
    homes: &[
        ".planning/phases/*/*PLAN.md",
        ".planning/quick/*/*PLAN.md",
        ".planning/milestones/*/*/*PLAN.md",
        ".planning/workstreams/*/phases/*/*PLAN.md",
    ],
    fit,
    read,
};

fn fit(source: &DraftSource) -> DialectFit {
    if elements(source.text).iter().any(|element| task_of(element, 0).is_some()) {
        return DialectFit::Certain;
    }
    // The lists in a plan without tasks are checks of it, and must not pass for its tasks.
    let has_tag = |tag| source.outline().rows.iter().any(|row| row.text.starts_with(tag));
    DialectFit::Possible
        .when(has_tag("<objective>") && (has_tag("<tasks") || has_tag("<verification>")))
}

fn read<'a>(source: &DraftSource<'a>, reading: &mut PlanBuilder<'a>) -> Result<()> {
    let (mut tags, mut left_out) = (Vec::new(), Vec::new());
    for element in elements(source.text) {
        let line = reading.line_of(element.tag);
        let Some(mut task) = task_of(&element, line) else {
            left_out.push(line);
            continue;
        };
        let slots;
        (task.state, slots) = state(&element, line, reading);
        reading.push(task, slots)?;
        tags.push(element.tag);
        if !element.is_closed {
            let warning = UNCLOSED_BLOCK.at(line, "this task is never closed");
            reading
                .plan
                .diagnostics
                .push(warning.help(format!("end it with `</{}>`", element.name)));
        }
    }
    reading.leave_out(&left_out, "empty element", "give it a `<name>`");
    reading.keep_own_dependencies("name other plans in the front matter's `depends_on`");
    read_carried(&mut reading.plan.tasks, &tags);
    read_surroundings(source.text, reading);
    Ok(())
}

/// What the plans that `pde` writes keep in each task's opening tag, so that they read back whole.
fn read_carried(tasks: &mut [Task], tags: &[&str]) {
    for (task, tag) in tasks.iter_mut().zip(tags) {
        let direction = xml::attribute(tag, "direction");
        task.direction =
            Direction::ALL.into_iter().find(|d| direction.as_deref() == Some(d.name()));
        task.section = xml::attribute(tag, "section");
        task.skills = task.detail.lines().filter_map(Skill::cited_in).collect();
    }
    let ids = tasks.iter().enumerate().filter_map(|(index, task)| Some((task.id.clone()?, index)));
    let indexes: FxHashMap<String, usize> = ids.rev().collect();
    let parent = |tag: &&str| indexes.get(&xml::attribute(tag, "parent")?).copied();
    plan::set_parents(tasks, tags.iter().map(parent));
}

/// The title, constraints and requirements of the whole plan.
fn read_surroundings(text: &str, reading: &mut PlanBuilder) {
    let content = |name| xml::elements(text, name).first().map(|element| detail_of(element.body));
    let plan = &mut reading.plan;
    let (objective, constraints) =
        (content("objective").unwrap_or_default(), content("constraints").unwrap_or_default());
    plan.title = objective.lines().next().and_then(opening_words);
    // The plans that `pde` writes list them in the objective.
    let listed = objective.lines().skip_while(|line| !line.starts_with("Constraints")).skip(1);
    let lines = listed.take_while(|line| line.starts_with("- ")).chain(constraints.lines());
    plan.constraints =
        distinct(lines.map(|line| markdown::list_item(line).map_or(line, |item| item.text)));
    // The rest of the front matter is often long, and is not worth parsing for this.
    let yaml = front_matter::locate(text).map_or("", |block| block.yaml);
    let mut lines = yaml.lines().skip_while(|line| !line.starts_with("requirements:"));
    let first = lines.next().and_then(|line| line.strip_prefix("requirements:"));
    let listed = first.into_iter().chain(lines.take_while(|line| line.starts_with([' ', '-'])));
    plan.requirements = listed
        .flat_map(|line| requirements::listed(line.split(" #").next().unwrap_or(line)))
        .collect();
}

/// GSD itself marks no task, and passes over an attribute that it does not know.
fn state<'a>(
    element: &Element<'a>,
    line: usize,
    reading: &mut PlanBuilder,
) -> (State, Vec<Slot<'a>>) {
    const TICK: &str = " done=\"true\"";
    let in_child = || {
        let children = element.body.contains("<status>").then(|| xml::children(element.body))?;
        children.into_iter().find(|(name, _)| *name == "status").map(|(_, status)| status.trim())
    };
    let status = xml::written_attribute(element.tag, "status").or_else(in_child);
    let flag =
        xml::written_attribute(element.tag, "done").filter(|flag| ["true", "false"].contains(flag));
    let state = match reading.state_of(status.unwrap_or_default(), line) {
        state if state != State::Cancelled && flag == Some("true") => State::Done,
        state => state,
    };
    let tick = element.tag.matches(TICK).next().map(|at| Slot::mark(at, TICK));
    let flag = tick.or(flag.map(|flag| Slot::value(flag, ["false", "true"])));
    let mut slots: Vec<Slot> =
        status.map(|at| Slot::value(at, ["pending", "done"])).into_iter().chain(flag).collect();
    if slots.is_empty() {
        slots.push(Slot::mark(end_of(element.tag.trim_end_matches('/').trim_end()), TICK));
    }
    (state, slots)
}

/// A test-driven plan has one `<feature>` in place of tasks.
fn elements(text: &str) -> Vec<Element<'_>> {
    let tasks = xml::elements(text, "task");
    if tasks.is_empty() && !xml::elements(text, "objective").is_empty() {
        return xml::elements(text, "feature");
    }
    tasks
}

fn task_of(&Element { tag, body, .. }: &Element, line: usize) -> Option<Task> {
    let children = xml::children(body);
    let child = |name: &&str| {
        let (_, content) = children.iter().find(|(child, _)| child == name)?;
        Some(xml::decode(content.trim())).filter(|content| !content.trim().is_empty())
    };
    let value = |name: &&str| {
        xml::attribute(tag, name).filter(|v| !v.trim().is_empty()).or_else(|| child(name))
    };
    let name = NAMES.iter().find_map(value).map(|name| text::one_line(&name));
    let bare_detail = (name.is_some() && children.is_empty()).then(|| detail_of(body));
    let title = name.or_else(|| {
        let others = children.iter().map(|(name, _)| name).filter(|name| !PLUMBING.contains(name));
        let bare = xml::decode(body.split('<').next().unwrap_or_default());
        let stand_in = STAND_INS.iter().find_map(child).or_else(|| opening_words(&bare));
        opening_words(&stand_in.or_else(|| others.take(8).find_map(child))?)
    })?;
    let label = label::label(&title).filter(|label| {
        matches!(label.kind, LabelKind::Task) && label.is_set_off && !label.rest.is_empty()
    });
    let is_detail = |name| ![NAMES, PLUMBING, DEPENDENCIES].iter().any(|list| list.contains(name));
    let details = children.iter().filter(|(name, _)| is_detail(name));
    let details: Vec<String> = details.map(|(_, content)| detail_of(content)).collect();
    let named_files = || {
        let in_detail = bare_detail.iter().flat_map(|detail| paths::find(detail));
        distinct(paths::find(&title).into_iter().chain(in_detail))
    };
    let dependencies = DEPENDENCIES.iter().find_map(value).unwrap_or_default();
    let is_set = |name| xml::attribute(tag, name).is_some_and(|flag| flag == "true");
    let mut task = Task {
        body: xml::decode(body.trim()),
        requirements: requirements::listed(&value(&"requirements").unwrap_or_default()),
        id: value(&"id").or_else(|| label.map(|label| label.id.to_owned())),
        detail: bare_detail.clone().unwrap_or_else(|| details.join("\n").trim().to_owned()),
        files: child(&"files").map_or_else(named_files, |list| files(&list)),
        depends_on: distinct(dependencies.split(',').filter_map(dependency)),
        parallel: is_set("parallel"),
        optional: is_set("optional"),
        checkpoint: xml::attribute(tag, "type").is_some_and(|kind| kind.starts_with("checkpoint")),
        ..Task::new(label.map_or(title.as_str(), |label| label.rest), line)
    };
    intents::fill_from(&mut task, &child(&"files").unwrap_or_default().replace(',', "\n"));
    Some(task)
}

/// The first paragraph of `text`, up to any list, as a title.
fn opening_words(text: &str) -> Option<String> {
    const LONGEST_TITLE: usize = 200;
    let mut lines = text.trim().lines();
    let first = lines.next()?;
    let rest =
        lines.take_while(|line| !line.trim().is_empty() && markdown::list_item(line).is_none());
    let first = markdown::list_item(first).map_or(first, |item| item.text);
    let words = text::one_line(&[first].into_iter().chain(rest).collect::<Vec<_>>().join(" "));
    Some(text::shorten(words.trim_end_matches(':'), LONGEST_TITLE))
        .filter(|words| !words.trim().is_empty())
}

/// An element's words, without its code and without the tags of the elements inside it.
fn detail_of(content: &str) -> String {
    let without_tags = |line: &str| match xml::children(line).as_slice() {
        [(_, inner)] if line.starts_with('<') && line.ends_with('>') => xml::decode(inner),
        [] if line.starts_with("</") && line.ends_with('>') => String::new(),
        _ => xml::decode(line),
    };
    let content = content.trim();
    let content = content
        .strip_prefix("<![CDATA[")
        .and_then(|data| data.strip_suffix("]]>"))
        .unwrap_or(content);
    let lines = markdown::prose_lines(content).map(|line| without_tags(line.text.trim()));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The entries of `<files>`. They are declared as files, so a lone word needs no extension.
fn files(list: &str) -> Vec<String> {
    let entries = list.split([',', '\n']).flat_map(|entry| {
        let entry = markdown::list_item(entry).map_or(entry, |item| item.text);
        let entry = entry.split(" (").next().unwrap_or(entry).trim().trim_matches('`');
        let is_nothing =
            ["", "none", "n/a", "-"].iter().any(|word| entry.eq_ignore_ascii_case(word));
        let is_one_path = match entry.split_once(' ') {
            Some((first, rest)) => {
                first.contains('/')
                    && !first.contains('.')
                    && !first.ends_with('/')
                    && paths::find(rest).len() == 1
            }
            None => !is_nothing && !entry.contains('<') && !entry.ends_with([')', ':']),
        };
        if is_one_path { vec![entry] } else { paths::find(entry) }
    });
    distinct(entries)
}

fn dependency(entry: &str) -> Option<&str> {
    let entry = entry.trim_matches([' ', '\n', '[', ']', '"', '\'']);
    let id = label::after_word(entry).map_or(entry, |(_, id)| id);
    Some(id).filter(|id| !id.is_empty() && !id.eq_ignore_ascii_case("none"))
}
