//! Finds the actions that a dependency in free text names, where that is clear.

use std::collections::HashMap;

use super::StackAction;
use super::numbers::{self, RANGE, STEP};
use crate::text::words;

/// Words that say that something is over, or only join others, and so name no action.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "a", "after", "an", "and", "are", "be", "been", "complete", "completed", "completion", "done",
    "finished", "first", "for", "from", "has", "have", "in", "is", "must", "of", "on", "once",
    "pass", "passed", "passes", "passing", "ready", "succeeds", "successful", "the", "to", "with",
];
const EARLIER: &[&str] = &["above", "earlier", "preceding", "previous", "prior"];
const EVERY: &[&str] = &["all", "every", "everything"];

/// Words that more actions than this share pick out none, and trying them all would be quadratic.
const MOST_CANDIDATES: usize = 100;
/// A long range on every action would be quadratic too. Past this many needs, a range is unclear.
const MOST_FROM_RANGES: usize = 100_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ActionNeeds {
    /// Places of actions, from 0.
    pub actions: Vec<usize>,
    /// The parts that name no single action, as written.
    pub unclear: Vec<String>,
    /// Numbers that no action has.
    pub missing: Vec<usize>,
}

impl ActionNeeds {
    pub fn extend(&mut self, other: Self) {
        self.actions.extend(other.actions);
        self.unclear.extend(other.unclear);
        self.missing.extend(other.missing);
    }

    /// In words, what is waited for and is no action.
    pub fn unresolved(&self) -> Vec<String> {
        let missing = self.missing.iter().map(|number| format!("step {number}"));
        self.unclear.iter().cloned().chain(missing).collect()
    }
}

pub struct DependencyResolver {
    stems: Vec<Vec<String>>,
    by_text: HashMap<Vec<String>, Vec<usize>>,
    by_stem: HashMap<String, Vec<usize>>,
    /// The latest action that waits for everything before it, and so stands for all of that.
    barrier: usize,
    from_ranges: usize,
}

fn folded(text: &str) -> Vec<String> {
    words::split(text).into_iter().map(words::fold).collect()
}

/// The stems of the words in `text` that could name something.
pub fn stems(text: &str) -> Vec<String> {
    let words = folded(text);
    words.iter().filter(|word| !FILLER.contains(&word.as_str())).map(words::stem).collect()
}

impl DependencyResolver {
    pub fn new(actions: &[StackAction]) -> Self {
        let stems: Vec<_> = actions.iter().map(|action| stems(&action.text)).collect();
        let (mut by_text, mut by_stem) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, (action, stems)) in actions.iter().zip(&stems).enumerate() {
            by_text.entry(folded(&action.text)).or_default().push(index);
            stems.iter().for_each(|stem| by_stem.entry(stem.clone()).or_default().push(index));
        }
        by_stem.values_mut().for_each(Vec::dedup);
        Self { stems, by_text, by_stem, barrier: 0, from_ranges: 0 }
    }

    /// What the action at `index` waits for. Calls go in the order of the actions.
    pub fn resolve(&mut self, index: usize, dependency: &str) -> ActionNeeds {
        let mut needs = ActionNeeds::default();
        self.add(&mut needs, index, dependency, &["; ", ", ", " and ", " & ", " + "]);
        needs
    }

    /// Tries `text` whole, then in the parts that the first of `separators` in it makes.
    fn add(&mut self, needs: &mut ActionNeeds, index: usize, text: &str, separators: &[&str]) {
        let words = folded(text);
        if let Some(action) = self.with_text(index, &words).or_else(|| self.with_gloss(text)) {
            return needs.actions.push(action);
        }
        if self.add_by_position(needs, index, text, &words) {
            return;
        }
        let at = separators.iter().position(|separator| text.contains(separator));
        let pieces = at.into_iter().flat_map(|at| text.split(separators[at]));
        let pieces = pieces.filter(|piece| !piece.trim().is_empty());
        // One action may have all the words of a list of several.
        let is_list = at.is_some()
            && pieces.clone().all(|piece| self.with_text(index, &folded(piece)).is_some());
        if let Some(action) = self.with_stems(index, &stems(text)).filter(|_| !is_list) {
            return needs.actions.push(action);
        }
        let (mut parts, finer) =
            (ActionNeeds::default(), at.map_or(&[][..], |at| &separators[at + 1..]));
        pieces.for_each(|piece| self.add(&mut parts, index, piece, finer));
        if parts.actions.is_empty() && parts.missing.is_empty() {
            return needs.unclear.push(text.trim().to_owned());
        }
        needs.extend(parts);
    }

    /// Of several actions with one text, the nearest before `index` is meant.
    fn with_text(&self, index: usize, words: &[String]) -> Option<usize> {
        let indexes = self.by_text.get(words).filter(|_| !words.is_empty())?;
        let (before, after) = indexes.split_at(indexes.partition_point(|&other| other < index));
        before.last().or(after.iter().find(|&&other| other != index)).or(after.first()).copied()
    }

    /// "Step 2: prime it" or "priming (step 2)", where the number and the words agree.
    fn with_gloss(&self, text: &str) -> Option<usize> {
        let (before, after) = text.split_once([':', '('])?;
        [(before, after), (after, before)].into_iter().find_map(|(number, gloss)| {
            let action = numbers::single(number)?.checked_sub(1)?;
            let has = |stem: &String| {
                self.by_stem.get(stem).is_some_and(|indexes| indexes.binary_search(&action).is_ok())
            };
            let gloss = stems(gloss);
            (!gloss.is_empty() && gloss.iter().all(has)).then_some(action)
        })
    }

    /// "step 2", "tasks 1 to 3", "the previous step", "all of the above".
    fn add_by_position(
        &mut self,
        needs: &mut ActionNeeds,
        index: usize,
        text: &str,
        words: &[String],
    ) -> bool {
        let words = words.iter().map(String::as_str).filter(|word| !FILLER.contains(word));
        let (steps, rest): (Vec<&str>, Vec<&str>) = words.partition(|word| STEP.contains(word));
        if rest.iter().all(|word| word.parse::<usize>().is_ok() || RANGE.contains(word)) {
            return self.add_by_number(needs, text);
        } else if index == 0 || !rest.iter().all(|w| EARLIER.contains(w) || EVERY.contains(w)) {
            return false;
        } else if rest.iter().any(|w| EVERY.contains(w)) || steps.iter().any(|w| w.ends_with('s')) {
            needs.actions.extend(std::mem::replace(&mut self.barrier, index)..index);
        } else {
            needs.actions.push(index - 1);
        }
        true
    }

    fn add_by_number(&mut self, needs: &mut ActionNeeds, text: &str) -> bool {
        let Some(ranges) = numbers::ranges(text) else { return false };
        let count = self.stems.len();
        let spans =
            ranges.iter().map(|range| count.min(*range.end()).saturating_sub(*range.start()));
        let from_ranges = self.from_ranges.saturating_add(spans.sum());
        if from_ranges > MOST_FROM_RANGES {
            return false;
        }
        self.from_ranges = from_ranges;
        for (first, last) in ranges.into_iter().map(|range| range.into_inner()) {
            needs.actions.extend(first.saturating_sub(1)..last.min(count));
            needs.missing.extend([first, last].into_iter().find(|&end| end == 0 || end > count));
        }
        true
    }

    /// The one earlier action that has all of `stems`, else the one action that starts with them.
    fn with_stems(&self, index: usize, stems: &[String]) -> Option<usize> {
        let lists: Vec<&Vec<usize>> =
            stems.iter().map(|stem| self.by_stem.get(stem)).collect::<Option<_>>()?;
        let rarest = lists.iter().min_by_key(|list| list.len())?;
        if rarest.len() > MOST_CANDIDATES {
            return None;
        }
        let has_all = |other: &usize| lists.iter().all(|list| list.binary_search(other).is_ok());
        let holders: Vec<usize> = rarest.iter().copied().filter(has_all).collect();
        let only = |is_meant: &dyn Fn(usize) -> bool| {
            let mut meant = holders.iter().copied().filter(|&other| is_meant(other));
            meant.next().filter(|_| meant.next().is_none())
        };
        let starts = |other: usize| self.stems[other].starts_with(stems);
        only(&|other| other < index)
            .or_else(|| only(&|other| other < index && starts(other)))
            .or_else(|| {
                let is_possible = stems.len() > 1 && holders.iter().all(|&other| other >= index);
                only(&|other| is_possible && other > index && starts(other))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(dependency: &str) -> ActionNeeds {
        let texts = [
            "Sand and prime the door",
            "Create src/paint.rs",
            "Paint the door blue",
            "Hang the door",
            "Oil the hinges well",
        ];
        let actions = texts.map(|text| StackAction { text: text.into(), ..StackAction::default() });
        DependencyResolver::new(&actions).resolve(3, dependency)
    }

    #[test]
    fn clear_words_name_their_actions() {
        let cases: [(&str, &[usize]); 10] = [
            ("sand and prime the door.", &[0]),
            ("door painted", &[2]),
            ("paint.rs, sanding complete", &[1, 0]),
            ("Paint the door blue; Sand and prime the door", &[2, 0]),
            ("steps 1 and 3", &[0, 2]),
            ("task-2", &[1]),
            ("the previous step", &[2]),
            ("all of the above", &[0, 1, 2]),
            ("Oil the hinges", &[4]),
            ("Hang the door", &[3]),
        ];
        for (dependency, actions) in cases {
            let expected = ActionNeeds { actions: actions.to_vec(), ..ActionNeeds::default() };
            assert_eq!(resolve(dependency), expected, "{dependency}");
        }
    }

    #[test]
    fn the_rest_stays_as_written() {
        for dependency in ["the door", "hinges", "salt and pepper", "done", "?"] {
            let expected =
                ActionNeeds { unclear: vec![dependency.into()], ..ActionNeeds::default() };
            assert_eq!(resolve(dependency), expected);
        }
        assert_eq!(resolve("paint.rs and a dry day").unclear, ["a dry day"]);
        assert_eq!(resolve("step 9").missing, [9]);
    }
}
