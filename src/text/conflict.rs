//! The markers that git leaves in a file which it could not merge.

use super::markdown;
use crate::error::Error;

const START: &str = "<<<<<<< ";
const END: &str = ">>>>>>> ";

/// The error for the first conflict in `text`, if it has one.
pub fn find(text: &str) -> Option<Error> {
    first_among(text, text.lines().zip(1..))
}

/// The same, but markers in a code block are only an example.
pub fn find_in_markdown(text: &str) -> Option<Error> {
    let lines = markdown::lines(text).filter(|line| line.kind != markdown::LineKind::Code);
    first_among(text, lines.map(|line| (line.text, line.number)))
}

fn first_among<'a>(text: &str, mut lines: impl Iterator<Item = (&'a str, usize)>) -> Option<Error> {
    // One marker may be left over from a conflict that was resolved by hand.
    [START, END].into_iter().find(|marker| text.contains(marker))?;
    let (_, number) = lines.find(|(line, _)| line.starts_with(START) || line.starts_with(END))?;
    let error = Error::new("a merge conflict is not resolved").at_line(number);
    Some(error.help("keep one side, and remove the markers"))
}

/// `text` with our side of every conflict, and with theirs.
pub fn sides(text: &str) -> [String; 2] {
    let (mut sides, mut takes) = ([String::new(), String::new()], [true, true]);
    for line in text.split_inclusive('\n') {
        match line.trim_end() {
            marker if marker.starts_with(START) => takes = [true, false],
            // In the diff3 style, the common ancestor follows.
            marker if marker.starts_with("|||||||") => takes = [false, false],
            "=======" => takes = [false, true],
            marker if marker.starts_with(END) => takes = [true, true],
            _ => sides
                .iter_mut()
                .zip(takes)
                .filter(|side| side.1)
                .for_each(|side| side.0.push_str(line)),
        }
    }
    sides
}
