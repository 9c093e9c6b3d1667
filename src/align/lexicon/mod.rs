//! What `pde` knows about words, from the files in `data/`, which the build script compiles.
//!
//! A key is the base stems of a phrase, joined by spaces.

mod hash;

use std::ops::Range;

use crate::text::words;

include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

/// The most words in a key.
pub const LONGEST_PHRASE: usize = 4;

/// What a key is to a topic, or which list of words it is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Stop,
    /// A word that any task may hold, such as "implement".
    Glue,
    /// A word that any software text may hold, such as "function".
    Common,
    /// An everyday word with many meanings, such as "point".
    Frequent,
    /// A word that says nothing in an entry's name, such as "patterns".
    Filler,
    /// A word that is in many names and yet names a subject, such as "configuration".
    Vague,
    /// A word that narrows an entry's name only a little, such as "backend".
    Broad,
    /// The label of a kind of work. The next six are the lists of that kind in `work.txt`.
    Work,
    WorkVerb,
    WorkObject,
    WorkSign,
    WorkName,
    WorkPath,
    WorkFamily,
    /// A word that the stemmer would merge with an unrelated one. Its key is as written.
    Unstemmed,
    /// An irregular form. The topic's spellings are the stems of one word, the base first.
    Variant,
    /// One way to write a word, such as "front end".
    Spelling,
    Synonym,
    /// A narrower term or a symptom, which points one way.
    Cue,
    /// A cue that holds only where it starts a task: "Document the flags".
    Verb,
    /// A technology's name.
    Name,
    /// A technology's name that is also an ordinary word.
    Homonym,
    /// A file name or word that gives a technology away.
    Sign,
    Extension,
    /// The first words of a longer key.
    Start,
}

/// A concept, a technology, or the forms of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Topic(u16);

#[derive(Debug)]
pub struct Row {
    key: Span,
    pub role: Role,
    pub topic: Topic,
}

struct TopicRow {
    label: Span,
    spellings: Span,
    family: Span,
    broader: Span,
}

#[derive(Debug, Clone, Copy)]
struct Span(u32, u32);

impl Span {
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    fn text(self) -> &'static str {
        &TEXT[self.range()]
    }
}

impl Topic {
    #[cfg(test)]
    pub fn technologies() -> impl Iterator<Item = Self> {
        ROWS.iter()
            .filter(|row| matches!(row.role, Role::Name | Role::Homonym))
            .map(|row| row.topic)
    }

    fn row(self) -> &'static TopicRow {
        &TOPICS[usize::from(self.0)]
    }

    pub fn label(self) -> &'static str {
        self.row().label.text()
    }

    /// The keys that name it.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        self.row().spellings.text().split(',')
    }

    pub fn has_spellings(self) -> bool {
        !self.row().spellings.text().is_empty()
    }

    /// Technologies of one family are rivals. A kind of work that means coding has `code` here.
    pub fn family(self) -> &'static str {
        self.row().family.text()
    }

    /// The technologies that it implies, or the concepts that it lies under.
    pub fn broader(self) -> impl Iterator<Item = Self> {
        BROADER[self.row().broader.range()].iter().copied().map(Self)
    }
}

/// All that is known about `key`.
pub fn lookup(key: &str) -> &'static [Row] {
    let slots = hash::probes(key).map(|slot| SLOTS[slot]).take_while(|&(_, rows)| rows > 0);
    let mut candidates = slots.map(|(first, rows)| &ROWS[first.into()..][..rows.into()]);
    let is_key = |rows: &&[Row]| &TEXT.as_bytes()[rows[0].key.range()] == key.as_bytes();
    candidates.find(is_key).unwrap_or_default()
}

pub fn knows(key: &str) -> bool {
    lookup(key).iter().any(|row| row.role != Role::Start)
}

/// The topic for which `key` plays `role`.
pub fn find(key: &str, role: Role) -> Option<Topic> {
    all(key, role).next()
}

pub fn all(key: &str, role: Role) -> impl Iterator<Item = Topic> + use<> {
    lookup(key).iter().filter(move |row| row.role == role).map(|row| row.topic)
}

/// The key of a word as written.
pub fn key_of_word(word: &str) -> String {
    let folded = words::fold(word);
    let stem = find(&folded, Role::Unstemmed)
        .map_or_else(|| words::stem(folded), |forms| forms.label().to_owned());
    find(&stem, Role::Variant).map_or(stem, |forms| forms.label().to_owned())
}

/// The stems and unstemmed words whose key is `key`.
pub fn forms_of(key: &str) -> Vec<&str> {
    let mut forms = vec![key];
    for role in [Role::Variant, Role::Unstemmed] {
        for topic in forms.iter().filter_map(|form| find(form, role)).collect::<Vec<_>>() {
            topic.spellings().for_each(|form| forms.push(form));
        }
    }
    forms
}

/// The key of a phrase as written.
pub fn key_of(phrase: &str) -> String {
    words::split(phrase).into_iter().map(key_of_word).collect::<Vec<_>>().join(" ")
}

/// A run of words that the lexicon knows.
pub struct Phrase {
    pub words: Range<usize>,
    pub rows: &'static [Row],
}

impl Phrase {
    pub fn topics(&self, role: Role) -> impl Iterator<Item = Topic> + use<> {
        self.rows.iter().filter(move |row| row.role == role).map(|row| row.topic)
    }

    pub fn has(&self, role: Role) -> bool {
        self.topics(role).next().is_some()
    }
}

/// Every known phrase in a sequence of words' keys, in order of its first word, shortest first.
pub fn phrases(keys: &[&str]) -> Vec<Phrase> {
    phrases_where(keys, |_| true)
}

/// [`phrases`] that start at a word whose index `may_start` accepts.
pub fn phrases_where(keys: &[&str], may_start: impl Fn(usize) -> bool) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    let mut key = String::new();
    for start in (0..keys.len()).filter(|&start| may_start(start)) {
        key.clear();
        for (end, word) in keys.iter().enumerate().skip(start).take(LONGEST_PHRASE) {
            key.push_str(word);
            let rows = lookup(&key);
            let goes_on = rows.iter().any(|row| row.role == Role::Start);
            if rows.len() > usize::from(goes_on) {
                phrases.push(Phrase { words: start..end + 1, rows });
            }
            if !goes_on {
                break;
            }
            key.push(' ');
        }
    }
    phrases
}
