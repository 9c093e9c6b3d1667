//! What an entry says about itself beside its subject: its files, its date, and whether it still holds.

use serde_json::Value;

use crate::surface::entry::Status;
use crate::surface::naming::normalised;
use crate::surface::paths;
use crate::text::front_matter::FrontMatter;
use crate::text::markdown::{self, LineKind, Section};
use crate::text::{self, listed, one_line, shorten};

const LONGEST_LABEL: usize = 24;
const LONGEST_REASON: usize = 200;

/// The first word of a status, in any of the stores' spellings.
const STATUSES: [(Status, &str); 4] = [
    (Status::Deprecated, "archive archived deprecated obsolete retired"),
    (Status::Stale, "outdated stale"),
    (Status::Superseded, "replaced superceded superseded"),
    (Status::Rejected, "abandoned declined rejected withdrawn wont wontfix"),
];

/// Keys, labels and headings, as `normalised` gives them, under which a lesson lists its files.
const FILE_LABELS: &str = "affected-files file files files-affected files-changed \
    files-modified files-touched key-files paths related-files";
/// Those that may name a part of the project by its path, or in words.
const PART_LABELS: &str = "applies-to component components module modules";
const TRIGGER_LABELS: &str = "applies-when area keywords tags when when-to-use";
const DATE_LABELS: &str = "completed created date last-updated logged updated";

#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub paths: Vec<String>,
    pub status: Option<Status>,
    pub reason: Option<String>,
    /// A name or a file, as written.
    pub successor: Option<String>,
    pub supersedes: Vec<String>,
    /// `YYYY-MM-DD`: the first that the entry gives.
    pub date: Option<String>,
}

impl Facts {
    pub fn of(matter: &FrontMatter, is_lesson: bool) -> Self {
        let mut facts = Self::default();
        for field in &matter.fields {
            match (field.key, &field.value) {
                ("name" | "description" | "title", _) => {}
                ("metadata", Value::Object(inner)) => {
                    inner.iter().for_each(|(key, value)| facts.read_key(key, value, is_lesson));
                }
                (key, value) => facts.read_key(key, value, is_lesson),
            }
        }
        facts
    }

    fn read_key(&mut self, key: &str, value: &Value, is_lesson: bool) {
        match key {
            "paths" | "globs" | "applyTo" | "fileMatchPattern" => self.add_patterns(value),
            "deprecated" | "stale" if *value == true || value.as_str().is_some_and(is_affirmed) => {
                self.read_status(key);
                self.successor = self.successor.take().or_else(|| successor_in(value.as_str()?));
            }
            "status" | "decision_status" => {
                texts(value).into_iter().for_each(|it| self.read_status(it))
            }
            "stale_reason" | "status_reason" | "deprecation_reason" => {
                self.reason = value.as_str().map(|it| shorten(&one_line(it), LONGEST_REASON));
            }
            _ if is_lesson || key.contains("supersede") || key.starts_with("replaced") => {
                let label = normalised(key);
                if listed(FILE_LABELS, &label) {
                    self.add_patterns(value);
                } else {
                    texts(value).into_iter().for_each(|text| self.read_label(&label, text));
                }
            }
            _ => {}
        }
    }

    /// An item is a path, or prose that names some: `src/a.rs (the parser)`.
    fn add_patterns(&mut self, value: &Value) {
        let list = match value {
            Value::String(list) => list,
            Value::Array(items) => return items.iter().for_each(|item| self.add_patterns(item)),
            // A map is one file with notes on it, or lists such as `created` and `modified`.
            Value::Object(map) => match map.get("path").or(map.get("file")) {
                Some(path) => return self.add_patterns(path),
                None => return map.values().for_each(|inner| self.add_patterns(inner)),
            },
            _ => return,
        };
        for item in paths::split(list) {
            let named = if item.contains(' ') { text::paths::find(item) } else { Vec::new() };
            let is_prose =
                named.first().is_some_and(|first| !item.ends_with(first)) || item.contains(" (");
            match is_prose {
                true => self.paths.extend(named.into_iter().map(str::to_owned)),
                false => self.paths.push(item.to_owned()),
            }
        }
    }

    /// Reads lines such as `**Status**: stale` and sections such as "Status" or "Files". The words
    /// that say when the lesson applies go to `triggers`.
    pub fn read_body(&mut self, lesson: Section, triggers: &mut String) {
        let mut heading = String::new();
        // Further down, a status belongs to an option or an example, not to the lesson.
        let mut is_head = true;
        let mut lists_files = false;
        for line in lesson.lines.iter().filter(|line| line.kind == LineKind::Prose) {
            if let Some((level, title)) = line.heading() {
                is_head &= level == 1;
                heading =
                    if title.len() <= LONGEST_LABEL { normalised(title) } else { String::new() };
                lists_files = listed(FILE_LABELS, &heading);
            } else if heading == "status" {
                let older = line.text.trim().strip_prefix("Supersedes ");
                self.supersedes.extend(older.map(reference));
                self.read_status(labelled(line.text).map_or(line.text, |(_, value)| value));
            } else if lists_files {
                self.add_paths_in(line.text);
            } else if let Some((label, value)) = labelled(line.text) {
                match label.as_str() {
                    "status" if is_head => self.read_status(value),
                    label if listed(FILE_LABELS, label) => self.add_listed_paths(value),
                    label if listed(TRIGGER_LABELS, label) => triggers.extend([value, "\n"]),
                    label if is_head || heading == "metadata" => self.read_label(label, value),
                    _ => {}
                }
            }
        }
    }

    fn read_label(&mut self, label: &str, value: &str) {
        match label {
            "superseded-by" | "supersededby" | "replaced-by" if is_affirmed(value) => {
                self.status = self.status.or(Some(Status::Superseded));
                self.successor = Some(reference(value));
            }
            "supersedes" if is_affirmed(value) => {
                self.supersedes.extend(paths::split(value).map(reference));
            }
            _ if listed(PART_LABELS, label) && is_affirmed(value) => self.add_paths_in(value),
            _ if listed(DATE_LABELS, label) && is_affirmed(value) => self.date_from(value),
            _ => {}
        }
    }

    /// In a bare list of code spans each is a pattern, even `Makefile` or `db/**`.
    fn add_listed_paths(&mut self, value: &str) {
        let list = value.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        match list
            .map(|list| list.split("`, `"))
            .filter(|it| it.clone().all(|it| !it.contains('`')))
        {
            Some(patterns) => self.paths.extend(patterns.map(str::to_owned)),
            None => self.add_paths_in(value),
        }
    }

    pub fn add_paths_in(&mut self, prose: &str) {
        self.paths.extend(text::paths::find(prose).into_iter().map(str::to_owned));
    }

    /// Takes a status such as "Superseded by ADR 7". Any other, such as "Accepted", changes nothing.
    pub fn read_status(&mut self, written: &str) {
        let words = normalised(&written.replace(['\'', '’'], ""));
        let first = words.split('-').next().unwrap_or_default();
        let status = STATUSES.iter().find(|(_, spellings)| listed(spellings, first));
        if let Some(&(status, _)) = status.filter(|_| !words.contains("-in-part")) {
            self.status = Some(status);
            self.successor = self.successor.take().or_else(|| successor_in(written));
        }
    }

    /// Takes a notice with which a description starts, such as `[Deprecated] Use x instead.`
    pub fn read_notice(&mut self, description: &str) {
        let notice = description.trim_start_matches(|c: char| !c.is_alphanumeric());
        let end = notice.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(notice.len());
        let (word, rest) = notice.split_at(end);
        let is_known =
            ["deprecated", "obsolete", "superseded"].iter().any(|it| it.eq_ignore_ascii_case(word));
        // "Deprecated APIs and how to find them" is a subject, not a notice.
        let marks = [":", "]", ")", ".", "**", " -", " —", " –", " by "];
        if is_known && marks.iter().any(|mark| rest.starts_with(mark)) {
            self.read_status(notice);
        }
    }

    /// Takes the first date in `text`, unless one is known.
    pub fn date_from(&mut self, text: &str) {
        let is_date = |date: &&str| {
            matches!(date.as_bytes(), [_, b'0', _, _, b'-', ..])
                && date.parse::<jiff::civil::Date>().is_ok()
        };
        if self.date.is_none() {
            let starts = memchr::memchr_iter(b'2', text.as_bytes());
            let mut dates = starts.filter_map(|start| text.get(start..start + 10));
            self.date = dates.find(is_date).map(str::to_owned);
        }
    }
}

/// The label, normalised, and the value of a line such as `- **Status:** done` or `| Date | … |`.
pub fn labelled(line: &str) -> Option<(String, &str)> {
    memchr::memchr2(b':', b'|', line.as_bytes())?;
    let line =
        markdown::list_item(line).map_or(line, |item| item.text).trim_start_matches(['>', ' ']);
    let (line, mark) = line.strip_prefix('|').map_or((line, b':'), |row| (row, b'|'));
    let end = line.bytes().take(LONGEST_LABEL).position(|byte| byte == mark)?;
    let value = line[end + 1..].trim_matches([' ', '|']);
    let value = value.strip_prefix("** ").or(value.strip_prefix("__ ")).unwrap_or(value);
    Some((normalised(&line[..end]), value))
}

/// Every text in `value`, however deep.
pub fn texts(value: &Value) -> Vec<&str> {
    fn add<'v>(value: &'v Value, texts: &mut Vec<&'v str>) {
        match value {
            Value::String(text) => texts.push(text.trim()),
            Value::Array(items) => items.iter().for_each(|item| add(item, texts)),
            Value::Object(items) => items.values().for_each(|item| add(item, texts)),
            _ => {}
        }
    }
    let mut texts = Vec::new();
    add(value, &mut texts);
    texts
}

/// Whether `value` is more than a way to leave a field empty.
pub fn is_affirmed(value: &str) -> bool {
    let words = normalised(&value[..value.floor_char_boundary(LONGEST_LABEL)]);
    !words.is_empty()
        && !listed("0 false n-a na no null off tbd", &words)
        && words.split('-').next() != Some("none")
}

fn successor_in(notice: &str) -> Option<String> {
    let after = |mark| notice.split_once(mark).map(|(_, rest)| rest);
    let marks = ["d by ", "d By ", "D BY ", " in favor of ", " in favour of "];
    // "Use with care" names nothing, but "use glaze-v2" and "use Glaze instead" do.
    let is_name = |rest: &&str| rest.contains(" instead") || reference(rest).contains('-');
    let instead = || after("Use ").or_else(|| after("use ")).filter(is_name);
    marks.into_iter().find_map(after).or_else(instead).map(reference).filter(|it| !it.is_empty())
}

/// The name or file that `text` starts with. Of a link, its target.
fn reference(text: &str) -> String {
    let text = text.trim().trim_start_matches("the ");
    let target = text.split_once("](").filter(|_| text.starts_with('[')).map(|(_, rest)| rest);
    let mut words = target.unwrap_or(text).split([' ', ')', ',', ';']);
    let first = words.next().unwrap_or_default();
    // "ADR 7" is one name.
    let number = words.next().filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let name = match number.filter(|_| first.eq_ignore_ascii_case("adr")) {
        Some(number) => format!("{first}-{number}"),
        None => first.to_owned(),
    };
    let name = name.trim_matches(['`', '"', '*', '[', ']', '/']).trim_end_matches(['.', ':', '`']);
    shorten(&one_line(name), LONGEST_REASON)
}
