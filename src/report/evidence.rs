//! Reads the plans, and finds what each of their tasks cites and matches.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::align::{self, AlignedTask, Names, Options};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::surface::{Entry, Index, Selection, Surface};
use crate::{draft, files, limits, text};

const MOST_PLANS: usize = 2000;
/// The words of the tasks that are aligned in one pass over the entries, which bounds its memory.
const BATCH_WORDS: usize = 200_000;
const LONGEST_EXAMPLE: usize = 120;
const UNREADABLE: &str = "unreadable-plan";

pub struct Usage {
    pub entries: Vec<Entry>,
    /// The file of each plan, and where its tasks are in `tasks`.
    pub plans: Vec<(String, Range<usize>)>,
    /// Matched by their own words: without their citations, and without precedent.
    pub tasks: Vec<AlignedTask>,
    pub citations: Vec<Citing>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A task that cites entries, or a plan that does so outside its tasks.
pub struct Citing {
    /// The one task, or all of the plan's.
    pub tasks: Range<usize>,
    pub entries: Vec<usize>,
    pub example: Example,
}

#[derive(Debug, Clone, Serialize)]
pub struct Example {
    pub file: String,
    pub line: usize,
    pub task: String,
}

impl Usage {
    pub fn gather(workspace: &Workspace, named: &[PathBuf], selection: &Selection) -> Result<Self> {
        let surface = Surface::find(workspace, selection)?;
        // Aligning skims too, so both come to the same entries.
        let (Index { entries, mut diagnostics, .. }, _) = surface.skim(|| (), |(), _| ())?;
        let read = read_plans(workspace, named, &mut diagnostics)?;
        let names = Names::of(&entries);
        let cited = files::map_in_parallel(
            &read,
            || (),
            |(), (_, plan)| {
                (align::cited_by_tasks(plan, &names), align::cited_by_document(plan, &names))
            },
        );

        drop(names);

        let (mut plans, mut spans, mut citations) = (Vec::new(), Vec::new(), Vec::new());
        let mut start = 0;
        for ((file, mut plan), (by_task, mut by_plan)) in read.into_iter().zip(cited) {
            let span = start..start + plan.tasks.len();
            start = span.end;
            for ((task, cited), index) in plan.tasks.iter_mut().zip(by_task).zip(span.clone()) {
                if !cited.is_empty() {
                    let example = Example::new(&file, task.line, &task.text);
                    remove_citations(task, cited.iter().map(|&entry| &entries[entry]));
                    by_plan.retain(|entry| !cited.contains(entry));
                    citations.push(Citing { tasks: index..index + 1, entries: cited, example });
                }
            }
            if !by_plan.is_empty() {
                let example = Example::new(&file, 1, "the plan as a whole");
                citations.push(Citing { tasks: span.clone(), entries: by_plan, example });
            }
            spans.push((file, span));
            plans.push(plan);
        }

        let mut options = Options::new(workspace);
        (options.by_words_only, options.no_history) = (true, true);
        let mut tasks = Vec::new();
        for batch in batches(&plans) {
            let (index, aligned) = align::align_plans(&batch, &surface, &options)?;
            if index.entries.len() != entries.len() {
                return Err(
                    Error::new("the entries changed while they were read").help("try again")
                );
            }
            tasks.extend(aligned.into_iter().flatten());
        }
        Ok(Self { entries, plans: spans, tasks, citations, diagnostics })
    }

    /// The index of the plan that holds a task.
    pub fn plan_of(&self, task: usize) -> usize {
        self.plans.partition_point(|(_, tasks)| tasks.end <= task)
    }

    pub fn example(&self, task: usize) -> Example {
        let AlignedTask { line, task: title, .. } = &self.tasks[task];
        Example::new(&self.plans[self.plan_of(task)].0, *line, title)
    }
}

impl Example {
    fn new(file: &str, line: usize, task: &str) -> Self {
        Self { file: file.to_owned(), line, task: text::shorten(task, LONGEST_EXAMPLE) }
    }
}

/// The file and plan of those that have tasks. A named file must be readable; one that was only found is reported.
fn read_plans(
    workspace: &Workspace,
    named: &[PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<(String, Plan)>> {
    let mut paths: Vec<PathBuf> = named.iter().map(|path| workspace.cwd.join(path)).collect();
    if named.is_empty() {
        paths.extend(draft::locate(&workspace.root, MOST_PLANS).into_iter().map(|it| it.path));
        if paths.len() == MOST_PLANS {
            let message = format!("only the newest {MOST_PLANS} plans were read");
            diagnostics
                .push(Diagnostic::note("too-many-plans", message).help("name the plans to read"));
        }
        // A checkout changes the files' times, and must not change the report.
        paths.sort();
    }
    let read = |(): &mut (), path: &PathBuf| {
        let file = files::relative(path, &workspace.root);
        let plan = read_plan(path).map_err(|error| error.in_file(&file))?;
        Ok::<_, Error>((file, plan))
    };
    let mut plans = Vec::new();
    for plan in files::map_in_parallel(&paths, || (), read) {
        match plan {
            Ok(plan) => plans.push(plan),
            Err(error) if !named.is_empty() => return Err(error),
            Err(error) => diagnostics.push(error.into_diagnostic(UNREADABLE, Severity::Warning)),
        }
    }
    plans.retain(|(_, plan)| !plan.tasks.is_empty());
    if plans.is_empty() {
        let note =
            Diagnostic::note("no-plans", "there is no plan with tasks, so no use was counted");
        diagnostics.push(note.help("name the plans: pde skills report PLAN.md…"));
    }
    Ok(plans)
}

fn read_plan(path: &Path) -> Result<Plan> {
    let plan = draft::parse(&files::read_text(path)?, None)?;
    limits::check_word_count(word_count(&plan))?;
    Ok(plan)
}

fn word_count(plan: &Plan) -> usize {
    plan.tasks.iter().map(Task::word_count).sum()
}

/// Takes the names and files of `cited` out of `task`, or it would match them by those alone.
fn remove_citations<'a>(task: &mut Task, cited: impl Iterator<Item = &'a Entry>) {
    let names = cited.flat_map(|entry| entry.alias.iter().chain([&entry.name]));
    let last_parts: Vec<String> =
        names.filter_map(|name| name.rsplit('/').next()).map(str::to_lowercase).collect();
    // Without a mark, a name of one word is just that word.
    let is_citation = |chunk: &str| {
        let lower = chunk.to_lowercase();
        let mut parts = lower.split(|c: char| !c.is_alphanumeric() && !"-_:".contains(c));
        chunk.contains(['-', '_', ':', '/', '$', '@', '`'])
            && parts.any(|part| last_parts.iter().any(|name| name == part.trim_end_matches(':')))
    };
    for text in [&mut task.text, &mut task.detail, &mut task.body] {
        *text = text.split_inclusive(char::is_whitespace).filter(|it| !is_citation(it)).collect();
    }
    task.files.retain(|file| !is_citation(file));
    task.skills.clear();
}

fn batches(plans: &[Plan]) -> Vec<Vec<&Plan>> {
    let (mut batches, mut words): (Vec<Vec<&Plan>>, _) = (Vec::new(), 0);
    for plan in plans {
        let own = word_count(plan);
        words += own;
        match batches.last_mut() {
            Some(batch) if words <= BATCH_WORDS => batch.push(plan),
            _ => {
                batches.push(vec![plan]);
                words = own;
            }
        }
    }
    batches
}
