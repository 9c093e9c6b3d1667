//! Answers each task from the counts of the entries.

use super::advice;
use super::alignment::{AlignedTask, Match};
use super::corrections::Corrections;
use super::explain::{self, Source};
use super::mentions::Names;
use super::rank::{Corpus, EarlierTasks, Judged, Precedents, Ranker, Spread, Verdict};
use super::request::{PlanQuery, TaskQuery};
use super::terms::Terms;
use super::weights::FIRST_FOR_PART;
use super::wishes::Wishes;
use super::{Options, merges, ties};
use crate::files;
use crate::surface::{Entry, Paths};

/// The pairs of a task and an entry that a thread claims at a time.
const SCORES_IN_BATCH: usize = 300;

pub struct Aligner<'a> {
    pub options: &'a Options,
    pub terms: &'a Terms,
    pub entries: &'a [Entry],
    pub names: &'a Names<'a>,
    pub corpus: Corpus<'a>,
    pub corrections: &'a Corrections,
    /// The entries that are tied to files.
    pub tied: Vec<(usize, &'a Paths)>,
    pub earlier_tasks: EarlierTasks<'a>,
}

impl Aligner<'_> {
    pub fn plan(&self, plan: &PlanQuery) -> Vec<AlignedTask> {
        let topics = Spread::new(self.corpus.in_heads(&plan.topics));
        let is_itself: Vec<bool> =
            self.earlier_tasks.plans.iter().map(|earlier| earlier.holds(plan.tasks)).collect();
        let answer = |(): &mut (), query: &TaskQuery| {
            self.task(query, &topics, &self.earlier_tasks.precedents(query, &is_itself))
        };
        let batch = SCORES_IN_BATCH.div_ceil(self.entries.len() + 1);
        let answers = files::map_in_batches(&plan.queries, batch, || (), answer);
        let (mut aligned, on_topic): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
        if !self.options.independent {
            merges::add(&mut aligned, plan.tasks, &on_topic);
        }
        aligned
    }

    /// The aligned task, and whether its topic led to its first match.
    fn task(
        &self,
        query: &TaskQuery,
        topics: &Spread,
        precedents: &Precedents,
    ) -> (AlignedTask, bool) {
        let task = query.task;
        let mut wishes = Wishes::of(&task.text, &task.detail, &query.refusals, self.names);
        self.corrections.apply(&format!("{}\n{}", task.text, task.opening()), &mut wishes);
        if self.options.by_words_only {
            wishes.named.clear();
        }
        let parts = self.parts(query, topics);
        let firsts = parts.iter().filter_map(|(_, matches)| matches.first());
        let sure = firsts.filter(|first| first.score >= FIRST_FOR_PART.0);
        wishes.for_parts = sure.map(|first| first.candidate.entry).collect();
        let ranker =
            Ranker::new(&self.corpus, self.entries, (query, &query.topic), topics, precedents);
        let mut judged = ranker.judge(&wishes, &ties::of(task, &self.tied));
        judged.truncate(self.options.top);
        let (matches, near) = judged.split_at(judged.partition_point(|one| self.passes(one)));

        let mut advice = Vec::from_iter(advice::split(&parts, self.entries));
        if let Some(first) = matches.first().filter(|_| advice.is_empty()) {
            advice.extend(advice::reword(&ranker, first, self.terms));
        }
        let shown = |judged: &[Judged]| judged.iter().map(|one| self.show(&ranker, one)).collect();
        let aligned = AlignedTask {
            task: task.text.clone(),
            line: task.line,
            work: query.works.label(),
            matches: shown(matches),
            matched: !matches.is_empty(),
            near: shown(near),
            advice,
        };
        (
            aligned,
            matches.first().is_some_and(|first| first.candidate.relevance.evidence.is_on_topic),
        )
    }

    fn passes(&self, judged: &Judged) -> bool {
        judged.confidence.is_some() && judged.score >= self.options.min_score
    }

    /// Each part that the task could be split into, with its matches.
    fn parts<'t>(&self, query: &TaskQuery<'t>, topics: &Spread) -> Vec<(&'t str, Vec<Judged>)> {
        let (mut parts, none) = (Vec::new(), Precedents::default());
        for (text, part) in &query.parts {
            let ranker = Ranker::new(&self.corpus, self.entries, (query, part), topics, &none);
            let mut matches = ranker.judge(&Wishes::of(text, "", &query.refusals, self.names), &[]);
            matches.truncate(self.options.top);
            // The parts share the task's kind of work and language, so those tell no part from another.
            let is_own = |judged: &Judged| {
                judged.verdict == Some(Verdict::Named)
                    || judged.candidate.relevance.evidence.is_on_topic
            };
            matches.retain(|judged| self.passes(judged) && is_own(judged));
            parts.push((*text, matches));
        }
        parts
    }

    fn show(&self, ranker: &Ranker, judged: &Judged) -> Match {
        let index = judged.candidate.entry;
        let entry = &self.entries[index];
        let source = ranker.precedents.closest(index).map(|precedent| {
            let (plan, task) = self.earlier_tasks.earlier[precedent.earlier];
            Source::new(&task.title, &self.earlier_tasks.plans[plan].file, task.line)
        });
        let (why, general) = super::why::of(ranker, judged, source.as_ref());
        Match {
            kind: entry.kind,
            name: entry.name.clone(),
            file: entry.file.clone(),
            score: judged.score,
            confidence: judged.confidence.filter(|_| self.passes(judged)),
            why,
            general,
            is_ruled_out: judged.is_vetoed() && judged.verdict != Some(Verdict::Ungrounded),
            explain: self.options.explain.then(|| explain::explain(ranker, judged, source)),
            grounds: ranker.grounds(judged),
            entry: index,
        }
    }
}
