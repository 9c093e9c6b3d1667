//! Whether a text is prose or a draft plan, and the actions of either.

use super::lexicon::{Class, Shape, Token, VerbKind, tokens, verb_at};
use super::order::procedure;
use super::pasted::{self, Paste, Separated};
use super::reading::{Action, Basis, Understanding};
use super::{grammar, of_draft};
use crate::diagnostic::Diagnostic;
use crate::draft::{self, Dialect};
use crate::error::{Error, Result};
use crate::plan::{Plan, Task};
use crate::record::Ambiguity;
use crate::text::{self, markdown, paths};

/// No clause of the text asks for anything.
const NO_ACTION: &str = "no-action";
/// The grammar knows only English.
const NOT_ENGLISH: &str = "not-english";

/// How much of a text that was not understood is repeated as its one task.
const LONGEST_WHOLE: usize = 200;
/// From this many items on, a list is a plan and not a part of a request.
const LONG_LIST: usize = 8;
const LONG_LOG_BYTES: usize = 32 << 10;
/// How much of a text is enough to tell its language.
const SAMPLE_BYTES: usize = 4000;

/// The request in `text`. It has at least one action.
pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Understanding> {
    crate::limits::check_input(text.as_bytes())?;
    let text = &*text::clean(text);
    if text.trim().is_empty() {
        return Err(Error::new("the request is empty").help("say what is to be done"));
    }
    read_separated(text, pasted::separate(text), dialect)
}

/// The same for a clean `text` whose pastes are already told apart in `prompt`.
pub fn read_separated(
    text: &str,
    prompt: Separated,
    dialect: Option<Dialect>,
) -> Result<Understanding> {
    let typed = prompt.typed.as_str();
    let draft = draft_of(text, &prompt, dialect)?.filter(|draft| !draft.tasks.is_empty());
    let is_english = is_english(typed);
    let is_list = draft.as_ref().is_none_or(|draft| draft.dialect == Dialect::LIST);
    let mut request = match draft {
        Some(draft) if dialect.is_some() || is_plan(typed, &draft) => of_draft::read(text, draft),
        _ if !is_english => whole(text, &prompt, Obstacle::Language),
        draft => read_prose(text, &prompt, draft)?,
    };
    if !is_english && request.doubts.is_empty() {
        request.actions.iter_mut().for_each(|action| action.basis = Basis::None);
        request.diagnostics.push(Obstacle::Language.diagnostic("its tasks were kept as written"));
    }
    if is_list {
        procedure::chain(typed, &mut request.actions);
    }
    // A task of a draft has the files that the draft gives it.
    let is_prose = request.drafted.is_empty();
    for action in request.actions.iter_mut().filter(|action| is_prose || action.files.is_empty()) {
        let named = paths::find(&action.text).into_iter().chain(paths::find(&action.detail));
        action.files = text::distinct(action.files.iter().map(String::as_str).chain(named));
    }
    if is_prose {
        attach(&prompt.evidence, &mut request.actions);
    }
    Ok(Understanding { prompt, ..request })
}

/// `text` as a draft. A plan keeps its code and tables, but no pasted line is an item of a list.
fn draft_of(text: &str, prompt: &Separated, dialect: Option<Dialect>) -> Result<Option<Plan>> {
    let start = text.trim_start();
    if dialect.is_some() {
        return draft::parse(text, dialect).map(Some);
    }
    if prompt.is_from_harness
        || !start.trim_end().contains('\n') && !start.starts_with(['[', '{', '<'])
    {
        return Ok(None);
    }
    let is_json =
        start.strip_prefix(['[', '{']).is_some_and(|it| it.trim_start().starts_with(['"', '{']));
    // Reading a long log as a plan would be slow, and could pass a limit on tasks.
    let is_long_log = prompt.unmarked_bytes > LONG_LOG_BYTES.max(text.len() / 10 * 9);
    if is_json || start.starts_with("---") || !is_long_log {
        let draft = match draft::parse(text, None) {
            Err(_)
                if opens_with_quoted_json(text)
                    || quotes_conflict(text)
                    || follows_paste(text, prompt) =>
            {
                return Ok(None);
            }
            draft => draft?,
        };
        let lines: Vec<&str> = prompt.typed.lines().collect();
        let is_typed =
            |task: &Task| lines.get(task.line.wrapping_sub(1)).is_some_and(|it| !it.is_empty());
        let is_one_fence = prompt.typed.is_empty() && start.starts_with("```");
        let is_structured = draft.dialect != Dialect::LIST && !is_quoted_data(text, prompt, &draft);
        if is_structured || is_one_fence || draft.tasks.iter().all(is_typed) {
            return Ok(Some(draft));
        }
    }
    draft::parse(&prompt.typed, Some(Dialect::LIST)).map(Some)
}

/// Rows of data are a plan when they stand alone or under a heading. Otherwise, the words beside
/// them are the request.
fn is_quoted_data(text: &str, prompt: &Separated, draft: &Plan) -> bool {
    matches!(draft.dialect.name, "table" | "csv" | "yaml")
        && markdown::prose_lines(text).all(|line| line.heading().is_none())
        && grammar::read(&prompt.typed, None).is_ok_and(|reading| !reading.actions.is_empty())
}

fn read_prose(text: &str, prompt: &Separated, draft: Option<Plan>) -> Result<Understanding> {
    let failure = prompt.evidence.failure.as_deref().filter(|_| !prompt.is_from_harness);
    let request = grammar::read(&prompt.typed, failure)?;
    let bases = || request.actions.iter().map(|action| action.basis);
    let asks = bases().any(|basis| !matches!(basis, Basis::Implied | Basis::Reported));
    Ok(match draft.filter(|draft| !asks && failure.is_none() && is_bare_list(draft)) {
        Some(draft) => of_draft::read(text, draft),
        None if bases().any(|basis| basis != Basis::Implied) => request,
        None => Understanding {
            constraints: request.constraints,
            symptom: request.symptom,
            ..whole(text, prompt, Obstacle::Action)
        },
    })
}

/// Gives what was pasted to the first task that looks into or mends something, else to the first.
fn attach(evidence: &Paste, actions: &mut [Action]) {
    let is_about_fault = |action: &Action| matches!(action.kind, VerbKind::Fix | VerbKind::Study);
    let index = actions.iter().position(is_about_fault).unwrap_or(0);
    let Some(action) = actions.get_mut(index) else { return };
    action.files = text::distinct(action.files.iter().chain(&evidence.files).map(String::as_str));
    if let Some(summary) = evidence.summary() {
        action.add_detail(&summary);
    }
}

/// Whether `text` starts with a paste, such as half a JSON value, and ends in a typed paragraph.
fn follows_paste(text: &str, prompt: &Separated) -> bool {
    let last = text.trim_end().rsplit_once("\n\n").map(|(_, last)| last);
    prompt.typed.starts_with('\n')
        && last.is_some_and(|last| {
            last.starts_with(char::is_alphabetic) && prompt.typed.ends_with(last)
        })
}

/// A request may paste a conflict for the agent to resolve. A plan with one has lists or headings.
fn quotes_conflict(text: &str) -> bool {
    let is_outline =
        |line: markdown::Line| line.heading().is_some() || markdown::list_item(line.text).is_some();
    text::conflict::find_in_markdown(text).is_some() && !markdown::prose_lines(text).any(is_outline)
}

/// Whole JSON values with words after them are quoted by a request. Anything else is broken JSON.
fn opens_with_quoted_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    let mut end = 0;
    while text[end..].trim_start().starts_with(['[', '{']) && matches!(values.next(), Some(Ok(_))) {
        end = values.byte_offset();
    }
    let rest = text[end..].trim_start_matches([' ', '\t', '\n', ',']);
    end > 0
        && !rest.starts_with(['[', ']', '{', '}', '"', '/'])
        && rest.contains(char::is_alphabetic)
}

/// Bullets in a request may hold several actions or none, so only a checklist, or a long list of
/// bare items, is taken item by item.
fn is_plan(text: &str, draft: &Plan) -> bool {
    let mut items = markdown::prose_lines(text).filter_map(|line| markdown::list_item(line.text));
    let sentences =
        draft.tasks.iter().filter(|task| task.text.ends_with('.') || task.text.contains(". "));
    draft.dialect != Dialect::LIST
        || draft.tasks.len() >= LONG_LIST && sentences.count() * 4 <= draft.tasks.len()
        || draft.tasks.iter().any(|task| !task.depends_on.is_empty())
        || items.any(|item| item.checkbox.is_some())
}

/// Short lines that name things without a verb, as a to-do list may.
fn is_bare_list(draft: &Plan) -> bool {
    let is_label = |task: &Task| {
        task.text.split(' ').count() <= 6
            && !task.text.ends_with(['.', '!', '?'])
            && !task.text.contains(": ")
    };
    draft.tasks.len() > 1 && draft.tasks.iter().all(is_label)
}

/// Why a text gave no task.
#[derive(Clone, Copy)]
enum Obstacle {
    Action,
    Language,
}

impl Obstacle {
    fn diagnostic(self, outcome: &str) -> Diagnostic {
        let (rule, cause, help) = match self {
            Self::Action => (
                NO_ACTION,
                "asks for no action",
                "start a sentence with a verb, such as \"fix\" or \"add\"",
            ),
            Self::Language => (NOT_ENGLISH, "does not read as English", "write it in English"),
        };
        Diagnostic::warning(rule, format!("the text {cause}, so {outcome}"))
            .help(format!("{help}, or give `pde build-prompt` to a model"))
    }

    fn question(self) -> &'static str {
        match self {
            Self::Action => "No action was found in this text. What should be done about it?",
            Self::Language => "The rules read only English. Which steps does this text ask for?",
        }
    }
}

/// One doubtful task for a text that was not understood.
fn whole(text: &str, prompt: &Separated, gap: Obstacle) -> Understanding {
    let summary = match &prompt.evidence.opening {
        Some(opening) if prompt.typed.trim().is_empty() => {
            format!("Ask what to do with the pasted text: {opening}")
        }
        _ if prompt.typed.trim().is_empty() => text::one_line(text),
        _ => text::one_line(&prompt.typed),
    };
    let summary = text::shorten(&summary, LONGEST_WHOLE);
    let action = Action {
        text: summary.clone(),
        verb: "clarify".to_owned(),
        target: summary.clone(),
        kind: VerbKind::Design,
        basis: Basis::None,
        line: 1,
        ..Action::default()
    };
    Understanding {
        actions: vec![action],
        doubts: vec![Ambiguity { text: summary, suggestion: gap.question().to_owned() }],
        diagnostics: vec![gap.diagnostic("it was kept as one task")],
        ..Understanding::default()
    }
}

/// English unless the words of other languages outnumber those that only English has.
fn is_english(text: &str) -> bool {
    let all = sample(text);
    let weight =
        |token: &Token| match token.word.chars().filter(|&c| text::words::is_unspaced(c)).count() {
            0 => usize::from(
                token.is(Class::Foreign) || !token.word.is_ascii() && !token.is_capitalised,
            ),
            characters => characters.div_ceil(2),
        };
    let is_prose =
        |token: &&Token| token.shape != Shape::Mark && token.word.starts_with(char::is_alphabetic);
    let foreign: usize = all.iter().filter(is_prose).map(weight).sum();
    let is_known = |&at: &usize| {
        all[at].shape == Shape::Word
            && (!all[at].is_content() && all[at].word.len() > 2
                || at == 0 && verb_at(&all).is_some())
    };
    let english = (0..all.len()).filter(is_known).count();
    foreign <= english || verb_at(&all).is_some() && foreign < 2 * english + 1
}

fn sample(text: &str) -> Vec<Token> {
    let text = text.trim_start();
    tokens(text, 0..text.floor_char_boundary(SAMPLE_BYTES))
}
