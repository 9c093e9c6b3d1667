//! The project's own plans, and the tasks in them that cite an entry. Nothing is saved.

use rustc_hash::FxHashSet;

use super::citations::{self, Citation};
use super::mentions::Names;
use crate::config::Workspace;
use crate::draft::{self, Located};
use crate::plan::{Plan, State, Task};
use crate::record::Store;
use crate::{files, text};

/// Only the newest plans are read, so that a long history costs no more than a short one.
const MOST_PLANS: usize = 40;
const MOST_RECORDS: usize = 20;
/// A larger file is no plan that someone wrote by hand.
const LARGEST_PLAN: u64 = 256 << 10;
/// Under a short heading with one of these, a list item is a reference and no task.
const REFERENCE_HEADINGS: [&str; 7] =
    ["references", "sources", "related", "see also", "learnings", "lessons", "prior art"];
/// What a whole plan is about has been said by then.
const PLAN_BYTES: usize = 6000;

/// A plan of the project that cites something.
pub struct EarlierPlan {
    /// From the project's root.
    pub file: String,
    plan: Plan,
    pub citing: Vec<Earlier>,
}

/// A task that cites entries, or a whole plan that does so outside its tasks.
pub struct Earlier {
    pub line: usize,
    pub title: String,
    pub detail: String,
    pub cited: Vec<usize>,
}

/// The plans that [`read`] reads. They can be listed before the entries are known.
pub fn locate(workspace: &Workspace) -> Vec<Located> {
    draft::locate(&workspace.root, MOST_PLANS)
}

/// A plan is only a hint here, so one that cannot be read is passed over.
pub fn read(workspace: &Workspace, located: &[Located], names: &Names) -> Vec<EarlierPlan> {
    let document = |buffer: &mut Vec<u8>, Located { path, file, size, .. }: &Located| {
        let size = Some(*size).filter(|&size| size <= LARGEST_PLAN)?;
        let text = files::read_listed(path, size, buffer).and_then(text::decode).ok()?;
        // Most plans cite nothing, and finding that out costs less than parsing them.
        let citing = citations::citing_lines(&text, names)?;
        // GSD writes a summary beside each plan that was carried out.
        let summary = file.strip_suffix("PLAN.md").map(|start| format!("{start}SUMMARY.md"));
        let is_finished = summary.is_some_and(|summary| workspace.root.join(summary).exists());
        let plan = draft::parse(&text, None).ok()?;
        Some(EarlierPlan::new(file.clone(), plan, &citing, is_finished, names))
    };
    let documents = files::map_in_batches(located, 2, Vec::new, document);
    let records = Store::new(workspace).newest(MOST_RECORDS).into_iter();
    let records = records.map(|it| EarlierPlan::new(it.file.clone(), it.plan(), "", false, names));
    documents.into_iter().flatten().chain(records).filter(|plan| !plan.citing.is_empty()).collect()
}

/// For each task of `plan`, the entries that it cites.
pub fn cited_by_tasks(plan: &Plan, names: &Names) -> Vec<Vec<usize>> {
    let own = |task: &Task| {
        let all = citations_of(task, names).into_iter();
        all.filter(|citation| counts(citation, task, false))
            .map(|citation| citation.entry)
            .collect()
    };
    plan.tasks.iter().map(own).collect()
}

/// The entries that the author of `plan` cites anywhere in its text.
pub fn cited_by_document(plan: &Plan, names: &Names) -> Vec<usize> {
    let all = citations::find(&plan.text, names).into_iter();
    all.filter(|citation| !citation.is_advice).map(|citation| citation.entry).collect()
}

impl EarlierPlan {
    /// Whether `tasks` come from this plan, in which case it is no precedent for them.
    pub fn holds(&self, tasks: &[Task]) -> bool {
        if let [only] = tasks {
            let is_same = |own: &Task| (&own.text, own.line) == (&only.text, only.line);
            return self.plan.tasks.iter().any(is_same);
        }
        // A draft in the middle of an edit is still the same plan.
        let own: FxHashSet<&str> = self.plan.tasks.iter().map(|task| task.text.as_str()).collect();
        let shared = tasks.iter().filter(|task| own.contains(task.text.as_str())).count();
        3 * shared > 2 * tasks.len()
    }

    /// `citing` holds the lines with citations. Those that no task has are the plan's own.
    fn new(file: String, plan: Plan, citing: &str, is_finished: bool, names: &Names) -> Self {
        let (mut earlier, mut in_tasks) = (Vec::new(), Vec::new());
        for task in plan.tasks.iter().filter(|task| !is_reference(task)) {
            let mut all = citations_of(task, names);
            in_tasks.extend(all.iter().map(|citation| citation.entry));
            all.retain(|citation| counts(citation, task, is_finished));
            if !all.is_empty() {
                let (title, detail) = (task.text.clone(), task.detail.clone());
                let cited = all.iter().map(|citation| citation.entry).collect();
                earlier.push(Earlier { line: task.line, title, detail, cited });
            }
        }
        let mut outside = citations::find_beside(&in_tasks, citing, names);
        outside.retain(|citation| !citation.is_advice);
        if !outside.is_empty() {
            let text = &plan.text;
            let heading = text.lines().zip(1..).find(|(line, _)| line.starts_with("# "));
            let (title, line) = heading.unwrap_or((&file, 1));
            earlier.push(Earlier {
                line,
                title: text::one_line(title.trim_start_matches("# ")),
                detail: text[..text.floor_char_boundary(PLAN_BYTES)].to_owned(),
                cited: outside.iter().map(|citation| citation.entry).collect(),
            });
        }
        Self { file, plan, citing: earlier }
    }
}

fn citations_of(task: &Task, names: &Names) -> Vec<Citation> {
    let mut all = citations::find(&format!("{}\n{}", task.text, task.detail), names);
    for entry in task.skills.iter().flat_map(|skill| names.meant_by(&skill.name)) {
        if all.iter().all(|known| known.entry != entry) {
            all.push(Citation { entry, is_advice: true });
        }
    }
    all
}

/// Counting advice that no one carried out would only have `pde` agree with itself.
fn counts(citation: &Citation, task: &Task, is_finished: bool) -> bool {
    match task.state {
        State::Done => true,
        State::Cancelled => false,
        State::Open | State::InProgress => is_finished || !citation.is_advice,
    }
}

fn is_reference(task: &Task) -> bool {
    const LONGEST_HEADING: usize = 40;
    let section = task.section.as_deref().filter(|section| section.len() < LONGEST_HEADING);
    let section = section.unwrap_or_default().to_lowercase();
    !task.text.contains(' ') || REFERENCE_HEADINGS.iter().any(|word| section.contains(word))
}
