//! The tasks of a new plan: from a draft or a record, in dependency order, with the installed
//! skills that fit each.

mod elements;

use std::path::Path;

use crate::align;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::plan::{self, Graph, Plan, Skill, Task, faults};
use crate::record::Stored;
use crate::surface::{Selection, Surface};
use crate::text::{self, markdown};
use crate::{files, project::templates};

const CODE_LEFT_OUT: &str = "code-left-out";

#[derive(Debug, Default)]
pub struct TaskList {
    pub title: String,
    /// Where the tasks came from, for a reader who wants the rest of it.
    origin: Option<String>,
    /// The words that were decomposed, which hold the background that the tasks leave out.
    request: Option<String>,
    constraints: Vec<String>,
    /// Each with an id of its own.
    tasks: Vec<Task>,
    pub diagnostics: Vec<Diagnostic>,
}

impl TaskList {
    /// The tasks that were `read`, or else the title as the one task, in order and with skills.
    pub fn new(
        workspace: &Workspace,
        title: Option<&str>,
        read: Option<Self>,
        selection: &Selection,
    ) -> Result<Self> {
        let title = title.map(|title| templates::name(title, "title").map(|_| title));
        let title = title.transpose()?.map(text::one_line);
        let mut list = match (read, &title) {
            (Some(read), _) => read,
            (None, Some(title)) if is_source(title) => {
                let error = Error::usage(format!("`{title}` would be the title of the only task"));
                return Err(error.help(format!("to plan the tasks in it, write `--from {title}`")));
            }
            (None, Some(title)) => {
                let files = text::paths::find(title).into_iter().map(str::to_owned).collect();
                Self { tasks: vec![Task { files, ..Task::new(title, 1) }], ..Self::default() }
            }
            (None, None) => {
                let help = "give a title, or --from with a draft or a record's id";
                return Err(Error::usage("there is nothing to plan").help(help));
            }
        };
        list.title = title.unwrap_or(list.title);
        list.tasks = ordered(&list.tasks);
        let surface = Surface::find(workspace, selection)?.without_private();
        let alignment = align::align(&list.tasks, &surface, &align::Options::new(workspace))?;
        for (task, aligned) in list.tasks.iter_mut().zip(&alignment.tasks) {
            add_skills(workspace, task, aligned.skills());
        }
        list.diagnostics
            .extend(alignment.diagnostics.into_iter().filter(crate::surface::is_notice));
        Ok(list)
    }

    pub fn of_record(stored: &Stored) -> Result<Self> {
        let record = &stored.record;
        let list = Self {
            title: record.title(),
            origin: Some(crate::project::tasks::record_line(&record.id)),
            request: record.request(),
            constraints: record.constraints().to_vec(),
            tasks: stored.tasks(),
            ..Self::default()
        };
        list.checked()
    }

    /// `file` is where `plan` was read from, unless that was stdin.
    pub fn of_draft(root: &Path, plan: Plan, file: Option<String>) -> Result<Self> {
        let Plan { tasks, constraints, mut diagnostics, text, .. } = plan;
        let path = file.as_ref().and_then(|file| std::path::absolute(file).ok());
        let path = path.filter(|path| path.is_file());
        let origin = path.map(|path| format!("Draft: {}", files::relative(&path, root)));
        if markdown::lines(&text).any(|line| line.kind == markdown::LineKind::Code) {
            let note = Diagnostic::note(CODE_LEFT_OUT, "code blocks are not copied into the plan");
            let note = note.help("keep the draft for whoever carries the plan out");
            diagnostics.insert(0, Diagnostic { file: file.clone(), ..note });
        }
        let mut headings = markdown::prose_lines(&text).filter_map(|l| markdown::heading(l.text));
        let title = headings.next().filter(|(level, _)| *level == 1).map_or("", |(_, title)| title);
        let title = title.to_owned();
        let list = Self { title, origin, request: None, constraints, tasks, diagnostics };
        list.checked().map_err(|error| Error { file, ..error })
    }

    /// Refuses a list that is empty or cannot be put in order, and gives it a title.
    fn checked(mut self) -> Result<Self> {
        let Some(first) = self.tasks.iter().find(|task| task.is_open()).or(self.tasks.first())
        else {
            let help = self.diagnostics.pop().and_then(|found| found.help);
            return Err(Error { help, ..Error::new("there are no tasks to plan") });
        };
        if let Some(fault) = faults::find(&self.tasks).pop() {
            return Err(fault.into());
        }
        let title = if self.title.trim().is_empty() { &first.text } else { &self.title };
        self.title = text::shorten(&text::one_line(title), 120);
        Ok(self)
    }

    pub(super) fn count(&self) -> usize {
        self.tasks.len()
    }

    /// How many tasks cite something.
    pub(super) fn cited(&self) -> usize {
        self.tasks.iter().filter(|task| !task.skills.is_empty()).count()
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        self.tasks.iter().any(|task| task.checkpoint)
    }

    pub(super) fn files(&self) -> Vec<String> {
        text::distinct(self.tasks.iter().flat_map(|task| &task.files).map(String::as_str))
    }
}

/// Whether a title was meant for `--from`.
fn is_source(title: &str) -> bool {
    title == "latest" || title.contains(['.', '/']) && Path::new(title).is_file()
}

/// `tasks`, each with an id of its own and after those that it needs.
fn ordered(tasks: &[Task]) -> Vec<Task> {
    let graph = Graph::of_tasks(tasks);
    let order = graph.order();
    let mut ordered = plan::select(tasks, &order);
    plan::link(&mut ordered, &graph.keeping(&order));
    ordered
}

/// Adds `found` to the skills that `task` came with, and drops those that are installed no more.
fn add_skills(workspace: &Workspace, task: &mut Task, found: Vec<Skill>) {
    let home = workspace.home.as_deref();
    task.skills.retain(|skill| {
        let in_home = skill.file.strip_prefix("~/").zip(home).map(|(file, home)| home.join(file));
        let path = in_home.unwrap_or_else(|| workspace.root.join(&skill.file));
        let is_found = found.iter().any(|other| other.name == skill.name);
        !is_found && (skill.is_builtin() || path.is_file())
    });
    task.skills.splice(..0, found);
    // The plan is committed, and another person's home folder is elsewhere.
    for skill in &mut task.skills {
        if let Some(inner) = home.and_then(|home| Path::new(&skill.file).strip_prefix(home).ok()) {
            skill.file = format!("~/{}", files::slashed(inner));
        }
    }
}
