//! The tasks of a new plan: from a draft or a record, in dependency order, with the installed
//! skills that fit each.

mod elements;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::align;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::draft::{self, Dialect};
use crate::error::{Error, Result};
use crate::plan::{Graph, Plan, Task, faults};
use crate::record::{Record, Store, Stored};
use crate::surface::{Selection, Surface};
use crate::text::{self, markdown};
use crate::{files, project::templates};

const CODE_LEFT_OUT: &str = "code-left-out";
const LONGEST_REQUEST: usize = 1000;

#[derive(Debug)]
pub struct Source<'a> {
    pub title: Option<&'a str>,
    /// A draft's path, `-` for stdin, or a record's id. Without it, the title is the one task.
    pub from: Option<&'a str>,
    pub dialect: Option<Dialect>,
    pub selection: &'a Selection,
}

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
    /// For each task, the lines that name what to use for it.
    citations: Vec<Vec<String>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl TaskList {
    pub fn new(workspace: &Workspace, source: &Source) -> Result<Self> {
        let title = source.title.map(|title| templates::name(title, "title").map(|_| title));
        let title = title.transpose()?.map(text::one_line);
        let mut list = match (source.from, &title) {
            (Some(from), _) => Self::read(workspace, from, source.dialect)?,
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
        let surface = Surface::find(workspace, source.selection)?;
        let alignment = align::align(&list.tasks, &surface, &align::Options::new(workspace))?;
        let cite = |found| elements::citation(workspace, found);
        let aligned = alignment.tasks.iter();
        list.citations = aligned.map(|task| task.matches.iter().map(cite).collect()).collect();
        list.diagnostics
            .extend(alignment.diagnostics.into_iter().filter(crate::surface::is_notice));
        Ok(list)
    }

    fn read(workspace: &Workspace, from: &str, dialect: Option<Dialect>) -> Result<Self> {
        let is_id = from == "latest" || from.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        let mut list = if from != "-" && is_id && !Path::new(from).is_file() {
            Self::of_record(&Store::new(workspace).get_surely(from)?)
        } else {
            Self::read_draft(workspace, from, dialect).map_err(|error| in_file(error, from))?
        };
        let Some(first) = list.tasks.first() else {
            let help = list.diagnostics.pop().and_then(|found| found.help);
            return Err(in_file(Error { help, ..Error::new("there are no tasks to plan") }, from));
        };
        if let Some(Diagnostic { message, line, help, .. }) = faults::find(&list.tasks).pop() {
            return Err(in_file(Error { line, help, ..Error::new(message) }, from));
        }
        let title = if list.title.trim().is_empty() { &first.text } else { &list.title };
        list.title = text::shorten(&text::one_line(title), 120);
        Ok(list)
    }

    fn of_record(stored: &Stored) -> Self {
        let record = &stored.record;
        let is_block =
            |line| markdown::heading(line).is_some() || markdown::list_item(line).is_some();
        let is_prose = !record.prompt.trim().is_empty() && !record.prompt.lines().any(is_block);
        let request =
            is_prose.then(|| text::shorten(&text::one_line(&record.prompt), LONGEST_REQUEST));
        Self {
            title: title_of(record, request.as_deref()),
            origin: Some(format!("Decomposition: `pde get {}`", record.id)),
            request,
            constraints: record.constraints().to_vec(),
            tasks: stored.tasks(),
            ..Self::default()
        }
    }

    fn read_draft(workspace: &Workspace, from: &str, dialect: Option<Dialect>) -> Result<Self> {
        let text = files::read_input(Path::new(from))?;
        let Plan { tasks, mut diagnostics, .. } = draft::parse(&text, dialect)?;
        let path = files::relative(&workspace.cwd.join(from), &workspace.root);
        let origin = Path::new(from).is_file().then(|| format!("Draft: {path}"));
        if markdown::lines(&text).any(|line| line.kind == markdown::LineKind::Code) {
            let note = Diagnostic::note(CODE_LEFT_OUT, "code blocks are not copied into the plan");
            diagnostics.insert(0, note.help("keep the draft for whoever carries the plan out"));
        }
        diagnostics.iter_mut().for_each(|found| found.file = origin.as_ref().map(|_| from.into()));
        let mut headings = markdown::prose_lines(&text).filter_map(|l| markdown::heading(l.text));
        let title = headings.next().filter(|(level, _)| *level == 1).map_or("", |(_, title)| title);
        Ok(Self { title: title.to_owned(), origin, tasks, diagnostics, ..Self::default() })
    }

    pub(super) fn count(&self) -> usize {
        self.tasks.len()
    }

    /// How many tasks cite something.
    pub(super) fn cited(&self) -> usize {
        self.citations.iter().filter(|lines| !lines.is_empty()).count()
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

/// The main intent, unless that is like "fix it", which says nothing away from its request.
fn title_of(record: &Record, request: Option<&str>) -> String {
    let primary = &record.result.primary;
    let is_empty = ["it", "them", "this", "that", "why"].contains(&primary.target.as_str());
    match request.filter(|_| is_empty) {
        Some(request) => request.split(". ").next().unwrap_or(request).to_owned(),
        None => text::capitalised(&format!("{} {}", primary.action, primary.target)),
    }
}

fn in_file(error: Error, from: &str) -> Error {
    if error.file.is_none() && from != "-" { error.in_file(from) } else { error }
}

/// `tasks` with each after those it needs. They keep their ids if each has a plain one of its own.
fn ordered(tasks: &[Task]) -> Vec<Task> {
    let graph = Graph::of_tasks(tasks);
    let order = graph.order();
    let is_plain = |id: &&str| id.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    let own: HashSet<&str> =
        tasks.iter().filter_map(|t| t.id.as_deref()).filter(is_plain).collect();
    let places: HashMap<usize, usize> = order.iter().copied().zip(1..).collect();
    let id_of = |task: usize| {
        let kept = tasks[task].id.clone().filter(|_| own.len() == tasks.len());
        kept.unwrap_or_else(|| places[&task].to_string())
    };
    let renamed = |&task: &usize| Task {
        id: Some(id_of(task)),
        depends_on: graph.needs(task).iter().map(|&need| id_of(need)).collect(),
        parent: tasks[task].parent.and_then(|parent| Some(places.get(&parent)? - 1)),
        ..tasks[task].clone()
    };
    order.iter().map(renamed).collect()
}
