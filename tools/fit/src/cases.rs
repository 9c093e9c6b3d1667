//! Runs `pde` on the labelled plans, and keeps each candidate's signals.

use std::collections::HashMap;
use std::process::Command;

use serde::Deserialize;

use crate::Result;
use crate::model::Model;
use crate::table::Table;

/// The binary rounds the signals that it shows, which may swap two candidates that nearly tie.
const MOST_DIFFERING: f64 = 0.05;

/// One call of `pde skills align`, with labels for some of its tasks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Run {
    suite: String,
    /// What the whole suite counts for beside the others.
    #[serde(default = "one")]
    weight: f64,
    /// How sure it is that an entry without a label is wrong.
    #[serde(default = "one")]
    completeness: f64,
    workdir: String,
    args: Vec<String>,
    tasks: Vec<Label>,
}

/// Entries are given by their `file`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    index: usize,
    repository: String,
    needed: Vec<String>,
    /// Not needed, and no noise either.
    #[serde(default)]
    fine: Vec<String>,
    #[serde(default)]
    ignored: Vec<String>,
}

fn one() -> f64 {
    1.0
}

#[derive(Deserialize)]
struct Alignment {
    tasks: Vec<Task>,
}

#[derive(Deserialize)]
struct Task {
    matches: Vec<Match>,
    near: Vec<Match>,
}

#[derive(Deserialize)]
struct Match {
    kind: String,
    file: String,
    score: f64,
    explain: Explanation,
}

#[derive(Deserialize)]
struct Explanation {
    signals: Vec<Signal>,
    calibration: Vec<Signal>,
    verdict: Option<String>,
}

#[derive(Deserialize)]
struct Signal {
    name: String,
    value: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Case {
    pub suite: String,
    pub repository: String,
    pub weight: f64,
    pub completeness: f64,
    /// How many entries are needed, also those that are no candidates.
    pub needed: usize,
    pub candidates: Vec<Candidate>,
    /// The binary and the given table disagree on a score.
    pub is_scored_otherwise: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Candidate {
    /// Its column in the tables.
    pub class: usize,
    pub is_needed: bool,
    pub is_fine: bool,
    /// The values for the rows of each table.
    pub order: Vec<f64>,
    pub level: Vec<f64>,
    /// As the binary gave it.
    pub score: f64,
    /// The score that a rule gave it, whatever the weights.
    pub ruled: Option<f64>,
}

/// `runs` has one [`Run`] a line.
pub fn measure(pde: &str, runs: &str, model: &Model) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (line, number) in runs.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let measured = measure_run(pde, line, model);
        cases.extend(measured.map_err(|error| format!("line {number} of the cases: {error}"))?);
    }
    // `model` repeats the binary's arithmetic, and a fit is worthless once the two differ.
    let differing = cases.iter().filter(|case| case.is_scored_otherwise).count();
    if differing as f64 > MOST_DIFFERING * cases.len() as f64 {
        return Err(format!(
            "the binary scores {differing} of {} cases otherwise than this tool: build it from \
             this table, or make model.rs follow src/align/rank/judge.rs",
            cases.len()
        )
        .into());
    }
    let mut sizes: HashMap<String, f64> = HashMap::new();
    cases.iter().for_each(|case| *sizes.entry(case.suite.clone()).or_default() += 1.0);
    cases.iter_mut().for_each(|case| case.weight /= sizes[&case.suite]);
    Ok(cases)
}

fn measure_run(pde: &str, line: &str, model: &Model) -> Result<Vec<Case>> {
    let run: Run = serde_json::from_str(line)?;
    let output = Command::new(pde)
        .args(["skills", "align", "--json", "--explain", "--all-candidates"])
        .args(["--max-tasks", "10000", "--workdir", &run.workdir])
        .args(&run.args)
        // The skills in this person's home are no part of a case.
        .env_clear()
        .env("HOME", std::env::temp_dir().join("pde-fit-no-home"))
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into());
    }
    let Alignment { tasks } = serde_json::from_slice(&output.stdout)?;
    let case = |label: &Label| {
        let task = tasks
            .get(label.index)
            .ok_or_else(|| format!("no task has the index {}", label.index))?;
        let all = task.matches.iter().chain(&task.near);
        let candidates = all.clone().map(|found| candidate(found, label, model));
        let mut case = Case {
            suite: run.suite.clone(),
            repository: label.repository.clone(),
            weight: run.weight,
            completeness: run.completeness,
            needed: label.needed.len(),
            candidates: candidates.collect::<Result<_>>()?,
            is_scored_otherwise: false,
        };
        let differs =
            |(candidate, score): &(&Candidate, f64)| (candidate.score - score).abs() > 1.0;
        case.is_scored_otherwise = model.rank(&case).iter().any(differs);
        let mut is_ignored = all.map(|found| label.ignored.contains(&found.file));
        case.candidates.retain(|_| is_ignored.next() == Some(false));
        Ok(case)
    };
    run.tasks.iter().map(case).collect()
}

fn candidate(found: &Match, label: &Label, model: &Model) -> Result<Candidate> {
    Ok(Candidate {
        class: usize::from(found.kind == "learning"),
        is_needed: label.needed.contains(&found.file),
        is_fine: label.fine.contains(&found.file),
        order: values(&found.explain.signals, &model.order)?,
        level: values(&found.explain.calibration, &model.level)?,
        score: found.score,
        ruled: found.explain.verdict.as_ref().map(|_| found.score),
    })
}

/// A signal that is not listed is 0.
fn values(signals: &[Signal], table: &Table) -> Result<Vec<f64>> {
    let mut values = vec![0.0; table.names.len()];
    for Signal { name, value } in signals {
        let row = table
            .index(name)
            .ok_or_else(|| format!("the binary has a signal `{name}` and the table has none"))?;
        values[row] = *value;
    }
    Ok(values)
}
