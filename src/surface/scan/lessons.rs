//! Finds the single lessons in a file that holds many.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::describe::{self, plain};
use super::facts::{self, labelled};
use crate::surface::layout::{self, PLANNING};
use crate::surface::naming::{self, Area, normalised};
use crate::surface::source::Source;
use crate::text::front_matter::{Field, FrontMatter};
use crate::text::listed;
use crate::text::markdown::{self, Line, LineKind, Section};

/// Headings and labels that divide one lesson, as against those that start the next.
const FIELDS: &str = "action alternatives alternatives-considered cause consequences context date \
    decision details error evidence example fix guidance how-to-apply impact issue lesson metadata \
    mistake prevention problem rationale reason resolution root-cause rule solution source status \
    suggested-action summary symptom symptoms takeaway what-happened why";
/// Sections that are about the file itself.
const ABOUT_THE_FILE: &str = "about contents entry-format entry-template format how-to-use index \
    introduction overview purpose references related see-also table-of-contents template usage";
/// What stands before the number of a lesson, as in `ADR-7` and `Lesson 3`.
const ID_PREFIXES: &str = "adr d dec decision err k l learning les lesson ll lrn";
/// The keys and headings under which a summary or a design lists what later work must know.
const RECORDED: &str = "decision decisions decisions-made key-decisions lessons-learned patterns \
    patterns-established";

/// One lesson of many.
pub struct Lesson<'s, 'a> {
    /// Its own number, such as `LRN-20260105-001`.
    pub id: Option<&'a str>,
    pub statement: String,
    /// The heading of the group that it stands in.
    pub group: &'a str,
    pub lines: RangeInclusive<usize>,
    /// Its lines below the heading. A lesson in the front matter has none.
    pub section: Option<Section<'s, 'a>>,
}

/// The lessons in the file, or `None` if the whole file is one.
pub fn split<'s, 'a>(
    source: &Source,
    matter: &FrontMatter,
    whole: Section<'s, 'a>,
) -> Option<Vec<Lesson<'s, 'a>>> {
    let stem = source.name.rsplit('/').next().unwrap_or_default();
    let mut lessons = Vec::new();
    let top = only_subsection(whole).filter(|top| id_of(top.title).is_none()).unwrap_or(whole);
    if source.lies_in(PLANNING) && layout::is_work_record(stem) {
        let is_recorded = |name: &str| listed(RECORDED, &normalised(name));
        lessons.extend(matter.fields.iter().filter(|it| is_recorded(it.key)).flat_map(of_field));
        // A summary's body repeats the decisions of its front matter.
        let is_repeated = !lessons.is_empty();
        for section in top.subsections().filter(|it| !is_repeated && is_recorded(it.title)) {
            collect(section, "", false, &mut lessons);
        }
        return Some(lessons);
    }
    let is_logged =
        |section: &Section| ["[LRN-", "[ERR-"].iter().any(|it| section.title.starts_with(it));
    if top.subsections().any(|section| is_logged(&section)) {
        return Some(
            top.subsections().filter(is_logged).filter_map(|it| of_section(it, "")).collect(),
        );
    }
    if !is_log(stem, matter, top) {
        return None;
    }
    collect(top, "", true, &mut lessons);
    // These two are made before there is anything to put in them, or hold only links.
    let may_be_empty = source.lies_in(".learnings") || stem == "MEMORY";
    Some(lessons).filter(|lessons| may_be_empty || !lessons.is_empty())
}

fn is_log(stem: &str, matter: &FrontMatter, top: Section) -> bool {
    let is_named = |name: &str| name == "ERRORS" || naming::is_log(name, Area::Docs);
    let is_described =
        ["description", "topic", "patterns"].iter().any(|it| matter.field(it).is_some());
    if is_described || matter.text("title").is_some_and(|title| !is_named(title)) {
        return false;
    }
    let numbered = top.subsections().filter(|section| id_of(section.title).is_some());
    (is_named(stem) || is_named(top.title) || numbered.count() > 1) && !has_fields(top)
}

/// Adds the lessons under a heading: one for each item or subsection of a group, else itself.
fn collect<'s, 'a>(
    section: Section<'s, 'a>,
    group: &'a str,
    is_top: bool,
    lessons: &mut Vec<Lesson<'s, 'a>>,
) {
    if !is_top && listed(ABOUT_THE_FILE, &normalised(section.title)) {
        return;
    }
    // A lesson's heading is a sentence or has a number, and a group's is a topic or a day.
    let is_topic = id_of(section.title).is_none() && !describe::is_sentence(section.title);
    let holds_numbered = || section.subsections().any(|inner| id_of(inner.title).is_some());
    let before = lessons.len();
    if is_top || (is_topic && !has_fields(section)) || holds_numbered() {
        let group = if is_top { "" } else { section.title };
        let items = items(section.without_subsections());
        let is_field =
            |item: &Section| labelled(item.lines[0].text).is_some_and(|it| listed(FIELDS, &it.0));
        // Deeper down, or with labels such as "Cause:", a list is the detail of one lesson.
        if section.level <= 2 && !items.iter().any(is_field) {
            lessons.extend(items.into_iter().filter_map(|item| of_item(item, group)));
        }
        section.subsections().for_each(|inner| collect(inner, group, false, lessons));
    }
    if lessons.len() == before && !is_top {
        lessons.extend(of_section(section, group));
    }
}

fn of_section<'s, 'a>(section: Section<'s, 'a>, group: &'a str) -> Option<Lesson<'s, 'a>> {
    let id = id_of(section.title);
    let rest = id.and_then(|id| section.title.split_once(id)).map_or(section.title, |it| it.1);
    let title = plain(rest.trim_start_matches([']', ':', '.', '-', '—', '–', ' ']));
    let is_label = |title: &str| listed(RECORDED, &normalised(title)) || title.contains('_');
    let statement = match describe::statement_under("summary", section) {
        Some(summary) if id.is_some() => summary,
        _ if describe::is_sentence(&title) => title,
        _ => {
            let said = describe::statement_in(section).filter(|said| is_lesson(said))?;
            if title.is_empty() || is_label(&title) { said } else { format!("{title}: {said}") }
        }
    };
    let last = section
        .lines
        .iter()
        .rfind(|line| line.text.contains(char::is_alphanumeric) || line.kind == LineKind::Code);
    let lines = section.line..=last.map_or(section.line, |line| line.number);
    is_lesson(&statement).then_some(Lesson { id, statement, group, lines, section: Some(section) })
}

/// The outermost list items and the table rows of `section`, each with the lines that belong to it.
fn items<'s, 'a>(section: Section<'s, 'a>) -> Vec<Section<'s, 'a>> {
    let is_rule =
        |line: &Line| line.text.starts_with('|') && !line.text.contains(char::is_alphanumeric);
    let mut items = Vec::new();
    let mut rest = section.lines;
    while let [line, after @ ..] = rest {
        let item = markdown::list_item(line.text);
        let is_row =
            line.text.starts_with('|') && !is_rule(line) && !after.first().is_some_and(is_rule);
        let mut length = 1;
        if line.kind == LineKind::Prose && (item.is_some() || is_row) {
            let margin = item.map_or(usize::MAX, |item| item.indent + 1);
            let belongs =
                |next: &&Line| next.text.trim().is_empty() || markdown::indent(next.text) > margin;
            let below = &after[..after.iter().take_while(belongs).count()];
            length +=
                below.iter().rposition(|line| !line.text.trim().is_empty()).map_or(0, |it| it + 1);
            items.push(Section { lines: &rest[..length], ..section });
        }
        rest = &rest[length..];
    }
    items
}

fn of_item<'s, 'a>(item: Section<'s, 'a>, group: &'a str) -> Option<Lesson<'s, 'a>> {
    let (first, last) = (item.lines.first()?, item.lines.last()?);
    let (id, written) = match markdown::list_item(first.text) {
        Some(start) => {
            let more = item.prose().skip(1).take_while(|line| markdown::list_item(line).is_none());
            (id_of(start.text), more.fold(start.text.to_owned(), |text, line| text + " " + line))
        }
        None => {
            let cells = first.text.split('|').map(str::trim).filter(|cell| !cell.is_empty());
            let phrases: Vec<_> = cells.clone().filter(|cell| cell.contains(' ')).collect();
            (cells.take(1).find_map(id_of), phrases.join("; "))
        }
    };
    // An item that starts with a link to another file is a line of an index.
    let is_link = written.starts_with('[') && written.contains(".md)");
    let statement = plain(&written);
    let lines = first.number..=last.number;
    (!is_link && is_lesson(&statement)).then_some(Lesson {
        id,
        statement,
        group,
        lines,
        section: Some(item),
    })
}

/// The items of a list in the front matter.
fn of_field<'s, 'a>(field: &Field) -> Vec<Lesson<'s, 'a>> {
    let written = field.raw.lines().zip(field.line..);
    let written = written.filter_map(|(line, number)| Some((markdown::list_item(line)?, number)));
    let margin = written.clone().next().map(|(item, _)| item.indent);
    let written: Vec<_> = written.filter(|(item, _)| Some(item.indent) == margin).collect();
    let statements: Vec<String> = match &field.value {
        Value::Array(items) => items.iter().map(statement_of).collect(),
        // The YAML is invalid, as it often is when a decision holds a colon or a quote.
        _ => written.iter().map(|(item, _)| item.text.trim_matches('"').to_owned()).collect(),
    };
    let lesson = |(index, statement): (usize, String)| {
        let line_of = |index: usize| written.get(index).map(|&(_, number)| number);
        let line = line_of(index).unwrap_or(field.line);
        let lines = line..=line_of(index + 1).map_or(line, |next| next - 1);
        let statement = crate::text::one_line(&statement);
        facts::is_affirmed(&statement).then_some(Lesson {
            id: None,
            statement,
            group: "",
            lines,
            section: None,
        })
    };
    statements.into_iter().enumerate().filter_map(lesson).collect()
}

fn statement_of(item: &Value) -> String {
    let Some(map) = item.as_object() else { return facts::texts(item).join("; ") };
    let said = map.iter().filter(|(key, _)| !listed("date id phase plan", key));
    let text = said.flat_map(|(_, value)| facts::texts(value)).collect::<Vec<_>>().join("; ");
    match map.keys().next().filter(|key| map.len() == 1 && !listed(FIELDS, key)) {
        // YAML takes a sentence with a colon for a map.
        Some(start) => format!("{start}: {text}"),
        None => text,
    }
}

fn is_lesson(statement: &str) -> bool {
    describe::is_statement(statement) && facts::is_affirmed(statement)
}

fn has_fields(section: Section) -> bool {
    section.subsections().any(|inner| listed(FIELDS, &normalised(inner.title)))
}

/// The title's section, in a file that has one title.
fn only_subsection<'s, 'a>(whole: Section<'s, 'a>) -> Option<Section<'s, 'a>> {
    let mut sections = whole.subsections();
    sections.next().filter(|first| first.level == 1 && sections.next().is_none())
}

/// The number with which a heading or an item starts, with its prefix.
fn id_of(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['[', '*']);
    let (prefix, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let number = rest.strip_prefix(['-', ' ']).unwrap_or(rest);
    let after = number.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    // "L2 cache" has no number, but "L2:" has.
    let is_marked =
        prefix.len() > 1 || number != rest || after.is_empty() || after.starts_with([':', '.']);
    let is_id = number.starts_with(|c: char| c.is_ascii_digit())
        && listed(ID_PREFIXES, &prefix.to_ascii_lowercase())
        && is_marked;
    is_id.then(|| &text[..text.len() - after.len()])
}
