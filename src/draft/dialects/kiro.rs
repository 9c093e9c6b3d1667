//! Kiro's `tasks.md`: every checkbox is a task, numbered 1, 1.1, 2.

use crate::draft::markdown::{Style, checklist};
use crate::draft::reader::{Fit, Reader, Source};
use crate::plan::{Dialect, Order};

pub const READER: Reader = Reader {
    dialect: Dialect::new("kiro", "Checkboxes numbered 1, 1.1, 2", Order::Outlined),
    task_form: "`- [ ] 1.1 …`",
    fit,
    read: |source, reading| Style::NUMBERED.read(source.outline(), reading),
};

fn fit(source: &Source) -> Fit {
    Fit::Certain.when(checklist::numbers(source.outline()).is_some_and(|numbers| {
        numbers.iter().any(|id| !id.contains('.')) || source.text.contains("_Requirements:")
    }))
}
