//! JSON with comments: inserts and cuts one child, and leaves every other byte alone.

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions};
use serde::Serialize;
use serde_json::{Value, json};

use super::lines::{indent_at, line_end};
use crate::error::{Error, Result};

pub const MEND: &str = "mend the file and run the command again";

pub struct JsonDocument<'a> {
    text: &'a str,
    /// A file of white space and comments has none.
    root: Option<Node<'a>>,
    tokens: Vec<TokenAndRange<'a>>,
}

impl<'a> JsonDocument<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        crate::limits::check_settings_values(text)?;
        // No harness reads more than comments and trailing commas.
        let options = ParseOptions {
            allow_comments: true,
            allow_trailing_commas: true,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let collect =
            CollectOptions { tokens: true, comments: CommentCollectionStrategy::AsTokens };
        let parsed = jsonc_parser::parse_to_ast(text, &collect, &options).map_err(|cause| {
            let reason = cause.kind().to_string().to_lowercase();
            Error::new(format!("invalid JSON: {reason}")).at_line(cause.line_display()).help(MEND)
        })?;
        Ok(Self { text, root: parsed.value, tokens: parsed.tokens.unwrap_or_default() })
    }

    /// The root, then the value under each of `keys` as far as they exist. Of two equal keys the
    /// last counts, as it does for a harness.
    pub fn follow(&self, keys: &[String]) -> Vec<&Node<'a>> {
        let mut path = Vec::from_iter(&self.root);
        for key in keys {
            let Some(Node::Object(object)) = path.last() else { break };
            match object.properties.iter().rfind(|member| member.name.as_str() == key) {
                Some(member) => path.push(&member.value),
                None => break,
            }
        }
        path
    }

    /// The last comma between two offsets that no string or comment holds.
    fn comma_within(&self, start: usize, end: usize) -> Option<usize> {
        let commas = self.tokens.iter().filter(|found| found.token == Token::Comma);
        commas.map(|comma| comma.range.start).rfind(|at| (start..end).contains(at))
    }

    fn token_before(&self, at: usize) -> Option<&Token<'a>> {
        self.tokens.iter().rfind(|found| found.range.start < at).map(|found| &found.token)
    }

    /// Adds a last child, after any comment so that each comment stays with its line.
    pub fn append(&self, container: &Node, key: Option<&str>, value: &Value) -> String {
        let (text, open, close) = (self.text, container.start(), container.end() - 1);
        let last = children(container).pop();
        let name = key.map(|key| format!("{}: ", json!(key))).unwrap_or_default();
        let at = text[..close].trim_end().len();
        let outer = indent_at(text, open);
        let is_one_line = !text[open..close].contains('\n');
        let mut child = if is_one_line && last.is_some() {
            format!(" {name}{value}")
        } else {
            let own = last.map(|last| indent_at(text, last.start)).filter(|own| *own != outer);
            let indent = own.map_or_else(|| format!("{outer}{}", self.step()), str::to_owned);
            let lines = format!("\n{name}{}", pretty(value, self.step()));
            lines.replace('\n', &format!("{}{indent}", line_end(text)))
        };
        let (mut head, mut tail) = (text[..at].to_owned(), &text[at..]);
        match last {
            Some(last) if self.comma_within(last.end, close).is_some() => child.push(','),
            Some(last) => head.insert(last.end, ','),
            None if at == open + 1 => {
                child.extend([line_end(text), outer]);
                tail = &text[close..];
            }
            None => {}
        }
        format!("{head}{child}{tail}")
    }

    /// Takes out `child`, one comma and the white space before it: the reverse of `append`.
    pub fn cut(&self, container: Range, child: Range, blank: &str) -> String {
        let (text, open, close) = (self.text, container.start, container.end - 1);
        let start = text[..child.start].trim_end().len();
        let (mut head, mut tail) = (text[..start].to_owned(), text[child.end..].to_owned());
        let mut later = self.tokens.iter().filter(|found| found.range.start >= child.end);
        let is_comment = |found: &&TokenAndRange| {
            matches!(found.token, Token::CommentLine(_) | Token::CommentBlock(_))
        };
        let next = later.find(|found| !is_comment(found));
        let after = next.filter(|next| next.token == Token::Comma).map(|comma| comma.range.start);
        match (after, self.comma_within(open, child.start)) {
            (Some(after), _) => drop(tail.remove(after - child.end)),
            (None, Some(before)) => drop(head.remove(before)),
            (None, None) => {}
        }
        let rest = tail.len() - (text.len() - close);
        if start == open + 1 && tail[..rest].trim().is_empty() {
            return format!("{head}{blank}{}", &text[close..]);
        }
        // What shared the child's line must not slide into a comment on the line above.
        let line = tail.lines().next().unwrap_or_default();
        let is_exposed = matches!(self.token_before(child.start), Some(Token::CommentLine(_)));
        let gap = &text[start..child.start];
        let gap = if is_exposed && !line.trim().is_empty() { gap } else { "" };
        format!("{head}{gap}{tail}")
    }

    /// One level of the file's indentation.
    fn step(&self) -> &str {
        let first = self.root.as_ref().and_then(|root| children(root).into_iter().next());
        let step = first.map(|first| indent_at(self.text, first.start));
        step.filter(|step| !step.is_empty()).unwrap_or("  ")
    }
}

pub fn children(container: &Node) -> Vec<Range> {
    match container {
        Node::Object(object) => object.properties.iter().map(|member| member.range).collect(),
        Node::Array(array) => array.elements.iter().map(Ranged::range).collect(),
        _ => Vec::new(),
    }
}

pub fn pretty(value: &Value, step: &str) -> String {
    let formatter = serde_json::ser::PrettyFormatter::with_indent(step.as_bytes());
    let mut writer = serde_json::Serializer::with_formatter(Vec::new(), formatter);
    // A `Value` always serializes, and memory takes every write.
    let _ = value.serialize(&mut writer);
    String::from_utf8_lossy(&writer.into_inner()).into_owned()
}
