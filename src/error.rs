//! The one error type: a failure that ends a command.

use std::fmt;
use std::io;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Rule, Severity, slashed};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a caller may need to tell apart. Unless it says otherwise, a kind exits with code 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ErrorKind {
    Failure,
    /// No record or tool has the name that was given.
    NotFound,
    /// A request lacks an argument that it needs.
    MissingArgument,
    /// A file operation failed, for this reason in the system's words.
    Io {
        reason: String,
    },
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

    pub fn not_found(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::NotFound, ..Self::new(message) }
    }

    /// One of the `required` arguments is absent. The wording is mcp-pde's.
    pub fn missing(required: &[&str]) -> Self {
        let noun = if required.len() == 1 { " parameter" } else { "" };
        let message = format!("Missing required{noun}: {}", required.join(" and "));
        Self { kind: ErrorKind::MissingArgument, ..Self::new(message) }
    }

    /// A failed file operation. `action` completes "cannot …", as in "read" or "create the folder".
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let reason = describe(cause);
        let error = Self::new(format!("cannot {action}: {reason}")).in_file(path);
        let error = Self { kind: ErrorKind::Io { reason }, ..error };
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
