//! A lesson as a caller gives it, and its checks.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::{Workspace, without_parent_steps};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::text::{self, escape};
use crate::{decompose, files, limits};

const LONGEST_TITLE: usize = 100;
const LONGEST_SUMMARY: usize = 240;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct NewLesson {
    /// The rule, then why
    pub text: String,
    pub title: Option<String>,
    /// Paths or globs that it is about
    #[serde(default)]
    pub files: Vec<String>,
    /// Situations in which it applies
    #[serde(default)]
    pub when: Vec<String>,
    /// The lesson that it replaces
    pub supersedes: Option<String>,
}

impl NewLesson {
    /// Refuses what no project could store, so that a caller can ask before it changes anything.
    pub fn check(&self) -> Result<()> {
        let parts = [&self.text].into_iter().chain(&self.title).chain(&self.supersedes);
        limits::check_lesson_size(
            parts.chain(&self.files).chain(&self.when).map(String::len).sum(),
        )?;
        if !self.text.contains(char::is_alphanumeric) {
            return Err(Error::usage("the lesson has no words")
                .help("say what to do or avoid next time, and why"));
        }
        Ok(())
    }

    /// With clean text, one line for each other part, and files named from the project's root.
    pub(super) fn tidied(
        &self,
        workspace: &Workspace,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let clean = |part: &str| escape::terminal(&text::clean(part)).trim().to_owned();
        let line =
            |part: &String| Some(text::one_line(&clean(part))).filter(|line| !line.is_empty());
        let given = self.files.iter().map(|file| file.trim()).filter(|file| !file.is_empty());
        let files: Vec<String> =
            given.map(|file| from_root(file, workspace, warnings)).collect::<Result<_>>()?;
        Ok(Self {
            text: clean(&self.text),
            title: self.title.as_ref().and_then(line),
            files: text::distinct(files.iter().map(String::as_str)),
            when: self.when.iter().filter_map(line).collect(),
            supersedes: self.supersedes.as_ref().and_then(line),
        })
    }

    /// The title that was given, else the first sentence.
    pub(super) fn heading(&self) -> String {
        self.title.clone().unwrap_or_else(|| {
            let summary = self.summary();
            let ends = summary.match_indices(". ").map(|(at, _)| &summary[..at]);
            let mut sentences = ends.filter(|start| !decompose::ends_in_abbreviation(start));
            text::shorten(sentences.next().unwrap_or(&summary).trim_end_matches('.'), LONGEST_TITLE)
        })
    }

    /// The start of the text, on one line.
    pub(super) fn summary(&self) -> String {
        let mut paragraphs = self.text.split("\n\n");
        let first =
            paragraphs.find(|one| one.contains(char::is_alphanumeric)).unwrap_or(&self.text);
        text::shorten(&text::one_line(first), LONGEST_SUMMARY)
    }
}

/// A path or glob, which was given from the working folder or from the root, as from the root.
fn from_root(given: &str, workspace: &Workspace, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    let refused = |why: &str| Error::usage(format!("`{given}` {why}"));
    if given.contains(|c: char| c.is_control() || c == '`') {
        return Err(refused("holds a backtick or a control character").help("use a glob instead"));
    }
    let (near, far) = (workspace.cwd.join(given), workspace.root.join(given));
    let path = if !near.exists() && far.exists() { far } else { near };
    let file = inside(&path, &workspace.root).ok_or_else(|| {
        refused("names nothing inside the project")
            .help("name a file, folder or glob of this repository")
    })?;
    if path.is_dir() {
        return Ok(format!("{file}/**"));
    }
    if path.exists() {
        return Ok(file);
    }
    if given.contains(['*', '?', '[', '{']) {
        globset::Glob::new(&file)
            .map_err(|cause| refused(&format!("is no glob: {}", cause.kind())))?;
    } else {
        let warning = Diagnostic::warning("missing-file", format!("there is no file `{file}`"));
        warnings.push(warning.help("if that is a slip, correct it in the lesson's file"));
    }
    Ok(file)
}

/// `path` relative to `root`, if it names something below it. The file need not exist.
fn inside(path: &Path, root: &Path) -> Option<String> {
    let direct = without_parent_steps(path);
    let inner = direct.strip_prefix(root).ok()?;
    (!inner.as_os_str().is_empty()).then(|| files::slashed(inner))
}
