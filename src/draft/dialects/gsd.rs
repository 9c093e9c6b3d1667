//! The plans of GSD and pan-wizard, whose tasks are `<task>` elements.

use rustc_hash::FxHashSet;

use crate::draft::label::{self, LabelKind};
use crate::draft::reader::{Fit, Reader, Source};
use crate::draft::reading::{LineStarts, Reading, UNCLOSED_BLOCK, UNREAD_DEPENDENCY, is_done};
use crate::draft::xml::{self, Element};
use crate::error::Result;
use crate::plan::{Dialect, Order, Plan, State, Task};
use crate::text::{self, distinct, markdown, paths};

const NAMES: &[&str] = &["name", "title", "n"];
/// A checkpoint has no name, so the first of these stands in for one.
const STAND_INS: &[&str] = &["decision", "what-built", "action", "description", "behavior"];
const DEPENDENCIES: &[&str] = &["depends_on", "depends-on", "depends"];
/// Elements that are no part of a task's detail.
const PLUMBING: &[&str] = &["files", "read_first", "resume-signal", "status"];

pub const READER: Reader = Reader {
    dialect: Dialect::new("gsd", "`<task>` elements", Order::Sequence),
    task_form: "`<task><name>…</name></task>`",
    fit,
    read,
};

fn fit(source: &Source) -> Fit {
    if elements(source.text).iter().any(|element| task_of(element, 0).is_some()) {
        return Fit::Certain;
    }
    // The lists in a plan without tasks are checks of it, and must not pass for its tasks.
    let has_tag = |tag| source.outline().rows.iter().any(|row| row.text.starts_with(tag));
    Fit::Possible.when(has_tag("<objective>") && (has_tag("<tasks") || has_tag("<verification>")))
}

fn read(source: &Source, reading: &mut Reading) -> Result<()> {
    let (lines, mut left_out) = (LineStarts::of(source.text), Vec::new());
    for element in elements(source.text) {
        let line = lines.line_at(element.start);
        let Some(task) = task_of(&element, line) else {
            left_out.push(line);
            continue;
        };
        reading.push(task)?;
        if !element.is_closed {
            let warning = UNCLOSED_BLOCK.at(line, "this task is never closed");
            reading
                .plan
                .diagnostics
                .push(warning.help(format!("end it with `</{}>`", element.name)));
        }
    }
    reading.leave_out(&left_out, "empty element", "give it a `<name>`");
    keep_own_dependencies(&mut reading.plan);
    Ok(())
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
    Some(Task {
        state: State::done_if(
            is_set("done") || value(&"status").is_some_and(|status| is_done(&status)),
        ),
        id: value(&"id").or_else(|| label.map(|label| label.id.to_owned())),
        detail: bare_detail.clone().unwrap_or_else(|| details.join("\n").trim().to_owned()),
        files: child(&"files").map_or_else(named_files, |list| files(&list)),
        depends_on: distinct(dependencies.split(',').filter_map(dependency)),
        parallel: is_set("parallel"),
        optional: is_set("optional"),
        checkpoint: xml::attribute(tag, "type").is_some_and(|kind| kind.starts_with("checkpoint")),
        ..Task::new(label.map_or(title.as_str(), |label| label.rest), line)
    })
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

/// In these plans a dependency often names another plan, which is no fault of this one.
fn keep_own_dependencies(plan: &mut Plan) {
    let ids: FxHashSet<String> = plan.tasks.iter().filter_map(|task| task.id.clone()).collect();
    for task in &mut plan.tasks {
        let others: Vec<String> = task.depends_on.extract_if(.., |id| !ids.contains(id)).collect();
        if !others.is_empty() {
            let others = text::shorten(&others.join(", "), 80);
            let message = format!("`{others}` is no task of this plan, so it is not a dependency");
            let note = UNREAD_DEPENDENCY.says(message).at_line(task.line);
            plan.diagnostics.push(note.help("name other plans in the front matter's `depends_on`"));
        }
    }
}
