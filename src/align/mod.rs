//! Aligns tasks with the entries of a surface.
//!
//! The tasks are read first (`request`, `query`), so that the one pass over the entries counts only
//! their terms (`count`). Then `rank` scores, `advice` comments and `vocabulary` packs the budget.

mod advice;
mod alignment;
mod count;
mod draft;
mod eval;
mod explain;
mod lexicon;
mod likeness;
mod manifests;
mod mentions;
mod options;
#[cfg(test)]
mod plain;
mod query;
mod rank;
mod request;
mod technology;
mod terms;
mod vocabulary;

pub use advice::Change;
pub use alignment::{AlignedTask, Alignment, Confidence, Match};
pub use draft::align_draft;
pub use eval::{Evaluation, Miss, evaluate};
pub use explain::Explanation;
pub use likeness::{Profiles, keywords};
pub use options::Options;

use crate::error::Result;
use crate::files;
use crate::plan::Task;
use crate::surface::{Entry, Index, Surface};
use alignment::Coverage;
use count::{Counter, Openings};
use mentions::Names;
use rank::{Corpus, Evidence, Judged, Ranker};
use request::{Question, Request};

/// More entries are judged than shown, since a vetoed one gives up its place.
const CANDIDATES: usize = 16;
/// The pairs of a task and an entry that a thread claims at a time.
const SCORES_IN_BATCH: usize = 300;

pub fn align(tasks: &[Task], surface: &Surface, options: &Options) -> Result<Alignment> {
    align_request(&Request::new(&[tasks], options)?, surface, options)
}

/// `request` holds one plan.
fn align_request(request: &Request, surface: &Surface, options: &Options) -> Result<Alignment> {
    let (index, mut plans) = answer(request, surface, options)?;
    let aligned = plans.pop().unwrap_or_default();
    let (vocabulary, dropped) = vocabulary::pack(&aligned, &index.entries, options.token_budget);
    let index_stats = index.stats();
    files::drop_aside(index.entries);
    Ok(Alignment {
        coverage: Coverage::of(&aligned),
        tasks: aligned,
        vocabulary_tokens: vocabulary.iter().map(|hint| hint.tokens).sum(),
        vocabulary,
        dropped,
        index_stats,
        top_k: options.top,
        min_score: options.min_score,
        token_budget: options.token_budget,
        diagnostics: index.diagnostics,
    })
}

/// The aligned tasks of each plan, as [`align`] gives them, from one pass over the surface.
pub fn align_together(
    plans: &[&[Task]],
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    answer(&Request::new(plans, options)?, surface, options)
}

fn answer(
    request: &Request,
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    let openings = Openings::of(&request.terms);
    let counter = || Counter::new(&request.terms, &openings, options.content_cap);
    let (index, counts) = surface.scan(counter, Counter::count)?;

    let corpus = Corpus::new(&counts, request.terms.len());
    let names = Names::of(&index.entries);
    let aligner = Aligner { request, corpus: &corpus, entries: &index.entries, names, options };
    let answer = |scratch: &mut _, question: &_| aligner.answer(question, scratch);
    let batch = SCORES_IN_BATCH.div_ceil(counts.len() + 1);
    let answers = files::map_in_batches(&request.questions, batch, Vec::new, answer);
    let mut answers = answers.into_iter();
    let of_plan = |tasks: &&[Task]| {
        let (mut aligned, on_topic): (Vec<_>, Vec<_>) = answers.by_ref().take(tasks.len()).unzip();
        if !options.independent {
            advice::add_merges(&mut aligned, tasks, &on_topic);
        }
        aligned
    };
    let plans = request.plans.iter().map(of_plan).collect();
    files::drop_aside(counts);
    Ok((index, plans))
}

struct Aligner<'a> {
    request: &'a Request<'a>,
    corpus: &'a Corpus<'a>,
    entries: &'a [Entry],
    names: Names<'a>,
    options: &'a Options,
}

impl Aligner<'_> {
    /// The aligned task, and whether more than a technology led to its first match.
    fn answer(&self, question: &Question, scratch: &mut Vec<Evidence>) -> (AlignedTask, bool) {
        let ranker = Ranker::new(self.corpus, &question.whole, &question.around);
        let judged = self.judge(&ranker, &question.task.text, scratch);
        let (matches, near) = judged.split_at(judged.partition_point(|one| self.passes(one)));

        let mut advice = Vec::from_iter(self.split(question, scratch));
        if let Some(first) = matches.first().filter(|_| advice.is_empty()) {
            let entry = &self.entries[first.ranked.entry];
            advice.extend(advice::reword(&ranker, first, entry, &self.request.terms));
        }
        let shown = |judged: &[Judged]| judged.iter().map(|one| self.show(&ranker, one)).collect();
        let aligned = AlignedTask {
            task: question.task.text.clone(),
            line: question.task.line,
            matches: shown(matches),
            matched: !matches.is_empty(),
            near: shown(near),
            advice,
        };
        (aligned, matches.first().is_some_and(|first| first.ranked.evidence.is_on_topic))
    }

    fn judge(&self, ranker: &Ranker, text: &str, scratch: &mut Vec<Evidence>) -> Vec<Judged> {
        let is_glue = ranker.clues.iter().all(|weighed| weighed.clue.is_glue);
        let best = if is_glue { Vec::new() } else { ranker.best(CANDIDATES, scratch) };
        let mut judged = rank::judge(ranker, &self.names.named_in(text), best);
        judged.truncate(self.options.top);
        judged
    }

    fn passes(&self, judged: &Judged) -> bool {
        judged.confidence.is_some() && judged.score >= self.options.min_score
    }

    fn split(&self, question: &Question, scratch: &mut Vec<Evidence>) -> Option<advice::Advice> {
        let mut parts = Vec::new();
        for (text, query) in &question.parts {
            let ranker = Ranker::new(self.corpus, query, &question.around);
            let mut matches = self.judge(&ranker, text, scratch);
            matches.retain(|judged| self.passes(judged));
            parts.push((*text, matches));
        }
        advice::split(&parts, self.entries)
    }

    fn show(&self, ranker: &Ranker, judged: &Judged) -> Match {
        let entry = &self.entries[judged.ranked.entry];
        Match {
            kind: entry.kind,
            name: entry.name.clone(),
            file: entry.file.clone(),
            score: judged.score,
            confidence: judged.confidence.filter(|_| self.passes(judged)),
            explain: self.options.explain.then(|| explain::explain(ranker, judged)),
            entry: judged.ranked.entry,
        }
    }
}
