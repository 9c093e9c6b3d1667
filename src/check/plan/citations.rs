//! The commands, skills and templates that a plan means to use.
//!
//! `/name` is as often a URL or a folder, and a plan may be about making the thing that it names,
//! so each citation carries how sure the words around it make it.

use rustc_hash::FxHashSet;

use crate::plan::Task;
use crate::surface::Kind;
use crate::text::markdown;

const CALLS: &str = "run runs running rerun re-run invoke invokes invoking execute executing type";
const USES: &str = "use uses using with via follow following apply applying load see per from then \
    call read through";
const MAKES: &str = "add adds adding build create creates creating define delete drop implement \
    implementing introduce make new register remove rename replace scaffold write install";
const REFUSES: &str = "not don't never without instead no e.g like";
const ARTICLES: &str = "the a an our its";
/// In a line with one of these, `/name` is a path.
const PATH_WORDS: &str = "api curl directory directories endpoint endpoints folder folders http \
    href mount navigate page pages path paths prefix redirect redirects request requests response \
    route routes routing url urls volume webhook browser bot";
const METHODS: &[&str] = &["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];
const OUTSIDE_PLACES: &[&str] = &["(~/", "(/", "(`pde"];
/// How many words before a name bear on it.
const REACH: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CitedName<'a> {
    pub form: Form,
    pub name: &'a str,
    pub line: usize,
    /// Whether the words around it say that it is to be used. Otherwise only a near miss counts.
    pub is_sure: bool,
    /// Whether a place outside the project follows the name, as `pde project plan add` writes it.
    pub is_outside: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `/name`
    Slash,
    /// "the `name` skill"
    Called(Kind),
    /// `@folder/templates/name.md`
    Path,
}

pub fn find<'a>(text: &'a str, tasks: &[Task]) -> Vec<CitedName<'a>> {
    let (mut found, mut made) = (Vec::new(), FxHashSet::default());
    let is_finished = tasks.iter().all(|task| !task.is_open());
    let mut starts: Vec<(usize, bool)> =
        tasks.iter().map(|task| (task.line, !task.is_open())).collect();
    starts.sort_unstable();
    for line in markdown::lines(text).filter(|_| !is_finished) {
        let is_read =
            matches!(line.kind, markdown::LineKind::Prose | markdown::LineKind::FrontMatter);
        let signs = ["/", "kill", "emplate"];
        if !is_read || !signs.iter().any(|sign| line.text.contains(sign)) {
            continue;
        }
        let above = starts[..starts.partition_point(|&(start, _)| start <= line.number)].last();
        let is_history = above.is_some_and(|&(_, is_done)| is_done);
        let words = Words::of(line.text);
        for at in 0..words.chunks.len() {
            let Some((form, name, is_sure)) = words.citation(at) else { continue };
            if words.follows(at, MAKES) && !words.is_led_by(at, CALLS) && !words.is_led_by(at, USES)
            {
                made.insert(spelling(name));
                made.extend(name.split(['/', '.']).map(spelling));
            } else if !is_history && !words.follows(at, REFUSES) {
                let place = words.chunks.get(at + 1).unwrap_or(&"");
                let is_outside = OUTSIDE_PLACES.iter().any(|start| place.starts_with(start));
                found.push(CitedName { form, name, line: line.number, is_sure, is_outside });
            }
        }
    }
    let files = tasks.iter().flat_map(|task| &task.files).filter(|file| is_shelved(file));
    made.extend(files.flat_map(|file| file.split(['/', '.'])).map(spelling));
    found.retain(|citation| made.insert(spelling(citation.name)));
    found
}

/// One spelling for `kit:run`, `kit-run` and `kit.run`, which installers write for one command.
pub fn spelling(name: &str) -> String {
    name.to_lowercase()
        .replace([':', '_'], "-")
        .replace(". ", " ")
        .replace(".\n", "\n")
        .replace('.', "-")
}

fn is_shelved(path: &str) -> bool {
    ["skills/", "commands/", "templates/"].iter().any(|shelf| path.contains(shelf))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_name(word: &str) -> bool {
    let is_part = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_:.".contains(c);
    (2..=80).contains(&word.len())
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(is_part)
}

struct Words<'a> {
    chunks: Vec<&'a str>,
    is_about_paths: bool,
}

impl<'a> Words<'a> {
    fn of(line: &'a str) -> Self {
        let chunks = line.split(|c: char| c.is_whitespace() || c == '>');
        let chunks = chunks.map(|chunk| chunk.split('<').next().unwrap_or_default());
        let mut words =
            Self { chunks: chunks.filter(|c| !c.is_empty()).collect(), is_about_paths: false };
        let mut bare = (0..words.chunks.len()).map(|at| words.bare(at));
        words.is_about_paths = bare.any(|word| METHODS.contains(&word) || is_in(PATH_WORDS, word));
        words
    }

    fn bare(&self, at: usize) -> &'a str {
        let chunk = self.chunks.get(at).copied().unwrap_or_default();
        let chunk =
            chunk.trim_start_matches(|c: char| !c.is_alphanumeric() && !"/@.~$".contains(c));
        chunk.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/')
    }

    fn follows(&self, at: usize, list: &str) -> bool {
        (at.saturating_sub(REACH)..at).any(|before| is_in(list, self.bare(before)))
    }

    /// Whether the word before, articles and nouns such as "skill" aside, is in `list`.
    fn is_led_by(&self, at: usize, list: &str) -> bool {
        let mut before = (at.saturating_sub(REACH)..at).rev().map(|before| self.bare(before));
        let lead = before.find(|word| !is_in(ARTICLES, word) && kind_of(word).is_none());
        lead.is_some_and(|word| is_in(list, word))
    }

    fn citation(&self, at: usize) -> Option<(Form, &'a str, bool)> {
        let word = self.bare(at);
        if !word.contains(['/', '-', ':']) && !self.chunks[at].contains('`') {
            return None;
        }
        let is_used = || self.is_led_by(at, CALLS) || self.is_led_by(at, USES);
        let noun =
            kind_of(self.bare(at + 1)).filter(|_| !self.chunks[at].ends_with([',', '.', ';']));
        if let Some(name) = word.strip_prefix('/') {
            let is_namespaced = name.contains(':');
            if !is_name(name) || (self.is_about_paths && !is_namespaced && noun.is_none()) {
                return None;
            }
            let is_marked = noun.is_some() || name.contains('-');
            let is_sure = is_namespaced || self.is_led_by(at, CALLS) || is_marked && is_used();
            return Some((Form::Slash, name, is_sure));
        }
        if word.contains('/') {
            let path = word.trim_start_matches('@').trim_start_matches("./");
            let is_local = is_shelved(path)
                && !path.starts_with(['/', '~', '$'])
                && !path.contains(['*', '{', '[']);
            return is_local.then(|| (Form::Path, path, word.starts_with('@') || is_used()));
        }
        let is_quoted = self.chunks[at].matches('`').count() == 2;
        let kind = noun.or_else(|| kind_of(self.bare(at.checked_sub(1)?)).filter(|_| is_quoted))?;
        // "A well-known skill" is no name, and "the `ls` command" is the shell's.
        let is_definite = is_quoted || at > 0 && self.bare(at - 1).eq_ignore_ascii_case("the");
        let is_sure = is_used() && (kind == Kind::Skill || is_quoted);
        (is_name(word) && is_definite && kind != Kind::Command).then_some((
            Form::Called(kind),
            word,
            is_sure,
        ))
    }
}

fn kind_of(noun: &str) -> Option<Kind> {
    let mut kinds = [Kind::Skill, Kind::Command, Kind::Template].into_iter();
    kinds.find(|kind| kind.as_str().eq_ignore_ascii_case(noun))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, text_with};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_citation_lies_on_its_line(text in text_with(&["Run ", "/", "a-b", "`", " skill", "the ", "@", "skills/", "<", ">", ":"])) {
            for citation in find(&text, &[Task::new("open", 1)]) {
                prop_assert!(text.split('\n').nth(citation.line - 1).unwrap().contains(citation.name));
            }
        }
    }
}
