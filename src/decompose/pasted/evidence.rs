//! What pasted text shows: the project's files, the technology, and whether something failed.

use super::likeness::{bare, ends_like_code, has_time, is_exception, is_place, opens_like_output};
use crate::decompose::lexicon::list;
use crate::text::{distinct, one_line, paths, shorten};

/// Files and technologies are read from this many lines at each end, and around the failure.
const SAMPLE_LINES: usize = 60;
const LINE_BYTES: usize = 400;
const MOST_FILES: usize = 8;
const HEADLINE_CHARACTERS: usize = 120;

#[derive(Debug, Default)]
pub struct Paste {
    /// The first pasted line. `None` if nothing was pasted.
    pub opening: Option<String>,
    /// Without those of libraries.
    pub files: Vec<String>,
    pub technologies: Vec<String>,
    /// It holds what a program printed, and not only code, data or a folder tree.
    pub has_output: bool,
    /// The line that best says what failed.
    pub failure: Option<String>,
}

impl Paste {
    pub fn of(lines: &[&str]) -> Self {
        let lines: Vec<&str> = lines
            .iter()
            .map(|line| line[..line.floor_char_boundary(LINE_BYTES)].trim_end())
            .collect();
        let failure = failure(&lines);
        let is_sampled = |index: usize| {
            let centres = [0, lines.len(), failure.unwrap_or(0)];
            centres.iter().any(|centre| centre.abs_diff(index) <= SAMPLE_LINES)
        };
        let sample = (0..lines.len()).filter(|&index| is_sampled(index)).map(|index| lines[index]);
        let sample = sample.collect::<Vec<_>>().join("\n");
        let is_output =
            |line: &str| line.starts_with(|c: char| c.is_ascii()) && opens_like_output(line);
        let has_output = sample.lines().map(str::trim_start).any(is_output);
        let signs = list::TECHNOLOGY_SIGNS.pairs();
        let technologies = signs.filter(|(_, sign)| sample.contains(sign)).map(|(name, _)| name);
        let is_own = |file: &&str| !list::LIBRARY_FOLDERS.entries().any(|it| file.contains(it));
        // A diff puts `a/` and `b/` before its paths.
        let sample = sample.replace(" a/", " ").replace(" b/", " ");
        let mut files = distinct(paths::find(&sample).into_iter().filter(is_own));
        files.truncate(MOST_FILES);
        Self {
            opening: lines.iter().find(|line| !line.starts_with("```")).map(|line| headline(line)),
            files,
            has_output,
            technologies: distinct(technologies),
            failure: failure.map(|index| headline(lines[index])),
        }
    }

    /// One line for a task's detail, such as "Python error: KeyError: 'id'".
    pub fn summary(&self) -> Option<String> {
        let technologies = self.technologies.join(", ");
        match &self.failure {
            Some(failure) => {
                Some(one_line(&format!("Fails with this {technologies} error: {failure}")))
            }
            None => (!technologies.is_empty()).then(|| format!("In {technologies}")),
        }
    }
}

/// The index of the line that best says what failed.
fn failure(lines: &[&str]) -> Option<usize> {
    let candidates = || {
        let is_code = |line: &str| ends_like_code(line) || line.starts_with('+');
        (0..lines.len()).filter(move |&index| !is_code(lines[index]))
    };
    let throws = |&index: &usize| {
        // A message follows the name, unlike in `except KeyError:`.
        lines[index]
            .split_whitespace()
            .rev()
            .skip(1)
            .any(|word| is_exception(word) && word != "Error:")
    };
    // A linter gives only a place and a message.
    let is_finding = |&index: &usize| {
        lines[index]
            .split_once(": ")
            .is_some_and(|(start, _)| is_place(start) && !start.contains(' '))
    };
    let failure = candidates()
        .find(throws)
        .or_else(|| candidates().find(|&index| reports_failure(lines[index])));
    failure.or_else(|| candidates().find(is_finding))
}

fn reports_failure(line: &str) -> bool {
    let mut before = "";
    line.split_whitespace().any(|word| {
        let before = std::mem::replace(&mut before, word);
        let is_denied = matches!(before, "0" | "no" | "No");
        let word = word.trim_start_matches('[');
        let is_label = word.starts_with("error:")
            || word.starts_with("error[")
            || word == "error" && before.ends_with([':', '-']);
        let name = bare(word).split([']', ':']).next().unwrap_or(word);
        !is_denied && (is_label || list::FAILURE_WORDS.has(name))
    })
}

/// `line` without the date, time and marks that stand before its words.
fn headline(line: &str) -> String {
    let is_stamp =
        |word: &&str| has_time(word) || !word.contains(char::is_alphabetic) || *word == "E";
    let words: Vec<&str> = line.split_whitespace().skip_while(is_stamp).collect();
    // A trace that lost its line ends has the exception last.
    let exception = words.iter().rposition(|word| is_exception(word)).filter(|&at| at > 4);
    let words = &words[exception.unwrap_or(0)..];
    let words = if words.is_empty() { one_line(line) } else { words.join(" ") };
    shorten(&words, HEADLINE_CHARACTERS)
}
