//! Whether a text is prose or a draft plan, and the actions of either.

use super::lexicon::{Class, Kind, Shape, Token, list, tokens, verb_at};
use super::request::{Action, Evidence, Request};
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
/// How much of a text is enough to tell its language.
const SAMPLE_BYTES: usize = 4000;

/// The request in `text`. It has at least one action.
pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Request> {
    crate::limits::check_input_size(text.len())?;
    let text = &*text::clean(text);
    if text.trim().is_empty() {
        return Err(Error::new("the request is empty").help("say what is to be done"));
    }
    let is_one_line =
        !text.trim().contains('\n') && !text.trim_start().starts_with(['[', '{', '<']);
    let draft = match (!is_one_line || dialect.is_some()).then(|| draft::parse(text, dialect)) {
        Some(Err(_))
            if dialect.is_none() && (opens_with_quoted_json(text) || quotes_conflict(text)) =>
        {
            None
        }
        draft => draft.transpose()?,
    };
    let draft = draft.filter(|draft| !draft.tasks.is_empty());
    let is_english = is_english(text);
    let mut request = match draft {
        Some(draft) if dialect.is_some() || is_plan(text, &draft) => of_draft::read(text, draft),
        _ if !is_english => whole(text, Gap::Language),
        draft => match (grammar::read(text)?, draft.filter(is_bare_list)) {
            (request, _)
                if request.actions.iter().any(|action| action.evidence != Evidence::Implied) =>
            {
                request
            }
            (_, Some(draft)) => of_draft::read(text, draft),
            (request, None) => {
                Request { constraints: request.constraints, ..whole(text, Gap::in_english(text)) }
            }
        },
    };
    if !is_english && request.doubts.is_empty() {
        request.actions.iter_mut().for_each(|action| action.evidence = Evidence::None);
        request.diagnostics.push(Gap::Language.diagnostic("its tasks were kept as written"));
    }
    for action in request.actions.iter_mut().filter(|action| action.files.is_empty()) {
        let named = paths::find(&action.text).into_iter().chain(paths::find(&action.detail));
        action.files = crate::text::distinct(named);
    }
    Ok(request)
}

/// A request may paste a conflict for the agent to resolve. A plan with one has lists or headings.
fn quotes_conflict(text: &str) -> bool {
    let is_outline =
        |line: markdown::Line| line.heading().is_some() || markdown::list_item(line.text).is_some();
    draft::conflict_line(text).is_some() && !markdown::prose_lines(text).any(is_outline)
}

/// A whole JSON value with words after it is quoted by a request. With more JSON, it is broken.
fn opens_with_quoted_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    if !text.trim_start().starts_with(['[', '{']) || !matches!(values.next(), Some(Ok(_))) {
        return false;
    }
    let rest = text[values.byte_offset()..].trim_start_matches([' ', '\t', '\n', ',']);
    !rest.starts_with(['[', ']', '{', '}', '"', '/']) && rest.contains(char::is_alphabetic)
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
    let is_label =
        |task: &Task| task.text.split(' ').count() <= 6 && !task.text.ends_with(['.', '!', '?']);
    draft.tasks.len() > 1 && draft.tasks.iter().all(is_label)
}

#[derive(Clone, Copy)]
enum Gap {
    Action,
    /// It reports something wrong, and asks for nothing.
    Fault,
    Language,
}

impl Gap {
    fn in_english(text: &str) -> Self {
        let is_sign = |token: &Token| list::SIGNS_OF_FAULT.has(&token.word);
        if sample(text).iter().any(is_sign) { Self::Fault } else { Self::Action }
    }

    fn diagnostic(self, outcome: &str) -> Diagnostic {
        match self {
            Self::Action | Self::Fault => {
                Diagnostic::warning(NO_ACTION, format!("the text asks for no action, so {outcome}"))
                    .help("start a sentence with a verb, such as \"fix\" or \"add\"")
            }
            Self::Language => Diagnostic::warning(
                NOT_ENGLISH,
                format!("the text does not read as English, so {outcome}"),
            )
            .help("write it in English, or give `pde build-prompt` to a model"),
        }
    }

    fn question(self) -> &'static str {
        match self {
            Self::Action => "No action was found in this text. What should be done about it?",
            Self::Fault => {
                "No action was found in this report. Is the fault to be fixed, or only explained?"
            }
            Self::Language => "The rules read only English. Which steps does this text ask for?",
        }
    }
}

fn whole(text: &str, gap: Gap) -> Request {
    let summary = text::shorten(&text::one_line(text), LONGEST_WHOLE);
    let (verb, kind) =
        if matches!(gap, Gap::Fault) { ("fix", Kind::Fix) } else { ("clarify", Kind::Design) };
    let action = Action {
        text: summary.clone(),
        verb: verb.to_owned(),
        target: summary.clone(),
        kind,
        evidence: Evidence::None,
        line: 1,
        ..Action::default()
    };
    Request {
        actions: vec![action],
        doubts: vec![Ambiguity { text: summary, suggestion: gap.question().to_owned() }],
        diagnostics: vec![gap.diagnostic("it was kept as one task")],
        ..Request::default()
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
    tokens(text, 0..text.floor_char_boundary(SAMPLE_BYTES))
}
