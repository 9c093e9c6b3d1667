//! A user's file as lines to edit. Every byte that an edit does not name is saved as it was.

use std::ops::Range;

use crate::error::Result;
use crate::project::sections;
use crate::text::{self, Decoded, markdown};

/// Lines are counted from 0, as readers of [`EditedText::text`] count them.
#[derive(Debug)]
pub struct EditedText {
    saved: Decoded,
    /// Each line as written, and its line end.
    lines: Vec<(String, &'static str)>,
}

impl EditedText {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let saved = Decoded::new(bytes)?;
        let mut lines = Vec::new();
        let mut rest = saved.text.as_str();
        while !rest.is_empty() {
            let (line, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let end = ["\r\n", "\r", "\n"].into_iter().find(|end| after.starts_with(end));
            lines.push((line.to_owned(), end.unwrap_or_default()));
            rest = &after[end.map_or(0, str::len)..];
        }
        Ok(Self { saved, lines })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let text: String = self.lines.iter().flat_map(|(line, end)| [line, *end]).collect();
        self.saved.encode(&text)
    }

    /// As clean text, for reading.
    pub fn text(&self) -> String {
        (0..self.end()).map(|at| self.line(at) + "\n").collect()
    }

    /// The index after the last line.
    pub fn end(&self) -> usize {
        self.lines.len()
    }

    /// One line as clean text. It is empty past the end.
    pub fn line(&self, at: usize) -> String {
        self.lines.get(at).map(|(line, _)| text::clean(line).into_owned()).unwrap_or_default()
    }

    pub fn is_blank(&self, at: usize) -> bool {
        self.line(at).trim().is_empty()
    }

    /// Changes a line. What is the same at its start and end keeps its non-breaking spaces.
    pub fn set(&mut self, at: usize, new: &str) {
        let Some((line, _)) = self.lines.get_mut(at).filter(|(old, _)| text::clean(old) != new)
        else {
            return;
        };
        let (old, new): (Vec<char>, Vec<char>) = (line.chars().collect(), new.chars().collect());
        let same =
            |(a, b): &(&char, &char)| a == b || (**b == ' ' && "\u{a0}\u{202f}".contains(**a));
        let start = old.iter().zip(&new).take_while(same).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
        let parts = [&old[..start], &new[start..new.len() - end], &old[old.len() - end..]];
        *line = parts.concat().into_iter().collect();
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        let (at, end) = (at.min(self.end()), self.saved.line_end());
        if let Some((_, last_end @ "")) = self.lines[..at].last_mut() {
            *last_end = end;
        }
        self.lines.splice(at..at, text.lines().map(|line| (line.to_owned(), end)));
    }

    /// Inserts `text` with a blank line on each side.
    pub fn insert_block(&mut self, at: usize, text: &str) {
        let before = if at > 0 && !self.is_blank(at - 1) { "\n" } else { "" };
        let after = if self.is_blank(at) { "" } else { "\n" };
        self.insert(at, &format!("{before}{}\n{after}", text.trim_end()));
    }

    pub fn remove(&mut self, is_removed: impl Fn(usize) -> bool) {
        let mut indexes = 0..;
        self.lines.retain(|_| !indexes.next().is_some_and(&is_removed));
    }

    /// The index after the last line of text in `lines`.
    pub fn end_of_text(&self, lines: Range<usize>) -> usize {
        let is_text = |at: &usize| !matches!(self.line(*at).trim(), "" | "---");
        lines.clone().rfind(is_text).map_or(lines.start, |at| at + 1)
    }

    /// Adds `text` at the end of a section, in place of a line that says there is nothing yet.
    pub fn append_to(&mut self, section: Range<usize>, text: &str) {
        let mut end = self.end_of_text(section.clone());
        if end > section.start && sections::is_placeholder(&self.line(end - 1)) {
            end -= 1;
            self.remove(|at| at == end);
        }
        let last = if end > section.start { self.line(end - 1) } else { String::new() };
        let is_listed = |line: &str| markdown::list_item(line).is_some() || line.starts_with("  ");
        if is_listed(&last) && is_listed(text) {
            self.insert(end, text);
        } else {
            self.insert_block(end, text);
        }
    }

    /// The lines of the section `title`, which is added under `heading` marks if it is missing:
    /// before the section `before`, else at the end.
    pub fn section(&mut self, marks: &str, title: &str, before: &[&str]) -> Range<usize> {
        let text = self.text();
        sections::find(&text, title).unwrap_or_else(|| {
            let later = before.iter().find_map(|title| sections::find(&text, title));
            let at = later.map_or(self.end(), |section| section.start - 1);
            self.insert_block(at, &format!("{marks} {title}"));
            let start = at + if self.is_blank(at) { 2 } else { 1 };
            start..start
        })
    }

    /// Sets a key of the front matter, if it has that key. A key with an indent is an inner one.
    pub fn update_key(&mut self, key: &str, value: &str) {
        if let Some(lines) = self.key_lines(key) {
            self.set(lines.start, &format!("{key}: {value}"));
            self.remove(|at| at > lines.start && at < lines.end);
        }
    }

    /// Sets a key of the front matter, and adds what is missing.
    pub fn set_key(&mut self, key: &str, value: &str) {
        match self.front_matter() {
            Some(_) if self.key_lines(key).is_some() => self.update_key(key, value),
            Some(lines) => self.insert(lines.end, &format!("{key}: {value}")),
            None => self.insert_block(0, &format!("---\n{key}: {value}\n---")),
        }
    }

    pub fn remove_key(&mut self, key: &str) {
        let lines = self.key_lines(key).unwrap_or_default();
        self.remove(|at| lines.contains(&at));
    }

    fn front_matter(&self) -> Option<Range<usize>> {
        let text = self.text();
        let block = text::front_matter::locate(&text)?;
        Some(block.fence_line..block.fence_line + block.yaml.lines().count())
    }

    fn key_lines(&self, key: &str) -> Option<Range<usize>> {
        let mut lines = self.front_matter()?;
        let start = lines.find(|&at| self.line(at).starts_with(&format!("{key}:")))?;
        let is_inside = |at: &usize| markdown::indent(&self.line(*at)) > markdown::indent(key);
        Some(start..start + 1 + lines.take_while(is_inside).count())
    }
}
