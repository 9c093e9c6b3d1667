//! A prompt or phase file as a title and `##` sections.

use crate::text::markdown::{self, Line, LineKind};
use crate::text::one_line;

pub struct Sections<'a> {
    title: Option<&'a str>,
    sections: Vec<(String, Vec<Line<'a>>)>,
}

impl<'a> Sections<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut found = Self { title: None, sections: Vec::new() };
        for line in markdown::lines(text) {
            match markdown::heading(line.text).filter(|_| line.kind == LineKind::Prose) {
                Some((1, title)) => found.title = found.title.or(Some(title)),
                Some((2, name)) => found.sections.push((plain(name).to_lowercase(), Vec::new())),
                _ => found.sections.last_mut().into_iter().for_each(|(_, lines)| lines.push(line)),
            }
        }
        found
    }

    /// Without a label such as `Step •`.
    pub fn title(&self) -> Option<String> {
        let title = self.title?;
        let title = plain(title.split_once('•').map_or(title, |(_, name)| name));
        (!title.is_empty()).then(|| title.to_owned())
    }

    /// The lines of the first of `names` that the file has, code included.
    pub fn lines(&self, names: &[&str]) -> &[Line<'a>] {
        let named = |name: &&str| self.sections.iter().find(|(heading, _)| heading == name);
        names.iter().find_map(named).map_or(&[], |(_, lines)| lines)
    }

    fn prose(&self, names: &[&str]) -> impl Iterator<Item = &'a str> {
        self.lines(names).iter().filter(|line| line.kind == LineKind::Prose).map(|line| line.text)
    }

    pub fn paragraph(&self, names: &[&str]) -> String {
        let lines = self.prose(names).map(str::trim).skip_while(|line| line.is_empty());
        one_line(&lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
    }

    /// The outermost list items, each with the lines that continue it.
    pub fn items(&self, names: &[&str]) -> Vec<String> {
        let mut items: Vec<String> = Vec::new();
        let (mut margin, mut is_open) = (usize::MAX, false);
        for line in self.prose(names) {
            match (markdown::list_item(line), items.last_mut()) {
                (Some(item), _) if item.indent <= margin => {
                    (margin, is_open) = (item.indent, true);
                    items.push(item.text.to_owned());
                }
                (None, Some(last)) if is_open && markdown::indent(line) > margin => {
                    last.extend([" ", line]);
                }
                _ => is_open = false,
            }
        }
        items.iter().map(|item| one_line(&item.replace("**", ""))).collect()
    }
}

/// A heading without leading emoji, emphasis or a trailing parenthesis.
fn plain(heading: &str) -> &str {
    let name = heading.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.trim_end_matches([' ', '*', ':']);
    name.strip_suffix(')').and_then(|open| open.rsplit_once('(')).map_or(name, |cut| cut.0.trim())
}
