//! A parsed value that remembers where it was written.

use std::borrow::Cow;

#[derive(Debug, Clone)]
pub struct Node<'a> {
    /// The slice of the draft that holds a scalar, without its quotes. Where that is not known, and
    /// for other values, it is an empty slice on the right line.
    pub at: &'a str,
    pub value: Value<'a>,
}

#[derive(Debug, Clone)]
pub enum Value<'a> {
    Null,
    Text(Cow<'a, str>),
    /// A number or a boolean, as it was written.
    Literal(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Vec<(Cow<'a, str>, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub fn text(at: &'a str, text: impl Into<Cow<'a, str>>) -> Self {
        Self { at, value: Value::Text(text.into()) }
    }

    /// Its text, trimmed, if it is a scalar that is not blank.
    pub fn scalar(&self) -> Option<&str> {
        let text = match &self.value {
            Value::Text(text) => text.trim(),
            Value::Literal(number) => number.strip_suffix(".0").unwrap_or(number),
            _ => "",
        };
        Some(text).filter(|text| !text.is_empty())
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    /// None, unless it is a map.
    pub fn entries(&self) -> &[(Cow<'a, str>, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }
}

/// The cells of a row as written. A delimiter does not count after `\` or between two `quote`s.
pub fn split_cells(row: &str, delimiter: char, quote: char) -> Vec<&str> {
    let are_paired = row.matches(quote).count().is_multiple_of(2);
    let (mut is_quoted, mut last) = (false, ' ');
    let is_delimiter = |c: char| {
        is_quoted ^= c == quote && are_paired;
        std::mem::replace(&mut last, c) != '\\' && c == delimiter && !is_quoted
    };
    row.split(is_delimiter).collect()
}
