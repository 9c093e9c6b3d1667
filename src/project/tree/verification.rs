//! A phase's verification report. gsd-core counts a phase as complete only once one has passed.

use schemars::JsonSchema;
use serde::Serialize;

use super::documents::status_of;
use crate::diagnostic::Diagnostic;
use crate::project::names::PhaseNumber;
use crate::project::rules;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verification {
    /// There is no report, or it gives no status.
    #[default]
    Missing,
    Passed,
    GapsFound,
    HumanNeeded,
    /// Its status is none that GSD knows.
    Unknown,
}

impl Verification {
    pub fn of(report: &str) -> Self {
        match status_of(report).as_deref() {
            None => Self::Missing,
            Some("passed") => Self::Passed,
            Some("gaps_found") => Self::GapsFound,
            Some("human_needed") => Self::HumanNeeded,
            Some(_) => Self::Unknown,
        }
    }

    /// What is wrong, if there is a report and it has not passed.
    pub fn objection(self, phase: &PhaseNumber) -> Option<Diagnostic> {
        let (what, help) = match self {
            Self::Missing | Self::Passed => return None,
            Self::GapsFound => ("found gaps", "close them, then verify the phase again"),
            Self::HumanNeeded => {
                ("waits for a person", "do its checks, then verify the phase again")
            }
            Self::Unknown => ("has not passed", "verify the phase again"),
        };
        Some(
            rules::VERIFICATION
                .says(format!("the verification of phase {phase} {what}"))
                .help(help),
        )
    }

    /// What GSD wants of a phase whose last plan has just been done. Any report is older than that.
    pub fn still_wanted(self, phase: &PhaseNumber) -> Diagnostic {
        let (what, command) = match self {
            Self::Missing => ("a passing verification report", "execute-phase"),
            Self::Passed => ("a verification that covers this work too", "verify-work"),
            Self::HumanNeeded => ("a verification that a person has confirmed", "verify-work"),
            Self::GapsFound | Self::Unknown => ("a new verification that passes", "verify-work"),
        };
        let message = format!("GSD counts phase {phase} as complete only with {what}");
        let help = format!("if you use GSD, run /gsd-{command} {}", phase.padded());
        Diagnostic::note(rules::VERIFICATION.name, message).help(help)
    }
}
