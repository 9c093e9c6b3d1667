//! Walks the clauses of a request in order, and files each as an action, a constraint or background.

use super::clause::{Clause, clauses};
use super::links::Carried;
use super::role::Role;
use super::sentence::{Place, Sentence};
use super::tidy::{self, Found};
use crate::decompose::lexicon::{Shape, Token, Tokens, verb_at};
use crate::decompose::request::{Evidence, Request};
use crate::decompose::vague;
use crate::text::capitalised;

/// What the list items below a heading or a colon are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Items {
    Work,
    /// Parts of the action that introduced them.
    Parts,
    Background,
    Constraints,
}

const HEADINGS: &[(Items, &str)] = &[
    (
        Items::Background,
        "reproduce repro context background notes environment actual observed tried logs",
    ),
    (Items::Constraints, "constraints rules restrictions non-goals out"),
];

pub struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) found: Vec<Found>,
    pub(super) request: Request,
    pub(super) items: Items,
    /// What the last statement was about.
    pub(super) subject: Option<String>,
    /// How many sentences were read.
    sentence: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            found: Vec::new(),
            request: Request::default(),
            items: Items::Work,
            subject: None,
            sentence: 0,
        }
    }

    pub fn action_count(&self) -> usize {
        self.found.len()
    }

    pub fn finish(self) -> Request {
        tidy::finish(self.found, self.request)
    }

    pub fn read(&mut self, sentence: &Sentence) {
        self.sentence += 1;
        let tokens = sentence.tokens.as_slice();
        let is_item = matches!(sentence.place, Place::Item { .. });
        let introduces =
            sentence.place == Place::Heading || tokens.last().is_some_and(|last| last.word == ":");
        if sentence.place == Place::Opening {
            self.items = Items::Work;
        }
        let label = tokens.iter().take(6).position(|token| token.word == ":");
        let label = label.map(|end| &tokens[..end]).or(introduces.then_some(tokens));
        if let Some(items) =
            label.and_then(heading).filter(|_| introduces || tokens.says("reproduce"))
        {
            self.items = items;
            if introduces {
                return;
            }
        }
        match self.items {
            _ if sentence.place == Place::Heading => self.items = Items::Work,
            Items::Background if is_item || label.is_some() => self.note(tokens),
            Items::Constraints if is_item => self.forbid(tokens),
            _ => {
                let count = self.found.len();
                self.read_clauses(sentence);
                if introduces && !is_item {
                    let names_work = self.found[count..]
                        .last()
                        .is_some_and(|last| !last.action.topics.is_empty());
                    self.items = if names_work { Items::Parts } else { Items::Work };
                }
            }
        }
    }

    fn read_clauses(&mut self, sentence: &Sentence) {
        let clauses = clauses(sentence);
        let mut carried = Carried::starting_at(self.found.len());
        for (place, clause) in clauses.iter().enumerate() {
            carried.take_opening(&clause.opening);
            self.read_clause(sentence, clause, place + 1 == clauses.len(), &mut carried);
        }
        if let Some(last) = clauses.last().filter(|last| sentence.trails_off && last.is_request()) {
            let body = trimmed(sentence.tokens.onward(last.opening.end));
            let list = vague::trailing_list(self.text, body);
            self.request.doubts.extend(list.map(Into::into));
        }
        self.request.background.extend(carried.leads.iter().map(|lead| capitalised(lead)));
    }

    fn read_clause(
        &mut self,
        sentence: &Sentence,
        clause: &Clause,
        is_last: bool,
        carried: &mut Carried,
    ) {
        let from = |start: usize| trimmed(&sentence.tokens[start.min(clause.end)..clause.end]);
        let (body, whole) = (from(clause.opening.end), from(clause.opening.mood_start));
        let follows_action = self.found.len() > carried.first;
        match clause.role {
            _ if body.is_empty() => {}
            Role::Prohibition => self.forbid(whole),
            Role::Step(verb, at) if !from(at).is_empty() => {
                self.step(sentence, body.word(0), from(at), verb, carried)
            }
            Role::Lead if !is_last => self.lead(body, carried),
            // A condition with nothing after it belongs to the action before it.
            Role::Lead if follows_action => self.extend(from(clause.start)),
            _ => match self.action(sentence, clause, body, whole, follows_action) {
                Some(action) => self.add(sentence, clause, body, action, carried),
                None => carried.is_hedged = false,
            },
        }
    }

    pub(super) fn push(&mut self, sentence: &Sentence, mut found: Found) {
        found.action.line = sentence.line;
        found.action.sentence = self.sentence;
        found.action.is_done = sentence.place == Place::Item { is_done: true };
        found.action.is_item = matches!(sentence.place, Place::Item { .. });
        found.subject = self.subject.take();
        self.found.push(found);
    }

    fn extend(&mut self, tokens: &[Token]) {
        if let Some(last) = self.found.last_mut() {
            let gap = if tokens.word(0) == "," { "" } else { " " };
            last.action.text.push_str(gap);
            last.action.text.push_str(&tokens.source(self.text));
        }
    }

    pub(super) fn describe(&mut self, tokens: &[Token]) {
        let detail = tokens.source(self.text);
        match self.found.iter_mut().rev().find(|found| found.action.evidence != Evidence::Implied) {
            Some(last) => last.action.add_detail(&detail),
            None => self.note(tokens),
        }
    }

    pub(super) fn note(&mut self, tokens: &[Token]) {
        let is_courtesy = matches!(tokens.word(0), "for" | "thank" | "in") && tokens.len() < 6;
        if tokens.len() > 2 && !is_courtesy {
            self.request.background.push(capitalised(&tokens.source(self.text)));
        }
    }

    pub(super) fn forbid(&mut self, tokens: &[Token]) {
        self.request.constraints.push(capitalised(&tokens.source(self.text)));
    }
}

fn heading(label: &[Token]) -> Option<Items> {
    let names = |words: &str| {
        label.len() <= 4
            && label.iter().any(|token| words.split(' ').any(|word| word == token.word))
    };
    let is_command = label.len() > 1 && verb_at(label).is_some();
    HEADINGS.iter().find(|(_, words)| names(words) && !is_command).map(|&(items, _)| items)
}

/// `tokens` without the marks and courtesies that trail them.
pub(super) fn trimmed(mut tokens: &[Token]) -> &[Token] {
    const TRAILING: [&str; 15] = [
        "thanks a lot",
        "thanks in advance",
        "cheers",
        "please",
        "thanks",
        "thank you",
        "thx",
        "for me",
        "as well",
        "too",
        "and",
        "but",
        "if you can",
        "if you could",
        "real quick",
    ];
    loop {
        let is_mark = tokens
            .last()
            .is_some_and(|last| last.shape == Shape::Mark && !")]}>%".contains(&last.word));
        let ends_with = |phrase: &&str| {
            let length = phrase.split(' ').count();
            tokens.onward(tokens.len().saturating_sub(length)).says(phrase).then_some(length)
        };
        match is_mark.then_some(1).or_else(|| TRAILING.iter().find_map(ends_with)) {
            Some(length) => tokens = &tokens[..tokens.len() - length],
            None => return tokens,
        }
    }
}
