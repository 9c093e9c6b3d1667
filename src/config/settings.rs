//! The contents of `.pde.yaml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::text;

pub const FILE_NAME: &str = ".pde.yaml";

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// More folders to read entries from, each as `FOLDER` or `KIND=FOLDER`.
    #[serde(deserialize_with = "roots")]
    pub roots: Vec<String>,
    /// Folders, files or globs to leave out.
    pub ignore: Vec<String>,
    /// Groups of words and phrases that mean the same in this project.
    pub synonyms: Vec<Vec<String>>,
    /// What to add to entries that the project does not own, by their names.
    pub entries: BTreeMap<String, Correction>,
    pub defaults: Defaults,
    /// Levels for the rules of `pde check`, by name.
    pub rules: BTreeMap<String, RuleLevel>,
    /// Names or globs of commands and skills that plans may cite though the project lacks them.
    pub external: Vec<String>,
    /// The GSD workstream that this call is about. It is never read from the file.
    #[serde(skip)]
    pub workstream: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Correction {
    /// Phrases that make the entry a strong match.
    pub triggers: Vec<String>,
    /// Files and globs to tie it to.
    pub paths: Vec<String>,
    /// Phrases that keep it from being a match.
    #[serde(alias = "not_for")]
    pub not_for: Vec<String>,
}

/// Values for the flags of the same names.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Defaults {
    pub top: Option<usize>,
    pub min_score: Option<u32>,
    pub token_budget: Option<usize>,
    pub max_tasks: Option<usize>,
    pub builtin: bool,
    pub no_history: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleLevel {
    Error,
    Warning,
    Note,
    Off,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self> {
        let config: Option<Self> =
            text::yaml::parse(text).map_err(|error| with_suggestion(error).in_file(FILE_NAME))?;
        let mut config = config.unwrap_or_default();
        let lists = [&mut config.roots, &mut config.ignore, &mut config.external];
        for value in lists.into_iter().chain(&mut config.synonyms).flatten() {
            *value = text::yaml::without_curly_quotes(value).to_owned();
        }
        Ok(config)
    }
}

/// A root may also be written `{path: FOLDER, kind: KIND}`.
fn roots<'de, D: serde::Deserializer<'de>>(yaml: D) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a root is a folder, or a map with `path` and `kind`")]
    enum Root {
        Folder(String),
        Numbered(u64),
        Declared { path: String, kind: String },
    }
    let written = |root| match root {
        Root::Folder(path) => path,
        Root::Numbered(number) => number.to_string(),
        Root::Declared { path, kind } => format!("{kind}={path}"),
    };
    Ok(Vec::<Root>::deserialize(yaml)?.into_iter().map(written).collect())
}

/// Serde quotes the unknown name first and then the known ones.
fn with_suggestion(mut error: Error) -> Error {
    if error.message.contains("unknown ") {
        error.message =
            error.message.replace("invalid YAML: ", "").replace("unknown field", "unknown setting");
        let mut names = error.message.split('`').skip(1).step_by(2);
        error.help = names.next().and_then(|unknown| text::suggestion(unknown, names));
    }
    error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_word_processor_leaves_is_read_or_named() {
        assert_eq!(Config::parse("ignore: [“old”, ‘a b’]").unwrap().ignore, ["old", "a b"]);
        let error = Config::parse("ignore:\n  • old\n").unwrap_err();
        assert!(error.to_string().contains("not with `•`"), "{error}");
    }
}
