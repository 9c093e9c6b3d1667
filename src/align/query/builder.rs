//! Collects a task's clues: its own words, and what the lexicon links them to.

use rustc_hash::FxHashMap;

use super::tokens::{self, Token};
use super::{Clue, Link, Query, Synonyms};
use crate::align::lexicon::{self, Phrase, Role, Topic};
use crate::align::technology::Technologies;
use crate::align::terms::{TermId, Terms};

// What each kind of clue is worth, beside 1 for a word of the task.
const GLUE_WORD: f32 = 0.25;
const COMMON_WORD: f32 = 0.6;
const FREQUENT_WORD: f32 = 0.75;
const WORD_PAIR: f32 = 0.3;
const SYNONYM: f32 = 0.7;
const CUE: f32 = 0.6;
const TECHNOLOGY_NAME: f32 = 0.9;
const TECHNOLOGY_SIGN: f32 = 0.8;
const FILE_TYPE: f32 = 0.9;
const SURROUNDING_LANGUAGE: f32 = 0.3;
/// However many words point to it, a link counts for less than the word itself.
const MOST_LINKED: f32 = 0.9;

// The share that passes on.
const TO_BROADER_CONCEPT: f32 = 0.3;
const TO_IMPLIED_TECHNOLOGY: f32 = 0.5;
/// "Screen" says little in "screen reader".
const INSIDE_LONGER_PHRASE: f32 = 0.3;

pub struct QueryBuilder<'a> {
    terms: &'a mut Terms,
    query: Query,
    places: FxHashMap<TermId, usize>,
    groups: FxHashMap<String, u32>,
}

impl<'a> QueryBuilder<'a> {
    pub fn new(terms: &'a mut Terms) -> Self {
        let (query, places, groups) = Default::default();
        Self { terms, query, places, groups }
    }

    pub fn add_text(&mut self, text: &str, weight: f32, synonyms: &Synonyms) {
        for tokens in tokens::sequences(text, weight) {
            self.add_words(&tokens);
            self.add_extensions(&tokens, weight);
            let keys: Vec<&str> = tokens.iter().map(|token| token.key.as_str()).collect();
            let phrases = lexicon::phrases(&keys);
            for (place, phrase) in phrases.iter().enumerate() {
                self.add_links(phrase, &tokens[phrase.words.clone()], is_inside(place, &phrases));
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

    fn add_words(&mut self, tokens: &[Token]) {
        let mut previous: Option<&Token> = None;
        for token in tokens {
            let before = previous.take();
            let Some(worth) = worth_of(token) else { continue };
            let is_glue = worth <= GLUE_WORD;
            let term = self.terms.intern([token.key.as_str()]);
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
    fn add_extensions(&mut self, tokens: &[Token], weight: f32) {
        for token in tokens {
            for technology in token.file_types() {
                let source = format!(".{}", token.written);
                self.add_technology(technology, weight * FILE_TYPE, &source);
            }
        }
    }

    fn add_literal(&mut self, term: TermId, link: Link, weight: f32, source: &str, is_glue: bool) {
        let clue = self.clue(term, link, source, None);
        clue.weight += weight;
        clue.is_glue = is_glue;
    }

    fn add_links(&mut self, phrase: &Phrase, tokens: &[Token], is_inside: bool) {
        let source = &written(tokens);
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
        for implied in self.query.technologies.insert(technology) {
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
        let place = *self.places.entry(term).or_insert_with(|| {
            let next = self.groups.len() as u32;
            let group = *self.groups.entry(source.to_lowercase()).or_insert(next);
            let (source, target) = (source.to_owned(), target.map(str::to_owned));
            clues.push(Clue { term, link, weight: 0.0, is_glue: false, source, target, group });
            clues.len() - 1
        });
        &mut clues[place]
    }
}

impl Query {
    /// A task that shows no language is likely in one of its plan or project.
    pub fn assume_languages(&mut self, around: &Technologies, terms: &mut Terms) {
        if self.technologies.languages().next().is_some() {
            return;
        }
        self.clues.extend(around.languages().map(|language| Clue {
            term: terms.intern_topic(language),
            link: Link::Technology,
            weight: SURROUNDING_LANGUAGE,
            is_glue: true,
            source: "the plan or project".to_owned(),
            target: Some(language.label().to_owned()),
            group: u32::MAX,
        }));
    }
}

/// How much a word says, or nothing for a stop word.
fn worth_of(token: &Token) -> Option<f32> {
    let rows = lexicon::lookup(&token.key);
    let is = |role| rows.iter().any(|row| row.role == role);
    let is_number = token.key.bytes().all(|byte| byte.is_ascii_digit());
    if is(Role::Stop) || token.file_types().next().is_some() || (is_number && token.key.len() < 3) {
        return None;
    }
    let lists =
        [(Role::Glue, GLUE_WORD), (Role::Common, COMMON_WORD), (Role::Frequent, FREQUENT_WORD)];
    let listed = lists.into_iter().find(|&(role, _)| is(role)).map(|(_, worth)| worth);
    Some(if is_number { GLUE_WORD } else { listed.unwrap_or(1.0) })
}

fn weight_of(tokens: &[Token]) -> f32 {
    tokens.iter().map(|token| token.weight).fold(0.0, f32::max)
}

fn written(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.written).collect::<Vec<_>>().join(" ")
}

/// Whether a longer phrase holds the one at `place`. Phrases are in order of their first word.
fn is_inside(place: usize, phrases: &[Phrase]) -> bool {
    const REACH: usize = lexicon::LONGEST_PHRASE * lexicon::LONGEST_PHRASE;
    let own = &phrases[place].words;
    let around = &phrases[place.saturating_sub(REACH)..phrases.len().min(place + REACH)];
    around.iter().any(|Phrase { words, .. }| {
        words.len() > own.len() && words.start <= own.start && own.end <= words.end
    })
}
