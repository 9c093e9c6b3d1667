//! The one front matter reader. It reads what the author meant, and lists what a strict YAML
//! parser would trip on.
//!
//! Numbers are kept as the text that was written, so `01` and `2.10` survive as ids.

mod block;
mod full;
mod head;
mod simple;

use serde_json::Value;

use super::lines_with_ends;
use crate::diagnostic::Diagnostic;
use crate::limits;
use block::{Block, below_title, key_of};

pub use block::locate;
pub use head::{HEAD_BYTES, Head};

#[derive(Debug, Clone, Default)]
pub struct FrontMatter<'a> {
    pub present: bool,
    pub fields: Vec<Field<'a>>,
    pub problems: Vec<Problem<'a>>,
    pub body: &'a str,
    /// The file line on which `body` starts.
    pub body_line: usize,
}

#[derive(Debug, Clone)]
pub struct Field<'a> {
    pub key: &'a str,
    /// Null, a boolean, text, a list or a map.
    pub value: Value,
    /// Everything after the colon, as written.
    pub raw: &'a str,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    /// Strict parsers refuse the block. The value was read as plain text.
    InvalidYaml,
    /// No closing fence. The leading `key: value` lines were read all the same.
    Unclosed,
    /// Blank lines or a title come first, so most loaders see no front matter.
    NotAtStart,
    /// Too large or too deep. Nothing was read.
    OverLimit,
}

#[derive(Debug, Clone)]
pub struct Problem<'a> {
    pub kind: ProblemKind,
    /// The key whose value is at fault, if one is.
    pub key: Option<&'a str>,
    pub line: usize,
    pub message: String,
    pub help: String,
}

impl Problem<'_> {
    pub fn to_diagnostic(&self) -> Diagnostic {
        Diagnostic::warning("front-matter", &self.message).at_line(self.line).help(&self.help)
    }
}

pub fn parse(text: &str) -> FrontMatter<'_> {
    match locate(text).or_else(|| below_title(text)) {
        Some(block) => read(block),
        None => FrontMatter { body: text, body_line: 1, ..FrontMatter::default() },
    }
}

fn read(block: Block<'_>) -> FrontMatter<'_> {
    let yaml_lines = memchr::memchr_iter(b'\n', block.yaml.as_bytes()).count();
    let body_line = block.fence_line + 1 + yaml_lines + usize::from(block.closed);
    let mut matter =
        FrontMatter { present: true, body: block.body, body_line, ..FrontMatter::default() };
    let mut report = |kind, message: &str, help: &str| {
        let (message, help) = (message.to_owned(), help.to_owned());
        matter.problems.push(Problem { kind, key: None, line: block.fence_line, message, help });
    };
    if block.yaml.len() > limits::FRONT_MATTER_BYTES {
        report(
            ProblemKind::OverLimit,
            "the front matter is over the limit of 64 KiB",
            "move the long parts into the body",
        );
        return matter;
    }
    if block.fence_line > 1 {
        report(
            ProblemKind::NotAtStart,
            "the front matter does not start on line 1",
            "move it to the top of the file",
        );
    }
    if !block.closed {
        report(
            ProblemKind::Unclosed,
            "the front matter is never closed",
            "end it with a line of `---`",
        );
    }
    let (mut fields, is_regular) = split_fields(&block);
    let mut unread = Vec::new();
    for (index, field) in fields.iter_mut().enumerate() {
        match simple::value(field.raw) {
            Some(value) => field.value = value,
            None => unread.push(index),
        }
    }
    if !is_regular || !unread.is_empty() {
        matter.problems.extend(full::read(&block, &mut fields, &unread));
    }
    matter.fields = fields;
    matter
}

impl<'a> FrontMatter<'a> {
    /// Of a key that is given twice, the last.
    pub fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.field(key).map(|field| &field.value)
    }

    /// A value that is text and not blank, trimmed. It may span lines.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    /// A boolean, in any of the spellings that harnesses accept.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)? {
            Value::Bool(flag) => Some(*flag),
            value => match value.as_str()?.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some(true),
                "false" | "no" | "off" | "0" => Some(false),
                _ => None,
            },
        }
    }

    /// The texts of a list, or of one comma-separated text.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let items: Vec<&str> = match self.get(key) {
            Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
            Some(Value::String(text)) => text.split(',').collect(),
            _ => Vec::new(),
        };
        items.into_iter().map(str::trim).filter(|item| !item.is_empty()).collect()
    }
}

/// The top-level keys with their values still unread, and whether nothing else is in the block.
fn split_fields<'a>(block: &Block<'a>) -> (Vec<Field<'a>>, bool) {
    let yaml = block.yaml;
    let is_content = |line: &&str| line.trim_start().starts_with(|c| c != '#');
    let first = lines_with_ends(yaml).find(is_content).unwrap_or_default();
    let margin = &first[..first.len() - first.trim_start().len()];
    let mut fields: Vec<Field> = Vec::with_capacity(8);
    let mut is_regular = margin.is_empty();
    let (mut offset, mut value_start) = (0, 0);
    for (index, line) in lines_with_ends(yaml).enumerate() {
        if let Some(key) = line.strip_prefix(margin).and_then(key_of) {
            // Comparing with every earlier key is only affordable for a usual number of them.
            is_regular &= fields.len() < 64 && fields.iter().all(|field| field.key != key);
            value_start = offset + margin.len() + key.len() + 1;
            fields.push(Field {
                key,
                value: Value::Null,
                raw: "",
                line: block.fence_line + 1 + index,
            });
        }
        offset += line.len();
        if let Some(field) = fields.last_mut() {
            field.raw = &yaml[value_start..offset];
        }
    }
    (fields, is_regular)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::testing::{config, text_with};

    #[test]
    fn an_unquoted_colon_is_read_whole_and_reported_on_its_file_line() {
        let matter = parse("---\nname: till\ndescription: Count cash: coins, notes\n---\nBody\n");
        assert_eq!(matter.text("description"), Some("Count cash: coins, notes"));
        assert_eq!((matter.body, matter.body_line), ("Body\n", 5));
        let [problem] = &matter.problems[..] else { panic!("{:?}", matter.problems) };
        assert_eq!((problem.line, problem.key), (3, Some("description")));
    }

    #[test]
    fn ids_keep_their_digits() {
        let matter = parse("---\nplan: 01\nafter: [2.10, \"03\"]\nmore: {a: 1}\n---");
        assert_eq!(matter.text("plan"), Some("01"));
        assert_eq!(matter.list("after"), ["2.10", "03"]);
        assert_eq!(matter.get("more"), Some(&json!({"a": "1"})));
    }

    #[test]
    fn anchors_quoted_keys_and_margins_are_valid() {
        for text in [
            "---\nb: &n hi\na: *n\n---\n",
            "---\nb: 1\n\"a\": hi\n---\n",
            "---\n  b: 1\n  a: hi\n---\n",
        ] {
            let matter = parse(text);
            assert_eq!((matter.text("a"), matter.problems.len()), (Some("hi"), 0), "{text}");
        }
    }

    #[test]
    fn a_horizontal_rule_is_not_front_matter() {
        assert!(!parse("---\n- one\n- two\n---\n").present);
    }

    #[test]
    fn a_block_is_split_at_its_first_fence_however_that_is_written() {
        for (text, yaml, body) in [
            ("---\r\na: b\r\n---\r\nBody\r\n", "a: b\r\n", "Body\r\n"),
            ("--- \n\na: b\n\nc: d\n \n...\n\nBody\n---\n", "\na: b\n\nc: d\n \n", "\nBody\n---\n"),
            ("---\na: |\n  ---\n---  \nBody\n---\n", "a: |\n  ---\n", "Body\n---\n"),
            ("---\n# Nothing yet\n---", "# Nothing yet\n", ""),
            ("---\n---\nBody\n", "", "Body\n"),
        ] {
            let block = locate(text).unwrap();
            assert_eq!((block.yaml, block.body, block.closed), (yaml, body, true), "{text:?}");
        }
    }

    #[test]
    fn each_damaged_block_names_its_cause() {
        let kind = |text: &str| parse(text).problems.first().map(|problem| problem.kind);
        assert_eq!(kind("# A\n\n---\ndescription: b\n---\n"), Some(ProblemKind::NotAtStart));
        assert!(!parse("# A\n\n---\nNote: b\n---\n").present);
        assert_eq!(kind("\n---\na: b\n---\n"), Some(ProblemKind::NotAtStart));
        assert_eq!(kind("---\na: b\n\n# Title\n"), Some(ProblemKind::Unclosed));
        assert_eq!(kind("---\na: b\na: c\n---\n"), Some(ProblemKind::InvalidYaml));
        assert_eq!(
            kind(&format!("---\na: {}\n---\n", "[".repeat(9000))),
            Some(ProblemKind::OverLimit)
        );
        assert_eq!(
            kind(&format!("---\na: {}\n---\n", "x".repeat(70_000))),
            Some(ProblemKind::OverLimit)
        );
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn any_block_is_read_without_a_panic(yaml in text_with(&["a: ", "\nb:", "- ", "  ", "\"", "[", "|", ">-", "#", "---"])) {
            let text = format!("---\na:{yaml}\n---\n");
            prop_assert!(text.ends_with(parse(&text).body));
        }
    }
}
