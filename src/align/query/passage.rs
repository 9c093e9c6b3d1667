//! A long text, such as a task's whole detail, read lightly: its words, its word pairs, and the
//! technologies and kinds of work that it mentions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::align::lexicon::{self, Role, Topic};
use crate::align::technology::Technologies;
use crate::align::terms::{TermId, Terms};
use crate::align::weighted::Weighted;
use crate::align::weights::{self, QUERY_SATURATION};
use crate::text::words;

/// A code block in a language is surer than a passing word.
const FENCE: f32 = 3.0;
const SIGN: f32 = 0.6;

/// Terms with their weights, for BM25.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub words: Vec<(TermId, f32)>,
    pub pairs: Vec<(TermId, f32)>,
    /// The names of its files and folders, each as one term.
    pub paths: Vec<(TermId, f32)>,
    /// The words that are not stop words, with repeats.
    pub length: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Mentions {
    pub technologies: Technologies,
    pub works: Weighted<Topic>,
    pub length: usize,
}

/// Stems each spelling once, since a plan repeats its words many times.
#[derive(Default)]
pub struct Reader {
    known: FxHashMap<Box<str>, Rc<KnownWord>>,
}

struct KnownWord {
    key: String,
    /// Nothing for a stop word.
    weight: Option<f32>,
    /// The lexicon has it as, or at the start of, a technology or a word for a kind of work.
    may_tell: bool,
}

impl Reader {
    fn word(&mut self, written: &str) -> Rc<KnownWord> {
        if let Some(word) = self.known.get(written) {
            return Rc::clone(word);
        }
        let key = lexicon::key_of_word(written);
        let tells =
            [Role::Name, Role::Homonym, Role::Sign, Role::WorkObject, Role::WorkSign, Role::Start];
        let may_tell = lexicon::lookup(&key).iter().any(|row| tells.contains(&row.role));
        let word = Rc::new(KnownWord { weight: weights::of_word(&key), key, may_tell });
        self.known.insert(written.into(), Rc::clone(&word));
        word
    }

    /// Each text counts as often as its number says.
    pub fn passage(&mut self, texts: &[(&str, f32)], terms: &mut Terms) -> Passage {
        let mut passage = Passage::default();
        // For each term, its count and what its words are worth.
        let (mut singles, mut pairs) = (TermCounts::default(), TermCounts::default());
        let mut pair = String::new();
        for &(text, times) in texts {
            for line in text.lines() {
                let mut previous: Option<(Rc<KnownWord>, f32)> = None;
                for word in words::split(line).into_iter().map(|written| self.word(written)) {
                    let before = previous.take();
                    let Some(weight) = word.weight else { continue };
                    passage.length += 1;
                    singles.add(terms.intern_key(&word.key), times, weight);
                    if let Some((before, weight_before)) = before {
                        pair.clear();
                        pair.extend([before.key.as_str(), " ", word.key.as_str()]);
                        pairs.add(terms.intern_key(&pair), times, weight.max(weight_before));
                    }
                    previous = Some((word, weight));
                }
            }
        }
        Passage { words: singles.saturated(), pairs: pairs.saturated(), ..passage }
    }

    /// Each file's name, and each folder with the one above it, as an entry would write them.
    pub fn paths<'f>(
        &mut self,
        files: impl Iterator<Item = &'f String>,
        terms: &mut Terms,
    ) -> Vec<(TermId, f32)> {
        let mut paths = TermCounts::default();
        for file in files {
            let parts: Vec<&str> = file.split('/').filter(|part| !part.is_empty()).collect();
            for run in parts.chunks(1).chain(parts.windows(2)) {
                let words = run.iter().flat_map(|part| words::split(part));
                let read: Vec<_> = words.map(|written| self.word(written)).collect();
                // A folder's name of one word is just a word.
                if (2..=lexicon::LONGEST_PHRASE).contains(&read.len()) {
                    let keys: Vec<&str> = read.iter().map(|word| word.key.as_str()).collect();
                    paths.add(terms.intern_key(&keys.join(" ")), 1.0, 1.0);
                }
            }
        }
        paths.terms.into_iter().map(|(term, _, weight)| (term, weight)).collect()
    }

    pub fn mentions(&mut self, text: &str) -> Mentions {
        let mut mentions = Mentions::default();
        let mut counts = Weighted::default();
        for line in text.lines() {
            let mut ranges = Vec::new();
            words::for_each(line, |range| ranges.push(range));
            mentions.length += ranges.len();
            let read: Vec<_> = ranges.iter().map(|range| self.word(&line[range.clone()])).collect();
            for range in &ranges {
                let (before, written) = (&line[..range.start], &line[range.clone()]);
                if ["```", "~~~"].contains(&before.trim_start()) {
                    fence_language(written).into_iter().for_each(|it| counts.add(it, FENCE));
                } else if is_extension(before, &line[range.end..]) {
                    let extension = written.to_lowercase();
                    lexicon::all(&extension, Role::Extension).for_each(|it| counts.add(it, 1.0));
                } else {
                    by_syntax(before, written, &line[range.end..])
                        .into_iter()
                        .for_each(|it| counts.add(it, SIGN));
                }
            }
            if !read.iter().any(|word| word.may_tell) {
                continue;
            }
            let keys: Vec<&str> = read.iter().map(|word| word.key.as_str()).collect();
            for phrase in lexicon::phrases_where(&keys, |start| read[start].may_tell) {
                let start = ranges[phrase.words.start].start;
                // "Go" is a language only with its capital, and not as a sentence's first word.
                let is_proper = line[start..].starts_with(char::is_uppercase)
                    && line[..start].trim_end().ends_with(|c: char| c.is_alphabetic() || c == ',');
                let is_extension = line[..start].ends_with(['.', '`']) && phrase.words.len() == 1;
                for row in phrase.rows {
                    match row.role {
                        Role::Name if !is_extension || line[..start].ends_with(" `") => {
                            counts.add(row.topic, 1.0)
                        }
                        Role::Homonym if is_proper => counts.add(row.topic, SIGN),
                        Role::Sign => counts.add(row.topic, SIGN),
                        Role::WorkObject | Role::WorkSign => mentions.works.add(row.topic, 1.0),
                        _ => {}
                    }
                }
            }
        }
        counts.iter().for_each(|(technology, count)| mentions.technologies.add(technology, count));
        mentions
    }
}

/// Whether a word between `before` and `after` ends a file's name, as in `main.rs`.
pub fn is_extension(before: &str, after: &str) -> bool {
    before.ends_with('.') && !after.starts_with(['/', '(', '_'])
}

/// The habits of writing that give a technology away where nothing names it.
fn by_syntax(before: &str, word: &str, after: &str) -> Option<Topic> {
    let starts_hump = |at: usize| matches!(word.as_bytes().get(at..at + 2), Some([first, second]) if first.is_ascii_uppercase() && second.is_ascii_lowercase());
    let name = match word {
        "True" | "False" | "None"
            if before.trim_end().ends_with(['=', ',', '>']) && !after.starts_with(' ') =>
        {
            "python"
        }
        "def" if after.contains("(self") => "python",
        "init" if before.ends_with("__") => "python",
        "Option" | "Vec" | "Arc" | "Box" if after.starts_with('<') => "rust",
        _ if word.starts_with("use") && starts_hump(3) => "react",
        _ if word.starts_with('I') && starts_hump(1) && word.len() > 5 => "c#",
        _ => return None,
    };
    lexicon::find(name, Role::Name)
}

/// Plans in any language have blocks of shell commands, so those say nothing.
fn fence_language(tag: &str) -> Option<Topic> {
    let key = lexicon::key_of_word(tag);
    let named = || lexicon::find(&key, Role::Name).or_else(|| lexicon::find(&key, Role::Homonym));
    let language = lexicon::find(&tag.to_lowercase(), Role::Extension).or_else(named);
    language.filter(|language| language.family() != "shell")
}

#[derive(Default)]
struct TermCounts {
    /// In order of first use, so that sums do not depend on a hash.
    terms: Vec<(TermId, f32, f32)>,
    indexes: FxHashMap<TermId, usize>,
}

impl TermCounts {
    fn add(&mut self, term: TermId, times: f32, weight: f32) {
        let index = *self.indexes.entry(term).or_insert(self.terms.len());
        if index == self.terms.len() {
            self.terms.push((term, 0.0, weight));
        }
        self.terms[index].1 += times;
    }

    fn saturated(self) -> Vec<(TermId, f32)> {
        let saturate = |count: f32| count * (QUERY_SATURATION + 1.0) / (count + QUERY_SATURATION);
        self.terms
            .into_iter()
            .map(|(term, count, weight)| (term, weight * saturate(count)))
            .collect()
    }
}
