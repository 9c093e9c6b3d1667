//! YAML as a tree whose values know their lines.
//!
//! serde_yaml gives no positions, but it borrows most strings straight from the input, and the
//! address of a borrowed string tells its line.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::Result;
use crate::text::yaml;

#[derive(Debug, Default)]
pub struct YamlNode {
    pub value: YamlValue,
    pub line: usize,
    address: Option<usize>,
}

#[derive(Debug, Default)]
pub enum YamlValue {
    #[default]
    Null,
    /// Any scalar.
    Text(String),
    List(Vec<YamlNode>),
    Map(Vec<(YamlNode, YamlNode)>),
}

impl YamlNode {
    pub fn parse(text: &str) -> Result<Self> {
        let mut root: Self = yaml::parse(text)?;
        let start = text.as_ptr().addr();
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| start + at).collect();
        root.set_lines(&line_ends, &mut 1);
        Ok(root)
    }

    /// A value that was not borrowed stands on the line of the last one that was.
    fn set_lines(&mut self, line_ends: &[usize], line: &mut usize) {
        if let Some(address) = self.address {
            *line = line_ends.partition_point(|&end| end < address) + 1;
        }
        self.line = *line;
        match &mut self.value {
            YamlValue::List(items) => {
                items.iter_mut().for_each(|item| item.set_lines(line_ends, line))
            }
            YamlValue::Map(entries) => {
                for (key, value) in entries.iter_mut() {
                    key.set_lines(line_ends, line);
                    value.set_lines(line_ends, line);
                }
                self.line = entries.first().map_or(self.line, |(key, _)| key.line);
            }
            _ => {}
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            YamlValue::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            YamlValue::Null => &[],
            YamlValue::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        match &self.value {
            YamlValue::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The value under any of the `spellings` of a key, also from a map merged in with `<<`.
    pub fn get(&self, spellings: &[&str]) -> Option<&Self> {
        let under = |name: &str| {
            let entry = self.entries().iter().find(|(key, _)| key.text() == Some(name));
            entry.map(|(_, value)| value).filter(|node| !matches!(node.value, YamlValue::Null))
        };
        let merged = || under("<<")?.items().iter().find_map(|base| base.get(spellings));
        spellings.iter().find_map(|name| under(name)).or_else(merged)
    }
}

impl From<YamlValue> for YamlNode {
    fn from(value: YamlValue) -> Self {
        Self { value, ..Self::default() }
    }
}

impl<'de> Deserialize<'de> for YamlNode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

fn scalar<E>(value: impl ToString) -> Result<YamlNode, E> {
    Ok(YamlValue::Text(value.to_string()).into())
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = YamlNode;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map without a `!` tag")
    }

    fn visit_unit<E>(self) -> Result<YamlNode, E> {
        Ok(YamlNode::default())
    }

    fn visit_none<E>(self) -> Result<YamlNode, E> {
        Ok(YamlNode::default())
    }

    fn visit_bool<E>(self, value: bool) -> Result<YamlNode, E> {
        scalar(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<YamlNode, E> {
        scalar(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<YamlNode, E> {
        scalar(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<YamlNode, E> {
        scalar(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<YamlNode, E> {
        scalar(value)
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<YamlNode, E> {
        scalar(value).map(|node| YamlNode { address: Some(value.as_ptr().addr()), ..node })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<YamlNode, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        Ok(YamlValue::List(items.collect::<Result<_, _>>()?).into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<YamlNode, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        Ok(YamlValue::Map(entries.collect::<Result<_, _>>()?).into())
    }
}
