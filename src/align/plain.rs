//! The plain way to count, which the tuned one must agree with: it stems every word of every entry,
//! and tries every spelling at every place.

use proptest::prelude::*;

use super::count::{self, Counters, Counts, FIELDS, Hit, IndexField, Name, Openings};
use super::rank::{Clues, Corpus};
use super::request::{Request, Subject};
use super::terms::{TermId, Terms};
use super::{Options, align, lexicon};
use crate::config::{Config, Workspace};
use crate::plan::Task;
use crate::surface::{Document, Kind, Surface};
use crate::testing::{config, text_with};
use crate::text::words;

fn count_plainly(document: &Document, terms: &Terms, cap: usize) -> Counts {
    let (name, readings) = Name::read(document.name, document.description);
    let mut lengths = [0; FIELDS];
    lengths[IndexField::Name as usize] = name.words.len() as u32;
    let mut texts: Vec<(IndexField, Vec<(String, u8)>)> = Vec::new();
    for reading in readings {
        texts.push((
            IndexField::Name,
            reading.into_iter().map(|piece| (piece.key, piece.bits)).collect(),
        ));
    }
    for (field, text) in count::stretches(document, cap) {
        let keys: Vec<_> = words::split(text).into_iter().map(lexicon::key_of_word).collect();
        lengths[field as usize] += keys.len() as u32;
        texts.push((field, keys.into_iter().map(|key| (key, 0)).collect()));
    }
    let hit_of = |term: TermId| {
        let mut hit = Hit::none_of(term);
        for (field, keys) in &texts {
            for spelling in terms.spellings(term) {
                let runs = keys.windows(spelling.split(' ').count());
                for run in runs.filter(|run| run.iter().map(|(key, _)| key).eq(spelling.split(' ')))
                {
                    hit.times[*field as usize] += 1;
                    run.iter().for_each(|(_, bits)| hit.name_words |= bits);
                }
            }
        }
        hit
    };
    let hits = (0..terms.len() as TermId).map(hit_of).filter(|hit| hit.times != [0; FIELDS]);
    Counts { name, lengths, hits: hits.collect(), is_skimmed: false }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "test ", "Tests ", "testing-", "wrote ", "writes ", "atomic ", "atomic write ", "sensibility ",
    "sensible ", "dying ", "die ", "happiness ", "happy ", "accessibility ", "access ", "C++ ", ".NET ",
    "main.rs ", "python ", "django ", "PdfTools ", "pdf ", "login ", "front end ", "frontend ", "café ",
    "cafe ", "测试", "Do not use for ", ". ", " and ", "internationalisation ", "relational ", "relate ",
    "a-very-long-name-of-many-more-words-than-eight ", "optimise ", "optimization ", "slow ",
];

fn options() -> Options {
    let nowhere = std::path::PathBuf::new();
    let (cwd, root) = (nowhere.clone(), nowhere);
    Options {
        no_history: true,
        ..Options::new(&Workspace { cwd, root, home: None, config: Config::default() })
    }
}

fn tasks() -> impl Strategy<Value = Vec<Task>> {
    prop::collection::vec(text_with(PIECES).prop_map(|text| Task::new(text, 1)), 1..4)
}

fn texts() -> impl Strategy<Value = Vec<[String; 3]>> {
    let name = text_with(PIECES).prop_map(|text| text.chars().take(24).collect());
    prop::collection::vec((name, text_with(PIECES), text_with(PIECES)).prop_map(Into::into), 1..12)
}

fn surface_of(texts: &[[String; 3]]) -> Surface {
    Surface::of_texts(texts.iter().map(|[name, description, body]| {
        let description = crate::text::escape::yaml_string(description);
        let text = format!("---\ndescription: {description}\n---\n{body}");
        (Kind::Skill, name.clone(), format!("{name}{text}"), text)
    }))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..config() })]

    #[test]
    fn the_tuned_pass_ranks_as_the_plain_one(tasks in tasks(), texts in texts(), cap in 0..200usize) {
        let request = Request::new(&[Subject { tasks: &tasks, text: "" }], &options()).unwrap();
        let openings = Openings::of(&request.terms);
        let counters = Counters::new(&request.terms, &openings, cap);
        let mut counter = counters.lend();
        let (mut tuned, mut plain) = (Vec::new(), Vec::new());
        for [name, description, body] in &texts {
            let document = Document { name, description, triggers: name, body, ..Document::default() };
            let (counts, head) = (counter.count(&document), counter.skim(&document));
            let in_two_passes = Counts { is_skimmed: false, ..counter.with_body(&head, body) };
            prop_assert_eq!(&in_two_passes, &counts);
            tuned.push(counts);
            plain.push(count_plainly(&document, &request.terms, cap));
        }
        prop_assert_eq!(&tuned, &plain);

        let corpus = Corpus::new(tuned, &[], request.terms.len());
        for term in 0..request.terms.len() as TermId {
            let holds = |&entry: &usize| plain[entry].hits.iter().any(|hit| hit.term == term);
            let posted = corpus.postings(term).iter().map(|posting| posting.entry as usize);
            prop_assert!(posted.eq((0..plain.len()).filter(holds)));
        }
        let all: Vec<usize> = (0..texts.len()).collect();
        for query in &request.plans[0].queries {
            let clues = Clues::new(&corpus, &query.topic, &query.technologies);
            for (entry, relevance) in clues.relevances(&all).into_iter().enumerate() {
                let earned: f32 = clues.earned(entry).iter().map(|(.., points)| points).sum();
                prop_assert!((earned - relevance.evidence.points.total).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn the_budget_holds_and_every_match_is_accounted_for(
        tasks in tasks(), texts in texts(), token_budget in 0..120usize,
    ) {
        let options = Options { token_budget, explain: true, ..options() };
        let alignment = align(&tasks, &surface_of(&texts), &options).unwrap();
        prop_assert!(alignment.vocabulary_tokens <= token_budget);
        let matches = alignment.tasks.iter().flat_map(|task| &task.matches);
        let matched: std::collections::HashSet<_> = matches.map(|found| found.entry).collect();
        prop_assert_eq!(alignment.vocabulary.len() + alignment.dropped.len(), matched.len());
        for task in &alignment.tasks {
            let scores: Vec<_> = task.matches.iter().chain(&task.near).map(|m| m.score).collect();
            prop_assert!(scores.len() <= options.top && scores.iter().rev().is_sorted());
            prop_assert!(scores.iter().all(|score| (1..=100).contains(score)));
        }
    }

    #[test]
    fn an_independent_task_is_the_same_in_any_company(tasks in tasks(), texts in texts()) {
        let options = Options { independent: true, ..options() };
        let last = |tasks: &[Task]| {
            let alignment = align(tasks, &surface_of(&texts), &options).unwrap();
            serde_json::to_value(alignment.tasks.last()).unwrap()
        };
        prop_assert_eq!(last(&tasks), last(&tasks[tasks.len() - 1..]));
    }
}
