//! Times `pde` beside the programs that do the same jobs, in one run on the same files.
//!
//! `cargo bench -- [NAME…] [--skills FOLDER]`. It needs Node, Python and ripgrep. The other peers
//! are installed under `target/` on first use.

mod bench;
mod generate;
mod jobs;
mod report;
mod ripgrep;
mod timing;

use std::path::PathBuf;

use bench::Bench;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Job = fn(&Bench) -> Result;

/// Each job gets an empty repository of its own.
const JOBS: &[(&str, Job)] = &[
    ("align", jobs::align),
    ("ripgrep", ripgrep::skills),
    ("project", ripgrep::project),
    ("report", report::report),
    ("scale", jobs::scale),
    ("search", jobs::search),
    ("decompose", jobs::decompose),
    ("list", jobs::list),
    ("check", jobs::check),
    ("hook", jobs::hook),
    ("next", jobs::next),
    ("status", jobs::status),
];

fn main() -> Result {
    let (mut names, mut skills) = (Vec::new(), None);
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        if argument == "--skills" {
            let folder =
                arguments.next().ok_or("--skills needs a folder of NAME/SKILL.md files")?;
            skills = Some(PathBuf::from(folder).canonicalize()?);
        } else if JOBS.iter().any(|(name, _)| *name == argument) {
            names.push(argument);
        } else {
            let known: Vec<&str> = JOBS.iter().map(|(name, _)| *name).collect();
            return Err(format!("choose from {}", known.join(", ")).into());
        }
    }
    for (name, job) in JOBS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            job(&Bench::new(skills.clone())?)?;
        }
    }
    Ok(())
}
