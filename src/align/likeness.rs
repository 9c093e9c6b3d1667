//! Whether descriptions can be told apart by their words, from each other and from any task at all.

use rustc_hash::FxHashMap;

use super::count;
use super::lexicon::{self, Role};
use crate::text::words;

/// The cosine from which two descriptions share more than a chance word.
const RESEMBLANCE: f32 = 0.2;
/// The cosine from which two descriptions draw the same tasks.
const RIVALRY: f32 = 0.7;
/// The same, where their names or subjects suggest that they are meant to be alike.
const RIVALRY_OF_KIN: f32 = 0.85;
/// Two that are so alike share one of the few words that weigh most in each.
const KEY_WORDS: usize = 6;
/// How many holders of one key word an entry is compared with, which keeps the cost linear.
const MOST_HOLDERS: usize = 16;

type WordNumber = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Specificity {
    Stop,
    Glue,
    Common,
    Frequent,
    Specific,
    Technology,
}

/// The words of a set of entries.
#[derive(Debug, Default)]
pub struct Profiles {
    /// By word.
    specificity: Vec<Specificity>,
    profiles: Vec<Profile>,
}

/// Each list is in the order of the ids.
#[derive(Debug)]
struct Profile {
    /// The description's words, with weights that make a unit vector.
    words: Vec<(WordNumber, f32)>,
    name: Vec<WordNumber>,
    /// The first sentence, which says what the entry does.
    lead: Vec<WordNumber>,
}

impl Profile {
    fn weight(&self, word: WordNumber) -> Option<f32> {
        self.words.binary_search_by_key(&word, |&(id, _)| id).ok().map(|at| self.words[at].1)
    }

    fn key_words(&self) -> Vec<WordNumber> {
        let mut words = self.words.clone();
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        words.into_iter().take(KEY_WORDS).map(|(word, _)| word).collect()
    }

    /// As `kit-epic-plan` and `kit-epic-review` are.
    fn is_of_one_family(&self, other: &Self) -> bool {
        let shared = self.name.iter().filter(|word| other.name.binary_search(word).is_ok()).count();
        shared >= 2 && shared < self.name.len().min(other.name.len())
    }

    fn cosine(&self, other: &Self) -> f32 {
        self.words.iter().filter_map(|&(word, weight)| Some(weight * other.weight(word)?)).sum()
    }
}

/// Gives each word its id, and stems each spelling only once.
#[derive(Default)]
struct Dictionary<'a> {
    as_written: FxHashMap<&'a str, WordNumber>,
    by_key: FxHashMap<String, WordNumber>,
    specificity: Vec<Specificity>,
}

impl<'a> Dictionary<'a> {
    fn ids(
        &mut self,
        texts: impl IntoIterator<Item = &'a str>,
        least: Specificity,
    ) -> Vec<WordNumber> {
        let mut ids: Vec<_> =
            texts.into_iter().flat_map(words::split).map(|w| self.id(w)).collect();
        ids.retain(|&word| self.specificity[word] >= least);
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn id(&mut self, word: &'a str) -> WordNumber {
        *self.as_written.entry(word).or_insert_with(|| {
            *self.by_key.entry(lexicon::key_of_word(word)).or_insert_with_key(|key| {
                self.specificity.push(specificity_of(key));
                self.specificity.len() - 1
            })
        })
    }
}

impl Profiles {
    /// From the name and the description of each entry.
    pub fn of<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut dictionary = Dictionary::default();
        let profile = |(name, description): (&'a str, &'a str)| {
            let described = dictionary.ids(count::affirmed(description), Specificity::Common);
            Profile {
                words: described.into_iter().map(|word| (word, 0.0)).collect(),
                name: dictionary.ids([name], Specificity::Glue),
                lead: dictionary.ids(description.split(". ").next(), Specificity::Glue),
            }
        };
        let profiles = entries.into_iter().map(profile).collect();
        let mut all = Self { profiles, specificity: dictionary.specificity };
        all.weigh();
        all
    }

    fn weigh(&mut self) {
        // Among a handful of entries, a word that two share is not common for that.
        const UNSEEN_ENTRIES: f32 = 200.0;
        let mut holders = vec![0.0f32; self.specificity.len()];
        self.profiles.iter().flat_map(|one| &one.words).for_each(|&(id, _)| holders[id] += 1.0);
        let entries = self.profiles.len() as f32 + UNSEEN_ENTRIES;
        for profile in &mut self.profiles {
            for (word, weight) in &mut profile.words {
                let share = if self.specificity[*word] == Specificity::Common { 0.5 } else { 1.0 };
                *weight = share * libm::logf(entries / (holders[*word] + 1.0));
            }
            let length = profile.words.iter().map(|(_, w)| w * w).sum::<f32>().sqrt();
            profile.words.iter_mut().for_each(|(_, weight)| *weight /= length);
        }
    }

    /// Whether the description holds only a few words, all of which any task might.
    pub fn is_generic(&self, entry: usize) -> bool {
        const ENOUGH: usize = 7;
        let points = |&(word, _): &(WordNumber, f32)| match self.specificity[word] {
            Specificity::Stop | Specificity::Glue | Specificity::Common => 1,
            Specificity::Frequent => 3,
            Specificity::Specific | Specificity::Technology => ENOUGH,
        };
        self.profiles[entry].words.iter().map(points).sum::<usize>() < ENOUGH
    }

    /// For each entry, the one most like it among those that nothing tells it apart from.
    /// `may_compete` rules pairs out.
    pub fn rivals(&self, may_compete: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
        self.closest(may_compete, |a, b| self.rivalry(a, b))
    }

    /// For each entry, the one whose description is most like its own, if any is like it at all.
    pub fn nearest(&self, may_compete: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
        self.closest(may_compete, |a, b| Some(a.cosine(b)).filter(|&cosine| cosine >= RESEMBLANCE))
    }

    fn closest(
        &self,
        may_compete: impl Fn(usize, usize) -> bool,
        likeness: impl Fn(&Profile, &Profile) -> Option<f32>,
    ) -> Vec<Option<usize>> {
        let mut best: Vec<Option<(f32, usize)>> = vec![None; self.profiles.len()];
        let mut holders: Vec<Vec<usize>> = vec![Vec::new(); self.specificity.len()];
        for (entry, profile) in self.profiles.iter().enumerate() {
            let mut others = Vec::new();
            for word in profile.key_words().into_iter().filter(|_| !self.is_generic(entry)) {
                others.extend(holders[word].iter().rev().take(MOST_HOLDERS));
                holders[word].push(entry);
            }
            others.sort_unstable();
            others.dedup();
            for other in others.into_iter().filter(|&other| may_compete(entry, other)) {
                let Some(likeness) = likeness(profile, &self.profiles[other]) else { continue };
                for (one, rival) in [(entry, other), (other, entry)] {
                    if best[one].is_none_or(|(most, _)| likeness > most) {
                        best[one] = Some((likeness, rival));
                    }
                }
            }
        }
        best.into_iter().map(|best| best.map(|(_, rival)| rival)).collect()
    }

    /// Siblings share most of their words, but each has a subject of its own.
    fn rivalry(&self, a: &Profile, b: &Profile) -> Option<f32> {
        let cosine = Some(a.cosine(b)).filter(|&cosine| cosine >= RIVALRY)?;
        let bar = match (self.has_own_subject(a, b), self.has_own_subject(b, a)) {
            (true, true) => return None,
            (true, false) if self.has_own_word(b, a) => return None,
            (false, true) if self.has_own_word(a, b) => return None,
            (false, false) if !a.is_of_one_family(b) => RIVALRY,
            _ => RIVALRY_OF_KIN,
        };
        (cosine >= bar).then_some(cosine)
    }

    fn has_own_word(&self, one: &Profile, other: &Profile) -> bool {
        let is_telling = |word: &&WordNumber| self.specificity[**word] > Specificity::Common;
        one.lead.iter().filter(is_telling).any(|&word| other.weight(word).is_none())
    }

    /// A subject is a word of both the name and the first sentence, or a technology in either.
    fn has_own_subject(&self, one: &Profile, other: &Profile) -> bool {
        let holds = |words: &[WordNumber], word: &WordNumber| words.binary_search(word).is_ok();
        let is_subject = |word: &&WordNumber| {
            self.specificity[**word] == Specificity::Technology
                || holds(&one.name, word) && holds(&one.lead, word)
        };
        let mut subjects = one.name.iter().chain(&one.lead).filter(is_subject);
        subjects.any(|word| !holds(&other.lead, word) && !holds(&other.name, word))
    }
}

/// The words of `text` that narrow its topic: the key of each, and the word as written.
pub fn keywords(text: &str) -> impl Iterator<Item = (String, &str)> {
    let words = words::split(text).into_iter().filter(|word| word.chars().nth(1).is_some());
    let keyed = words.map(|word| (lexicon::key_of_word(word), word));
    keyed.filter(|(key, _)| specificity_of(key) > Specificity::Glue)
}

/// Whether the word with this key names a subject, unlike "class" or "point".
pub fn is_specific(key: &str) -> bool {
    specificity_of(key) >= Specificity::Specific
}

fn specificity_of(key: &str) -> Specificity {
    /// Praise that descriptions use and tasks do not, as stems.
    const PRAISE: &[&str] = &["everyday", "handi", "misc", "miscellan", "versatil", "whatev"];
    const BY_ROLE: &[(&[Role], Specificity)] = &[
        (&[Role::Stop], Specificity::Stop),
        (&[Role::Glue], Specificity::Glue),
        (&[Role::Name, Role::Homonym], Specificity::Technology),
        (&[Role::Common, Role::Filler, Role::Vague], Specificity::Common),
        (&[Role::Synonym, Role::Cue, Role::WorkName], Specificity::Specific),
        (&[Role::Frequent], Specificity::Frequent),
    ];
    let rows = lexicon::lookup(key);
    let known = BY_ROLE.iter().find(|(roles, _)| rows.iter().any(|row| roles.contains(&row.role)));
    let otherwise = if PRAISE.contains(&key) { Specificity::Glue } else { Specificity::Specific };
    known.map_or(otherwise, |&(_, specificity)| specificity)
}
