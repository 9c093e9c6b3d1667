//! Slips of the keyboard in the words that a request hangs on.

use std::sync::LazyLock;

use super::list;

static MISTYPED: LazyLock<Vec<&str>> = LazyLock::new(|| list::OFTEN_MISTYPED.entries().collect());

/// A shorter word with a letter missing is too often another word.
const SHORTEST_WITH_GAP: usize = 6;

/// The word that `word` was meant to be, or else itself.
pub(super) fn mended(word: &str) -> &str {
    let is_meant = |meant: &&str| is_slip(word.as_bytes(), meant.as_bytes());
    MISTYPED
        .iter()
        .copied()
        .find(is_meant)
        .filter(|_| !list::NOT_MISTYPED.has(word))
        .unwrap_or(word)
}

/// Two letters swapped, an inner one left out, or one doubled. The first letter is never wrong.
fn is_slip(typed: &[u8], meant: &[u8]) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let Some(before) = typed[..same].last() else { return false };
    match (&typed[same..], &meant[same..]) {
        ([a, b, rest @ ..], [c, d, tail @ ..]) if (a, b, rest) == (d, c, tail) => true,
        ([extra, rest @ ..], tail) if extra == before && rest == tail => true,
        (rest @ [_, ..], [_, tail @ ..]) => rest == tail && meant.len() >= SHORTEST_WITH_GAP,
        _ => false,
    }
}
