//! What a brief needs to know of a match.

use crate::align::Match;

impl Match {
    pub fn reason(&self) -> String {
        let clues = self.explain.iter().flat_map(|explanation| &explanation.clues);
        let words = crate::text::distinct(clues.map(|clue| clue.words.as_str()));
        words.iter().take(3).map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn is_general(&self) -> bool {
        false
    }

    pub(super) fn is_vetoed(&self) -> bool {
        false
    }
}
