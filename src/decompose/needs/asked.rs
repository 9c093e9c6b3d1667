//! A typed prompt, in the form in which the rules of `needs` question it.

use crate::align;
use crate::decompose::lexicon::{List, Token, Tokens, VerbKind, tokens};
use crate::decompose::reading::{Action, Basis, Understanding};

/// A long prompt names its work at the start. Later sentences give details and closing steps, such
/// as "keep it secure" and "update the docs".
const OPENING_SENTENCES: usize = 2;
const OPENING_WORDS: usize = 60;

// How sure `align` is of a kind of work, by what states it.
const BY_PLACE: f32 = 0.7;
const BY_OBJECT: f32 = 0.9;
const BY_VERB: f32 = 1.0;

pub struct Asked<'a> {
    pub request: &'a Understanding,
    /// All that was typed.
    pub words: Vec<Token>,
    /// Those of the opening sentences. A report is none.
    pub demands: Vec<Demand<'a>>,
}

/// An action that was asked for.
pub struct Demand<'a> {
    pub action: &'a Action,
    pub words: Vec<Token>,
    works: Vec<(&'static str, f32)>,
}

impl<'a> Asked<'a> {
    pub fn of(request: &'a Understanding) -> Self {
        let typed = request.prompt.typed.as_str();
        let is_demand = |action: &&Action| !matches!(action.basis, Basis::None | Basis::Reported);
        let all = || request.title.iter().chain(&request.actions).filter(is_demand);
        let end = all().map(|action| action.sentence + OPENING_SENTENCES).min().unwrap_or(0);
        let demands = all().filter(|action| action.sentence < end).map(Demand::of).collect();
        Self { request, words: tokens(typed, 0..typed.len()), demands }
    }

    pub fn opening(&self) -> &[Token] {
        self.words.ahead(0, OPENING_WORDS)
    }

    pub fn opens_with(&self, phrases: List) -> bool {
        self.opening().says_any(phrases)
    }

    pub fn says(&self, phrases: List) -> bool {
        self.words.says_any(phrases)
    }

    pub fn demands(&self, is_wanted: impl Fn(&Demand) -> bool) -> bool {
        self.demands.iter().any(is_wanted)
    }

    pub fn has_verb(&self, verbs: List) -> bool {
        self.demands(|demand| verbs.has(&demand.action.verb))
    }

    /// Whether a demand is of this kind of work, if only by its place: "add it to the CI job".
    pub fn states(&self, work: &str) -> bool {
        self.demands(|demand| is_of(&demand.works, work, BY_PLACE))
    }

    /// The same for a prompt that only says how things are.
    pub fn tells_of(&self, work: &str) -> bool {
        self.demands.is_empty()
            && is_of(&align::stated_work(&self.request.prompt.typed), work, BY_PLACE)
    }
}

impl<'a> Demand<'a> {
    fn of(action: &'a Action) -> Self {
        // What follows "so" is a purpose. A Markdown file's name says whether it is a document.
        let asked = action.text.split(" so ").next().unwrap_or_default();
        let mut works = align::stated_work(&asked.replace(".md", "").replace('@', ""));
        works.retain(|&(_, certainty)| match action.kind {
            // "Read the guide" and "where is the dialog?" are no work on the guide or the dialog.
            kind if kind.learns() && action.text.ends_with('?') => false,
            VerbKind::Explain => false,
            VerbKind::Study => certainty >= BY_VERB,
            // "Profile pages should…" starts with no verb.
            _ => action.verb != "ensure" || certainty < BY_VERB,
        });
        Self { action, words: tokens(&action.text, 0..action.text.len()), works }
    }

    /// Whether its verb or its object is of this kind of work. Running a thing is no work on it.
    pub fn is(&self, work: &str) -> bool {
        is_of(&self.works, work, BY_OBJECT) && self.action.kind != VerbKind::Run
    }
}

fn is_of(works: &[(&str, f32)], work: &str, least: f32) -> bool {
    works.iter().any(|&(it, certainty)| it == work && certainty >= least)
}
