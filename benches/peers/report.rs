//! The report on a large collection, beside ripgrep reading the same files.

use crate::Result;
use crate::bench::Bench;
use crate::timing::{Timed, compare};

pub fn report(bench: &Bench) -> Result {
    bench.install_project(2209, 0, 200)?;
    compare(
        "report on 2,209 skills and 200 plans",
        Timed::new("ripgrep", bench.ripgrep(&[".claude", "docs"]), "\n2409 files searched"),
        Timed::new("pde", bench.pde(&["skills", "report"]), "2209 entries against 1600 tasks"),
    )
}
