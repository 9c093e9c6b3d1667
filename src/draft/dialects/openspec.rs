//! OpenSpec's `tasks.md`: every checkbox is a task, numbered 1.1 under a numbered heading.

use crate::draft::markdown::{Style, checklist};
use crate::draft::reader::{DialectFit, DialectReader};
use crate::plan::{Dialect, Order};

pub const READER: DialectReader = DialectReader {
    dialect: Dialect::new("openspec", "Checkboxes numbered 1.1 under headings", Order::Outlined),
    task_form: "`- [ ] 1.1 …`",
    homes: &["openspec/changes/*/tasks.md", "openspec/changes/archive/*/tasks.md"],
    fit: |source| DialectFit::Certain.when(checklist::numbers(source.outline()).is_some()),
    read: |source, reading| Style::NUMBERED.read(source.outline(), reading),
};
