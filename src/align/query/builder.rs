//! Collects a task's clues: its own words, and what the lexicon links them to.

use rustc_hash::FxHashMap;

use super::tokens::{self, TaskWord};
use super::{Clue, Link, Query, Synonyms};
use crate::align::lexicon::{self, Phrase, Role, Topic};
use crate::align::technology::{self, Technologies};
use crate::align::terms::{TermId, Terms};
use crate::align::weights::{self, *};

pub struct QueryBuilder<'a> {
    terms: &'a mut Terms,
    synonyms: &'a Synonyms,
    query: Query,
    technologies: Technologies,
    /// The words at hand stand around the task, or in a path.
    is_context: bool,
    is_in_path: bool,
    indexes: FxHashMap<TermId, usize>,
    groups: FxHashMap<String, u32>,
}

impl<'a> QueryBuilder<'a> {
    pub fn new(terms: &'a mut Terms, synonyms: &'a Synonyms) -> Self {
        let (query, technologies, indexes, groups) = Default::default();
        Self {
            terms,
            synonyms,
            query,
            technologies,
            is_context: false,
            is_in_path: false,
            indexes,
            groups,
        }
    }

    /// The technologies that the texts so far name.
    pub fn technologies(&self) -> Technologies {
        self.technologies.clone()
    }

    /// Adds words that stand around the task, last. They order entries, and make no match.
    pub fn add_context(&mut self, text: &str, weight: f32) {
        self.is_context = true;
        self.add_text(text, weight);
    }

    pub fn add_text(&mut self, text: &str, weight: f32) {
        let synonyms = self.synonyms;
        for tokens in tokens::sequences(text, weight) {
            self.add_words(&tokens);
            self.add_extensions(&tokens, weight);
            let keys: Vec<&str> = tokens.iter().map(|token| token.key.as_str()).collect();
            let phrases = lexicon::phrases(&keys);
            for (index, phrase) in phrases.iter().enumerate() {
                self.add_links(phrase, &tokens[phrase.words.clone()], is_inside(index, &phrases));
            }
            for (group, run) in synonyms.spelled_in(&tokens) {
                let term = self.terms.intern(group.keys.iter().map(String::as_str));
                self.add_linked(term, Link::Synonym, weight_of(run), &written(run), &group.label);
            }
        }
    }

    pub fn finish(mut self) -> Query {
        for clue in self.query.clues.iter_mut().filter(|clue| clue.weight > 1.0) {
            // Saying a thing again adds less and less.
            clue.weight = 2.0 * clue.weight / (clue.weight + 1.0);
        }
        self.query.clues.sort_by_key(|clue| clue.group);
        self.query
    }

    fn add_words(&mut self, tokens: &[TaskWord]) {
        let mut previous: Option<&TaskWord> = None;
        for token in tokens {
            let before = previous.take();
            let worth =
                weights::of_word(&token.key).filter(|_| token.file_types().next().is_none());
            let Some(worth) = worth else { continue };
            self.is_in_path = token.is_in_path;
            let is_glue = worth <= GLUE_WORD;
            let term = self.terms.intern_key(&token.key);
            self.add_literal(term, Link::Word, token.weight * worth, token.written, is_glue);
            if let Some(before) = before {
                // "Spring Boot" also finds `springboot`.
                let apart = format!("{} {}", before.key, token.key);
                let joined = lexicon::key_of_word(&[before.written, token.written].concat());
                let term = self.terms.intern([apart.as_str(), joined.as_str()]);
                let source = [before.written, token.written].join(" ");
                let weight = token.weight * worth * WORD_PAIR;
                self.add_literal(term, Link::Phrase, weight, &source, is_glue);
            }
            previous = Some(token).filter(|_| !is_glue);
        }
    }

    /// A file's type shows the technology wherever in the task the file stands.
    fn add_extensions(&mut self, tokens: &[TaskWord], weight: f32) {
        for token in tokens {
            for technology in token.file_types() {
                let source = format!(".{}", token.written);
                self.is_in_path = false;
                self.add_technology(technology, weight * FILE_TYPE, &source);
            }
        }
    }

    fn add_literal(&mut self, term: TermId, link: Link, weight: f32, source: &str, is_glue: bool) {
        let is_context = self.is_context;
        let clue = self.clue(term, link, source, None);
        clue.weight += weight;
        clue.is_glue = is_glue || (is_context && clue.is_glue);
    }

    fn add_links(&mut self, phrase: &Phrase, tokens: &[TaskWord], is_inside: bool) {
        let source = &written(tokens);
        self.is_in_path = tokens[0].is_in_path;
        let weight = weight_of(tokens) * if is_inside { INSIDE_LONGER_PHRASE } else { 1.0 };
        for &lexicon::Row { role, topic, .. } in phrase.rows {
            match role {
                Role::Spelling => self.add_topic(topic, Link::Synonym, weight * SYNONYM, source),
                Role::Synonym => self.add_concept(topic, Link::Synonym, weight * SYNONYM, source),
                Role::Cue => self.add_concept(topic, Link::Topic, weight * CUE, source),
                Role::Verb if tokens[0].starts_sentence => {
                    self.add_concept(topic, Link::Topic, weight * SYNONYM, source);
                }
                Role::Homonym if !tokens.iter().all(|token| token.is_proper) => {}
                Role::Name | Role::Homonym => {
                    self.add_technology(topic, weight * TECHNOLOGY_NAME, source);
                }
                Role::Sign if !is_inside => {
                    self.add_technology(topic, weight * TECHNOLOGY_SIGN, source);
                }
                _ => {}
            }
        }
    }

    fn add_concept(&mut self, concept: Topic, link: Link, weight: f32, source: &str) {
        self.add_topic(concept, link, weight, source);
        for above in concept.broader() {
            self.add_topic(above, Link::Topic, weight * TO_BROADER_CONCEPT, source);
        }
    }

    fn add_technology(&mut self, technology: Topic, weight: f32, source: &str) {
        self.add_topic(technology, Link::Technology, weight, source);
        self.technologies.raise(technology, 1.0);
        for implied in technology::implied_by(technology) {
            self.add_topic(implied, Link::Technology, weight * TO_IMPLIED_TECHNOLOGY, source);
        }
    }

    fn add_topic(&mut self, topic: Topic, link: Link, weight: f32, source: &str) {
        let term = self.terms.intern_topic(topic);
        self.add_linked(term, link, weight, source, topic.label());
    }

    fn add_linked(&mut self, term: TermId, link: Link, weight: f32, source: &str, target: &str) {
        let clue = self.clue(term, link, source, Some(target));
        if clue.link != Link::Word {
            clue.weight += (MOST_LINKED - clue.weight).max(0.0) * (weight / MOST_LINKED).min(1.0);
        }
    }

    fn clue(&mut self, term: TermId, link: Link, source: &str, target: Option<&str>) -> &mut Clue {
        let clues = &mut self.query.clues;
        let index = *self.indexes.entry(term).or_insert_with(|| {
            let next = self.groups.len() as u32;
            let group = *self.groups.entry(source.to_lowercase()).or_insert(next);
            let (source, target) = (source.to_owned(), target.map(str::to_owned));
            let (is_glue, is_in_path) = (self.is_context, true);
            clues.push(Clue {
                term,
                link,
                weight: 0.0,
                is_glue,
                is_in_path,
                spread: 0.0,
                source,
                target,
                group,
            });
            clues.len() - 1
        });
        clues[index].is_in_path &= self.is_in_path;
        &mut clues[index]
    }
}

impl Query {
    /// A task seldom says the language that its plan or project shows.
    pub fn assume_languages(&mut self, technologies: &Technologies, terms: &mut Terms) {
        let languages =
            technologies.languages().map(|language| (language, terms.intern_topic(language)));
        let unsaid: Vec<_> = languages
            .filter(|&(_, term)| self.clues.iter().all(|clue| clue.term != term))
            .collect();
        self.clues.extend(unsaid.into_iter().map(|(language, term)| Clue {
            term,
            link: Link::Technology,
            weight: SURROUNDING_LANGUAGE,
            is_glue: true,
            is_in_path: false,
            spread: 0.0,
            source: "the plan or project".to_owned(),
            target: Some(language.label().to_owned()),
            group: u32::MAX,
        }));
    }
}

fn weight_of(tokens: &[TaskWord]) -> f32 {
    tokens.iter().map(|token| token.weight).fold(0.0, f32::max)
}

fn written(tokens: &[TaskWord]) -> String {
    tokens.iter().map(|token| token.written).collect::<Vec<_>>().join(" ")
}

/// Whether a longer phrase holds the one at `index`. Phrases are in order of their first word.
fn is_inside(index: usize, phrases: &[Phrase]) -> bool {
    const REACH: usize = lexicon::LONGEST_PHRASE * lexicon::LONGEST_PHRASE;
    let own = &phrases[index].words;
    let around = &phrases[index.saturating_sub(REACH)..phrases.len().min(index + REACH)];
    around.iter().any(|Phrase { words, .. }| {
        words.len() > own.len() && words.start <= own.start && own.end <= words.end
    })
}
