//! The pseudo-XML of a GSD plan: tags around free text, in which a bare `<` or `&` is no error.

use regex::{Captures, regex};

use crate::text::markdown;

pub struct Element<'a> {
    pub name: &'static str,
    /// The opening tag, without its `>`.
    pub tag: &'a str,
    pub body: &'a str,
    pub is_closed: bool,
}

/// The elements called `name`, leaving out those in fences, comments and sentences.
pub fn elements<'a>(text: &'a str, name: &'static str) -> Vec<Element<'a>> {
    let closing = format!("</{name}>");
    let element = |(start, end)| {
        let (tag, inner) = split_tag(&text[start..end]);
        let closed =
            inner.rfind(&closing).map(|end| &inner[..end]).or(tag.ends_with('/').then_some(""));
        let body = closed.unwrap_or_else(|| inner.split("</tasks>").next().unwrap_or(inner));
        Element { name, tag, body, is_closed: closed.is_some() }
    };
    spans(&starts(text, name), text.len()).map(element).collect()
}

fn spans(starts: &[usize], length: usize) -> impl Iterator<Item = (usize, usize)> {
    starts.iter().copied().zip(starts.iter().copied().skip(1).chain([length]))
}

fn starts(text: &str, name: &str) -> Vec<usize> {
    let on_line = |line: markdown::Line| {
        let tags = if line.text.trim_start().starts_with('<') { line.text } else { "" };
        let follows_tag =
            |at: &usize| tags[..*at].trim_end().bytes().last().is_none_or(|b| b == b'>');
        openings(tags, name).filter(follows_tag).map(|at| line.offset + at).collect::<Vec<_>>()
    };
    if openings(text, name).next().is_none() {
        return Vec::new();
    }
    // A fence inside an element may open or close on a tag's line, and so seem to run on. Blanking
    // the backticks of whole elements leaves only the fences that lie around them.
    let candidates: Vec<usize> = markdown::lines(text).flat_map(on_line).collect();
    let closing = format!("</{name}>");
    let mut masked = text[..candidates.first().copied().unwrap_or(0)].to_owned();
    for (start, end) in spans(&candidates, text.len()) {
        let (inside, after) =
            text[start..end].split_at(text[start..end].find(&closing).unwrap_or(0));
        masked.extend([&inside.replace(['`', '~'], " ").replace("<!--", "    "), after]);
    }
    markdown::prose_lines(&masked).flat_map(on_line).collect()
}

/// Where each `<name …>` starts in `text`.
fn openings<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memchr_iter(b'<', text.as_bytes()).filter(move |at| {
        let after = text[at + 1..].strip_prefix(name);
        after.is_some_and(|after| after.is_empty() || after.starts_with(['>', ' ', '\t', '\n']))
    })
}

/// The attributes of the tag that starts `text`, and what follows the tag.
fn split_tag(text: &str) -> (&str, &str) {
    const LONGEST_TAG: usize = 500;
    let mut in_quotes = false;
    let end = text[..text.floor_char_boundary(LONGEST_TAG)].find(|c| {
        in_quotes ^= c == '"';
        c == '>' && !in_quotes
    });
    end.or_else(|| text.find('>')).map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

pub fn attribute(tag: &str, name: &str) -> Option<String> {
    written_attribute(tag, name).map(decode)
}

/// The slice of `tag` that holds an attribute's value.
pub fn written_attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
    let (at, _) = tag.match_indices(name).find(|&(at, _)| {
        tag[..at].ends_with(char::is_whitespace) && tag[at + name.len()..].starts_with('=')
    })?;
    let value = &tag[at + name.len() + 1..];
    let quoted =
        QUOTES.iter().find_map(|&(open, close)| value.strip_prefix(open)?.split(close).next());
    quoted.or_else(|| value.split_whitespace().next())
}

/// The name and the raw content of each outermost element in `text`.
pub fn children(mut text: &str) -> Vec<(&str, &str)> {
    // Each tag that is never closed costs a search to the end.
    const MOST_UNCLOSED: usize = 16;
    let (mut children, mut unclosed) = (Vec::new(), 0);
    while let Some((_, tag)) = text.split_once('<').filter(|_| unclosed < MOST_UNCLOSED) {
        text = tag.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let name = &tag[..tag.len() - text.len()];
        if name.is_empty() || !text.starts_with(['>', ' ']) {
            continue;
        }
        let (_, inner) = split_tag(text);
        let (content, after) = inner.split_once(&format!("</{name}>")).unwrap_or_else(|| {
            unclosed += 1;
            inner.split_at(inner.find('<').unwrap_or(inner.len()))
        });
        children.push((name, content));
        text = after;
    }
    children
}

/// `text` with its entities and CDATA sections read.
pub fn decode(text: &str) -> String {
    if !["&", "<!["].iter().any(|start| text.contains(start)) {
        return text.to_owned();
    }
    let read = |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(data), _) => data.as_str().to_owned(),
        (_, name) => {
            name.and_then(|name| entity(name.as_str())).map_or(found[0].into(), Into::into)
        }
    };
    let pattern = regex!(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|$)|&([#[:alnum:]]{1,9});");
    pattern.replace_all(text, read).into_owned()
}

fn entity(name: &str) -> Option<char> {
    const NAMED: [(&str, char); 5] =
        [("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\'')];
    let Some(number) = name.strip_prefix('#') else {
        return NAMED.iter().find(|(known, _)| *known == name).map(|&(_, character)| character);
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}
