//! A plain list. It is what a draft is read as when nothing else fits.

use crate::draft::markdown::{Style, Suspects, list};
use crate::draft::reader::{Fit, Reader};
use crate::plan::Dialect;

pub const READER: Reader = Reader {
    dialect: Dialect::LIST,
    task_form: "a bullet, a checkbox or a line of its own",
    fit: |_| Fit::Possible,
    read: |source, reading| STYLE.read(source.outline(), reading),
};

const STYLE: Style = Style { suspects: Suspects::Lines, ..Style::new(list::pick) };
