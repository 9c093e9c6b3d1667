//! Turns the files in `data/` into tables. It is part of the build script.
//!
//! A key is the stems of a phrase, joined by spaces, with each variant as its base form.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use crate::{hash, words};

#[derive(Default)]
struct TopicSource {
    label: String,
    spellings: Vec<String>,
    family: String,
    broader: BTreeSet<usize>,
}

#[derive(Default)]
struct Tables {
    unstemmed: HashMap<String, String>,
    bases: HashMap<String, String>,
    topics: Vec<TopicSource>,
    /// Key, role and topic.
    links: BTreeSet<(String, &'static str, usize)>,
}

/// The Rust source of the tables.
pub fn compile(folder: &Path) -> io::Result<String> {
    let mut tables = Tables::default();
    tables.add_forms(&read(&folder.join("forms.txt"))?);
    for (file, role) in WORD_LISTS {
        for term in read(&folder.join(file))?.iter().flat_map(|line| terms(line)) {
            tables.links.insert((tables.key(term), role, 0));
        }
    }
    tables.add_technologies(&read(&folder.join("technologies.txt"))?)?;
    let files = fs::read_dir(folder.join("concepts"))?.map(|entry| Ok(entry?.path()));
    let mut concepts = Vec::new();
    for file in files.collect::<io::Result<BTreeSet<_>>>()? {
        concepts.extend(read(&file)?);
    }
    tables.add_concepts(&concepts);
    tables.add_works(&read(&folder.join("work.txt"))?)?;
    tables.add_phrase_starts();
    Ok(tables.to_source())
}

const WORD_LISTS: [(&str, &str); 7] = [
    ("words/stop.txt", "Stop"),
    ("words/glue.txt", "Glue"),
    ("words/common.txt", "Common"),
    ("words/frequent.txt", "Frequent"),
    ("words/filler.txt", "Filler"),
    ("words/vague.txt", "Vague"),
    ("words/broad.txt", "Broad"),
];

fn read(file: &Path) -> io::Result<Vec<String>> {
    let text = fs::read_to_string(file)?;
    let lines = text.lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect())
}

fn terms(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|term| !term.is_empty())
}

impl Tables {
    fn stems(&self, term: &str) -> Vec<String> {
        let stem = |word: String| self.unstemmed.get(&word).cloned().unwrap_or(words::stem(&word));
        words::split(term).into_iter().map(words::fold).map(stem).collect()
    }

    fn key(&self, term: &str) -> String {
        let base = |stem: String| self.bases.get(&stem).cloned().unwrap_or(stem);
        self.stems(term).into_iter().map(base).collect::<Vec<_>>().join(" ")
    }

    fn add_topic(&mut self, label: &str, keys: impl Iterator<Item = String>) -> usize {
        let mut spellings: Vec<String> = Vec::new();
        for key in keys.filter(|key| !key.is_empty()) {
            if !spellings.contains(&key) {
                spellings.push(key);
            }
        }
        self.topics.push(TopicSource {
            label: label.to_owned(),
            spellings,
            ..TopicSource::default()
        });
        self.topics.len() - 1
    }

    /// `= base, spelling, spelling`: words that the stemmer would merge with an unrelated one.
    fn add_unstemmed(&mut self, line: &str) {
        let Some(base) = terms(line).next() else { return };
        let topic = self.add_topic(base, terms(line).map(Into::into));
        for word in terms(line) {
            self.unstemmed.insert(word.to_owned(), base.to_owned());
            self.links.insert((word.to_owned(), "Unstemmed", topic));
        }
    }

    /// `base, variant, variant`. A stem keeps the first base that it is given.
    fn add_forms(&mut self, lines: &[String]) {
        let (unstemmed, lines): (Vec<_>, Vec<_>) = lines.iter().partition(|l| l.starts_with('='));
        unstemmed.iter().for_each(|line| self.add_unstemmed(&line[1..]));
        let is_word = |key: &String| !key.contains(' ');
        for line in &lines {
            let words = terms(line).map(|term| self.stems(term).join(" ")).filter(is_word);
            let fresh: Vec<_> = words.filter(|stem| !self.bases.contains_key(stem)).collect();
            let Some(base) = fresh.first().cloned() else { continue };
            let topic = self.add_topic(&base, fresh.iter().cloned());
            for stem in fresh {
                self.bases.insert(stem.clone(), base.clone());
                self.links.insert((stem, "Variant", topic));
            }
        }
        for line in lines {
            let keys: Vec<String> = terms(line).map(|term| self.key(term)).collect();
            if !keys.iter().all(is_word) {
                let topic =
                    self.add_topic(terms(line).next().unwrap_or(line), keys.iter().cloned());
                self.links.extend(keys.into_iter().map(|key| (key, "Spelling", topic)));
            }
        }
    }

    /// `family | name, alias | parent, parent | sign, sign`
    fn add_technologies(&mut self, lines: &[String]) -> io::Result<()> {
        let mut named = HashMap::new();
        let mut parents = Vec::new();
        for line in lines {
            let mut columns = line.split('|').map(str::trim);
            let [family, names, implied, signs] = [(); 4].map(|()| columns.next().unwrap_or(""));
            let label = terms(names).next().unwrap_or(line).trim_end_matches('?');
            let keys: Vec<String> = terms(names).map(|name| self.key(name)).collect();
            let topic = self.add_topic(label, keys.iter().cloned());
            self.topics[topic].family = family.to_owned();
            for (name, key) in terms(names).zip(keys) {
                named.entry(name.trim_end_matches('?')).or_insert(topic);
                self.links.insert((
                    key,
                    if name.ends_with('?') { "Homonym" } else { "Name" },
                    topic,
                ));
            }
            for sign in terms(signs) {
                let key = self.key(sign);
                let link = match sign.strip_prefix('.') {
                    Some(extension) if !key.contains(' ') => (extension.to_owned(), "Extension"),
                    _ => (key, "Sign"),
                };
                self.links.insert((link.0, link.1, topic));
            }
            parents.extend(terms(implied).map(|parent| (topic, parent.trim_end_matches('?'))));
        }
        for (topic, parent) in parents {
            let unknown = || io::Error::other(format!("no technology is named `{parent}`"));
            self.topics[topic].broader.insert(*named.get(parent).ok_or_else(unknown)?);
        }
        Ok(())
    }

    /// `name, synonym < cue, ^verb`. A concept lies under those that have its name as a cue.
    fn add_concepts(&mut self, lines: &[String]) {
        let mut pointed_to: HashMap<String, Vec<usize>> = HashMap::new();
        let first = self.topics.len();
        for line in lines {
            let (names, cues) = line.split_once('<').unwrap_or((line, ""));
            let keys: Vec<String> = terms(names).map(|name| self.key(name)).collect();
            let topic = self.add_topic(terms(names).next().unwrap_or(line), keys.iter().cloned());
            for written in terms(cues) {
                let cue = self.key(written);
                if written.starts_with('^') {
                    self.links.insert((cue, "Verb", topic));
                } else if !keys.contains(&cue) {
                    pointed_to.entry(cue.clone()).or_default().push(topic);
                    self.links.insert((cue, "Cue", topic));
                }
            }
            self.links.extend(keys.into_iter().map(|key| (key, "Synonym", topic)));
        }
        for topic in &mut self.topics[first..] {
            let above = topic.spellings.first().and_then(|name| pointed_to.get(name));
            topic.broader.extend(above.into_iter().flatten());
        }
    }

    /// `[kind]` or `[kind: code]`, then lines of `list: term, term`.
    fn add_works(&mut self, lines: &[String]) -> io::Result<()> {
        for line in lines {
            let (left, right) = line
                .trim_matches(['[', ']'])
                .split_once(':')
                .unwrap_or((line.trim_matches(['[', ']']), ""));
            if line.starts_with('[') {
                let topic = self.add_topic(left, std::iter::empty());
                self.topics[topic].family = right.trim().to_owned();
                self.links.insert((left.to_owned(), "Work", topic));
                continue;
            }
            let (role, is_stemmed) = match left {
                "verbs" => ("WorkVerb", true),
                "objects" => ("WorkObject", true),
                "signs" => ("WorkSign", true),
                "names" => ("WorkName", true),
                "paths" => ("WorkPath", false),
                "families" => ("WorkFamily", false),
                _ => return Err(io::Error::other(format!("work.txt has no list `{left}`"))),
            };
            let topic = self.topics.len() - 1;
            for term in terms(right) {
                let key = if is_stemmed { self.key(term) } else { term.to_owned() };
                if left == "names" && !self.topics[topic].spellings.contains(&key) {
                    self.topics[topic].spellings.push(key.clone());
                }
                self.links.insert((key, role, topic));
            }
        }
        Ok(())
    }

    fn add_phrase_starts(&mut self) {
        let keys: Vec<String> = self.links.iter().map(|(key, ..)| key.clone()).collect();
        for key in keys {
            let starts = key.match_indices(' ').map(|(end, _)| (key[..end].to_owned(), "Start", 0));
            self.links.extend(starts);
        }
        self.links.retain(|(key, ..)| !key.is_empty());
    }

    /// For each key, its first row and its number of rows. An empty slot has no rows.
    fn slots(&self) -> Vec<(usize, usize)> {
        let keys: Vec<&String> = self.links.iter().map(|(key, ..)| key).collect();
        let (mut slots, mut row) = (vec![(0, 0); hash::SLOTS], 0);
        for rows in keys.chunk_by(|a, b| a == b) {
            let free = hash::probes(rows[0]).find(|&slot| slots[slot].1 == 0);
            slots[free.expect("the lexicon has outgrown `hash::SLOTS`")] = (row, rows.len());
            row += rows.len();
        }
        slots
    }

    /// Texts are spans of one string, since pointers would need relocating at every start.
    fn to_source(&self) -> String {
        let mut text = String::new();
        let mut span = |piece: &str| {
            text.push_str(piece);
            format!("Span({}, {})", text.len() - piece.len(), text.len())
        };
        let (mut links, mut topics, mut broader) =
            (String::new(), String::new(), Vec::<usize>::new());
        for (key, role, topic) in &self.links {
            let key = span(key);
            let _ =
                writeln!(links, "Row {{ key: {key}, role: Role::{role}, topic: Topic({topic}) }},");
        }
        for topic in &self.topics {
            let texts = [&topic.label, &topic.spellings.join(","), &topic.family];
            let [label, spellings, family] = texts.map(|text| span(text));
            let start = broader.len();
            broader.extend(&topic.broader);
            let _ = writeln!(
                topics,
                "TopicRow {{ label: {label}, spellings: {spellings}, family: {family}, \
                 broader: Span({start}, {}) }},",
                broader.len()
            );
        }
        format!(
            "static TEXT: &str = {text:?};\nstatic ROWS: &[Row] = &[{links}];\n\
             static TOPICS: &[TopicRow] = &[{topics}];\nstatic BROADER: &[u16] = &{broader:?};\n\
             static SLOTS: [(u16, u16); hash::SLOTS] = {:?};\n",
            self.slots()
        )
    }
}
