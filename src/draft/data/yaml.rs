//! YAML as nodes, and the place of a status in a YAML mapping.
//!
//! The parser gives no positions, but it lends each scalar that stands in the text as it is. The
//! others are looked for just after the last one that was lent.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::{Node, Value};
use crate::draft::slot::{Slot, end_of, offset_in};
use crate::error::{Error, Result};
use crate::text::{self, markdown};

pub fn parse(text: &str) -> Result<Node<'_>> {
    // This guards the limits and words the errors.
    text::yaml::parse::<IgnoredAny>(text)?;
    Seed { text, read_to: &Cell::new(0) }
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|cause| Error::new(format!("invalid YAML: {cause}")))
}

/// The slot of the status in the block mapping that has a key on the line of `at`. If the mapping
/// has no status, the slot adds one after its last line.
pub fn status_slot<'a>(text: &'a str, at: &str, words: [&'static str; 2]) -> Slot<'a> {
    /// Where nothing is indented, every task would otherwise look at the whole text.
    const MOST_LINES: usize = 1000;
    let key_column = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let start = text[..offset_in(text, at)].rfind('\n').map_or(0, |end| end + 1);
    let own = text[start..].lines().next().unwrap_or(&text[start..]);
    let column = key_column(own);
    let is_inside = |line: &&str| line.trim().is_empty() || markdown::indent(line) >= column;
    let mut above = text[..start + own.len()].lines().rev().take(MOST_LINES);
    let first = above.find(|line| !is_inside(line)).unwrap_or(own);
    let below =
        text[offset_in(text, first)..].lines().skip(1).take_while(is_inside).take(MOST_LINES);
    let mut last = first;
    for line in [first].into_iter().chain(below).filter(|line| !line.trim().is_empty()) {
        let value = line.get(column..).and_then(|rest| rest.strip_prefix("status:"));
        if let Some(value) = value.filter(|_| key_column(line) == column) {
            return Slot::value(written_scalar(value), words);
        }
        last = line;
    }
    Slot::mark(end_of(last), format!("\n{}status: {}", " ".repeat(column), words[1]))
}

/// `value` with the `#12` that follows it in `written`, which YAML takes for a comment.
pub fn with_issue_number<'v>(value: &'v str, written: &'v str) -> &'v str {
    let written = written.trim_start();
    let comment = written.strip_prefix(value).and_then(|rest| rest.strip_prefix(" #"));
    match comment.filter(|comment| comment.starts_with(|c: char| !c.is_whitespace())) {
        Some(_) => written.lines().next().unwrap_or(written).trim_end(),
        None => value,
    }
}

/// The scalar in what follows a key's colon, without its quotes and comment.
pub fn written_scalar(value: &str) -> &str {
    let line = value.split('\n').next().unwrap_or(value);
    line.split(" #").next().unwrap_or(line).trim().trim_matches(['"', '\''])
}

#[derive(Clone, Copy)]
struct Seed<'s, 'a> {
    text: &'a str,
    read_to: &'s Cell<usize>,
}

impl<'a> Seed<'_, 'a> {
    fn rest(self) -> &'a str {
        const NEAR: usize = 1000;
        let rest = &self.text[self.read_to.get()..];
        &rest[..rest.floor_char_boundary(NEAR)]
    }

    fn found(self, at: &'a str, value: Value<'a>) -> Node<'a> {
        self.read_to.set(offset_in(self.text, at) + at.len());
        Node { at, value }
    }

    fn unplaced(self, value: Value<'a>) -> Node<'a> {
        Node { at: &self.rest()[..0], value }
    }

    /// The next word that `is_it`, so that an id such as `2.10` keeps its digits.
    fn literal(self, parsed: impl ToString, is_it: impl Fn(&str) -> bool) -> Node<'a> {
        let mut words = self.rest().split(|c: char| c.is_whitespace() || ",:[]{}".contains(c));
        match words.find(|word| is_it(word)) {
            Some(word) => self.found(word, Value::Literal(word.into())),
            None => self.unplaced(Value::Literal(parsed.to_string().into())),
        }
    }
}

impl<'a> DeserializeSeed<'a> for Seed<'_, 'a> {
    type Value = Node<'a>;

    fn deserialize<D: de::Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Seed<'_, 'a> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value without a tag")
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<Node<'a>, E> {
        let value = with_issue_number(value, &self.text[offset_in(self.text, value)..]);
        Ok(self.found(value, Value::Text(value.into())))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node<'a>, E> {
        let rest = self.rest();
        let start = value.split_whitespace().next().and_then(|word| rest.find(word)).unwrap_or(0);
        Ok(self.found(&rest[start..start], Value::Text(value.to_owned().into())))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node<'a>, E> {
        Ok(self.literal(value, |word| word.to_lowercase().parse() == Ok(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node<'a>, E> {
        Ok(self.literal(value, |word| word.parse() == Ok(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node<'a>, E> {
        Ok(self.literal(value, |word| word.parse() == Ok(value)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node<'a>, E> {
        Ok(self.literal(value, |word| word.parse() == Ok(value)))
    }

    fn visit_unit<E>(self) -> Result<Node<'a>, E> {
        Ok(self.unplaced(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Node<'a>, E> {
        Ok(self.unplaced(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let (at, mut items) = (&self.rest()[..0], Vec::new());
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Node { at, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let (mut at, mut entries) = (None, Vec::new());
        while let Some((key, value)) = map.next_entry_seed(self, self)? {
            at.get_or_insert(&key.at[..0]);
            entries.push((Cow::Owned(key.scalar().unwrap_or_default().to_owned()), value));
        }
        Ok(Node { at: at.unwrap_or(&self.rest()[..0]), value: Value::Map(entries) })
    }
}
