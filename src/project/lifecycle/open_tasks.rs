//! What becomes of the tasks that are still open when their plan is finished.

use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::draft;
use crate::error::Result;
use crate::plan::Task;
use crate::project::store::ChangeSet;
use crate::project::tasks::{self, SharedRecord};
use crate::text::{self, Decoded};

const OPEN_TASKS: &str = "project-open-tasks";
const MOST_NAMED: usize = 10;

#[derive(Debug, Default)]
pub struct OpenTasks {
    tasks: Vec<Task>,
    record: Option<SharedRecord>,
}

impl OpenTasks {
    /// A plan whose tasks cannot be read can still be finished.
    pub fn read(workspace: &Workspace, text: &str) -> Self {
        let (tasks, record) = tasks::read(workspace, text).unwrap_or_default();
        Self { tasks, record }
    }

    /// GSD's agents tick no task, so open tasks mean little in a plan that has no tick at all.
    fn is_tracked(&self) -> bool {
        self.tasks.iter().any(|task| !task.is_open())
    }

    /// Whether its tasks' states are kept, by ticks in the plan or by a record.
    pub fn is_kept_up(&self) -> bool {
        self.is_tracked() || self.record.is_some()
    }

    fn sentence(&self) -> Option<String> {
        let open = Vec::from_iter(self.tasks.iter().filter(|task| task.is_open()));
        let names = open.iter().take(MOST_NAMED).map(|task| task.label());
        let more = (open.len() > MOST_NAMED).then(|| "…".to_owned());
        let names = Vec::from_iter(names.chain(more)).join("; ");
        let (count, all) = (open.len(), text::counted(self.tasks.len(), "task"));
        let verb = if count == 1 { "was" } else { "were" };
        (count > 0).then(|| format!("{count} of {all} {verb} still open: {names}"))
    }

    /// For the summary, so that it is known after the ticks are gone.
    pub fn deviation(&self) -> Option<String> {
        self.sentence().filter(|_| self.is_tracked())
    }

    /// Says which tasks are open, and ticks them in the plan's `file` if it keeps ticks.
    pub fn close_in_plan(&self, change: &mut ChangeSet, file: &str) -> Result<()> {
        let severity = if self.is_tracked() { Severity::Warning } else { Severity::Note };
        let said = self.sentence().map(|sentence| Diagnostic::new(OPEN_TASKS, severity, sentence));
        let help = "they now count as done; plan anew any that was not carried out";
        change.diagnostics.extend(said.map(|said| said.help(help)));
        if !self.is_kept_up() {
            return Ok(());
        }
        let saved = Decoded::new(&change.folder.bytes(file)?.unwrap_or_default())?;
        let in_file = draft::parse(&saved.text, None).map(|plan| plan.tasks).unwrap_or_default();
        let open = Vec::from_iter((0..in_file.len()).filter(|&index| in_file[index].is_open()));
        // The summary stands for every task, so a file that cannot be marked loses nothing.
        if !open.is_empty()
            && let Ok(marked) = draft::mark(&saved.text, None, &open, true)
        {
            change.put(file, saved.encode(&marked));
        }
        Ok(())
    }

    /// The plan is finished by now, so a failure is only reported.
    pub fn close_in_record(&self, workspace: &Workspace) -> Option<Diagnostic> {
        let record = self.record.as_ref()?;
        let error = record.tick(workspace, &Vec::from_iter(0..self.tasks.len()), true).err()?;
        let id = crate::record::short_id(&record.stored.record.id);
        let message = format!("record {id} is still open: {}", error.summary());
        Some(
            Diagnostic::warning(OPEN_TASKS, message)
                .help(format!("close it with `pde tick {id} N`")),
        )
    }
}
