//! Applies a change of mind to the action before it: "Use Redis. Scratch that, use a map."

use super::retraction;
use super::sentence::{Position, Sentence};
use super::state::{ClauseReader, Correction, FoundAction};
use crate::decompose::lexicon::Tokens;
use crate::decompose::reading::{Basis, OrderWord, Understanding};
use crate::record::Ambiguity;

impl ClauseReader<'_> {
    /// Takes the words of a correction off the start of `sentence`, if there is work to correct.
    pub fn take_correction(&mut self, sentence: &mut Sentence) {
        let last = self.found.iter().rposition(|found| found.action.basis != Basis::Implied);
        let last = last.filter(|&last| self.found[last].action.sentence == self.sentence);
        let is_item = matches!(sentence.position, Position::Item { .. });
        if let Some(retraction) = retraction::at(&sentence.tokens).filter(|_| !is_item)
            && let Some(action) = last
        {
            let words = sentence.tokens.source(self.text);
            sentence.tokens.drain(..retraction.length);
            let (sequel, is_outright) = (self.sentence + 1, retraction.is_outright);
            self.corrections.push(Correction { action, words, sequel, is_outright });
        }
    }
}

/// Marks each action that was dropped or replaced. One that was only corrected keeps the words of
/// that as its detail. Either way the reading is a guess, so the person is asked.
pub fn apply(corrections: &[Correction], found: &mut [FoundAction], request: &mut Understanding) {
    for Correction { action, words, sequel, is_outright } in corrections {
        let (earlier, later) = found.split_at_mut(action + 1);
        let next = later.iter().map(|it| &it.action).find(|it| it.basis != Basis::Implied);
        let next = next.filter(|next| next.sentence == *sequel && next.basis != Basis::Guessed);
        // "On second thought, also…" only adds.
        if !is_outright && next.is_some_and(|next| next.link != OrderWord::None) {
            continue;
        }
        let text = earlier[*action].action.text.clone();
        let suggestion = if *is_outright || next.is_some() {
            earlier[*action].is_taken_back = true;
            let implied = later.iter_mut().take_while(|it| it.action.basis == Basis::Implied);
            implied.for_each(|it| it.is_taken_back = true);
            format!("\"{text}\" was read as taken back, and is no task. Is that meant?")
        } else {
            earlier[*action].action.add_detail(words);
            format!("How does \"{words}\" change \"{text}\"? Say what is wanted now.")
        };
        request.doubts.push(Ambiguity { text: words.clone(), suggestion });
        request.corrections += 1;
    }
}
