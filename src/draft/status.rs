//! The words and symbols with which plans give a task's state.

use crate::plan::State;

/// Words that give a task's state in brackets, after a dash, as a heading or as a status.
const SIGNS: &[(State, &str)] = &[
    (State::Done, "done complete completed finished closed"),
    (State::Cancelled, "cancelled canceled wontdo willnotdo wontfix notplanned notneeded"),
    (State::Cancelled, "nolongerneeded skipped dropped abandoned descoped obsolete"),
    (State::Cancelled, "nochangeneeded nochangesneeded nochangerequired nochangesrequired"),
    (State::InProgress, "inprogress doing wip"),
];
/// Words that give a state as a heading, but not inside a task's title.
const HEADINGS: &[(State, &str)] = &[
    (State::Done, "resolved shipped implemented"),
    (State::Cancelled, "rejected declined notdoing outofscope nongoals wonthave"),
];
/// Words that give a state only as a status, since "Layout (fixed)" is an ordinary task.
const VALUES: &[(State, &str)] = &[
    (State::Done, "x y yes true resolved fixed shipped merged released implemented delivered"),
    (State::Done, "ja oui sí erledigt fertig terminé hecho completado concluído 完成 已完成 完了"),
    (State::Cancelled, "rejected declined duplicate invalid removed deleted superseded tombstone"),
    (State::Cancelled, "cannotreproduce abgebrochen annulé cancelado 已取消"),
    (State::InProgress, "started active ongoing underway partial review inreview testing"),
    (State::InProgress, "indeterminate hooked inarbeit encours encurso 进行中"),
    (State::Open, NOT_STARTED),
    (State::Open, "blocked deferred onhold waiting triage draft ready planned reopened"),
    (State::Open, "notdone incomplete selectedfordevelopment"),
];
const NOT_STARTED: &str =
    "open opened todo pending new backlog notstarted unstarted n no false offen";
const SYMBOLS: &[(State, &str)] = &[
    (State::Done, "✅✓✔☑"),
    (State::Cancelled, "❌✗✘🚫"),
    (State::InProgress, "🚧🔄"),
    (State::Open, "⬜☐"),
];
/// The invisible character that turns the symbol before it into a coloured emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// The state that the value of a status means, as in "✅ Done (2026-01-02)" or "Closed: won't fix".
pub fn of_value(value: &str) -> Option<State> {
    const LONGEST_VALUE: usize = 200;
    let value = &value[..value.floor_char_boundary(LONGEST_VALUE)];
    let known = |words: &str| find(SIGNS, words).or_else(|| find(VALUES, words));
    let clauses = value.split(['(', ',', ';', ':', '—', '–']).flat_map(|part| part.split(" - "));
    let mut clauses = clauses.flat_map(|clause| clause.split(" as "));
    let first = clauses.next()?;
    let first_word = || first.split(' ').find(|word| word.contains(char::is_alphabetic));
    let state = known(first)
        .or((value == "1").then_some(State::Done))
        .or_else(|| value.chars().find_map(of_symbol))
        .or_else(|| first_word().and_then(|word| find(SIGNS, word)))?;
    let is_dropped = state == State::Done && clauses.any(|c| known(c) == Some(State::Cancelled));
    Some(if is_dropped { State::Cancelled } else { state })
}

/// Whether `value` says no more than that a task is done, or that it is not begun.
pub fn is_plain(value: &str, done: bool) -> bool {
    const LONGEST_WORD: usize = 12;
    if done {
        value.len() <= LONGEST_WORD
            && !value.contains(|c: char| c.is_ascii_digit())
            && of_value(value) == Some(State::Done)
    } else {
        ["", "[ ]", "⬜", "☐", "0"].contains(&value.trim())
            || find(&[(State::Open, NOT_STARTED)], value).is_some()
    }
}

/// The state of the tasks under a heading that only names it, as "Completed tasks (3)" does.
pub fn of_heading(title: &str) -> Option<State> {
    const FILLERS: [&str; 6] = ["already", "recently", "tasks", "items", "steps", "work"];
    let words = title.split(' ').take(6);
    let words =
        words.filter(|word| !FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler)));
    let words: String = words.collect();
    find(SIGNS, &words).or_else(|| find(HEADINGS, &words))
}

/// A title, split from the signs of a state that stand around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signed<'a> {
    pub before: &'a str,
    pub words: &'a str,
    pub after: &'a str,
    pub state: Option<State>,
}

/// Reads signs such as `✅ …`, `DONE: …`, `… (cancelled)`, `… — done` and `~~…~~`.
pub fn signs(title: &str) -> Signed<'_> {
    let is_symbol = |c: char| c == ' ' || c == EMOJI_SELECTOR || of_symbol(c).is_some();
    let bare = title.trim_start_matches(is_symbol);
    let (rest, leading) =
        leading_word(bare).map_or((bare, None), |(rest, state)| (rest, Some(state)));
    let bare = rest.trim_end_matches(is_symbol);
    let (words, trailing) = match trailing_word(bare) {
        Some((words, state)) => (words.trim_end_matches(is_symbol), Some(state)),
        None => (bare, None),
    };
    if words.is_empty() {
        return Signed { before: "", words: title, after: "", state: None };
    }
    let (before, after) = (&title[..title.len() - rest.len()], &rest[words.len()..]);
    let symbol = before.chars().chain(after.chars()).find_map(of_symbol);
    let state = trailing.or(leading).or(symbol).or(is_struck(words).then_some(State::Cancelled));
    Signed { before, words, after, state }
}

/// Whether a tick stands inside `title`, as in "Dig ✅ in PR 3". In "Show a ✅ beside it", the tick is
/// one of the words.
pub fn holds_tick(title: &str) -> bool {
    const LEADS: &str = "a an the as or with green show shows display";
    title.match_indices(['✅', '✓', '✔']).any(|(at, _)| {
        let before = title[..at].trim_end().rsplit(' ').next().unwrap_or_default();
        !crate::text::listed(LEADS, &before.to_lowercase())
    })
}

/// Whether a remark in brackets starts as a sign of being cancelled does: "(SKIPPED - no API yet)".
pub fn hints_at_cancelling(title: &str) -> bool {
    title.split(['(', '[']).skip(1).any(|remark| {
        let word = remark.split([' ', ',']).next().unwrap_or_default();
        word.chars().all(char::is_uppercase) && find(SIGNS, word) == Some(State::Cancelled)
    })
}

/// Without brackets a word counts only in capitals: "Complete the form" is work to do.
fn leading_word(title: &str) -> Option<(&str, State)> {
    // "Completed: 2026-01-02" tells of something else.
    let is_label = |(word, rest): &(&str, &str)| {
        find(SIGNS, word).is_some() && !rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    let (word, rest) = match title.strip_prefix(['[', '(']) {
        Some(bracketed) => {
            bracketed.split_once([']', ')']).filter(|(_, rest)| !rest.starts_with('('))?
        }
        None => title.split_once(':').filter(is_label).or_else(|| {
            title
                .split_once(' ')
                .filter(|(word, _)| ["DONE", "CANCELLED", "CANCELED"].contains(word))
        })?,
    };
    Some((rest.trim_start_matches([' ', ':']), find(SIGNS, word)?))
}

fn trailing_word(title: &str) -> Option<(&str, State)> {
    let inner = title.trim_end_matches([')', ']', '*', '_']);
    let is_bracketed = title[inner.len()..].contains([')', ']']);
    let (words, sign) = if is_bracketed {
        inner.rsplit_once(['(', '['])?
    } else {
        let after_symbol = || inner.rsplit_once(['—', '–', '✅', '❌']);
        let after_hyphen = || inner.contains(" - ").then(|| inner.rsplit_once(" - "))?;
        (!inner.is_ascii()).then(after_symbol).flatten().or_else(after_hyphen)?
    };
    // A reason may follow, as in "(cancelled: too slow)".
    let word = sign.split(':').next().filter(|_| is_bracketed).unwrap_or(sign);
    let state = find(SIGNS, word)
        .or((is_bracketed && sign.eq_ignore_ascii_case("x")).then_some(State::Done))?;
    // In `on_close(done)` the bracket is code. In `Dig *deep* (done)` the stars are part of the words.
    (!is_bracketed || words.ends_with([' ', '*', '_', '~']))
        .then(|| (words.trim_end_matches(['*', '_']).trim_end(), state))
}

/// Whether all of a title is struck out, but for a remark. In `~~old~~ new` a word was replaced.
fn is_struck(title: &str) -> bool {
    let after = title.strip_prefix("~~").and_then(|rest| rest.split_once("~~"));
    after.is_some_and(|(_, after)| {
        after.trim_start().chars().next().is_none_or(|next| "([-—–:.".contains(next))
    })
}

fn of_symbol(symbol: char) -> Option<State> {
    let mut rows = SYMBOLS.iter().filter(|_| !symbol.is_ascii());
    rows.find(|(_, symbols)| symbols.contains(symbol)).map(|(state, _)| *state)
}

/// Looks `words` up by their letters alone, so that "Won't do" and `wont_do` are one.
fn find(table: &[(State, &str)], words: &str) -> Option<State> {
    const LONGEST_WORDS: usize = 40;
    let letters = Some(words).filter(|words| words.len() <= LONGEST_WORDS)?.chars();
    let key: String = letters.filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let row = table.iter().find(|(_, known)| crate::text::listed(known, &key));
    row.map(|(state, _)| *state)
}
