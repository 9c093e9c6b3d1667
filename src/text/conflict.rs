//! The markers that git leaves in a file which it could not merge.

use crate::error::Error;

const START: &str = "<<<<<<< ";
const END: &str = ">>>>>>> ";

/// The error for the first conflict in `text`, if it has one.
pub fn find(text: &str) -> Option<Error> {
    let mut lines = text.lines();
    let index = lines.position(|line| line.starts_with(START))?;
    let error = Error::new("a merge conflict is not resolved").at_line(index + 1);
    lines
        .any(|line| line.starts_with(END))
        .then(|| error.help("keep one side, and remove the markers"))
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
