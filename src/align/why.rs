//! A few words on why an entry is there.

use super::explain::PrecedentSource;
use super::query::Link;
use super::rank::{Candidate, Judged, Ranker, Verdict};
use super::ties::SOURCE_ROOTS;
use crate::text;

/// A kind of work, a language or a precedent is named from this strength on.
const TELLING: f32 = 0.4;
/// For these, the file, the earlier task or the words say more than the rule.
const TOLD_BY_EVIDENCE: [Verdict; 6] = [
    Verdict::Tied,
    Verdict::Precedent,
    Verdict::Part,
    Verdict::Work,
    Verdict::Language,
    Verdict::Ungrounded,
];
const MOST_WORDS: usize = 3;
const LONGEST_WORD: usize = 30;

pub struct Why {
    pub text: String,
    /// The entry suits any code of the plan, and not this task above others.
    pub is_general: bool,
    /// It shares nothing with the task but words such as "add".
    pub is_empty: bool,
}

pub fn of(ranker: &Ranker, judged: &Judged, source: Option<&PrecedentSource>) -> Why {
    let (candidate, works) = (&judged.candidate, &ranker.query.works);
    if let Some(verdict) = judged.verdict.filter(|it| !TOLD_BY_EVIDENCE.contains(it)) {
        let retirement = ranker.entries[candidate.entry].retirement();
        let text = retirement.unwrap_or_else(|| verdict.reason().to_owned());
        return Why { text, is_general: false, is_empty: false };
    }
    let purpose = &candidate.purpose;
    let mut reasons = Vec::new();
    reasons.extend(candidate.tie.iter().map(|tie| format!("tied to {}", tie.file)));
    let technology = purpose.technology.map(|it| format!("{} ", it.label())).unwrap_or_default();
    let is_general = purpose.for_language() * works.coding >= TELLING && reasons.is_empty();
    match purpose.work {
        Some(work) if purpose.for_work() >= TELLING => {
            reasons.push(format!("{technology}{} work", work.label()))
        }
        _ if is_general || purpose.for_tool() >= TELLING => {
            reasons.push(format!("{technology}code"))
        }
        _ if candidate.described >= TELLING => reasons.push(format!("{} work", works.label())),
        _ => {}
    }
    if let Some(source) =
        source.filter(|_| ranker.precedents.scores.share(candidate.entry) >= TELLING)
    {
        reasons.push(format!("cited at {}:{}", source.file, source.line));
    }
    let mut words = shared_words(ranker, candidate, false);
    if reasons.is_empty() && words.is_empty() && ranker.names_paths(candidate.entry) {
        reasons.push("it has words of the task's paths".to_owned());
    } else if reasons.is_empty() {
        words = shared_words(ranker, candidate, true);
    }
    if !words.is_empty() && !is_general && reasons.len() < 2 {
        reasons.push(format!("\"{}\"", words.join("\", \"")));
    }
    let is_empty = reasons.is_empty() && ranker.query.task.detail.is_empty();
    if is_empty {
        reasons.push("only words that any task may hold".to_owned());
    } else if reasons.is_empty() {
        reasons.push("words of the task's detail".to_owned());
    }
    Why { text: reasons.join("; "), is_general, is_empty }
}

/// The task's words that earned most. Beside another reason, only those in the entry's head count.
fn shared_words(ranker: &Ranker, candidate: &Candidate, is_only_reason: bool) -> Vec<String> {
    let mut earned = ranker.clues.earned(candidate.entry);
    earned.retain(|(clue, posting, _)| {
        let is_telling = posting.is_in_head && !clue.is_in_path && clue.link != Link::Technology;
        // Most of a project's lessons are in its language, and most of its files under `src`.
        let says_nothing = clue.is_glue
            || (candidate.is_lesson && clue.link == Link::Technology)
            || (clue.is_in_path && clue.source.split(' ').any(|word| SOURCE_ROOTS.contains(&word)));
        !says_nothing && (is_only_reason || is_telling)
    });
    earned.sort_by(|a, b| b.2.total_cmp(&a.2));
    let least = earned.first().map_or(0.0, |best| best.2 / 4.0);
    let mut words: Vec<String> = Vec::new();
    for (clue, ..) in earned.iter().take_while(|(.., points)| *points >= least) {
        let word = text::shorten(&clue.source.to_lowercase(), LONGEST_WORD);
        let is_new = |known: &String| !known.contains(&word) && !word.contains(known);
        if words.len() < MOST_WORDS && words.iter().all(is_new) {
            words.push(word);
        }
    }
    words
}
