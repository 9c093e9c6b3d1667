//! The one type of the rules that `pde check` lists. Each module keeps the table of its own.

use super::{Diagnostic, Severity};

#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    /// Its level where no setting changes it.
    pub severity: Severity,
    /// What it reports.
    pub summary: &'static str,
}

impl Rule {
    pub fn says(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.name, self.severity, message)
    }

    pub fn at(self, line: usize, message: impl Into<String>) -> Diagnostic {
        self.says(message).at_line(line)
    }

    /// What another module reported, as a finding of this rule.
    pub fn adopt(self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic { rule: self.name, severity: self.severity, ..diagnostic }
    }
}

/// Defines a constant for each row, and `RULES` with all of them.
macro_rules! rule_table {
    ($($constant:ident $name:literal $severity:ident $summary:literal;)*) => {
        $(pub const $constant: $crate::diagnostic::Rule = $crate::diagnostic::Rule {
            name: $name,
            severity: $crate::diagnostic::Severity::$severity,
            summary: $summary,
        };)*
        pub const RULES: &[$crate::diagnostic::Rule] = &[$($constant),*];
    };
}
pub(crate) use rule_table;
