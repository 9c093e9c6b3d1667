//! What the columns of a roadmap's table hold, told from their titles.

use crate::project::sections::letters;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    /// The number, and the name too unless that has its own column.
    Phase,
    Name,
    Milestone,
    /// A count such as `1/2`.
    Plans,
    Status,
    /// The day on which the phase was completed.
    Completed,
    /// A day that may also be a target, so it is filled in but never cleared.
    Date,
    Other,
}

impl Column {
    pub fn of_titles(titles: &[&str]) -> Vec<Self> {
        let titles = Vec::from_iter(titles.iter().map(|title| letters(title)));
        let mut columns = Vec::from_iter(titles.iter().map(|title| Self::of(title)));
        // In `| # | Phase |` the second column has only the name.
        if columns.get(1) == Some(&Self::Phase) && ["", "no", "nr", "id"].contains(&&*titles[0]) {
            columns[..2].copy_from_slice(&[Self::Phase, Self::Name]);
        }
        columns
    }

    fn of(title: &str) -> Self {
        match title {
            "phase" => Self::Phase,
            "name" | "title" | "phasename" => Self::Name,
            "milestone" | "version" | "release" => Self::Milestone,
            "state" => Self::Status,
            "progress" | "plan" => Self::Plans,
            "date" => Self::Date,
            "done" | "doneon" | "finished" | "finishedon" => Self::Completed,
            _ if title.starts_with("plans") || title.ends_with("plans") => Self::Plans,
            _ if title.starts_with("status") => Self::Status,
            _ if title.contains("complet") => Self::Completed,
            _ => Self::Other,
        }
    }
}
