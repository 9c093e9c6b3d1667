//! A list of words or phrases, and the named lists of `data/lists.txt`.

include!(concat!(env!("OUT_DIR"), "/lists.rs"));

/// The entries are in one string with commas between them, which costs nothing at start-up.
#[derive(Debug, Clone, Copy)]
pub struct List(pub &'static str);

impl List {
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split_terminator(',')
    }

    /// Each entry as its first word and the rest.
    pub fn pairs(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.entries().filter_map(|entry| entry.split_once(' '))
    }

    pub fn has(self, word: &str) -> bool {
        // Most words are not in the list, and one search of the whole string shows that quickly.
        self.0.contains(word) && self.entries().any(|entry| entry == word)
    }

    /// The entries before the row's bar and those after it.
    pub fn split_at_bar(self) -> (Self, Self) {
        let (before, after) = self.0.split_once(" | ").unwrap_or((self.0, ""));
        (Self(before), Self(after))
    }
}
