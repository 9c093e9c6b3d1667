//! Turns the files of `data/` into Rust when the crate is built, so a wrong label does not compile.
//!
//! A row is a label, a colon, and entries with commas between them. An indented line continues
//! the row above it, and `#` starts a comment line.

use std::path::Path;
use std::{fs, io};

/// Writes `NAME.rs` into `out` for each `NAME.txt` in `data`.
pub fn compile(data: &Path, out: &Path) -> io::Result<()> {
    for file in fs::read_dir(data)? {
        let path = file?.path();
        let text = fs::read_to_string(&path)?.replace('\r', "").replace("\n    ", " ");
        let rows = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let rows = rows.map(|row| row.split_once(": ").unwrap_or((row, "")));
        let rows = rows.map(|(label, entries)| (label, entries.replace(", ", ",")));
        let code: String = if path.ends_with("lists.txt") {
            rows.map(|(name, list)| format!("pub const {name}: List = List({list:?});\n")).collect()
        } else {
            let pairs = rows.map(|(label, list)| match label.split_once(' ') {
                Some((first, second)) => format!("(({first}, {second}), List({list:?})),\n"),
                None => format!("({label}, List({list:?})),\n"),
            });
            format!("[{}]", pairs.collect::<String>())
        };
        fs::write(out.join(path.file_name().unwrap_or_default()).with_extension("rs"), code)?;
    }
    Ok(())
}
