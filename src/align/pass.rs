//! The steps of an alignment, in order, for any number of plans.

use super::aligner::{Aligner, PlanContext};
use super::alignment::{AlignedTask, Alignment, Coverage};
use super::corrections::Corrections;
use super::count::{Counter, Counters, Counts, Openings};
use super::history::{self, Earlier, EarlierPlan};
use super::mentions::Names;
use super::rank::{Corpus, EarlierTasks, Pool};
use super::request::{PlanQuery, Request, Subject, TaskQuery};
use super::{Options, merges, skim, slips, vocabulary};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files;
use crate::plan::{Plan, Task};
use crate::surface::{Document, Index, Surface};

pub fn align(tasks: &[Task], surface: &Surface, options: &Options) -> Result<Alignment> {
    align_request(&Request::new(&[Subject { tasks, text: "" }], options)?, surface, options)
}

/// `request` holds one plan.
pub fn align_request(request: &Request, surface: &Surface, options: &Options) -> Result<Alignment> {
    let (index, mut plans) = answer(request, surface, options)?;
    let aligned = plans.pop().unwrap_or_default();
    let (vocabulary, dropped) = vocabulary::pack(&aligned, &index.entries, options.token_budget);
    let index_stats = index.stats();
    files::drop_later(index.entries);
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
pub fn align_plans(
    plans: &[&Plan],
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    let options = &options.suiting(plans);
    let plans: Vec<Subject> = plans.iter().copied().map(Subject::from).collect();
    answer(&Request::new(&plans, options)?, surface, options)
}

fn answer(
    request: &Request,
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    let terms = &request.terms;
    let openings = Openings::of(terms);
    let counters = Counters::new(terms, &openings, options.content_cap);
    let (mut index, mut counts, sample) = skim::first_pass(surface, &counters)?;
    let entries = &index.entries;
    let (corpus, (names, history, earlier_counts)) = files::both(
        || {
            slips::mend(request, entries, &mut counts, &sample);
            Corpus::new(counts, &sample, terms.len()).with_dates(entries)
        },
        || {
            let names = Names::of(entries);
            let read = |located: &Vec<_>| history::read(&options.workspace, located, &names);
            let history = request.history.as_ref().map(read).unwrap_or_default();
            let counts = count_earlier(&history, &counters);
            (names, history, counts)
        },
    );
    let corrections = Corrections::new(&options.workspace.config.entries, &names, entries);
    let own_paths = entries.iter().map(|entry| &entry.paths).enumerate();
    let tied = own_paths.chain(corrections.paths.iter().map(|(entry, paths)| (*entry, paths)));
    let mut aligner = Aligner {
        options,
        terms,
        entries,
        names: &names,
        corpus,
        corrections: &corrections,
        tied: tied.filter(|(_, paths)| !paths.is_empty()).collect(),
        earlier_tasks: EarlierTasks::new(&history, earlier_counts, terms.len(), entries.len()),
    };
    let plans = align_all(&mut aligner, request, surface, &counters, &mut index.diagnostics);
    files::drop_later(aligner.corpus.entries);
    index.diagnostics.extend(corrections.diagnostics);
    Ok((index, plans))
}

fn count_earlier(history: &[EarlierPlan], counters: &Counters) -> Vec<Counts> {
    let earlier: Vec<&Earlier> = history.iter().flat_map(|plan| &plan.citing).collect();
    let count = |counter: &mut Counter, Earlier { title, detail, .. }: &&Earlier| {
        counter.count(&Document { triggers: title, body: detail, ..Document::default() })
    };
    files::map_in_parallel(&earlier, || counters.lend(), count)
}

/// The tasks of all plans share the threads. Where entries were skimmed, each first gets a shortlist.
fn align_all(
    aligner: &mut Aligner,
    request: &Request,
    surface: &Surface,
    counters: &Counters,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Vec<AlignedTask>> {
    let contexts: Vec<PlanContext> =
        request.plans.iter().map(|plan| aligner.context(plan)).collect();
    let plans = request.plans.iter().zip(&contexts);
    let mut tasks: Vec<(&TaskQuery, &PlanContext, Option<Pool>)> = plans
        .flat_map(|(plan, context)| plan.queries.iter().map(move |query| (query, context, None)))
        .collect();
    let batch = aligner.batch();
    if aligner.corpus.entries.iter().any(|entry| entry.is_skimmed) {
        let shortlist = |(): &mut (), &(query, context, _): &_| aligner.shortlist(query, context);
        let mut shortlists = files::map_in_batches(&tasks, batch, || (), shortlist);
        let counts = &mut aligner.corpus.entries;
        let faults = skim::second_pass(&mut shortlists, surface, aligner.entries, counts, counters);
        diagnostics.extend(faults);
        for ((.., pool), shortlist) in tasks.iter_mut().zip(shortlists) {
            *pool = Some(Pool::Shortlist(shortlist));
        }
    }
    let answer = |(): &mut (), (query, context, pool): &(&TaskQuery, &PlanContext, _)| match pool {
        Some(pool) => aligner.task(query, context, pool),
        None => aligner.task(query, context, &Pool::all(&aligner.corpus, query)),
    };
    let mut answers = files::map_in_batches(&tasks, batch, || (), answer).into_iter();
    let of_plan = |plan: &PlanQuery| {
        let (mut aligned, on_topic): (Vec<_>, Vec<_>) =
            answers.by_ref().take(plan.queries.len()).unzip();
        if !aligner.options.independent {
            merges::add(&mut aligned, plan.tasks, &on_topic);
        }
        aligned
    };
    request.plans.iter().map(of_plan).collect()
}
