//! Orders the entries by what each adds to a brief.
//!
//! A reader drops a wrong entry cheaply and cannot recover one that it never saw, so the order aims
//! at recall: every task is served once before any is served a third time.

use std::collections::BTreeMap;

use super::options::BriefOptions;
use super::output::Level;
use crate::align::{AlignedTask, Match, Profiles};
use crate::surface::{Entry, Kind};

/// Below this score, fewer than one near entry in ten is of use.
const LEAST_GUESS: u32 = 6;
/// No guess is made for a task that has this many candidates.
const ENOUGH: usize = 4;

/// No entry of a later round is taken while one of an earlier round is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    FirstMatches,
    SecondMatches,
    /// For the tasks without a match.
    FirstGuesses,
    OtherMatches,
    OtherGuesses,
    /// Entries much like an earlier one that serves the same tasks.
    Duplicates,
}

pub struct Offer<'a> {
    pub entry: &'a Entry,
    pub round: Round,
    /// Each task that it is offered for, by ascending index, with its match there.
    offers: Vec<(usize, &'a Match)>,
    /// The offer with the highest level and score.
    pub best: (usize, &'a Match),
    /// Orders the entries of one round.
    worth: f64,
}

/// `tasks` are the open ones, each with its index in the plan.
pub fn candidates<'a>(
    tasks: &[(usize, &'a AlignedTask)],
    entries: &'a [Entry],
    options: &BriefOptions,
) -> Vec<Offer<'a>> {
    let mut by_entry: BTreeMap<usize, Offer> = BTreeMap::new();
    for &(task, aligned) in tasks {
        let mut rank = 0;
        for found in in_turn(&aligned.matches).into_iter().chain(&aligned.near) {
            let entry = &entries[found.entry];
            // Our own skills speak of plans and tasks, so they come near any task.
            let is_own_guess = found.confidence.is_none() && entry.name.starts_with("pde-");
            let Some(round) = round(found, rank, options)
                .filter(|_| entry.status.is_none() && !is_own_guess && (options.may_offer)(entry))
            else {
                continue;
            };
            let best = (task, found);
            let new = || Offer { entry, round, offers: Vec::new(), best, worth: 0.0 };
            by_entry.entry(found.entry).or_insert_with(new).add(task, found, round, rank);
            // What applies to the whole plan says nothing of this task in particular.
            rank += usize::from(!found.general);
        }
    }
    let mut candidates: Vec<_> = by_entry.into_values().collect();
    candidates.sort_by(|a, b| a.round.cmp(&b.round).then(b.worth.total_cmp(&a.worth)));
    demote_duplicates(&mut candidates);
    candidates
}

/// A task's matches, with the best one that is no lesson at least second, since lessons pile up.
fn in_turn(matches: &[Match]) -> Vec<&Match> {
    let mut matches = Vec::from_iter(matches);
    if let Some(at @ 2..) = matches.iter().position(|found| found.kind != Kind::Learning) {
        matches[1..=at].rotate_right(1);
    }
    matches
}

/// The round of a task's candidate that has `rank` better ones, unless it is not worth offering.
fn round(found: &Match, rank: usize, options: &BriefOptions) -> Option<Round> {
    let rank = if found.general { 0 } else { rank };
    match (Level::of(found), rank) {
        (level, _) if level < options.least || found.is_ruled_out => None,
        (Level::Guess, _) if found.score < LEAST_GUESS || rank >= ENOUGH => None,
        (Level::Guess, 0) => Some(Round::FirstGuesses),
        (Level::Guess, _) => Some(Round::OtherGuesses),
        _ if rank >= options.align.top => None,
        (_, 0) => Some(Round::FirstMatches),
        (_, 1) => Some(Round::SecondMatches),
        _ => Some(Round::OtherMatches),
    }
}

fn demote_duplicates(candidates: &mut [Offer]) {
    let texts = candidates.iter().map(|one| (&*one.entry.name, &*one.entry.description));
    let rivals = Profiles::of(texts).rivals(|_, _| true);
    for (index, rival) in rivals.into_iter().enumerate() {
        let Some(earlier) = rival.filter(|&rival| rival < index) else { continue };
        if candidates[earlier].serves_the_tasks_of(&candidates[index]) {
            candidates[index].round = Round::Duplicates;
        }
    }
    candidates.sort_by_key(|candidate| candidate.round);
}

impl<'a> Offer<'a> {
    fn add(&mut self, task: usize, found: &'a Match, round: Round, rank: usize) {
        self.offers.push((task, found));
        self.round = self.round.min(round);
        self.worth += f64::from(found.score) / (rank + 1) as f64;
        if (Level::of(found), found.score) > (self.level(), self.best.1.score) {
            self.best = (task, found);
        }
    }

    pub fn level(&self) -> Level {
        Level::of(self.best.1)
    }

    /// The indexes of the tasks for which it has `level`.
    pub fn tasks(&self, level: Level) -> Vec<usize> {
        let at_level = self.offers.iter().filter(|(_, found)| Level::of(found) == level);
        at_level.map(|&(task, _)| task).collect()
    }

    fn serves_the_tasks_of(&self, other: &Self) -> bool {
        let serves = |task: &usize| self.offers.binary_search_by_key(task, |offer| offer.0).is_ok();
        other.tasks(other.level()).iter().all(serves)
    }
}
