//! Writes a lesson the way that each kind of store does, so that the store's own tool reads it too.

use std::fmt::Write;

use jiff::civil::Date;

use super::NewLesson;
use crate::error::{Error, Result};
use crate::surface::{Kind, Surface};
use crate::text::escape::{markdown_line, yaml_string};
use crate::text::{self, markdown, words};

const LONGEST_SLUG_BYTES: usize = 60;

#[derive(Debug, Clone, Copy)]
pub enum LessonForm {
    /// `pde`'s own.
    Own,
    /// compound-engineering's.
    Solution,
    /// flow-next's.
    Flow,
    /// One entry of self-improving-agent's log.
    Log,
    /// A title and text, as Serena keeps them.
    Plain,
}

impl LessonForm {
    /// The form of the store in `folder`.
    pub fn of(folder: &str) -> Self {
        match folder {
            ".flow/memory" => Self::Flow,
            ".learnings" => Self::Log,
            ".serena/memories" => Self::Plain,
            _ if folder.ends_with("solutions") => Self::Solution,
            _ => Self::Own,
        }
    }

    /// The subfolder for general advice, in a store that sorts its lessons into categories.
    pub fn category(self) -> &'static str {
        match self {
            Self::Solution => "/best-practices",
            Self::Flow => "/knowledge/best-practices",
            Self::Own | Self::Log | Self::Plain => "",
        }
    }

    pub fn file_stem(self, lesson: &NewLesson, date: Date) -> String {
        let slug = slug(&lesson.heading());
        match self {
            Self::Solution | Self::Flow => format!("{slug}-{date}"),
            Self::Log => format!("{date}-{slug}"),
            Self::Own | Self::Plain => slug,
        }
    }

    /// The whole file. A line such as `Status: stale` in the text would retire the lesson, so a
    /// text that does not read back is put in a code block.
    pub fn render(self, lesson: &NewLesson, date: Date) -> Result<String> {
        let matter = self.matter(lesson, date).fenced();
        let file = |text: String| format!("{matter}{}", self.body(lesson, &text, date));
        let mut files = [as_prose, as_code].into_iter().map(|quote| file(quote(&lesson.text)));
        files.find(|file| reads_back(file)).ok_or_else(|| {
            Error::new("this text would not be read back as a lesson that holds").help(
                "start with the rule as a plain sentence, such as \"Do not call the old API\"",
            )
        })
    }

    fn matter(self, lesson: &NewLesson, date: Date) -> Matter {
        let mut matter = Matter::default();
        let heading = lesson.heading();
        match self {
            Self::Own => {
                matter.text("title", lesson.title.as_ref());
                matter.text("description", Some(&lesson.summary()));
                matter.fixed(&format!("date: {date}")).ties(lesson);
            }
            Self::Solution => {
                matter.text("title", Some(&heading)).fixed(&format!("date: {date}"));
                matter.fixed("category: best-practices\nproblem_type: best_practice").ties(lesson);
            }
            // flow-next has a fixed set of keys, so the files go in the body.
            Self::Flow => {
                matter.text("title", Some(&heading)).text("date", Some(&date.to_string()));
                matter.fixed("track: knowledge\ncategory: best-practices");
                matter.text("applies_when", lesson.when.first().or(Some(&heading)));
            }
            Self::Log | Self::Plain => {}
        }
        matter
    }

    fn body(self, lesson: &NewLesson, text: &str, date: Date) -> String {
        let (title, ties) = (markdown_line(&lesson.heading()), ties_as_list(lesson));
        let body = match self {
            Self::Own => text.to_owned(),
            Self::Solution => format!("# {title}\n\n{text}"),
            Self::Flow => format!("{text}\n\n{ties}"),
            Self::Plain => format!("# {title}\n\n{text}\n\n{ties}"),
            Self::Log => {
                // A counter would give two branches, or two callers, the same number.
                let id = text::fingerprint(&format!("{title}{text}{ties}"))[10..].to_uppercase();
                format!(
                    "## [LRN-{}-{id}] best_practice\n\n**Logged**: {date}\n**Priority**: medium\n\
                     **Status**: pending\n\n### Summary\n{title}\n\n### Details\n{text}\n\n\
                     ### Metadata\n- Source: conversation\n{ties}",
                    date.to_string().replace('-', "")
                )
            }
        };
        format!("{}\n", body.trim_end())
    }
}

/// Whether a scan takes `file` for a lesson that holds, and has no complaint.
fn reads_back(file: &str) -> bool {
    let source = (Kind::Learning, "new".to_owned(), "new.md".to_owned(), file.to_owned());
    Surface::of_texts([source]).index().is_ok_and(|index| {
        let holds = index.entries.iter().all(|entry| entry.status.is_none());
        holds && !index.entries.is_empty() && index.diagnostics.is_empty()
    })
}

/// Front matter in which a user's text is always quoted.
#[derive(Default)]
struct Matter(String);

impl Matter {
    fn fixed(&mut self, lines: &str) -> &mut Self {
        let _ = writeln!(self.0, "{lines}");
        self
    }

    fn text(&mut self, key: &str, text: Option<&String>) -> &mut Self {
        let Some(text) = text else { return self };
        self.fixed(&format!("{key}: {}", yaml_string(text)))
    }

    fn list(&mut self, key: &str, items: &[String]) -> &mut Self {
        if items.is_empty() {
            return self;
        }
        let items: String =
            items.iter().map(|item| format!("\n  - {}", yaml_string(item))).collect();
        self.fixed(&format!("{key}:{items}"))
    }

    fn ties(&mut self, lesson: &NewLesson) {
        self.list("files", &lesson.files).list("applies_when", &lesson.when);
        self.text("supersedes", lesson.supersedes.as_ref());
    }

    fn fenced(self) -> String {
        if self.0.is_empty() { self.0 } else { format!("---\n{}---\n\n", self.0) }
    }
}

/// The lesson's files, situations and predecessor, for a form that has no keys for them.
fn ties_as_list(lesson: &NewLesson) -> String {
    let files = lesson.files.iter().map(|file| format!("`{file}`")).collect::<Vec<_>>().join(", ");
    let files = (!files.is_empty()).then_some(("Related Files", &files));
    let when = lesson.when.iter().map(|when| ("Applies When", when));
    let older = lesson.supersedes.iter().map(|name| ("Supersedes", name));
    let ties = files.into_iter().chain(when).chain(older);
    ties.map(|(label, value)| format!("- {}\n", markdown_line(&format!("{label}: {value}"))))
        .collect()
}

/// Lists and code blocks stay as written. A text that would start a section, or swallow what
/// follows it, is escaped line by line.
fn as_prose(text: &str) -> String {
    let is_underline = |line: &str| line.starts_with("---") || line.starts_with("===");
    let has_block = markdown::prose_lines(&format!("Text\n{text}"))
        .any(|line| line.heading().is_some() || is_underline(line.text.trim_start()));
    if has_block || text.contains("<!--") || markdown::unclosed_fence(text).is_some() {
        return text.lines().map(markdown_line).collect::<Vec<_>>().join("\n");
    }
    text.to_owned()
}

fn as_code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

/// The first words of `title` as a file name: only letters, digits and hyphens.
fn slug(title: &str) -> String {
    let folded = words::fold(title).replace(['\'', '’'], "");
    let words = folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    if slug.len() > LONGEST_SLUG_BYTES {
        slug.truncate(slug.floor_char_boundary(LONGEST_SLUG_BYTES + 1));
        slug.truncate(slug.rfind('-').unwrap_or(slug.len()));
    }
    // One word could be a name with a meaning of its own, such as `readme`, `index` or `nul`.
    if slug.contains('-') { slug } else { format!("{slug}-lesson").trim_start_matches('-').into() }
}
