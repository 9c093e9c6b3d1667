//! The one door to the YAML parser, which guards it against input that it is slow to refuse.

use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::limits;

/// Aliases are expanded in full, so their number times the size of the text bounds the work.
const ALIAS_EXPANSION_BYTES: usize = 1 << 20;
/// A quoted bracket closes nothing and so hides a level, and the parser's work is depth times size.
const HIDDEN_DEPTH_BYTES: usize = 1 << 28;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    check_limits(text)?;
    serde_yaml::from_str(text).map_err(|cause| {
        let description = cause.to_string();
        let reason = description.split(" at line ").next().unwrap_or_default();
        let mut error = Error::new(format!("invalid YAML: {reason}"));
        error.line = cause.location().map(|location| location.line());
        let line = error
            .line
            .and_then(|line| text.lines().nth(line.saturating_sub(1)))
            .unwrap_or_default();
        if line.trim_start_matches(' ').starts_with('\t') {
            return error.help("indent with spaces: YAML does not allow tabs");
        }
        if line.starts_with("```") {
            return error.help("remove the code fence around the YAML");
        }
        if line.contains(['“', '”', '‘', '’']) {
            return error.help("use straight quotes");
        }
        if text.lines().any(|line| line.trim_start().starts_with('•')) {
            return error.help("start each item of a list with `- `, not with `•`");
        }
        error
    })
}

/// A value without the curly quotes that an editor put around it, which YAML takes for text.
pub fn without_curly_quotes(value: &str) -> &str {
    value.strip_prefix(['“', '‘']).and_then(|rest| rest.strip_suffix(['”', '’'])).unwrap_or(value)
}

pub fn check_limits(text: &str) -> Result<()> {
    limits::check_yaml_size(text.len())?;
    // Each open bracket, as the number of quotes, comments and tags that came before it.
    let mut brackets: Vec<usize> = Vec::new();
    let (mut quotes, mut maybe_quoted) = (0, 0usize);
    let mut indents: Vec<usize> = Vec::new();
    let mut aliases = 0;
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let content = line.trim_start_matches(' ');
        let indent = line.len() - content.len();
        indents.truncate(indents.partition_point(|&outer| outer < indent));
        indents.push(indent);
        let mut deepest =
            indents.len() + (content.len() - content.trim_start_matches("- ").len()) / 2;
        for byte in content.bytes() {
            match byte {
                b'[' | b'{' => brackets.push(quotes),
                b']' | b'}' if brackets.pop().is_some_and(|q| q < quotes) => maybe_quoted += 1,
                b'"' | b'\'' | b'#' | b'!' => quotes += 1,
                _ => {}
            }
            deepest = deepest.max(brackets.len());
        }
        if deepest > limits::YAML_DEPTH {
            return Err(Error::new("the YAML is over the limit of 32 levels")
                .at_line(index + 1)
                .help("flatten it"));
        }
        aliases += marked_names(content, '*');
    }
    if maybe_quoted.saturating_mul(text.len()) > HIDDEN_DEPTH_BYTES {
        return Err(Error::new("the YAML has too many brackets around quotes for its size")
            .help("write its lists with one item a line"));
    }
    if aliases * text.len() > ALIAS_EXPANSION_BYTES && marked_names(text, '&') > 0 {
        return Err(Error::new("the YAML repeats too many aliases").help("write the values out"));
    }
    Ok(())
}

/// How many words start with `mark` and go on as the name of an anchor or alias does.
fn marked_names(text: &str, mark: char) -> usize {
    let is_name = |at: usize| {
        (at == 0 || text[..at].ends_with([' ', '\n', '[', '{', ',']))
            && text[at + 1..]
                .starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-')
    };
    text.match_indices(mark).filter(|&(at, _)| is_name(at)).count()
}
