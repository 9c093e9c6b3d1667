//! Walks the clauses of a request in order, and files each as an action, a constraint or background.

use super::clause::Clause;
use super::links::Carried;
use super::role::ClauseRole;
use super::sentence::{Position, Sentence};
use super::split::clauses;
use super::state::{Items, Reader};
use crate::decompose::lexicon::{List, Shape, Token, Tokens, list, verb_at};
use crate::decompose::vague;
use crate::text::capitalised;

const HEADINGS: [(Items, List); 2] = [
    (Items::Background, list::BACKGROUND_HEADINGS),
    (Items::Constraints, list::CONSTRAINT_HEADINGS),
];

impl Reader<'_> {
    pub fn read(&mut self, sentence: &Sentence) {
        self.sentence += 1;
        let tokens = sentence.tokens.as_slice();
        let is_item = matches!(sentence.position, Position::Item { .. });
        let introduces = sentence.position == Position::Heading
            || tokens.last().is_some_and(|last| last.word == ":");
        if sentence.position == Position::Opening {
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
            _ if sentence.position == Position::Heading => self.items = Items::Work,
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
        for (index, clause) in clauses.iter().enumerate() {
            carried.take_opening(&clause.opening);
            self.read_clause(sentence, clause, index + 1 == clauses.len(), &mut carried);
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
            ClauseRole::Prohibition => self.forbid(whole),
            ClauseRole::Step(verb, at) if !from(at).is_empty() => {
                self.step(sentence, body.word(0), from(at), verb, carried)
            }
            ClauseRole::Lead if !is_last => self.lead(body, carried),
            // A condition with nothing after it belongs to the action before it.
            ClauseRole::Lead if follows_action => self.extend(from(clause.start)),
            _ => match self.action(sentence, clause, body, whole, follows_action) {
                Some(action) => self.add(sentence, clause, body, action, carried),
                None => carried.is_hedged = false,
            },
        }
    }
}

fn heading(label: &[Token]) -> Option<Items> {
    let names = |words: List| label.len() <= 4 && label.says_any(words);
    let is_command = label.len() > 1 && verb_at(label).is_some();
    HEADINGS.iter().find(|&&(_, words)| names(words) && !is_command).map(|&(items, _)| items)
}

/// `tokens` without the marks and courtesies that trail them.
pub(super) fn trimmed(mut tokens: &[Token]) -> &[Token] {
    loop {
        let is_mark = tokens
            .last()
            .is_some_and(|last| last.shape == Shape::Mark && !")]}>%".contains(&last.word));
        let ends_with = |phrase: &str| {
            let length = phrase.split(' ').count();
            tokens.onward(tokens.len().saturating_sub(length)).says(phrase).then_some(length)
        };
        match is_mark
            .then_some(1)
            .or_else(|| list::TRAILING_COURTESIES.entries().find_map(ends_with))
        {
            Some(length) => tokens = &tokens[..tokens.len() - length],
            None => return tokens,
        }
    }
}
