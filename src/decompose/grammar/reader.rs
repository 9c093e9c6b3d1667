//! Walks the clauses of a request in order, and files each as an action, a constraint or background.

use std::ops::Range;

use super::clause::Clause;
use super::links::Carried;
use super::opening::Mood;
use super::pronoun;
use super::report::Statement;
use super::role::ClauseRole;
use super::sentence::{Position, Sentence};
use super::split::clauses;
use super::state::{ClauseReader, Items};
use crate::decompose::lexicon::{Class, List, Shape, Token, Tokens, list, verb_at};
use crate::decompose::reading::OrderWord;
use crate::decompose::vague;
use crate::text::capitalised;

const HEADINGS: [(Items, List); 2] = [
    (Items::Background, list::BACKGROUND_HEADINGS),
    (Items::Constraints, list::CONSTRAINT_HEADINGS),
];

impl ClauseReader<'_> {
    pub fn read(&mut self, sentence: &Sentence) {
        self.sentence += 1;
        let tokens = sentence.tokens.as_slice();
        let is_item = matches!(sentence.position, Position::Item { .. });
        let is_bare_heading = sentence.position == Position::Opening
            && tokens.len() <= 3
            && list::SCOPE_HEADINGS.has(&tokens.source(self.text).to_lowercase());
        let introduces = sentence.position == Position::Heading
            || is_bare_heading
            || tokens.last().is_some_and(|last| last.word == ":");
        let follows_exclusion =
            self.items == Items::Excluded && self.exclusion_sentence + 1 == self.sentence;
        if sentence.position == Position::Opening && !follows_exclusion {
            self.items = Items::Work;
        }
        self.holds_off |= tokens.says_any(list::SIGNS_OF_MUSING);
        let label = tokens.iter().take(6).position(|token| token.word == ":");
        let label = label.map(|end| &tokens[..end]).or(introduces.then_some(tokens));
        if let Some(label) = label.map(trimmed).filter(|label| excludes(label)) {
            if !introduces {
                return self.forbid(tokens);
            }
            (self.items, self.exclusion_sentence) = (Items::Excluded, self.sentence);
            self.exclusion = capitalised(&label.source(self.text));
            return;
        }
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
            Items::Background if is_item || label.is_some() => {
                self.note(tokens);
                if !is_item {
                    self.state(sentence, 0..tokens.len(), 0, false);
                }
            }
            Items::Excluded => {
                let rule = format!("{}: {}", self.exclusion, tokens.source(self.text));
                self.request.constraints.push(rule);
            }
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
        let mut clauses = clauses(sentence);
        let mut carried = Carried::starting_at(self.found.len());
        // "That way, we can search by prefix" gives the purpose of the work before it.
        let opening = sentence.tokens.onward(clauses[0].opening.end);
        if matches!((opening.word(0), opening.word(1)), ("that" | "this", "way")) {
            return self.describe(&sentence.tokens);
        }
        // In "after clicking Save, the dialog is empty", nobody is asked to click.
        if !clauses.iter().any(Clause::is_request) {
            let steps = clauses.iter_mut().filter(|it| matches!(it.role, ClauseRole::Step(..)));
            steps.for_each(|step| step.role = ClauseRole::Lead);
        }
        let is_further = clauses[0].opening.link == OrderWord::Also;
        for (index, clause) in clauses.iter().enumerate() {
            carried.take_opening(&clause.opening);
            let (count, is_last) = (self.found.len(), index + 1 == clauses.len());
            self.read_clause(sentence, clause, is_last, &mut carried);
            if self.found.len() == count && tells(sentence, clause, is_last) {
                let lead = clauses[..index].last().filter(|it| matches!(it.role, ClauseRole::Lead));
                let start = lead.unwrap_or(clause).opening.end;
                let is_further = is_further || clause.opening.link == OrderWord::Also;
                self.state(sentence, start..clause.end, clause.opening.end, is_further);
            }
        }
        if let Some(last) = clauses.last().filter(|last| sentence.trails_off && last.is_request()) {
            let body = trimmed(sentence.tokens.onward(last.opening.end));
            let list = vague::trailing_list(self.text, body);
            self.request.doubts.extend(list.map(Into::into));
        }
        self.request.background.extend(carried.leads.iter().map(|lead| capitalised(lead)));
    }

    /// Keeps the tokens in `range`, whose main clause starts at `main`, as a possible report.
    fn state(&mut self, sentence: &Sentence, range: Range<usize>, main: usize, is_further: bool) {
        // "Still" is a filler before a request, but a part of "still failing".
        let with_still =
            |at: usize| at - usize::from(at > 0 && sentence.tokens.word(at - 1) == "still");
        let start = with_still(range.start).min(range.end);
        let tokens = trimmed(&sentence.tokens[start..range.end]);
        if !tokens.is_empty() {
            let main = with_still(main).saturating_sub(start);
            self.statements.push(Statement {
                is_further,
                sentence: self.sentence,
                ..Statement::new(sentence, tokens, main)
            });
        }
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
            ClauseRole::Prohibition => {
                self.forbid(whole);
                if !is_last && body.iter().any(|token| token.is(Class::Determiner)) {
                    self.subject = Some(pronoun::after_refusal(self.text, whole));
                }
            }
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

/// Whether `clause` says how things are.
fn tells(sentence: &Sentence, clause: &Clause, is_last: bool) -> bool {
    match clause.role {
        ClauseRole::Statement => true,
        ClauseRole::Lead => is_last,
        // "The list should not flicker" is a rule, and says that it now does.
        ClauseRole::Prohibition => {
            clause.opening.mood == Mood::Plain
                && sentence.tokens[clause.start..clause.end].says("should not")
        }
        _ => false,
    }
}

/// Whether a label such as "Out of scope" rules out what stands under it.
fn excludes(label: &[Token]) -> bool {
    let is_command = label.len() > 1 && verb_at(label).is_some() && label.word(1) != "not";
    // "It will not start:" introduces a log.
    let has_subject = list::SUBJECT_OPENERS.has(label.word(0)) || label.word(0) == "this";
    label.len() <= 5
        && (label.says_any(list::SCOPE_HEADINGS) || label.says_any(list::EXCLUDING_LABELS))
        && !is_command
        && !has_subject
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
