//! The parts of a body that are worth counting.

use std::ops::Range;

use crate::text::markdown;

/// The start of a code block holds its language and what it imports or runs. The rest is mostly
/// the example's own names, which match tasks by chance.
const CODE_BYTES: usize = 100;

/// Calls `visit` with the prose and the start of each code block in the first `cap` characters.
pub fn for_each_part<'a>(body: &'a str, cap: usize, mut visit: impl FnMut(&'a str)) {
    if body.len() <= CODE_BYTES.min(cap) {
        return visit(body);
    }
    let body = first_characters(body, cap);
    let mut done = 0;
    for Range { start, end } in markdown::code_blocks(body) {
        if end - start > CODE_BYTES {
            let kept = &body[done..body.floor_char_boundary(start + CODE_BYTES)];
            // Half a word could be another word.
            visit(kept.trim_end_matches(char::is_alphanumeric));
            done = end;
        }
    }
    visit(&body[done..]);
}

fn first_characters(text: &str, count: usize) -> &str {
    let mut end = text.floor_char_boundary(count);
    if end < text.len() {
        let missing = count - text[..end].chars().count();
        end += text[end..].chars().take(missing).map(char::len_utf8).sum::<usize>();
    }
    &text[..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(body: &str) -> String {
        let mut parts = String::new();
        for_each_part(body, usize::MAX, |part| parts += part);
        parts
    }

    #[test]
    fn only_the_start_of_a_code_block_counts() {
        let filler = "step ".repeat(30);
        let body = format!("Dig.\n  ````sh\n  sow\n```\n{filler}weed\n```\n  ````\nReap.");
        let counted = counted(&body);
        assert!(["Dig", "sh", "sow", "Reap"].iter().all(|word| counted.contains(word)));
        assert!(!counted.contains("weed"), "{counted}");
    }

    #[test]
    fn backticks_within_a_line_open_no_block() {
        let body = format!("Write ``` first.\n```dig``` is code.\n{}", "Reap. ".repeat(30));
        assert_eq!(counted(&body), body);
    }
}
