//! The one pass over the entries, for any number of plans.

use super::aligner::Aligner;
use super::alignment::{AlignedTask, Alignment, Coverage};
use super::corrections::Corrections;
use super::count::{Counter, Openings};
use super::history::{self, Earlier};
use super::mentions::Names;
use super::rank::{Corpus, EarlierTasks};
use super::request::{Request, Subject};
use super::{Options, slips, vocabulary};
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
    let plans: Vec<_> = plans.iter().map(|&tasks| Subject { tasks, text: "" }).collect();
    answer(&Request::new(&plans, options)?, surface, options)
}

/// [`align_together`] for plans with their documents, which show the technologies that they are in.
pub fn align_plans(
    plans: &[&Plan],
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    let options = &options.suiting(plans);
    answer(
        &Request::new(&Vec::from_iter(plans.iter().copied().map(Subject::from)), options)?,
        surface,
        options,
    )
}

fn answer(
    request: &Request,
    surface: &Surface,
    options: &Options,
) -> Result<(Index, Vec<Vec<AlignedTask>>)> {
    let terms = &request.terms;
    let openings = Openings::of(terms);
    let counter = || Counter::new(terms, &openings, options.content_cap);
    let (mut index, mut counts) = surface.scan(counter, Counter::count)?;
    let entries = &index.entries;
    slips::mend(request, entries, &mut counts);

    let names = Names::of(entries);
    let history = match options.no_history || options.independent {
        true => Vec::new(),
        false => history::read(&options.workspace, &names),
    };
    let earlier: Vec<&Earlier> = history.iter().flat_map(|plan| &plan.citing).collect();
    let count = |counter: &mut Counter, Earlier { title, detail, .. }: &&Earlier| {
        counter.count(&Document { name: "", description: "", triggers: title, body: detail })
    };
    let earlier_counts = if earlier.is_empty() {
        Vec::new()
    } else {
        files::map_in_parallel(&earlier, counter, count)
    };

    let corrections = Corrections::new(&options.workspace.config.entries, &names, entries);
    let own_paths = entries.iter().map(|entry| &entry.paths).enumerate();
    let tied = own_paths.chain(corrections.paths.iter().map(|(entry, paths)| (*entry, paths)));
    let aligner = Aligner {
        options,
        terms,
        entries,
        names: &names,
        corpus: Corpus::new(&counts, terms.len()).with_dates(entries),
        corrections: &corrections,
        tied: tied.filter(|(_, paths)| !paths.is_empty()).collect(),
        earlier_tasks: EarlierTasks::new(&history, &earlier_counts, terms.len(), entries.len()),
    };
    let plans = request.plans.iter().map(|plan| aligner.plan(plan)).collect();
    index.diagnostics.extend(corrections.diagnostics);
    Ok((index, plans))
}
