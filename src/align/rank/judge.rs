//! From the signals of each candidate to an order, and to a score that means the same everywhere.

use libm::{expf, logf};

use super::signals::{self, Standing};
use super::table::{LEVEL, LevelRow, ORDER};
use super::{Candidate, Ranker};
use crate::align::confidence::{Confidence, POSSIBLE, STRONG};
use crate::align::technology::{self, Fit};
use crate::align::ties::Tie;
use crate::align::weights::{
    CLOSE_PRECEDENT, FEW_ENTRIES, FIRST_FOR_PART, SURE_LANGUAGE, SURE_WORK, TIED_TO_FILE,
    TIED_TO_FOLDER,
};
use crate::align::wishes::Wishes;

const NAMED: u32 = 100;
/// Below this, a kind of work or a language is no ground for a match.
const FAINT: f32 = 0.3;

#[derive(Debug, Clone)]
pub struct Judged {
    pub candidate: Candidate,
    pub standing: Standing,
    pub log_odds: f32,
    pub score: u32,
    pub confidence: Option<Confidence>,
    pub verdict: Option<Verdict>,
}

/// A rule that decides an entry's score, whatever its signals say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Named,
    Triggered,
    Tied,
    Precedent,
    Part,
    Language,
    Work,
    Refused,
    Retired,
    NotForThis,
    OtherPackage,
    OtherTechnology,
    NoSignOfVendor,
    Ungrounded,
}

impl Verdict {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Named => "the task names it",
            Self::Triggered => "the task says a phrase that the settings give it",
            Self::Tied => "the task touches a file that it is tied to",
            Self::Precedent => "an earlier task that is much like this one cites it",
            Self::Part => "it suits one part of the task",
            Self::Language => "it is the general entry for the task's language",
            Self::Work => "it is for the task's kind of work",
            Self::Refused => "the task says not to use it",
            Self::Retired => "it no longer holds",
            Self::NotForThis => "its author or the settings say that it is not for this",
            Self::OtherPackage => "it belongs to a package that the task does not touch",
            Self::OtherTechnology => "it is for another technology",
            Self::NoSignOfVendor => "it is for a vendor of which the task shows no sign",
            Self::Ungrounded => {
                "its name, description and triggers say nothing of the task's topic"
            }
        }
    }

    pub fn is_veto(self) -> bool {
        !matches!(
            self,
            Self::Named
                | Self::Triggered
                | Self::Tied
                | Self::Precedent
                | Self::Part
                | Self::Language
                | Self::Work
        )
    }
}

impl Judged {
    /// Whether the task or the settings call for it outright.
    pub fn is_asked_for(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Named | Verdict::Triggered))
    }

    pub fn is_vetoed(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_veto)
    }
}

/// What a score rests on, for a caller that speaks unasked and so must not go by chance words.
#[derive(Debug, Clone, Copy, Default)]
pub struct Grounds {
    /// Its relevance, which is near 1 where the task says the entry's subject outright. A reason
    /// that is better than any word, such as a tie to the task's file, counts as 1.
    pub topic: f32,
    /// From 0 to 1: how surely it is made for the task's kind of work.
    pub work: f32,
}

impl Ranker<'_> {
    pub fn grounds(&self, one: &Judged) -> Grounds {
        let work = signals::work(self, &one.candidate);
        let is_for_work_alone = work >= FAINT && one.candidate.purpose.technology.is_none();
        let topic = match one.verdict {
            Some(Verdict::Named | Verdict::Triggered | Verdict::Tied | Verdict::Precedent) => 1.0,
            _ if one.is_vetoed() => 0.0,
            // Files and detail find a lesson better than the words that make its relevance.
            _ if one.candidate.is_lesson && one.score >= STRONG => 1.0,
            _ if one.candidate.tie.as_ref().is_some_and(Tie::is_narrow) => 1.0,
            // "Extract" hints at refactoring, and is also done to prices and archives.
            _ if is_for_work_alone && one.candidate.relevance.evidence.head_words < 1.0 => 0.0,
            _ => one.candidate.relevance.total,
        };
        Grounds { topic, work }
    }

    /// The candidates, best first. Scores never rise down the list.
    pub fn judge(&self, wishes: &Wishes, ties: &[(usize, Tie)]) -> Vec<Judged> {
        let certain =
            wishes.named.iter().chain(&wishes.triggered).chain(&wishes.for_parts).copied();
        let judge = |candidate: Candidate| Judged {
            standing: Standing { order: self.order(&candidate), ..Standing::default() },
            verdict: self.verdict(&candidate, wishes),
            candidate,
            log_odds: 0.0,
            score: 0,
            confidence: None,
        };
        let mut all: Vec<Judged> = self.candidates(certain, ties).into_iter().map(judge).collect();
        // A lesson and a skill are no rivals: a task can need the best of each.
        all.sort_by(|a, b| {
            let class = |one: &Judged| (one.candidate.is_lesson, one.is_vetoed());
            class(a).cmp(&class(b)).then(b.standing.order.total_cmp(&a.standing.order))
        });
        for rivals in all.chunk_by_mut(|a, b| a.candidate.is_lesson == b.candidate.is_lesson) {
            self.score(rivals, wishes);
        }
        let in_order_named =
            |one: &Judged| wishes.named.iter().position(|&it| it == one.candidate.entry);
        all.sort_by_key(|one| (std::cmp::Reverse(one.score), one.is_vetoed(), in_order_named(one)));
        all
    }

    fn order(&self, candidate: &Candidate) -> f32 {
        let class = usize::from(candidate.is_lesson);
        let rows = ORDER.iter().filter(|row| row.weights[class] != 0.0);
        rows.map(|row| row.weights[class] * (row.signal)(self, candidate)).sum()
    }

    /// `rivals` are in order, with the vetoed ones last.
    fn score(&self, rivals: &mut [Judged], wishes: &Wishes) {
        let best = rivals[0].standing.order;
        let contenders = rivals.iter().filter(|one| !one.is_vetoed());
        let mass: f32 = contenders.map(|one| expf(one.standing.order - best)).sum();
        let mut most = NAMED - 1;
        for one in rivals {
            one.standing.shortfall = (best - one.standing.order).max(0.0);
            one.standing.contenders = logf(mass.max(1.0));
            let class = usize::from(one.candidate.is_lesson);
            let term = |row: &LevelRow| {
                row.weights[class] * (row.signal)(self, &one.candidate, &one.standing)
            };
            one.log_odds = LEVEL.iter().map(term).sum();
            let fitted = ((100.0 / (1.0 + expf(-one.log_odds))).round() as u32).clamp(1, most);
            most = fitted;
            one.score = match one.verdict {
                Some(Verdict::Named) => NAMED,
                Some(Verdict::Triggered) => fitted.max(STRONG),
                Some(verdict) if verdict.is_veto() => fitted.min(POSSIBLE - 1),
                _ => {
                    let least = self
                        .least_score(&one.candidate, wishes)
                        .filter(|&(least, _)| least > fitted);
                    one.verdict = least.map(|(_, verdict)| verdict);
                    least.map_or(fitted, |(least, _)| least)
                }
            };
            one.confidence = Confidence::of(one.score);
        }
    }

    /// Labelled cases are too few to fit a weight for each plain reason that a user would expect.
    fn least_score(&self, candidate: &Candidate, wishes: &Wishes) -> Option<(u32, Verdict)> {
        let Candidate { entry, tie, is_lesson, .. } = candidate;
        let likeness = self.precedents.closest(*entry).map_or(0.0, |closest| closest.likeness);
        // Plans cite lessons by the handful, so one like task says less of each.
        let is_close = !is_lesson
            && likeness >= CLOSE_PRECEDENT.0
            && self.precedents.scores.share(*entry) >= 0.5;
        let is_for_work = !is_lesson
            && self.entries.len() <= FEW_ENTRIES
            && signals::work(self, candidate) >= SURE_WORK.0;
        let rules = [
            (tie.as_ref().is_some_and(|tie| tie.narrowness == 1.0), TIED_TO_FILE, Verdict::Tied),
            (tie.as_ref().is_some_and(Tie::is_narrow), TIED_TO_FOLDER, Verdict::Tied),
            (is_close, CLOSE_PRECEDENT.1, Verdict::Precedent),
            (wishes.for_parts.contains(entry), FIRST_FOR_PART.1, Verdict::Part),
            (is_for_work, SURE_WORK.1, Verdict::Work),
            (
                !is_lesson && signals::language(self, candidate) >= SURE_LANGUAGE.0,
                SURE_LANGUAGE.1,
                Verdict::Language,
            ),
        ];
        rules.into_iter().find(|(holds, ..)| *holds).map(|(_, least, verdict)| (least, verdict))
    }

    fn verdict(&self, candidate: &Candidate, wishes: &Wishes) -> Option<Verdict> {
        let Candidate { entry, relevance, tie, .. } = candidate;
        let evidence = &relevance.evidence;
        let is_tied = tie.as_ref().is_some_and(Tie::is_narrow);
        // A lesson's name tells a story, and the technologies in it limit nothing.
        let fit = if candidate.is_lesson { Fit::Fits } else { relevance.fit };
        let rules = [
            (self.entries[*entry].status.is_some(), Verdict::Retired),
            (wishes.refused.contains(entry), Verdict::Refused),
            (wishes.named.contains(entry), Verdict::Named),
            (wishes.excluded.contains(entry), Verdict::NotForThis),
            (wishes.triggered.contains(entry), Verdict::Triggered),
            (is_tied, Verdict::Tied),
            (self.is_for_other_package(*entry), Verdict::OtherPackage),
            (!self.is_grounded(candidate), Verdict::Ungrounded),
            (matches!(fit, Fit::Rival(_)), Verdict::OtherTechnology),
            (
                matches!(fit, Fit::Unmentioned(it) if technology::is_vendor(it)),
                Verdict::NoSignOfVendor,
            ),
            (evidence.excluded > evidence.points.total, Verdict::NotForThis),
        ];
        rules.into_iter().find(|(holds, _)| *holds).map(|(_, verdict)| verdict)
    }

    /// Whether more than its body, or a word in a path, speaks for an entry.
    fn is_grounded(&self, candidate: &Candidate) -> bool {
        let Candidate { entry, relevance, purpose, tie, .. } = candidate;
        let by_purpose = [
            purpose.for_work(),
            purpose.for_language() * self.query.works.coding,
            purpose.for_tool() * purpose.served,
            candidate.described,
        ];
        // Most of a project's lessons are in its language, so that says nothing of one.
        let by_words = match candidate.is_lesson {
            true => relevance.evidence.is_on_topic || self.names_paths(*entry),
            false => relevance.evidence.is_in_head,
        };
        by_words
            || by_purpose.iter().any(|&figure| figure >= FAINT)
            || tie.is_some()
            || self.precedents.scores.value(*entry) > 0.0
            || (self.length == 1.0 && self.passage.head.value(*entry) > 0.0)
    }

    fn is_for_other_package(&self, entry: usize) -> bool {
        let Some(scope) = self.entries[entry].scope.as_deref() else { return false };
        // A file's name alone, or a path from the package's own folder, could lie anywhere.
        let top = scope.split('/').next().unwrap_or(scope);
        let mut rooted = self
            .query
            .task
            .files
            .iter()
            .filter(|file| file.split('/').next() == Some(top))
            .peekable();
        rooted.peek().is_some() && !rooted.any(|file| std::path::Path::new(file).starts_with(scope))
    }
}
