//! The files that an entry is tied to.

use std::sync::{Arc, OnceLock};

use globset::{GlobBuilder, GlobSet};
use serde::{Serialize, Serializer};

const MOST_PATTERNS: usize = 200;
const LONGEST_PATTERN: usize = 400;
const WILDCARDS: [char; 6] = ['*', '?', '[', ']', '{', '}'];

/// Files, folders and globs, from the project's root. As in `.gitignore`, one without a slash
/// matches at any depth, and one that starts with `!` takes files out.
#[derive(Debug, Clone, Default)]
pub struct Paths(Option<Arc<[Pattern]>>);

#[derive(Debug)]
struct Pattern {
    text: String,
    is_glob: bool,
    /// Compiling takes longer than reading an entry, so it waits for a path that could match.
    glob: OnceLock<Option<GlobSet>>,
}

impl Paths {
    /// `written` start at the folder of `package`, if the entry lies in one.
    pub fn new(written: &[String], package: Option<&str>) -> Self {
        let mut patterns: Vec<Pattern> = Vec::new();
        for text in written.iter().take(MOST_PATTERNS).filter_map(|one| from_root(one, package)) {
            if patterns.iter().all(|known| known.text != text) {
                patterns.push(Pattern {
                    is_glob: text.contains(WILDCARDS),
                    text,
                    glob: OnceLock::new(),
                });
            }
        }
        Self((!patterns.is_empty()).then(|| patterns.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.all().iter().map(|pattern| pattern.text.as_str())
    }

    /// The narrowest pattern that covers `path`, which starts at the project's root.
    pub fn tie(&self, path: &str) -> Option<&str> {
        let path = path.strip_prefix("./").unwrap_or(path).trim_end_matches('/');
        let covering = self.all().iter().filter(|pattern| pattern.covers(path));
        let texts = covering.map(|pattern| pattern.text.as_str());
        let best = texts.max_by_key(|text| {
            (text.starts_with('!'), text.chars().filter(|c| !WILDCARDS.contains(c)).count())
        });
        best.filter(|text| !text.starts_with('!'))
    }

    fn all(&self) -> &[Pattern] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Pattern {
    fn covers(&self, path: &str) -> bool {
        let text = self.text.trim_start_matches('!');
        let is_anchored = text.contains('/');
        let text = text.trim_end_matches('/');
        // Brackets may be part of a real name, as in `app/[id]/page.tsx`.
        let is_inside = path.strip_prefix(text).is_some_and(|rest| rest.starts_with('/'));
        let path = if is_anchored { path } else { path.rsplit('/').next().unwrap_or(path) };
        if is_inside || path == text {
            return true;
        }
        let Some((start, _)) = self.is_glob.then(|| text.split_once(WILDCARDS)).flatten() else {
            return false;
        };
        let end = text.rsplit(WILDCARDS).next().unwrap_or_default().trim_start_matches('/');
        let names_folder = self.text.ends_with('/');
        if !path.starts_with(start) || !(names_folder || path.ends_with(end)) {
            return false;
        }
        let compile = || {
            let glob = if names_folder { format!("{text}/**") } else { text.to_owned() };
            let glob = GlobBuilder::new(&glob).literal_separator(true).build().ok()?;
            GlobSet::new([glob]).ok()
        };
        self.glob.get_or_init(compile).as_ref().is_some_and(|glob| glob.is_match(path))
    }
}

impl Serialize for Paths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.patterns())
    }
}

fn from_root(written: &str, package: Option<&str>) -> Option<String> {
    let written = written.trim().trim_matches(['"', '\'', '`']).replace('\\', "/");
    let (mark, path) = written.strip_prefix('!').map_or(("", &*written), |rest| ("!", rest));
    let path = path.trim_start_matches("./").trim_start_matches('/');
    if path.is_empty() || path.len() > LONGEST_PATTERN || path.contains(char::is_control) {
        return None;
    }
    Some(match package.filter(|package| !path.starts_with(&format!("{package}/"))) {
        Some(package) if path.contains('/') => format!("{mark}{package}/{path}"),
        Some(package) => format!("{mark}{package}/**/{path}"),
        None => format!("{mark}{path}"),
    })
}

/// The patterns of a list such as `*.{ts,tsx}, docs/**`. A comma in braces is part of a glob.
pub(super) fn split(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let parts = list.split(move |c: char| {
        depth =
            (depth + usize::from("{(".contains(c))).saturating_sub(usize::from("})".contains(c)));
        c == '\n' || (c == ',' && depth == 0)
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_tied_by_the_narrowest_pattern_that_covers_it() {
        let written = "*.{ts,tsx}, ./db/**/*.sql, app/[id]/page.tsx, ops, jobs/*/, !**/*.d.ts";
        let paths = Paths::new(&Vec::from_iter(split(written).map(str::to_owned)), None);
        for (path, pattern) in [
            ("web/cart.tsx", Some("*.{ts,tsx}")),
            ("db/up.sql", Some("db/**/*.sql")),
            ("./db/2024/up.sql", Some("db/**/*.sql")),
            ("app/[id]/page.tsx", Some("app/[id]/page.tsx")),
            ("ops/deploy.sh", Some("ops")),
            ("jobs/mail/send.py", Some("jobs/*/")),
            ("web/cart.d.ts", None),
            ("lib/db/up.sql", None),
            ("ops.md", None),
        ] {
            assert_eq!(paths.tie(path), pattern, "{path}");
        }
    }
}
