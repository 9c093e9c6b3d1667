//! The kinds of work that a line states: by each clause's verb, its object, and telling words.

use super::{Works, is_coding, kind};
use crate::align::lexicon::{self, Phrase, Role};
use crate::text::{paths, words};

/// Each clause that tells something leaves this share to the next, down to a least one.
const NEXT_CLAUSE: f32 = 0.8;
const LEAST_CLAUSE: f32 = 0.55;
/// Any work may end with "and run the tests" or "then commit".
const CLOSING_STEP: f32 = 0.5;
/// The last word of an object says what it is: a "form parser" is no form.
const OBJECT_HEAD: f32 = 0.95;
const OBJECT_MODIFIER: f32 = 0.45;
/// Where the work goes: "in the user guide", "to the CI job".
const DESTINATION: f32 = 0.7;
const ELSEWHERE: f32 = 0.3;
/// A sign in a clause without a verb is a report. After "handle" or "add" it is only the topic.
const SIGN_IN_REPORT: f32 = 0.85;
const SIGN_IN_ORDER: f32 = 0.4;
/// "Test the dialog" is testing, and hardly building a user interface.
const UNDER_OTHER_VERB: f32 = 0.35;
const MOST_CLAUSES: usize = 24;

const JOINTS: [&str; 7] = ["and", "then", "but", "so", "also", "+", "&"];
const DASHES: [&str; 5] = ["—", "–", "-", "--", "/"];
const DESTINATIONS: [&str; 4] = ["in", "to", "into", "inside"];
const PREPOSITIONS: [&str; 22] = [
    "for", "with", "of", "from", "on", "when", "that", "by", "via", "using", "about", "after",
    "before", "if", "which", "as", "at", "against", "across", "without", "is", "are",
];
/// After an object these add nothing: a "README section" is documentation.
const EMPTY_HEADS: [&str; 14] = [
    "file",
    "section",
    "page",
    "case",
    "entry",
    "step",
    "part",
    "fragment",
    "structure",
    "logic",
    "code",
    "setup",
    "support",
    "update",
];
/// These may stand before a clause's verb, as in "I'd like to" and "go ahead and".
const LEAD_INS: [&str; 12] = [
    "want", "need", "like", "try", "help", "let", "go", "ahead", "first", "next", "finally",
    "think",
];

struct ClauseWord {
    lower: String,
    key: String,
}

pub fn read(line: &str) -> Works {
    let mut works = Works::default();
    let (mut share, mut outer_verb) = (1.0, 1.0);
    let closing = [kind("verify"), kind("mechanical")];
    for clause in clauses(line).iter().take(MOST_CLAUSES) {
        let stated = read_clause(clause, &mut outer_verb);
        for (work, sure) in stated.iter() {
            let is_closing = share < 1.0 && closing.contains(&work);
            works.kinds.raise(work, sure * share * if is_closing { CLOSING_STEP } else { 1.0 });
        }
        if stated.most(|_| true) > ELSEWHERE {
            share = LEAST_CLAUSE.max(share * NEXT_CLAUSE);
        }
    }
    // "Commit it and open a pull request" is more than mechanical.
    let other = works.most(|work| work != closing[1]);
    works.kinds.set(closing[1], works.get(closing[1]) * (1.0 - other / 2.0));
    works
}

/// Paths are left out, since `files` reads them, and so is code. `SearchDialog` counts as its parts,
/// since the name of a type says what it is.
fn clauses(line: &str) -> Vec<Vec<ClauseWord>> {
    let mut clauses = vec![Vec::new()];
    let mut is_in_code = false;
    for chunk in line.split_whitespace() {
        let was_in_code = is_in_code;
        is_in_code ^= chunk.matches('`').count() % 2 == 1;
        if was_in_code || is_in_code {
            continue;
        }
        if JOINTS.iter().chain(&DASHES).any(|joint| joint.eq_ignore_ascii_case(chunk)) {
            clauses.push(Vec::new());
            continue;
        }
        let bare = chunk.trim_matches(|c: char| !c.is_alphanumeric());
        let is_code = bare.contains(['_', '(', '=', '<'])
            || (chunk.starts_with('`') && !bare.starts_with(char::is_uppercase))
            || (bare.contains(['.', '/']) && paths::is_path(bare));
        let parts = words::split(chunk).into_iter().flat_map(words::humps);
        let word =
            |part: &str| ClauseWord { lower: part.to_lowercase(), key: lexicon::key_of_word(part) };
        if let Some(clause) = clauses.last_mut().filter(|_| !is_code) {
            clause.extend(parts.map(word));
        }
        if chunk.ends_with([',', ';', ':', '.', '!', '?']) {
            clauses.push(Vec::new());
        }
    }
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

/// `outer_verb` is what the last verb leaves to objects. A clause without a verb continues its list.
fn read_clause(words: &[ClauseWord], outer_verb: &mut f32) -> Works {
    let keys: Vec<&str> = words.iter().map(|word| word.key.as_str()).collect();
    let phrases = lexicon::phrases(&keys);
    let mut works = Works::default();

    let is_lead_in = |word: &&ClauseWord| {
        LEAD_INS.contains(&&*word.lower) || lexicon::find(&word.key, Role::Stop).is_some()
    };
    let lead = words.iter().take_while(is_lead_in).count();
    let is_verb = |phrase: &&Phrase| {
        // After "the" or "my", "build" and "test" are nouns.
        let follows_article = words[..phrase.words.start].last().is_some_and(|word| {
            ["the", "a", "an", "my", "our", "this", "is", "are", "not", "t", "never"]
                .contains(&&*word.lower)
        });
        phrase.words.start == lead && !follows_article && phrase.has(Role::WorkVerb)
    };
    let verb = phrases.iter().rfind(is_verb);
    for work in verb.iter().flat_map(|verb| verb.topics(Role::WorkVerb)) {
        works.kinds.raise(work, 1.0);
        *outer_verb = if is_coding(work) { 1.0 } else { UNDER_OTHER_VERB };
    }

    let object_start = verb.map_or(lead, |verb| verb.words.end);
    let is_preposition = |word: &ClauseWord| {
        PREPOSITIONS.contains(&&*word.lower) || DESTINATIONS.contains(&&*word.lower)
    };
    let end_of_run =
        |from: usize| from + words[from..].iter().take_while(|w| !is_preposition(w)).count();
    let object_end = end_of_run(object_start);
    let is_order = works.get(kind("code")) > 0.0;
    for phrase in phrases.iter().filter(|phrase| phrase.words.end > object_start) {
        let rest = &words[phrase.words.end..end_of_run(phrase.words.end)];
        let is_head =
            rest.iter().all(|word| EMPTY_HEADS.contains(&word.lower.trim_end_matches('s')));
        let preposition = words[..phrase.words.start].iter().rfind(|word| is_preposition(word));
        let as_object = match (phrase.words.start < object_end, is_head) {
            (true, true) => OBJECT_HEAD,
            (true, false) => OBJECT_MODIFIER,
            (false, true)
                if preposition.is_some_and(|word| DESTINATIONS.contains(&&*word.lower)) =>
            {
                DESTINATION
            }
            (false, _) => ELSEWHERE,
        };
        phrase
            .topics(Role::WorkObject)
            .for_each(|work| works.kinds.raise(work, as_object * *outer_verb));
    }
    let as_sign = if is_order { SIGN_IN_ORDER } else { SIGN_IN_REPORT * *outer_verb };
    for work in phrases.iter().flat_map(|phrase| phrase.topics(Role::WorkSign)) {
        works.kinds.raise(work, as_sign);
    }
    works
}
