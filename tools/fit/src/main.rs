//! Fits the two tables in `src/align/rank/table.rs` to labelled cases, and prints them with the figures
//! that they give on repositories that were left out. `docs/ranking.md` describes the cases.

mod cases;
mod metrics;
mod model;
mod newton;
mod table;

use std::collections::BTreeSet;
use std::error::Error;
use std::process::ExitCode;

use cases::Case;
use metrics::Outcome;
use model::Model;
use table::Table;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: pde-fit PDE src/align/rank/table.rs CASES.jsonl";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let [pde, weights, runs] =
        std::env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| USAGE)?;
    let source = read(&weights)?;
    let given =
        Model { order: Table::read(&source, "ORDER")?, level: Table::read(&source, "LEVEL")? };
    let cases = cases::measure(&pde, &read(&runs)?, &given)?;
    let repositories: BTreeSet<&str> = cases.iter().map(|case| case.repository.as_str()).collect();
    if repositories.len() < 2 {
        return Err("leaving a repository out needs cases from at least two".into());
    }

    let fitted = given.fit(&cases.iter().collect::<Vec<_>>());
    let mut left_out = Vec::new();
    for repository in repositories {
        let (own, others): (Vec<&Case>, Vec<_>) =
            cases.iter().partition(|it| it.repository == repository);
        let model = fitted.fit(&others);
        left_out.extend(own.into_iter().map(|case| Outcome::of(case, &model)));
    }
    let on_all: Vec<_> = cases.iter().map(|case| Outcome::of(case, &fitted)).collect();
    println!("ORDER\n{}\nLEVEL\n{}", fitted.order, fitted.level);
    print!("{}", metrics::report(&on_all, &left_out));
    Ok(())
}

fn read(file: &str) -> Result<String> {
    std::fs::read_to_string(file).map_err(|cause| format!("{file}: {cause}").into())
}
