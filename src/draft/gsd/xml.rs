//! The pseudo-XML of a GSD plan: tags around free text, in which a bare `<` or `&` is no error.

/// Where each `<name …>` starts in `text`.
pub fn openings<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memchr_iter(b'<', text.as_bytes()).filter(move |at| {
        let after = text[at + 1..].strip_prefix(name);
        after.is_some_and(|after| after.is_empty() || after.starts_with(['>', ' ', '\t', '\n']))
    })
}

/// The attributes of the tag that starts `text`, and what follows the tag.
pub fn split_tag(text: &str) -> (&str, &str) {
    const LONGEST_TAG: usize = 500;
    let mut in_quotes = false;
    let end = text[..text.floor_char_boundary(LONGEST_TAG)].find(|c| {
        in_quotes ^= c == '"';
        c == '>' && !in_quotes
    });
    end.or_else(|| text.find('>')).map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

pub fn attribute(tag: &str, name: &str) -> Option<String> {
    const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
    let (at, _) = tag.match_indices(name).find(|&(at, _)| {
        tag[..at].ends_with(char::is_whitespace) && tag[at + name.len()..].starts_with('=')
    })?;
    let value = &tag[at + name.len() + 1..];
    let quoted =
        QUOTES.iter().find_map(|&(open, close)| value.strip_prefix(open)?.split(close).next());
    Some(decode(quoted.or_else(|| value.split_whitespace().next())?))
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
pub fn decode(mut text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some(at) = text.find(['&', '<']) {
        decoded.push_str(&text[..at]);
        text = &text[at..];
        if let Some(data) = text.strip_prefix("<![CDATA[") {
            let (data, after) = data.split_once("]]>").unwrap_or((data, ""));
            decoded.push_str(data);
            text = after;
        } else if let Some((character, after)) = entity(text) {
            decoded.push(character);
            text = after;
        } else {
            decoded.push_str(&text[..1]);
            text = &text[1..];
        }
    }
    decoded + text
}

fn entity(text: &str) -> Option<(char, &str)> {
    const LONGEST_ENTITY: usize = 10;
    let text = text.strip_prefix('&')?;
    let end = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let character = match &text[..end] {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        name => {
            let number = name.strip_prefix('#')?;
            let (digits, radix) =
                number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    };
    Some((character, &text[end + 1..]))
}
