//! Answers each task from the counts of the entries.

use super::advice;
use super::alignment::{AlignedTask, Match};
use super::corrections::Corrections;
use super::explain::{self, PrecedentSource};
use super::mentions::Names;
use super::query::Query;
use super::rank::{Corpus, EarlierTasks, Judged, Pool, Precedents, Ranker, Spread, Verdict};
use super::request::{PlanQuery, TaskQuery};
use super::terms::Terms;
use super::weights::FIRST_FOR_PART;
use super::wishes::Wishes;
use super::{Options, skim, ties, why};
use crate::surface::{Entry, Paths};

/// The pairs of a task and an entry that a thread claims at a time.
const SCORES_IN_BATCH: usize = 300;

pub struct Aligner<'a> {
    pub options: &'a Options,
    pub terms: &'a Terms,
    pub entries: &'a [Entry],
    pub names: &'a Names<'a>,
    pub corpus: Corpus,
    pub corrections: &'a Corrections,
    /// The entries that are tied to files.
    pub tied: Vec<(usize, &'a Paths)>,
    pub earlier_tasks: EarlierTasks<'a>,
}

/// What the tasks of one plan share.
pub struct PlanContext {
    topics: Spread,
    /// By the index of an earlier plan, whether it is this one.
    is_itself: Vec<bool>,
}

impl Aligner<'_> {
    pub fn context(&self, plan: &PlanQuery) -> PlanContext {
        let is_itself = self.earlier_tasks.plans.iter().map(|it| it.holds(plan.tasks)).collect();
        PlanContext { topics: Spread::new(self.corpus.in_heads(&plan.topics)), is_itself }
    }

    /// How many tasks a thread claims at a time.
    pub fn batch(&self) -> usize {
        SCORES_IN_BATCH.div_ceil(self.entries.len() + 1)
    }

    /// The entries that could be the task's answer, as far as the heads of skimmed ones tell.
    pub fn shortlist(&self, query: &TaskQuery, context: &PlanContext) -> Vec<usize> {
        let pool = Pool::all(&self.corpus, query);
        let precedents = self.earlier_tasks.precedents(query, &context.is_itself);
        let ranker = self.ranker((query, &query.topic), context, &precedents, &pool);
        let whole = ranker.judge(&self.wishes(query), &ties::of(query.task, &self.tied));
        let parts = self.parts(query, context, &pool).map(|(_, all)| (all, skim::FOR_PART));
        let mut shortlist = Vec::new();
        for (judged, most) in parts.chain([(whole, skim::FOR_TASK)]) {
            let entries = judged.iter().map(|one| one.candidate.entry);
            let (skimmed, read): (Vec<_>, Vec<_>) =
                entries.partition(|&entry| self.corpus.entries[entry].is_skimmed);
            shortlist.extend(skimmed.into_iter().take(most).chain(read.into_iter().take(most)));
        }
        shortlist.sort_unstable();
        shortlist.dedup();
        shortlist
    }

    fn wishes(&self, query: &TaskQuery) -> Wishes {
        let task = query.task;
        let mut wishes = Wishes::of(&task.text, &task.detail, &query.refusals, self.names);
        self.corrections.apply(&format!("{}\n{}", task.text, task.opening()), &mut wishes);
        if self.options.by_words_only {
            wishes.named.clear();
        }
        wishes
    }

    fn ranker<'r>(
        &'r self,
        queries: (&'r TaskQuery, &'r Query),
        context: &'r PlanContext,
        precedents: &'r Precedents,
        pool: &'r Pool,
    ) -> Ranker<'r> {
        Ranker::new(&self.corpus, self.entries, queries, &context.topics, precedents, pool)
    }

    /// The aligned task, and whether its topic led to its first match.
    pub fn task(
        &self,
        query: &TaskQuery,
        context: &PlanContext,
        pool: &Pool,
    ) -> (AlignedTask, bool) {
        let task = query.task;
        let matches_of = |(text, all)| (text, self.own_matches(all));
        let parts: Vec<_> = self.parts(query, context, pool).map(matches_of).collect();
        let firsts = parts.iter().filter_map(|(_, matches)| matches.first());
        let sure = firsts.filter(|first| first.score >= FIRST_FOR_PART.0);
        let for_parts = sure.map(|first| first.candidate.entry).collect();
        let wishes = Wishes { for_parts, ..self.wishes(query) };
        let precedents = self.earlier_tasks.precedents(query, &context.is_itself);
        let ranker = self.ranker((query, &query.topic), context, &precedents, pool);
        let mut judged = ranker.judge(&wishes, &ties::of(task, &self.tied));
        self.keep_top(&mut judged);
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

    /// Lessons pile up as a project ages, and must not take every place from the skill that the task
    /// needs. So the best match that is no lesson keeps the last one.
    fn keep_top(&self, judged: &mut Vec<Judged>) {
        let top = self.options.top;
        let skill = judged.iter().position(|one| !one.candidate.is_lesson && self.passes(one));
        if let Some(at) =
            skill.filter(|&at| top > 1 && at >= top && !judged[top - 1].is_asked_for())
        {
            judged.swap(top - 1, at);
        }
        judged.truncate(top);
    }

    fn passes(&self, judged: &Judged) -> bool {
        judged.confidence.is_some() && judged.score >= self.options.min_score
    }

    /// Each part that the task could be split into, with its candidates.
    fn parts<'t>(
        &self,
        query: &TaskQuery<'t>,
        context: &PlanContext,
        pool: &Pool,
    ) -> impl Iterator<Item = (&'t str, Vec<Judged>)> {
        query.parts.iter().map(move |(text, part)| {
            let wishes = Wishes::of(text, "", &query.refusals, self.names);
            let none = Precedents::default();
            (*text, self.ranker((query, part), context, &none, pool).judge(&wishes, &[]))
        })
    }

    /// The matches that a part gets by its own topic or by name. All parts share the task's kind of
    /// work and language, so those tell no part from another.
    fn own_matches(&self, mut judged: Vec<Judged>) -> Vec<Judged> {
        let is_own = |one: &Judged| {
            one.verdict == Some(Verdict::Named) || one.candidate.relevance.evidence.is_on_topic
        };
        judged.truncate(self.options.top);
        judged.retain(|one| self.passes(one) && is_own(one));
        judged
    }

    fn show(&self, ranker: &Ranker, judged: &Judged) -> Match {
        let index = judged.candidate.entry;
        let entry = &self.entries[index];
        let source = ranker.precedents.closest(index).map(|precedent| {
            let (plan, task) = self.earlier_tasks.earlier[precedent.earlier];
            PrecedentSource::new(&task.title, &self.earlier_tasks.plans[plan].file, task.line)
        });
        let why = why::of(ranker, judged, source.as_ref());
        Match {
            kind: entry.kind,
            name: entry.name.clone(),
            file: entry.file.clone(),
            score: judged.score,
            confidence: judged.confidence.filter(|_| self.passes(judged)),
            why: why.text,
            general: why.is_general,
            is_ruled_out: judged.is_vetoed()
                && (judged.verdict != Some(Verdict::Ungrounded) || why.is_empty),
            explain: self.options.explain.then(|| explain::explain(ranker, judged, source)),
            grounds: ranker.grounds(judged),
            entry: index,
        }
    }
}
