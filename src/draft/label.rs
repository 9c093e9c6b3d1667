//! What stands around a task's words: its id, its marks and its emphasis.

use std::borrow::Cow;

use regex::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    /// `Task 1:`
    Task,
    /// `Step 1:`
    Step,
    /// `Phase 1:`, which may hold steps.
    Phase,
    /// `T001`
    Code,
    /// `1.` or `1.2`, and in a series of headings `A.` or `A1.`
    Number,
}

const WORDS: &[(LabelKind, &[&str])] = &[
    (LabelKind::Task, &["task", "subtask", "tarea", "tarefa", "tâche", "aufgabe", "задача"]),
    (LabelKind::Task, &["任务", "任務", "タスク", "태스크", "작업"]),
    (LabelKind::Step, &["step", "change", "fix", "commit", "pr", "item", "unit", "paso", "passo"]),
    (LabelKind::Step, &["étape", "schritt", "шаг", "步骤", "ステップ"]),
    (LabelKind::Phase, &["phase", "part", "stage", "milestone", "chunk", "wave", "fase", "阶段"]),
];
const LONGEST_ID: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label<'a> {
    pub kind: LabelKind,
    pub id: &'a str,
    /// Punctuation follows the id, as in `Step 2: go` but not in `Fix 2 bugs`.
    pub is_set_off: bool,
    pub rest: &'a str,
}

/// The label with which `title` starts, past any emphasis or emoji.
pub fn label(title: &str) -> Option<Label<'_>> {
    read(title, false)
}

/// The same, or else one such as `B.` or `B2:`. Only its neighbours tell that from `S3: upload`.
pub fn lettered(title: &str) -> Option<Label<'_>> {
    read(title, true)
}

fn read(title: &str, takes_letters: bool) -> Option<Label<'_>> {
    let title = title.trim_start_matches(|c: char| !c.is_alphanumeric() && !"`\"'$#<.".contains(c));
    let quoted_code = title.strip_prefix('`').filter(|code| is_code(code));
    let title = quoted_code.unwrap_or(title);
    let is_capital = title.starts_with(|c: char| c.is_ascii_uppercase());
    let (kind, from_id) = match after_word(title) {
        Some(found) => found,
        None if is_code(title) => (LabelKind::Code, title),
        None if title.starts_with(|c: char| c.is_ascii_digit()) => (LabelKind::Number, title),
        None if takes_letters && is_capital => (LabelKind::Number, title),
        None => return None,
    };
    let is_plain = |rest: &[u8]| !rest.is_empty() && rest.iter().all(u8::is_ascii_lowercase);
    // "Fix the pump" and "Overview" end here, so a plain list never compiles the pattern.
    let word = from_id.split(' ').next().unwrap_or_default().as_bytes();
    if word == b"a" || matches!(word, [b'A'..=b'z', rest @ ..] if is_plain(rest)) {
        return None;
    }
    // A task that is slipped in later gets a code such as `T012-b` or `T012_fix`.
    let pattern = regex!(
        r"(?x)^(?: (?:TASK-|T-?) [0-9] (?:[-_.[:alnum:]]* [[:alnum:]])?
                 | [[:alnum:]]+ (?:[.-] [0-9] [[:alnum:]]*)* )"
    );
    // Groups would make the search several times slower, and every heading comes here.
    let id = pattern.find(from_id)?.as_str();
    let after = from_id[id.len()..].trim_start_matches([']', '*', '~']);
    let unquoted = after.strip_prefix('`');
    if unquoted.is_some() != quoted_code.is_some() {
        return None;
    }
    let separated = after_separator(unquoted.unwrap_or(after));
    let after = separated.or(unquoted).unwrap_or(after);
    // One line may stand for several codes, as in `T010, T011`.
    let more = after.strip_prefix([',', '/']).filter(|rest| is_code(rest.trim_start()));
    let has_separator = separated.is_some() || more.is_some();
    let rest = more.unwrap_or(after).trim();
    let is_set_off = has_separator || rest.is_empty() || rest.starts_with(['(', '[']);
    let has_digit = id.contains(|c: char| c.is_ascii_digit());
    let is_id = match kind {
        LabelKind::Code => true,
        LabelKind::Number if letter(id).is_some() => has_separator || has_digit,
        LabelKind::Number => is_number(id) && (has_separator || id.contains('.')),
        _ if has_digit => is_set_off || kind != LabelKind::Step || is_step_word(title),
        _ => is_set_off && (id.len() == 1 || id.chars().all(|c| "IVX".contains(c))),
    };
    let ends_word = is_set_off || after.starts_with(' ');
    (is_id && ends_word && id.len() <= LONGEST_ID).then_some(Label { kind, id, is_set_off, rest })
}

/// What follows the `:` or the `. ` with which `text` starts.
fn after_separator(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t']);
    let is_apart = |rest: &&str| rest.is_empty() || rest.starts_with([' ', '*']);
    let after_dot = || text.strip_prefix(['.', '-']).filter(is_apart);
    text.strip_prefix([':', '：', ')', '–', '—', '、']).or_else(after_dot)
}

/// The kind of the label word that starts `text`, and what follows it.
pub fn after_word(text: &str) -> Option<(LabelKind, &str)> {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = text[..text.len() - rest.len()].to_lowercase();
    let (kind, _) = WORDS.iter().find(|(_, words)| words.contains(&word.as_str()))?;
    (!rest.starts_with(['-', '_'])).then(|| (*kind, rest.trim_start_matches([' ', '#'])))
}

fn is_step_word(title: &str) -> bool {
    title.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("step"))
}

/// Whether `id` starts as `T001`, `T012a`, `T-7` and `TASK-004` do.
pub fn is_code(id: &str) -> bool {
    let number = ["TASK-", "T-", "T"].iter().find_map(|prefix| id.strip_prefix(prefix));
    number.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}

/// The capital of `B`, `B2` or `B.2`.
pub fn letter(id: &str) -> Option<u8> {
    let first = id.bytes().next().filter(u8::is_ascii_uppercase)?;
    (id.len() == 1 || is_number(id[1..].trim_start_matches(['.', '-']))).then_some(first)
}

/// `3`, `3.1` or `3.1a`, but not a year or a date.
pub fn is_number(id: &str) -> bool {
    let digits = id.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or(id);
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20") && id.contains('.');
    digits.split('.').all(|part| {
        (1..=5).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit()) && !is_year(part)
    })
}

/// Whether `mark` names one of spec-kit's user stories, as `US1` does.
pub fn is_story(mark: &str) -> bool {
    mark.starts_with("US") && mark.ends_with(|c: char| c.is_ascii_digit())
}

/// `text` without its leading `[P]` and `[US1]` marks, and whether `[P]` was one of them.
pub fn without_marks(mut text: &str) -> (&str, bool) {
    let mut is_parallel = false;
    while let Some((mark, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) {
        if (mark != "P" && !is_story(mark)) || rest.starts_with('(') {
            break;
        }
        is_parallel |= mark == "P";
        text = rest.strip_prefix(':').unwrap_or(rest).trim_start();
    }
    (text, is_parallel)
}

/// `text` without bold marks and HTML comments. Code spans and globs keep theirs.
pub fn undecorated(text: &str) -> Cow<'_, str> {
    if !text.contains("**") && !text.contains("<!--") {
        return Cow::Borrowed(text);
    }
    let [last_bold, last_comment_end] = ["**", "-->"].map(|end| text.rfind(end).unwrap_or(0));
    let mut plain = String::with_capacity(text.len());
    let (mut rest, mut in_code, mut in_bold) = (text, false, false);
    while let Some(character) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix("**").filter(|_| !in_code) {
            let opens = !after.starts_with(['/', ' '])
                && !plain.ends_with(|c: char| c == '/' || c.is_ascii_alphanumeric())
                && text.len() - rest.len() < last_bold;
            if in_bold || opens {
                (rest, in_bold) = (after, !in_bold);
                continue;
            }
        }
        if !in_code && rest.starts_with("<!--") && text.len() - rest.len() < last_comment_end {
            rest = rest.split_once("-->").map_or("", |(_, after)| after);
            continue;
        }
        in_code ^= character == '`';
        plain.push(character);
        rest = &rest[character.len_utf8()..];
    }
    Cow::Owned(plain)
}

/// The lower-case name and the value of a line such as `- **Files:** a.rs`.
pub fn field(line: &str) -> Option<(String, &str)> {
    const LONGEST_NAME: usize = 30;
    let (name, value) = line.split_once(':').filter(|(name, _)| name.len() <= LONGEST_NAME)?;
    let name = name.trim_matches([' ', '\t', '-', '*', '_', '•']);
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || " _()".contains(c));
    (is_name && !value.starts_with(['/', ':']))
        .then(|| (name.to_lowercase(), value.trim_start_matches('*').trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_take_their_usual_forms() {
        for (title, id) in [
            ("Task 1: Go", "1"),
            ("Task A2 — Go", "A2"),
            ("✅ Step 3 Go", "3"),
            ("任务 4：Go", "4"),
            ("[T012a] Go", "T012a"),
            ("TASK-004: Go", "TASK-004"),
            ("~~T012-b~~ Go", "T012-b"),
            ("`T004` Go", "T004"),
            ("2.1. Go", "2.1"),
            ("7) Go", "7"),
            ("Phase II: Go", "II"),
        ] {
            assert_eq!(
                label(title).map(|label| (label.id, label.rest)),
                Some((id, "Go")),
                "{title}"
            );
        }
    }

    #[test]
    fn words_and_amounts_are_not_labels() {
        for title in ["Fix 2 bugs", "Task list", "3 retries", "2FA: add", "2026-01-02: go", "Tidy"]
        {
            assert_eq!(label(title), None, "{title}");
        }
    }

    #[test]
    fn globs_and_code_keep_their_stars() {
        assert_eq!(
            undecorated("**Lint** src/**/*.rs `**a**`<!-- x -->"),
            "Lint src/**/*.rs `**a**`"
        );
    }
}
