//! Quick tasks: small jobs that stand outside the roadmap and do not move the position.

use serde::Serialize;

use super::TaskList;
use super::open_tasks::OpenTasks;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::project::edit::quick_table::{self, QuickColumn};
use crate::project::edit::state;
use crate::project::folder::PlanningFolder;
use crate::project::names::slug;
use crate::project::sections;
use crate::project::state::OF_QUICK_TASK;
use crate::project::status::Suggestion;
use crate::project::store::{ChangeReport, ChangeTarget};
use crate::project::tasks::PlanLocation;
use crate::project::templates::{self, yaml_list};
use crate::project::tree::documents::PlanHeader;
use crate::project::tree::{interrupted, read_or_report};
use crate::text::escape::yaml_string;
use crate::text::{self, front_matter};

#[derive(Debug, Serialize)]
pub struct QuickList {
    pub tasks: Vec<QuickTask>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct QuickTask {
    pub id: String,
    pub slug: String,
    pub description: String,
    pub done: bool,
    pub folder: String,
    /// The path of its plan inside the planning folder, up to `PLAN.md`.
    #[serde(skip)]
    stem: String,
}

pub fn list_quick(workspace: &Workspace) -> Result<QuickList> {
    let folder = PlanningFolder::find(workspace)?;
    let mut diagnostics = Vec::from_iter(interrupted(&folder));
    Ok(QuickList { tasks: read(&folder, &mut diagnostics)?, diagnostics })
}

/// The plans of the quick tasks.
pub fn quick_locations(workspace: &Workspace) -> Vec<PlanLocation> {
    let Ok(folder) = PlanningFolder::find(workspace) else { return Vec::new() };
    let location = |task: QuickTask| PlanLocation {
        path: folder.path.join(format!("{}PLAN.md", task.stem)),
        is_done: task.done,
        stop: None,
        closing_command: closing_command(&folder, &task.id),
        id: task.id,
    };
    read(&folder, &mut Vec::new()).unwrap_or_default().into_iter().map(location).collect()
}

fn closing_command(folder: &PlanningFolder, id: &str) -> String {
    let (id, flag) = (text::escape::shell_word(id), folder.workstream_flag());
    format!("pde project quick done {id} --summary TEXT{flag}")
}

/// Reads GSD's `260102-abc-slug/260102-abc-PLAN.md`, its older `001-slug/001-PLAN.md`, and
/// context-planning's `20260102-slug/PLAN.md`.
fn read(folder: &PlanningFolder, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<QuickTask>> {
    let mut tasks = Vec::new();
    for name in folder.list("quick")? {
        let path = format!("quick/{name}");
        let files = folder.list(&path)?;
        let start_of = |suffix| files.iter().find_map(|file| file.strip_suffix(suffix));
        let Some(start) = start_of("PLAN.md").or(start_of("SUMMARY.md")) else { continue };
        let stem = format!("{path}/{start}");
        let plan =
            read_or_report(folder, &format!("{stem}PLAN.md"), diagnostics).unwrap_or_default();
        let slug = name.strip_prefix(start).filter(|_| !start.is_empty());
        let slug = slug.or(name.split_once('-').map(|(_, slug)| slug)).unwrap_or(&name);
        let described = sections::content(&plan, "Description").first().map(|l| l.text.to_owned());
        tasks.push(QuickTask {
            id: start.strip_suffix('-').unwrap_or(&name).to_owned(),
            slug: slug.to_owned(),
            description: PlanHeader::parse(&plan)
                .objective
                .or(described)
                .unwrap_or(slug.to_owned()),
            done: start_of("SUMMARY.md").is_some()
                || front_matter::parse(&plan).text("status") == Some("complete"),
            folder: folder.show(&path),
            stem,
        });
    }
    Ok(tasks)
}

pub fn new_quick(target: ChangeTarget, tasks: &TaskList) -> Result<ChangeReport> {
    target.change(&mut |change| {
        let taken = change.folder.list("quick")?;
        let (day, time) = (change.now.strftime("%y%m%d").to_string(), change.now.time());
        let seconds = time.duration_since(jiff::civil::Time::midnight()).as_secs().unsigned_abs();
        let mut ids = (seconds / 2..).map(|block| format!("{day}-{}", base36(block)));
        let id = ids.find(|id| !taken.iter().any(|name| name.starts_with(id))).unwrap_or_default();
        let slug = Some(slug(&tasks.title, 40)).filter(|slug| !slug.is_empty());
        let slug = slug.unwrap_or("task".to_owned());
        let file = format!("quick/{id}-{slug}/{id}-PLAN.md");
        let flag = change.folder.workstream_flag();
        let values = [
            ("id", &*id),
            ("workstream", &flag),
            ("slug", &yaml_string(&slug)),
            ("date", &change.date()),
            ("files", &yaml_list(&tasks.files(), 0)),
            ("autonomous", &(!tasks.has_checkpoint()).to_string()),
            ("objective", &tasks.objective()),
            ("tasks", &tasks.elements()),
        ];
        change.put(&file, templates::fill("quick-PLAN.md", &values));
        state::note_activity(change, &format!("Started quick task {id}"))?;
        change.diagnostics.extend(tasks.diagnostics.iter().cloned());
        let next = Suggestion {
            text: format!("carry out quick task {id}: {}", tasks.title),
            file: Some(change.folder.show(&file)),
            command: closing_command(&change.folder, &id),
        };
        let outcome = ChangeReport::new(format!("started quick task {id}")).about(id, &file);
        Ok(ChangeReport { next: Some(next), ..outcome })
    })
}

/// Three digits, as GSD counts the two-second blocks of a day.
fn base36(number: u64) -> String {
    let digit = |place: u64| char::from_digit((number / place % 36) as u32, 36);
    [36 * 36, 36, 1].into_iter().filter_map(digit).collect()
}

/// `name` is an id or a slug. It may be left out while only one task is open.
pub fn finish_quick(
    target: ChangeTarget,
    name: Option<&str>,
    summary: Option<&str>,
    decisions: &[String],
) -> Result<ChangeReport> {
    let mut open = OpenTasks::default();
    let mut outcome = target.change(&mut |change| {
        let tasks = read(&change.folder, &mut change.diagnostics)?;
        let task = choose(&tasks, name)?;
        let line = summary.filter(|line| !line.trim().is_empty()).unwrap_or(&task.description);
        let (line, date) = (templates::inline(line), change.date());
        let values = [
            ("id", &*templates::inline(&task.id)),
            ("slug", &yaml_string(&task.slug)),
            ("date", &date),
            ("decision_list", &yaml_list(decisions, 0)),
            ("summary", &line.replace("**", r"\*\*")),
        ];
        let (plan, file) = (format!("{}PLAN.md", task.stem), format!("{}SUMMARY.md", task.stem));
        change.put(&file, templates::fill("quick-SUMMARY.md", &values));
        open = OpenTasks::read(target.workspace, &change.folder.text(&plan)?.unwrap_or_default());
        // Most quick tasks are one step that nobody ticks, which is not worth a note.
        if open.is_kept_up() {
            open.close_in_plan(change, &plan)?;
        }
        change.edit(&plan, |document| document.update_key("status", "complete"))?;
        let path = task.stem.rsplit_once('/').map_or("", |(path, _)| path);
        let cells = [
            (QuickColumn::Id, task.id.clone()),
            (QuickColumn::Slug, task.slug.clone()),
            (QuickColumn::Description, line),
            (QuickColumn::Date, date),
            (QuickColumn::Status, "Complete".to_owned()),
            (QuickColumn::Folder, format!("[{}](./{path}/)", task.slug)),
        ];
        quick_table::add_row(change, &cells)?;
        let label = format!("{OF_QUICK_TASK} {}", templates::inline(&task.id));
        state::add_decisions(change, &label, decisions)?;
        state::note_activity(
            change,
            &format!("Completed quick task {}", templates::inline(&task.id)),
        )?;
        Ok(ChangeReport::new(format!("completed quick task {}", task.id)).about(&task.id, &file))
    })?;
    outcome.diagnostics.extend(open.close_in_record(target.workspace));
    Ok(outcome)
}

fn choose<'a>(tasks: &'a [QuickTask], name: Option<&str>) -> Result<&'a QuickTask> {
    let is_named = |task: &&QuickTask| {
        let whole = format!("{}-{}", task.id, task.slug);
        name.is_none_or(|name| [&task.id, &task.slug, &whole].iter().any(|own| *own == name))
    };
    let open: Vec<_> = tasks.iter().filter(is_named).filter(|task| !task.done).collect();
    let error = match (&open[..], name) {
        ([task], _) => return Ok(task),
        ([], None) => Error::new("no quick task is open"),
        ([], Some(name)) if tasks.iter().any(|task| is_named(&task)) => {
            Error::new(format!("quick task `{name}` is done already"))
        }
        ([], Some(name)) => {
            let help = text::suggestion(name, tasks.iter().map(|task| task.slug.as_str()));
            Error { help, ..Error::new(format!("there is no quick task `{name}`")) }
        }
        _ => Error::usage("several quick tasks are open, so give the id of one"),
    };
    Err(Error { help: error.help.or(Some("see `pde project quick list`".to_owned())), ..error })
}
