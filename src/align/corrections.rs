//! What a project's settings add to entries that it does not own.

use std::collections::BTreeMap;

use super::lexicon::{self, Role};
use super::mentions::Names;
use super::wishes::Wishes;
use crate::config::Correction;
use crate::diagnostic::Diagnostic;
use crate::surface::{Entry, Paths};
use crate::text::{self, words};

pub struct Corrections {
    /// Each entry with the keys of one phrase.
    triggers: Vec<(usize, Vec<String>)>,
    not_for: Vec<(usize, Vec<String>)>,
    pub paths: Vec<(usize, Paths)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Corrections {
    pub fn new(settings: &BTreeMap<String, Correction>, names: &Names, entries: &[Entry]) -> Self {
        let (triggers, not_for, paths, diagnostics) = Default::default();
        let mut all = Self { triggers, not_for, paths, diagnostics };
        for (name, correction) in settings {
            for entry in names.meant_by(name) {
                let keyed = |phrase: &String| (entry, keys(phrase));
                all.triggers.extend(correction.triggers.iter().map(keyed));
                all.not_for.extend(correction.not_for.iter().map(keyed));
                all.paths.push((entry, Paths::new(&correction.paths, None)));
            }
            // The entry may be one that only some of the team have, so only a near miss is told.
            if names.meant_by(name).next().is_none()
                && let Some(help) =
                    text::suggestion(name, entries.iter().map(|entry| entry.name.as_str()))
            {
                let message = format!("`entries` corrects `{name}`, and no entry has that name");
                let note = Diagnostic::note("unknown-entry", message).help(help);
                all.diagnostics.push(note.in_file(crate::config::FILE_NAME));
            }
        }
        all
    }

    /// A phrase holds where `text` has all its words, in any form and order.
    pub fn apply(&self, text: &str, wishes: &mut Wishes) {
        if self.triggers.is_empty() && self.not_for.is_empty() {
            return;
        }
        let said = keys(text);
        let holding = |phrases: &[(usize, Vec<String>)]| -> Vec<usize> {
            let holds =
                |keys: &[String]| !keys.is_empty() && keys.iter().all(|key| said.contains(key));
            phrases.iter().filter(|(_, keys)| holds(keys)).map(|&(entry, _)| entry).collect()
        };
        (wishes.triggered, wishes.excluded) = (holding(&self.triggers), holding(&self.not_for));
    }
}

fn keys(text: &str) -> Vec<String> {
    let keys = words::split(text).into_iter().map(lexicon::key_of_word);
    keys.filter(|key| lexicon::find(key, Role::Stop).is_none()).collect()
}
