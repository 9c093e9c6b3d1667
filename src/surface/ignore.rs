//! The `ignore` patterns of `.pde.yaml`.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use crate::config::{self, Workspace};
use crate::diagnostic::Diagnostic;
use crate::files::slashed;

#[derive(Debug, Default)]
pub struct Ignore {
    /// Patterns without a slash, which match a file or folder anywhere.
    names: Vec<Pattern>,
    paths: Vec<Pattern>,
}

impl Ignore {
    /// The patterns, and a diagnostic for each one that cannot be used.
    pub fn new(workspace: &Workspace) -> (Self, Vec<Diagnostic>) {
        let (mut ignore, mut diagnostics) = (Self::default(), Vec::new());
        for given in &workspace.config.ignore {
            let pattern = given.trim_end_matches('/');
            let added = if pattern.contains('/') {
                // A leading slash is the top of the file system, or as in git the project's root.
                let mut readings = [pattern].into_iter().chain(pattern.strip_prefix('/'));
                readings.try_for_each(|pattern| {
                    Pattern::new(&anchored(pattern, workspace)).map(|path| ignore.paths.push(path))
                })
            } else {
                Pattern::new(pattern).map(|name| ignore.names.push(name))
            };
            if let Err(cause) = added {
                let message = format!("cannot use `{given}` under `ignore`: {}", cause.msg);
                let problem = Diagnostic::warning("ignore-pattern", message);
                diagnostics.push(problem.in_file(config::FILE_NAME).help("write `[[]` for a `[`"));
            }
        }
        (ignore, diagnostics)
    }

    /// Whether `path`, or a folder between it and `base`, is to be left out.
    pub fn covers(&self, path: &Path, base: &Path) -> bool {
        if self.names.is_empty() && self.paths.is_empty() {
            return false;
        }
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        path.ancestors().take_while(|part| !base.starts_with(part)).any(|part| {
            let name = part.file_name().unwrap_or_default().to_string_lossy();
            self.names.iter().any(|pattern| pattern.matches(&name))
                || self.paths.iter().any(|pattern| pattern.matches_path_with(part, options))
        })
    }
}

/// `pattern` from the top of the file system. Brackets in the project's own path are not syntax.
fn anchored(pattern: &str, workspace: &Workspace) -> String {
    let (base, rest) = match (pattern.strip_prefix("~/"), &workspace.home) {
        (Some(rest), Some(home)) => (home, rest),
        _ if pattern.starts_with("**/") || Path::new(pattern).is_absolute() => {
            return pattern.to_owned();
        }
        _ => (&workspace.root, pattern.trim_start_matches("./")),
    };
    format!("{}/{rest}", Pattern::escape(slashed(base).trim_end_matches('/')))
}
