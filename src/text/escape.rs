//! Keeps users' text as text in the formats that `pde` writes.

use std::borrow::Cow;

use super::one_line;

/// `text` with `U+FFFD` for each character that could move a cursor or reorder a line.
pub fn terminal(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.contains(is_unsafe) {
        Cow::Owned(text.replace(is_unsafe, "\u{fffd}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// `text` on one line, without the characters that a model reads but a person cannot see.
pub fn visible(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control() && !c.is_whitespace()
            // Unicode's default ignorable code points, and the marks of interlinear annotations.
            || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{3164}')
            || matches!(c, '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{feff}' | '\u{ffa0}')
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
            || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{fff0}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
            || matches!(c, '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
    };
    one_line(&text.replace(is_hidden, ""))
}

/// `word` as one argument of a shell command.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// `text` as one Markdown line that starts no heading, list, quote, fence, table or comment.
pub fn markdown_line(text: &str) -> String {
    let line = terminal(&one_line(text)).replace("<!--", "<\\!--");
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let after_digits = &line[digits..];
    if digits > 0 && (after_digits.starts_with(". ") || after_digits.starts_with(") ")) {
        return format!("{}\\{after_digits}", &line[..digits]);
    }
    let starts = ["#", ">", "|", "<", "- ", "+ ", "* ", "```", "~~~", "[ ]", "[x]", "[X]"];
    let is_rule = !line.is_empty() && line.chars().all(|c| "-=*_ ".contains(c));
    if is_rule || starts.iter().any(|start| line.starts_with(start)) {
        format!("\\{line}")
    } else {
        line
    }
}

/// `text` as one cell of a Markdown table.
pub fn markdown_cell(text: &str) -> String {
    terminal(&one_line(text)).replace("<!--", "<\\!--").replace('|', "\\|")
}

/// `text` as a double-quoted YAML string.
pub fn yaml_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            c if c.is_control()
                || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
            {
                quoted.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            c => quoted.push(c),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;
    use crate::testing::{config, text_with};

    #[test]
    fn escape_sequences_cannot_reach_a_terminal() {
        assert_eq!(terminal("a\u{1b}[2Jb\rc\n"), "a\u{fffd}[2Jb\u{fffd}c\n");
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_markdown_line_starts_no_block(text in text_with(&["# ", "- ", "1. ", "> ", "```", "---", "<div>", "word"])) {
            let line = markdown_line(&text);
            let starts_block = Parser::new(&line).any(|event| matches!(
                event,
                Event::Rule | Event::Start(Tag::Heading { .. } | Tag::List(_) | Tag::BlockQuote(_) | Tag::CodeBlock(_) | Tag::HtmlBlock)
            ));
            prop_assert!(!starts_block, "{line:?}");
        }

        #[test]
        fn a_yaml_string_reads_back(text in text_with(&["\"", "\\", ": ", "#", "---"])) {
            prop_assert_eq!(serde_yaml::from_str::<String>(&yaml_string(&text)).unwrap(), text);
        }
    }
}
