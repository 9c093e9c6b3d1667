//! Reads single JSON values as a model or another tool really writes them, and notes what it cannot.

use serde_json::Value;

use super::{Direction, Urgency};
use crate::text::{self, words};

const DEFAULT_CONFIDENCE: f64 = 0.8;

/// Every method returns a default for a value that it cannot read, and records a problem.
#[derive(Debug, Default, PartialEq)]
pub struct Fields {
    /// Each starts with the field's name.
    pub problems: Vec<String>,
    pub unknown_keys: Vec<String>,
}

/// Whether `written` is `key`, whatever its case and word separators.
pub fn is_key(written: &str, key: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(written).eq(letters(key))
}

/// The items of a list. A lone value is a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        lone => std::slice::from_ref(lone),
    }
}

/// The direction that `text` names, as in `EAST`, `Vision` or `🌅 east`.
pub fn direction_named(text: &str) -> Option<Direction> {
    let words = words::split(text);
    let is_named = |direction: &Direction| {
        let names = [direction.name(), direction.meaning()];
        !words.is_empty() && words.iter().all(|word| names.iter().any(|name| is_key(word, name)))
    };
    Direction::ALL.into_iter().find(is_named)
}

impl Fields {
    pub fn refuse(&mut self, path: &str, value: &Value, expected: &str) {
        let found = match value {
            Value::Null => "missing".to_owned(),
            other => text::shorten(&other.to_string(), 40),
        };
        self.problems.push(format!("`{path}` is {found}, but must be {expected}"));
    }

    /// The values of `keys`, with null for an absent one. `|` separates the spellings of a key.
    pub fn object<'a, const N: usize>(
        &mut self,
        path: &str,
        value: &'a Value,
        keys: [&str; N],
    ) -> [&'a Value; N] {
        let Some(object) = value.as_object() else {
            if !value.is_null() && *value != Value::Array(Vec::new()) {
                self.refuse(path, value, "an object");
            }
            return [&Value::Null; N];
        };
        let found = keys.map(|key| {
            key.split('|').find_map(|key| object.iter().find(|(written, _)| is_key(written, key)))
        });
        let unknown =
            object.keys().filter(|&key| !found.iter().flatten().any(|(used, _)| *used == key));
        let dot = if path.is_empty() { "" } else { "." };
        self.unknown_keys.extend(unknown.map(|key| format!("{path}{dot}{key}")));
        found.map(|entry| entry.map_or(&Value::Null, |(_, value)| value))
    }

    /// Like [`Self::object`], but bare text stands for the first key.
    pub fn item<'a, const N: usize>(
        &mut self,
        path: &str,
        value: &'a Value,
        keys: [&str; N],
    ) -> [&'a Value; N] {
        if value.is_string() {
            return std::array::from_fn(|index| if index == 0 { value } else { &Value::Null });
        }
        self.object(path, value, keys)
    }

    pub fn list<T>(
        &mut self,
        path: &str,
        value: &Value,
        mut read: impl FnMut(&mut Self, &str, &Value) -> T,
    ) -> Vec<T> {
        let numbered = items(value).iter().enumerate();
        numbered.map(|(index, item)| read(self, &format!("{path}[{index}]"), item)).collect()
    }

    pub fn texts(&mut self, path: &str, value: &Value) -> Vec<String> {
        let mut texts = self.list(path, value, Self::optional_text);
        texts.retain(|text| !text.trim().is_empty());
        texts
    }

    pub fn text(&mut self, path: &str, value: &Value) -> String {
        if value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty()) {
            self.refuse(path, value, "some text");
        }
        self.optional_text(path, value)
    }

    pub fn optional_text(&mut self, path: &str, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            other => {
                self.refuse(path, other, "text");
                other.to_string()
            }
        }
    }

    pub fn flag(&mut self, path: &str, value: &Value) -> bool {
        let read = || match bare(value).as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        };
        self.choice(path, value, read, "true or false")
    }

    pub fn urgency(&mut self, path: &str, value: &Value) -> Urgency {
        let read = || Urgency::ALL.into_iter().find(|urgency| urgency.name() == bare(value));
        self.choice(path, value, read, "immediate, session or persistent")
    }

    pub fn direction(&mut self, path: &str, value: &Value) -> Direction {
        let read = || direction_named(value.as_str()?);
        self.choice(path, value, read, "east, south, west or north")
    }

    /// A number up to 10 could be on any scale, so only a larger one counts as a percentage.
    pub fn confidence(&mut self, path: &str, value: &Value) -> f64 {
        let read = || {
            let text = bare(value);
            let number: f64 = text.trim_end_matches('%').trim_end().parse().ok()?;
            let share = if text.ends_with('%') || number > 10.0 { number / 100.0 } else { number };
            (0.0..=1.0).contains(&share).then_some(Some(share.abs()))
        };
        self.choice(path, value, read, "a number from 0 to 1").unwrap_or(DEFAULT_CONFIDENCE)
    }

    fn choice<T: Default>(
        &mut self,
        path: &str,
        value: &Value,
        read: impl FnOnce() -> Option<T>,
        expected: &str,
    ) -> T {
        let chosen = if value.is_null() { Some(T::default()) } else { read() };
        chosen.unwrap_or_else(|| {
            self.refuse(path, value, expected);
            T::default()
        })
    }
}

/// `value` without quotes, outer spaces or capitals.
pub fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase())
}
