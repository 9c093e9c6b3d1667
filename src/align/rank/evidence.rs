//! What a task's clues find in one entry, added up clue by clue.

use super::corpus::Posting;
use crate::align::count::NAME_WORDS;
use crate::align::query::{Clue, Link};

/// Of the clues from one word of the task, the best counts in full and the others by this share.
const SAME_SOURCE: f32 = 0.3;

/// A clue, with what the surface says about its term.
#[derive(Debug, Clone, Copy)]
pub struct Weighed<'a> {
    pub clue: &'a Clue,
    /// The clue's weight, scaled by its term's rarity.
    pub worth: f32,
    /// It is an uncommon word of the task that only one entry holds.
    pub is_unique: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Evidence {
    pub points: Sum,
    /// The worth of the clues that the entry holds at all.
    pub found: Sum,
    /// The worth of the clues that it holds only as something that it is not for.
    pub excluded: f32,
    pub description_words: f32,
    /// For each word of the name, the weight of the best clue that covers it.
    pub name_words: [f32; NAME_WORDS],
    /// Its name, description or triggers hold a clue that is more than glue.
    pub is_in_head: bool,
    /// One such clue is more than a technology.
    pub is_on_topic: bool,
    pub has_unique_word: bool,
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
    #[inline(always)]
    pub fn add(&mut self, Weighed { clue, worth, is_unique }: Weighed, posting: &Posting) {
        // A product, since a branch on this could not be predicted.
        let goes_on = f32::from(std::mem::replace(&mut self.group, clue.group) == clue.group);
        self.points.best_of_group *= goes_on;
        self.found.best_of_group *= goes_on;
        if posting.is_excluded && !posting.is_in_head && !clue.is_glue {
            self.excluded += worth;
        }
        if posting.strength > 0.0 {
            self.points.add(worth * posting.strength);
            self.found.add(worth);
        }
        if posting.is_in_head {
            let weight = clue.weight.min(1.0);
            self.is_in_head |= !clue.is_glue;
            self.is_on_topic |= !clue.is_glue && clue.link != Link::Technology;
            self.has_unique_word |= is_unique;
            self.description_words += weight * f32::from(posting.in_description);
            for (place, best) in self.name_words.iter_mut().enumerate() {
                if posting.name_words >> place & 1 == 1 {
                    *best = best.max(weight);
                }
            }
        }
    }
}
