//! Splits a text into its front matter and its body.
//!
//! `gray_matter` finds the fences. It silently passes over a block that is not on the first line
//! or is never closed, so those two mistakes are looked for here.

use std::sync::LazyLock;

use gray_matter::engine::Engine;
use gray_matter::{Matter, Pod};
use memchr::memmem::Finder;
use memchr::memrchr;

use crate::text::lines_with_ends;

/// Where the front matter lies in a text, found without parsing it.
#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    pub yaml: &'a str,
    /// The line of the opening fence.
    pub fence_line: usize,
    pub closed: bool,
    pub body: &'a str,
}

/// Finds the block. A leading `---` that is not followed by a key is a horizontal rule.
pub fn locate(text: &str) -> Option<Block<'_>> {
    let fenced = text.trim_start_matches(['\n', '\r', ' ', '\t']);
    let after_dashes = fenced.strip_prefix("---")?;
    let inner = after_dashes.trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
    let inner = inner.strip_prefix('\n')?;
    let above = text.bytes().take(text.len() - fenced.len());
    let fence_line = above.filter(|&byte| byte == b'\n').count() + 1;
    let first = lines_with_ends(inner)
        .find(|line| is_filled(line) && !line.trim_start().starts_with('#'))?;
    let is_empty = matches!(first.trim_end(), "---" | "...");
    if !is_empty && key_of(first.trim_start()).is_none() {
        return None;
    }
    let matter = split(fenced)?;
    if matter.is_empty() && !is_empty {
        return unclosed(inner, fence_line);
    }
    // The crate gives a trimmed copy, but callers need slices of the text for its line numbers.
    let mut end = inner.len() - inner.trim_start().len();
    if inner[end..].starts_with(&matter) {
        end += matter.len();
    } else {
        // The copy has lost the `\r` of each line end.
        end += lines_with_ends(&inner[end..])
            .take(matter.lines().count())
            .map(str::len)
            .sum::<usize>();
    }
    let fence = inner.len() - inner[end..].trim_start().len();
    let (yaml, rest) =
        inner.split_at(memrchr(b'\n', &inner.as_bytes()[..fence]).map_or(0, |at| at + 1));
    let body = &rest[lines_with_ends(rest).next()?.len()..];
    Some(Block { yaml, fence_line, closed: true, body })
}

fn is_filled(line: &str) -> bool {
    !line.trim_start().is_empty()
}

/// What stands between the fences, trimmed. It is empty if the block is never closed.
fn split(fenced: &str) -> Option<String> {
    /// The YAML is parsed later, since `gray_matter` gives up the whole file if it is invalid.
    struct Unparsed;
    impl Engine for Unparsed {
        fn parse(_: &str) -> gray_matter::Result<Pod> {
            Ok(Pod::Null)
        }
    }
    // The crate copies all that it is given, and no block goes on after a line of `---`.
    static FENCE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n---\n"));
    let head = FENCE.find(fenced.as_bytes()).map_or(fenced, |at| &fenced[..at + "\n---".len()]);
    let mut splitter = Matter::<Unparsed>::new();
    splitter.close_delimiter = Some("...".to_owned());
    splitter.parse::<()>(head).ok().map(|parts| parts.matter)
}

/// The leading lines of `inner` that look like YAML.
fn unclosed(inner: &str, fence_line: usize) -> Option<Block<'_>> {
    let is_yaml =
        |line: &&str| key_of(line).is_some() || (line.starts_with([' ', '\t']) && is_filled(line));
    let (yaml, body) =
        inner.split_at(lines_with_ends(inner).take_while(is_yaml).map(str::len).sum());
    (!yaml.is_empty()).then_some(Block { yaml, fence_line, closed: false, body })
}

/// A block with a description, which someone has put a heading above.
pub fn below_title(text: &str) -> Option<Block<'_>> {
    let (_, rest) = text.strip_prefix("# ")?.split_once('\n')?;
    let block = locate(rest)?;
    let is_meant = block.closed && block.yaml.lines().any(|line| line.starts_with("description:"));
    is_meant.then_some(Block { fence_line: block.fence_line + 1, ..block })
}

/// The key that `line` starts with.
pub fn key_of(line: &str) -> Option<&str> {
    let is_in_key = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/' | '$');
    let plain = line.bytes().take_while(u8::is_ascii_lowercase).count();
    let end = plain + line[plain..].find(|c| !is_in_key(c))?;
    let is_key = end > 0
        && !line.starts_with('-')
        && line[end..].starts_with(':')
        && !line[end..].starts_with("://");
    is_key.then(|| &line[..end])
}
