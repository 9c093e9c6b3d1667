//! Where fenced code blocks open and close.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::syntax::list_item;

/// Follows the fences of one text. It needs to see only the lines that may hold one.
#[derive(Debug, Default)]
pub struct Fences<'a> {
    /// The marks that opened the current block.
    opening: Option<&'a str>,
    /// A sample or prompt often holds a fence as long as its own, which its author means to nest.
    in_inner_block: bool,
}

impl<'a> Fences<'a> {
    pub fn is_open(&self) -> bool {
        self.opening.is_some()
    }

    /// Takes the next line, trimmed, and tells whether it is a fence or lies between two.
    pub fn is_code(&mut self, line: &'a str) -> bool {
        let Some(opening) = self.opening else {
            // Most lines come to a letter before any mark, and this is the quickest way to tell.
            if !line.chars().take_while(|c| !c.is_ascii_alphabetic()).any(|c| c == '`' || c == '~')
            {
                return false;
            }
            // After a checkbox the marks are words of a task.
            let item = list_item(line).filter(|item| item.checkbox.is_none());
            self.opening = marks_of(item.map_or(line, |item| item.text));
            return self.is_open();
        };
        match marks_of(line).filter(|marks| marks.starts_with(opening)) {
            Some(marks) if marks != line => {
                // Only a language opens a block. The end of a string may follow closing marks.
                self.in_inner_block = line[marks.len()..].starts_with(char::is_alphabetic);
            }
            Some(_) if self.in_inner_block => self.in_inner_block = false,
            Some(_) => self.opening = None,
            None => {}
        }
        true
    }
}

/// The run of backticks or tildes with which `line` opens or closes a block.
fn marks_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let run = &line[..line.len() - info.len()];
    (run.len() >= 3 && !info.contains(mark)).then_some(run)
}

/// The bytes of each code block, from its opening marks up to its closing ones. This jumps from
/// fence to fence, so it is much faster than reading every line, and it does not notice comments.
pub fn code_blocks(text: &str) -> Vec<Range<usize>> {
    static MARKS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["```", "~~~"].map(Finder::new));
    let bytes = text.as_bytes();
    let mut marks: Vec<usize> = MARKS.iter().flat_map(|marks| marks.find_iter(bytes)).collect();
    marks.sort_unstable();
    let (mut blocks, mut fences, mut line_end) = (Vec::new(), Fences::default(), 0);
    for at in marks {
        if at < line_end {
            continue;
        }
        let line_start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        line_end = memchr::memchr(b'\n', &bytes[at..]).map_or(text.len(), |length| at + length);
        let was_open = fences.is_open();
        fences.is_code(text[line_start..line_end].trim());
        match (was_open, fences.is_open(), blocks.last_mut()) {
            (false, true, _) => blocks.push(at..text.len()),
            (true, false, Some(block)) => block.end = at,
            _ => {}
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_take_either_mark_and_may_nest() {
        let text = "a ``` b\n~~~\n```\n~~~\n- ```md\n```sh\nc\n```\n```\n```d```\n````\ne";
        let blocks: Vec<_> = code_blocks(text).into_iter().map(|block| &text[block]).collect();
        assert_eq!(blocks, ["~~~\n```\n", "```md\n```sh\nc\n```\n", "````\ne"]);
    }
}
