//! Times two commands in turn, so that a busy machine slows both.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

const PAIRS: usize = 11;

pub struct Timed<'a> {
    pub label: &'a str,
    pub command: Command,
    /// Its output must hold this, so that a quick failure cannot pass for speed.
    pub proof: &'a str,
    pub stdin: &'a str,
}

impl<'a> Timed<'a> {
    pub fn new(label: &'a str, command: Command, proof: &'a str) -> Self {
        Self { label, command, proof, stdin: "" }
    }

    fn milliseconds(&mut self) -> Result<f64> {
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let start = Instant::now();
        let mut child =
            self.command.spawn().map_err(|cause| format!("{:?}: {cause}", self.command))?;
        child.stdin.take().ok_or("no stdin")?.write_all(self.stdin.as_bytes())?;
        let stdout = child.wait_with_output()?.stdout;
        let elapsed = start.elapsed();
        if !String::from_utf8_lossy(&stdout).contains(self.proof) {
            return Err(format!("{:?} did not print {:?}", self.command, self.proof).into());
        }
        Ok(elapsed.as_secs_f64() * 1000.0)
    }
}

/// Prints the median time of each, and the median of the ratios, after one pair to warm the cache.
pub fn compare(title: &str, mut ours: Timed, mut theirs: Timed) -> Result {
    let pairs = (0..=PAIRS).map(|_| Ok((ours.milliseconds()?, theirs.milliseconds()?)));
    let pairs = pairs.collect::<Result<Vec<_>>>()?.split_off(1);
    let median = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<f64> = pairs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[PAIRS / 2]
    };
    Ok(writeln!(
        std::io::stdout(),
        "{title}: {} {:.1} ms, {} {:.1} ms, ratio {:.2}",
        ours.label,
        median(|pair| pair.0),
        theirs.label,
        median(|pair| pair.1),
        median(|pair| pair.1 / pair.0),
    )?)
}
