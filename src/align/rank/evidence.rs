//! What a task's clues find in one entry, added up clue by clue.

use super::postings::Posting;
use crate::align::count::NAME_WORDS;
use crate::align::query::{Clue, Link};
use crate::align::weights::SAME_SOURCE;

/// A clue, with what the surface says about its term.
#[derive(Debug, Clone, Copy)]
pub struct Weighed<'a> {
    pub clue: &'a Clue,
    /// The clue's weight, scaled by its term's idf.
    pub worth: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Evidence {
    pub points: Sum,
    /// The worth of the clues that the entry holds at all.
    pub found: Sum,
    /// The worth of the clues that it holds only as something that it is not for.
    pub excluded: f32,
    /// The most points that one word of the task earned.
    pub best_group: f32,
    /// The points from words in paths, and from words that are all over the plan or project.
    pub path_points: f32,
    pub spread_points: f32,
    /// The words of the task that its head holds, by their weight.
    pub head_words: f32,
    head_group: u32,
    pub description_words: f32,
    /// For each word of the name, the weight of the best clue that covers it.
    pub name_words: [f32; NAME_WORDS],
    /// Its name, description or triggers hold a clue that is more than glue.
    pub is_in_head: bool,
    /// One such clue is more than a technology.
    pub is_on_topic: bool,
    group: u32,
}

/// A sum in which the amounts of one group overlap.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sum {
    pub total: f32,
    best_of_group: f32,
}

impl Sum {
    fn add(&mut self, amount: f32) {
        let above_best = (amount - self.best_of_group).max(0.0);
        self.total += SAME_SOURCE * amount + (1.0 - SAME_SOURCE) * above_best;
        self.best_of_group += above_best;
    }
}

impl Evidence {
    /// The clues of a group must come one after another.
    pub fn add(&mut self, Weighed { clue, worth }: Weighed, posting: &Posting) {
        // A product, since a branch on this could not be predicted.
        let goes_on = f32::from(std::mem::replace(&mut self.group, clue.group) == clue.group);
        self.points.best_of_group *= goes_on;
        self.found.best_of_group *= goes_on;
        if posting.is_excluded && !posting.is_in_head && !clue.is_glue {
            self.excluded += worth;
        }
        if posting.strength > 0.0 {
            let before = self.points.total;
            self.points.add(worth * posting.strength);
            let earned = self.points.total - before;
            self.best_group = self.best_group.max(self.points.best_of_group);
            self.path_points += earned * f32::from(clue.is_in_path);
            self.spread_points += earned * clue.spread;
            self.found.add(worth);
        }
        if posting.is_in_head {
            // A file that is named like an entry does not ask for it.
            let weight = clue.weight.min(1.0) * if clue.is_in_path { 0.5 } else { 1.0 };
            let is_telling = !clue.is_glue && !clue.is_in_path;
            self.is_in_head |= is_telling;
            self.is_on_topic |= is_telling && clue.link != Link::Technology;
            let is_new_word = is_telling
                && clue.link != Link::Phrase
                && self.head_group != clue.group.wrapping_add(1);
            if is_new_word {
                (self.head_words, self.head_group) =
                    (self.head_words + weight, clue.group.wrapping_add(1));
            }
            self.description_words += weight * f32::from(posting.in_description);
            for (index, best) in self.name_words.iter_mut().enumerate() {
                if posting.name_words >> index & 1 == 1 {
                    *best = best.max(weight);
                }
            }
        }
    }
}
