//! Finds a useful line in the body of a file that declares no description.

use super::facts::labelled;
use crate::harness::Kind;
use crate::surface::naming::normalised;
use crate::text::markdown::{self, Line, LineKind, Section, Sections};
use crate::text::{listed, one_line};

/// The most characters of a found description that an index shows.
pub const LONGEST: usize = 200;

/// A paragraph with fewer words is a label, not a statement.
const FEWEST_WORDS: usize = 3;

/// The sections in which a lesson says what to do, the likeliest first.
const ADVICE: &str = "guidance decision decision-outcome lesson takeaway solution fix prevention \
    suggested-action summary";
/// Labels of lines that file a lesson away and say nothing of it.
const BOOKKEEPING: &str = "area author authors category created date deciders files logged priority \
    severity source status supersedes tags updated";

/// Whether `description` tells more than `name` does.
pub fn says_more(description: &str, name: &str) -> bool {
    letters(description).next().is_some() && !letters(description).eq(letters(name))
}

/// The letters and digits of `text`, in lower case.
pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The first paragraph that says something, else an opening comment, a label or the title.
pub fn from_body(kind: Kind, body: &str) -> Option<String> {
    let comment = opening_comment(body);
    // A template's prose is the form to fill in, and a comment above it says what it is for.
    let is_purpose =
        |text: &String| kind == Kind::Template && text.to_lowercase().contains("template");
    if comment.as_ref().is_some_and(is_purpose) {
        return comment;
    }
    let mut label = None;
    for paragraph in paragraphs(markdown::lines(body)) {
        if is_statement(&paragraph) {
            return Some(paragraph);
        }
        label = label.or(Some(paragraph).filter(|text| !is_blank_form(text)));
    }
    let headings = markdown::headings(body);
    let mut titles = headings.map(|(_, title)| plain(title));
    label.or(comment).or_else(|| titles.find(|title| says_more(title, "")))
}

/// A lesson's title, and where that only names a topic, also what the lesson says about it.
pub fn lesson(title: Option<&str>, whole: Section) -> Option<String> {
    if let Some(title) = title.filter(|title| is_sentence(title)) {
        return Some(title.to_owned());
    }
    match (title.filter(|title| !title.is_empty()), advice(whole)) {
        (Some(title), Some(said)) if !said.contains(title) => Some(format!("{title}: {said}")),
        (title, said) => said.or(title.map(str::to_owned)),
    }
}

/// A heading without markup, and without the number that a decision record starts with.
pub fn title(heading: &str) -> String {
    let rest = heading.trim_start_matches("ADR").trim_start_matches(['-', ' ']);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let title = [". ", ": ", " - ", " — ", " – "].iter().find_map(|mark| after.strip_prefix(mark));
    plain(title.filter(|_| after != rest).unwrap_or(heading))
}

/// What the text of a lesson tells its reader to do, on one line.
pub fn rule(text: &str) -> Option<String> {
    let sections = Sections::new(text);
    let said = rules(sections.whole()).into_iter().next().or_else(|| advice(sections.whole()))?;
    // A decision in a summary's front matter stands in quotes.
    let unquoted = said.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let said = unquoted.unwrap_or(&said);
    match said.strip_suffix(':') {
        Some(lead_in) => completed(lead_in, sections.whole()),
        None => Some(said.to_owned()),
    }
}

/// A paragraph that ended in a colon, with the list that it leads to. Where code or a table
/// follows instead, the last sentence stays only if it is long enough to stand alone.
fn completed(lead_in: &str, lesson: Section) -> Option<String> {
    const FEWEST_WORDS_ALONE: usize = 8;
    let is_its_end = |line: &Line| {
        let text = markdown::list_item(line.text).map_or(line.text, |item| item.text);
        let end = || plain(text).strip_suffix(':').is_some_and(|end| lead_in.ends_with(end));
        line.kind == LineKind::Prose && text.contains(':') && end()
    };
    let below = lesson.lines.iter().copied().skip_while(|line| !is_its_end(line)).skip(1);
    let is_listed = |line: &Line| {
        line.text.trim().is_empty()
            || line.text.starts_with(' ')
            || (line.kind == LineKind::Prose && markdown::list_item(line.text).is_some())
    };
    let first_sentence = |item: String| {
        item.split(". ").next().unwrap_or(&item).trim_end_matches(['.', ':', ';', ',']).to_owned()
    };
    let items = Vec::from_iter(paragraphs(below.take_while(is_listed)).map(first_sentence));
    if !items.is_empty() {
        return Some(format!("{lead_in}: {}.", items.join("; ")));
    }
    let (earlier, last) = lead_in.rsplit_once(". ").unwrap_or(("", lead_in));
    let points_on = ["following", "follows", "below"].iter().any(|word| last.contains(word));
    let kept = if points_on || word_count(last) < FEWEST_WORDS_ALONE { earlier } else { lead_in };
    (!kept.is_empty()).then(|| format!("{kept}."))
}

fn advice(lesson: Section) -> Option<String> {
    ADVICE
        .split(' ')
        .find_map(|name| statement_under(name, lesson))
        .or_else(|| statement_in(lesson))
}

/// The first statement below the heading `name`, at any depth in `section`.
pub fn statement_under(name: &str, section: Section) -> Option<String> {
    let is_it = |line: &Line| line.heading().is_some_and(|(_, title)| normalised(title) == name);
    let lines = &section.lines[section.lines.iter().position(is_it)?..];
    statement_in(Section { lines, ..section }.subsections().next()?)
}

pub fn statement_in(section: Section) -> Option<String> {
    let says_something =
        |line: &Line| !labelled(line.text).is_some_and(|(label, _)| listed(BOOKKEEPING, &label));
    paragraphs(section.lines.iter().copied().filter(says_something)).find(|it| is_statement(it))
}

/// Each `**Rule:**` paragraph and each section headed "Rule", on one line.
pub fn rules(lesson: Section) -> Vec<String> {
    let mut rules: Vec<String> = Vec::new();
    let (mut in_section, mut in_paragraph) = (false, false);
    for line in lesson.prose() {
        if !(in_section || in_paragraph || line.trim_start().starts_with(['#', '*', 'R'])) {
            continue;
        }
        let mut text = line.trim();
        if let Some((_, title)) = markdown::heading(text) {
            let is_called = |name: &&str| name.eq_ignore_ascii_case(title.trim_end_matches(':'));
            (in_section, in_paragraph) =
                (["rule", "rules", "the rule"].iter().any(is_called), false);
            rules.extend(in_section.then(String::new));
            continue;
        }
        let labels = ["**Rule:**", "**Rule**:", "Rule:"];
        if let Some(rest) = labels.iter().find_map(|label| text.strip_prefix(label)) {
            (text, in_paragraph) = (rest, true);
            rules.push(String::new());
        }
        in_paragraph &= !line.trim().is_empty();
        if let Some(rule) = rules.last_mut().filter(|_| in_section || in_paragraph) {
            rule.extend([text, " "]);
        }
    }
    rules.iter().map(|rule| plain(rule)).filter(|rule| !rule.is_empty()).collect()
}

/// The runs of prose lines, without their markup. Each list item starts a new one.
fn paragraphs<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = String> {
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let mut paragraph = String::new();
        while let Some(line) = lines.next() {
            let text = line.text.trim().trim_start_matches(['>', ' ']);
            let is_underlined = lines.peek().is_some_and(|next| is_underline(next.text));
            let is_title =
                markdown::heading(text).is_some() || (is_underlined && paragraph.is_empty());
            let item = markdown::list_item(text);
            let is_prose = line.kind == LineKind::Prose && !is_title && !text.starts_with('|');
            let text = item.map_or(text, |item| item.text);
            let continues = is_prose && text.contains(char::is_alphanumeric) && !is_lone_tag(text);
            if continues {
                paragraph.extend([text, " "]);
            }
            let is_last = lines.peek().is_none_or(|next| markdown::list_item(next.text).is_some());
            if !paragraph.is_empty() && (!continues || is_last) {
                return Some(plain(&paragraph));
            }
        }
        None
    })
}

fn is_underline(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3
        && (line.bytes().all(|byte| byte == b'=')
            || (line.len() > 3 && line.bytes().all(|byte| byte == b'-')))
}

fn is_lone_tag(line: &str) -> bool {
    line.starts_with('<') && line.find('>') == Some(line.len() - 1)
}

pub fn is_statement(paragraph: &str) -> bool {
    word_count(paragraph) >= FEWEST_WORDS && !is_blank_form(paragraph)
}

/// Whether a heading is long enough to state something, and does not only name a topic.
pub fn is_sentence(title: &str) -> bool {
    let numbers = title.split(' ').filter(|word| !word.contains(char::is_alphabetic));
    word_count(title) - numbers.count() > FEWEST_WORDS
}

fn word_count(paragraph: &str) -> usize {
    // Scripts without spaces have about a word for every two characters.
    let unspaced = paragraph.chars().filter(|&c| c >= '\u{0e00}' && c.is_alphabetic()).count();
    paragraph.split(' ').count() + unspaced / 2
}

/// Whether it is a placeholder or an include, such as `Goal: [yours]`, `{{name}}` or `@notes.md`.
fn is_blank_form(paragraph: &str) -> bool {
    let labelled =
        paragraph.split_once(": ").filter(|(label, _)| label.split(' ').count() < FEWEST_WORDS);
    let value =
        labelled.filter(|_| !paragraph.starts_with('[')).map_or(paragraph, |(_, value)| value);
    let is_enclosed = value.starts_with(['[', '{']) && value.ends_with([']', '}']);
    // Claude Code puts a command's output in place of !`command`.
    let is_output =
        paragraph.ends_with('`') && (paragraph.starts_with("!`") || paragraph.contains(": !`"));
    is_enclosed
        || is_output
        || paragraph.starts_with('@')
        || !paragraph.contains(char::is_alphabetic)
}

fn opening_comment(body: &str) -> Option<String> {
    let (comment, _) = body.trim_start().strip_prefix("<!--")?.split_once("-->")?;
    paragraphs(markdown::lines(comment)).next().filter(|text| is_statement(text))
}

/// `text` on one line, without tags, comments, images, link targets and emphasis.
pub fn plain(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let (mut rest, mut in_code) = (text, false);
    while let Some(next) = rest.chars().next() {
        in_code ^= next == '`';
        if let Some(after) = after_markup(rest, kept.is_empty()).filter(|_| !in_code) {
            if rest.starts_with("](") {
                // Looking back is bounded, so that a line of brackets stays cheap.
                let near = kept.floor_char_boundary(kept.len().saturating_sub(LONGEST));
                if let Some(at) = kept[near..].rfind('[') {
                    kept.remove(near + at);
                }
            }
            rest = after;
        } else {
            kept.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    let line = one_line(&kept);
    let emphasised =
        ['*', '_'].iter().find_map(|&mark| line.strip_prefix(mark)?.strip_suffix(mark));
    emphasised.map_or_else(|| line.clone(), str::to_owned)
}

/// What follows the piece of markup with which `text` starts.
fn after_markup(text: &str, starts_paragraph: bool) -> Option<&str> {
    const LONGEST_MARKUP: usize = 400;
    if let Some(comment) = text.strip_prefix("<!--") {
        return Some(comment.split_once("-->").map_or("", |(_, after)| after));
    }
    let near = &text[..text.floor_char_boundary(LONGEST_MARKUP)];
    let end = match text.as_bytes() {
        [b'*', b'*', b'/', ..] => return None,
        [b'*', b'*', ..] => 1,
        [b'!', b'[', ..] | [b']', b'(', ..] => near.find(')')?,
        [b'<', b'/', ..] => near.find('>')?,
        // In mid-sentence, a tag that is never closed is a placeholder such as `<host>`.
        [b'<', b'a'..=b'z', ..] if starts_paragraph || near.contains("</") => near.find('>')?,
        _ => return None,
    };
    Some(&text[end + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_real_sentence_is_found_behind_any_markup() {
        for body in [
            "# Pruning\n\nPrune fruit trees\nin winter.\n\nMore.",
            "<!--\nKept by a script, do not edit\n-->\n# Pruning\nPrune fruit trees in winter.",
            "Pruning of the trees\n=======\n\n> **Prune** fruit trees\n> in winter.",
            "<objective>\nPrune fruit trees in winter.\n</objective>",
            "<goal>Prune [fruit trees](https://example.com) in winter.</goal>",
            "[![ci](a.svg)](b)\n\n{{#each tree}}\n\n| a | b | c |\n\n*Prune fruit trees in winter.*",
            "```sh\nrun the pruner now\n```\n---\n- Prune fruit trees in winter.\n- Rake up after.",
            "**Trees:** [how many there are]\n\nPrune fruit trees in winter.",
            "<!-- Prune fruit trees in winter. -->\n# Pruning",
        ] {
            let found = from_body(Kind::Reference, body);
            assert_eq!(found.as_deref(), Some("Prune fruit trees in winter."), "{body}");
        }
    }

    #[test]
    fn placeholders_and_globs_are_not_markup() {
        let text = "Copy **/notes to <host> with `<b>`";
        assert_eq!(from_body(Kind::Command, text).as_deref(), Some(text));
    }

    #[test]
    fn a_title_serves_only_where_the_file_says_no_more() {
        assert_eq!(from_body(Kind::Rule, "# Pruning\n").as_deref(), Some("Pruning"));
        assert_eq!(from_body(Kind::Rule, "# 修剪\n冬天修剪果树").as_deref(), Some("冬天修剪果树"));
        assert_eq!(from_body(Kind::Rule, "<!--\n>\n"), None);
    }
}
