//! The one error type: a failure that ends a command.

use std::fmt;
use std::io;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Rule, Severity, slashed};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// Exit code 1.
    Failure,
    /// Exit code 2.
    Usage,
    /// The reader went away, which is not worth a message.
    ClosedPipe,
}

/// Names the cause and, where they are known, the file, the line and the way out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub help: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Failure,
            message: message.into(),
            file: None,
            line: None,
            help: None,
        }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Usage, ..Self::new(message) }
    }

    /// A failed file operation. `action` completes "cannot …", as in "read" or "create the folder".
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let error = Self::new(format!("cannot {action}: {}", describe(cause))).in_file(path);
        match cause.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                error.help("check the permissions of the file and its folder")
            }
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                error.help("free some disk space and run the command again")
            }
            _ => error,
        }
    }

    /// A failed write to stdout.
    pub fn output(cause: &io::Error) -> Self {
        let error = Self::new(format!("cannot write the output: {}", describe(cause)));
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self { kind: ErrorKind::ClosedPipe, ..error },
            _ => error,
        }
    }

    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file = Some(slashed(path.as_ref()));
        self
    }

    pub fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// The file, line and cause, without the way out.
    pub fn summary(&self) -> String {
        crate::diagnostic::located(self.file.as_deref(), self.line, &self.message)
    }

    /// For a reader that reports one bad file and goes on with the rest.
    pub fn into_diagnostic(self, rule: &'static str, severity: Severity) -> Diagnostic {
        let Self { message, file, line, help, .. } = self;
        Diagnostic { rule, severity, file, line, message, help }
    }
}

impl Rule {
    /// `error` as a finding of this rule.
    pub fn of(self, error: Error) -> Diagnostic {
        error.into_diagnostic(self.name, self.severity)
    }
}

impl From<Diagnostic> for Error {
    fn from(Diagnostic { message, file, line, help, .. }: Diagnostic) -> Self {
        Self { file, line, help, ..Self::new(message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// The system's words for `cause`, without its error number.
pub fn describe(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
