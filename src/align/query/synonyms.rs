//! A project's own synonyms, from its settings.

use std::collections::BTreeSet;

use super::tokens::TaskWord;
use crate::align::lexicon;

pub struct Synonyms(Vec<Group>);

pub struct Group {
    pub label: String,
    pub keys: BTreeSet<String>,
}

impl Synonyms {
    pub fn new(groups: &[Vec<String>]) -> Self {
        let group = |phrases: &Vec<String>| {
            let keys = phrases.iter().map(|phrase| lexicon::key_of(phrase));
            Group { label: phrases.join(" = "), keys: keys.filter(|key| !key.is_empty()).collect() }
        };
        Self(groups.iter().map(group).collect())
    }

    /// Each group that `tokens` spell a member of, with the tokens that do.
    pub fn spelled_in<'t, 'w>(
        &self,
        tokens: &'t [TaskWord<'w>],
    ) -> Vec<(&Group, &'t [TaskWord<'w>])> {
        let run_of = |key: &String| {
            let spells = |run: &&[TaskWord]| run.iter().map(|token| &token.key).eq(key.split(' '));
            tokens.windows(key.split(' ').count()).find(spells)
        };
        self.0
            .iter()
            .filter_map(|group| Some((group, group.keys.iter().find_map(run_of)?)))
            .collect()
    }
}
