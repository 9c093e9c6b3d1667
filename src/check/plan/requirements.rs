//! The requirement ids that a plan cites, held against the spec that lies beside it.

use regex::regex;
use rustc_hash::FxHashSet;

use super::context::PlanFile;
use crate::check::tree::{Tree, folder_of, folders_above, joined, last_part};
use crate::check::{rules, subject};
use crate::diagnostic::Diagnostic;
use crate::plan::{Plan, State, Task};
use crate::text::markdown::{self, Sections};
use crate::text::{self, counted};

/// Each unknown id costs a search for its line and for a suggestion.
const MOST_UNKNOWN: usize = 50;
/// spec-kit's success criteria are measured on the result, and no task has to cite them.
const OUTCOMES: &str = "SC-";

/// The files that may define the requirements of the plan at `file`, the main one first.
pub fn sources(file: &str) -> Vec<String> {
    let (folder, names) = match subject::planning_folder(file) {
        Some(planning) => {
            (workstream_of(file).unwrap_or(planning), ["REQUIREMENTS.md", "ROADMAP.md"])
        }
        None if last_part(file).eq_ignore_ascii_case("tasks.md")
            || last_part(file) == "plan.md" =>
        {
            (folder_of(file), ["spec.md", "requirements.md"])
        }
        None => return Vec::new(),
    };
    names.map(|name| joined(folder, name)).into()
}

/// A workstream keeps requirements and a roadmap of its own.
fn workstream_of(file: &str) -> Option<&str> {
    folders_above(file).find(|folder| folder_of(folder).ends_with(".planning/workstreams"))
}

pub fn check(plan: &PlanFile, read: &Plan, tree: &Tree) -> Vec<Diagnostic> {
    let Plan { tasks, requirements: claimed, .. } = read;
    let planned = tasks.iter().filter(|task| task.state != State::Cancelled);
    let cited: Vec<&str> =
        planned.flat_map(|task| &task.requirements).chain(claimed).map(|id| &**id).collect();
    if cited.is_empty() || !tasks.iter().any(Task::is_open) {
        return Vec::new();
    }
    let mut files = sources(&plan.file);
    files.retain(|file| tree.has(file));
    let texts: Vec<String> = files.iter().filter_map(|file| tree.text(file).ok()).collect();
    let is_gsd = subject::planning_folder(&plan.file).is_some();
    let Some(file) = files.first().filter(|file| !is_gsd || file.ends_with("REQUIREMENTS.md"))
    else {
        return Vec::new();
    };
    let spec = Spec::read(&texts);

    let mut told = FxHashSet::default();
    let open = tasks.iter().filter(|task| task.is_open());
    let ids = open.flat_map(|task| task.requirements.iter().map(move |id| (task.line, id)));
    let ids = claimed.iter().map(|id| (1, id)).chain(ids);
    // GSD's list holds nothing but ids. Elsewhere, one of another family is from another document.
    let is_judged = |id: &str| {
        spec.families.contains(family(id)) || is_gsd && id.contains('-') && !spec.defined.is_empty()
    };
    let unknown = ids.filter(|(_, id)| is_judged(id) && !spec.knows(id) && told.insert(*id));
    let finding = |(line, id): (usize, &String)| {
        let near = text::suggestion(id, spec.defined.iter().map(String::as_str));
        // Any number is one slip away from another, so only a misspelt family gets a suggestion.
        let near = near.filter(|_| !spec.families.contains(family(id)));
        rules::UNKNOWN_REQUIREMENT
            .at(plan.line_of(id, line), format!("{file} has no requirement `{id}`"))
            .help(near.unwrap_or_else(|| "correct the id, or add the requirement".to_owned()))
    };
    let mut found: Vec<_> = unknown.take(MOST_UNKNOWN).map(finding).collect();

    let mut covered: FxHashSet<String> = cited.iter().map(|id| key(id)).collect();
    let due: Vec<&str> = if is_gsd {
        // The plans of a phase share its requirements.
        let others = plan.others_in(folder_of(&plan.file), tree);
        covered.extend(others.iter().flat_map(|text| ids_in(text)).map(key));
        texts.get(1).map(|roadmap| due_in_phase(roadmap, &plan.file)).unwrap_or_default()
    } else if last_part(&plan.file) == "plan.md" {
        Vec::new()
    } else {
        let families: FxHashSet<&str> = cited.iter().map(|id| family(id)).collect();
        let is_due = |id: &&str| families.contains(family(id)) && family(id) != OUTCOMES;
        spec.defined.iter().map(String::as_str).filter(is_due).collect()
    };
    // A heading or a table of the plan may say where a requirement is met.
    let cancelled = tasks.iter().filter(|task| task.state == State::Cancelled);
    let dropped: FxHashSet<_> =
        cancelled.flat_map(|task| &task.requirements).map(|id| key(id)).collect();
    covered.extend(ids_in(&plan.text).map(key).filter(|key| !dropped.contains(key)));
    let is_covered = |id: &str| {
        covered.contains(&key(id))
            || id.split_once('.').is_some_and(|(all, _)| covered.contains(all))
    };
    found.extend(uncovered(file, due.into_iter().filter(|id| !is_covered(id)).collect()));
    found
}

fn uncovered(spec: &str, ids: Vec<&str>) -> Option<Diagnostic> {
    let message = format!(
        "no task cites {} of {spec}: {}",
        counted(ids.len(), "requirement"),
        text::shorten(&ids.join(", "), 200)
    );
    let help = "cite each in the task that meets it, or add a task";
    (!ids.is_empty()).then(|| rules::UNCOVERED_REQUIREMENT.says(message).help(help))
}

#[derive(Default)]
struct Spec {
    /// As written, in order.
    defined: Vec<String>,
    families: FxHashSet<String>,
    /// The key of every id that it mentions, since a spec may define one in a way that is not read.
    mentioned: FxHashSet<String>,
    /// The numbered requirements whose criteria are no list, and so cannot be counted.
    uncounted: FxHashSet<String>,
}

impl Spec {
    fn read(texts: &[String]) -> Self {
        let mut spec = Self::default();
        for text in texts {
            spec.mentioned.extend(ids_in(text).map(key));
            spec.defined.extend(markdown::prose_lines(text).filter_map(|line| defined(line.text)));
            spec.read_headings(text);
        }
        spec.defined = text::distinct(spec.defined.iter().map(String::as_str));
        spec.mentioned.extend(spec.defined.iter().map(|id| key(id)));
        spec.families.extend(spec.defined.iter().map(|id| family(id).to_owned()));
        spec
    }

    /// spec-kit's "User Story 2" is `US2`. Item 3 under Kiro's "Requirement 2" is `2.3`.
    fn read_headings(&mut self, text: &str) {
        for section in Sections::new(text).iter() {
            let title =
                regex!(r"^\W*(Requirement|User Story) ([0-9.]*[0-9])").captures(section.title);
            let Some((_, [label, number])) = title.map(|title| title.extract()) else { continue };
            if label == "User Story" {
                self.defined.push(format!("US{number}"));
                continue;
            }
            self.mentioned.insert(number.to_owned());
            let items = section.items();
            let criteria: Vec<&str> = items.iter().filter_map(|(item, _)| item.number).collect();
            if criteria.is_empty() {
                self.uncounted.insert(number.to_owned());
                self.defined.push(number.to_owned());
            }
            // Markdown numbers a list by position, and a reader of the source by what is typed.
            self.defined.extend((1..=criteria.len()).map(|index| format!("{number}.{index}")));
            self.mentioned.extend(criteria.iter().map(|typed| format!("{number}.{typed}")));
        }
    }

    fn knows(&self, id: &str) -> bool {
        let whole = id.rsplit_once('.').map_or("", |(whole, _)| whole);
        // Only the parts of a numbered requirement are counted, and only one level deep.
        let is_finer = whole.contains(['.', '-']) && self.mentioned.contains(&key(whole));
        self.mentioned.contains(&key(id)) || self.uncounted.contains(whole) || is_finer
    }
}

/// The id with which a list item, a heading, a table row or a bold paragraph starts.
fn defined(line: &str) -> Option<String> {
    let text = markdown::list_item(line).map_or(line, |item| item.text);
    let text = text.trim_start_matches(['#', '|', '*', '`', ' ']);
    ids_in(text).next().filter(|id| text.len() < line.len() && text.starts_with(id)).map(Into::into)
}

/// What the roadmap lists under "Requirements" for the phase in whose folder `plan` lies.
fn due_in_phase<'a>(roadmap: &'a str, plan: &str) -> Vec<&'a str> {
    let phase = last_part(folder_of(plan)).split('-').next().unwrap_or_default();
    let is_own = |title: &str| {
        let number = title.strip_prefix("Phase ").and_then(|rest| rest.split([':', ' ']).next());
        number.is_some_and(|number| number.trim_start_matches('0') == phase.trim_start_matches('0'))
    };
    let sections = Sections::new(roadmap);
    let lines = sections.iter().filter(|section| is_own(section.title)).flat_map(|own| own.prose());
    let lists =
        lines.filter(|line| line.trim_start_matches(['*', '-', ' ']).starts_with("Requirements"));
    lists.flat_map(ids_in).collect()
}

fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"[A-Z][A-Z0-9]*-[0-9]+|US[0-9]+").find_iter(text).map(|id| id.as_str())
}

/// `FR-` for `FR-012a`, and nothing for `1.2`.
fn family(id: &str) -> &str {
    id.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_lowercase() || c == '.')
}

/// One spelling for `FR-007`, `FR-7` and `FR-007a`.
fn key(id: &str) -> String {
    let (family, number) = id.split_at(family(id).len());
    [family, number.trim_start_matches('0').trim_end_matches(char::is_alphabetic)].concat()
}
