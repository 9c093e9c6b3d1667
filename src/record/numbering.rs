//! How a reply's dependencies name its actions: by id, or by counting from 0 or from 1.

use std::collections::HashMap;

use serde_json::Value;

use super::fields::{bare, items};
use super::numbers;

pub struct ActionNumbering {
    /// The index of each action that has an id.
    ids: HashMap<String, usize>,
    action_count: usize,
    zero_is_none: bool,
    /// A dependency is 0 alone, so "step 2" is the third action.
    names_zero: bool,
    /// Some dependency has a 0, alone or in a list such as "0, 1".
    counts_from_zero: bool,
}

impl ActionNumbering {
    /// `waits` has the dependency of each action. Each comes back as an array of single ones.
    pub fn read(ids: HashMap<String, usize>, waits: &[&Value]) -> (Self, Vec<Value>) {
        // The first action cannot wait for itself, so there 0 stands for none.
        let zero_is_none = waits.first().is_some_and(|wait| has_zero(wait));
        let names_zero = !zero_is_none && waits.iter().any(|wait| has_zero(wait));
        let action_count = waits.len();
        let numbering =
            Self { ids, action_count, zero_is_none, names_zero, counts_from_zero: false };
        let split = |wait| items(wait).iter().flat_map(|item| numbering.split(item)).collect();
        let waits: Vec<Value> = waits.iter().copied().map(split).collect();
        (Self { counts_from_zero: waits.iter().any(has_zero), ..numbering }, waits)
    }

    /// The index of the action that `item` names by id or number.
    pub fn index(&self, item: &Value) -> Option<usize> {
        let word = bare(item);
        let by_number = || {
            let number: usize = word.parse().ok().filter(|_| self.ids.is_empty())?;
            number.checked_sub(usize::from(!self.counts_from_zero))
        };
        let by_index = || word.strip_prefix("actionstack[")?.strip_suffix(']')?.parse().ok();
        let index = self.ids.get(&word).copied().or_else(by_number).or_else(by_index);
        index.or_else(|| self.displaced(&word)).filter(|&index| index < self.action_count)
    }

    /// "T1, T2" is a list too.
    fn split(&self, item: &Value) -> Vec<Value> {
        let whole = bare(item);
        let listed = whole.replace(" and ", ",");
        let parts = listed.splitn(self.action_count + 1, [',', ';']).map(str::trim);
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let is_list = parts.len() > 1 && !self.is_reference(&whole);
        if is_list && parts.iter().all(|part| self.is_reference(part)) {
            return parts.into_iter().map(Value::from).collect();
        }
        if self.zero_is_none && is_zero(item) { Vec::new() } else { vec![item.clone()] }
    }

    fn is_reference(&self, word: &str) -> bool {
        self.ids.contains_key(word)
            || word.parse::<usize>().is_ok()
            || self.displaced(word).is_some()
    }

    /// The action that "Step 2" means, if the reply counts so that this is not its second action.
    fn displaced(&self, word: &str) -> Option<usize> {
        let number = numbers::single(word)?;
        let index = if self.ids.is_empty() {
            self.names_zero.then_some(number)
        } else {
            self.ids.get(&number.to_string()).copied()
        };
        index.filter(|&index| number.checked_sub(1) != Some(index))
    }
}

fn is_zero(item: &Value) -> bool {
    numbers::single(&bare(item)) == Some(0)
}

fn has_zero(wait: &Value) -> bool {
    items(wait).iter().any(is_zero)
}
