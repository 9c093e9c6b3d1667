//! The kinds of help that a typed prompt calls for, each as the plain task that finds its entries.
//!
//! A prompt's own words are mostly those of its project, and match entries by chance. "The totals are
//! off by a cent" finds no entry for debugging, and "Debug a bug or failure" does.

use super::lexicon::{List, Token, Tokens, VerbKind, list, tokens};
use super::reading::{Action, Basis, Symptom, Understanding};
use crate::align;

/// How sure it must be that a task is of a kind of work.
const STATED: f32 = 0.7;
/// Only a verb or the head of an object says a kind this surely.
const OUTRIGHT: f32 = 0.9;

/// A long prompt names its work at the start. Later sentences give details and closing steps, such
/// as "keep it secure" and "update the docs".
const OPENING_SENTENCES: usize = 2;
const OPENING_WORDS: usize = 60;

type Call = fn(&Asked) -> bool;

/// The rows that fewest prompts meet by chance come first.
const NEEDS: &[(&str, Call)] = &[
    ("Receive and address review feedback", |it| it.relays_feedback()),
    ("Debug a bug or failure", |it| it.reports_bug()),
    ("Review the code", |it| it.states("review") || it.opens_with(list::SIGNS_OF_CRITIQUE)),
    ("Execute the implementation plan", |it| it.speaks_of_plan(list::FOLLOWING_VERBS)),
    ("Plan the tasks", |it| it.speaks_of_plan(list::PLANNING_VERBS)),
    ("Configure the agent's context and rules files", |it| it.is_ordered(list::AGENT_RULES)),
    ("Publish a release", |it| it.releases() && !it.orders(list::DEPLOYING_VERBS)),
    ("Write documentation", |it| it.states("docs")),
    ("Harden security", |it| it.states("secure") || it.opens_with(list::SIGNS_OF_SECURITY)),
    ("Optimize performance", |it| it.states("optimize") || it.opens_with(list::SIGNS_OF_SLOWNESS)),
    ("Refactor and simplify the code", |it| it.wants_simpler_code()),
    ("Write tests", |it| it.wants_tests()),
    ("Change the CI pipeline", |it| it.states("ci")),
    ("Deploy to production", |it| it.orders(list::DEPLOYING_VERBS)),
    ("Brainstorm ideas", |it| it.weighs_choices()),
    ("Debug a bug or failure", |it| it.only_complains()),
    ("Implement authentication and authorization", |it| it.opens_with(list::SIGNS_OF_SIGN_IN)),
    ("Write a database migration", |it| it.opens_with(list::SIGNS_OF_MIGRATION)),
    ("Build a user interface", |it| it.states("ui") || it.tells_of("ui")),
    ("Open a PR on GitHub", |it| it.is_ordered(list::PULL_REQUESTS)),
    ("Finish and merge the branch", |it| it.opens_with(list::MERGING_PHRASES)),
    ("Branch and commit", |it| it.wants_git()),
    ("Verify the work before claiming it is complete", |it| it.opens_with(list::SIGNS_OF_CHECKING)),
];

/// The plain task for each kind of help that `request` calls for, the surest first.
pub fn of(request: &Understanding) -> Vec<&'static str> {
    let typed = request.prompt.typed.as_str();
    let is_order = |action: &&Action| !matches!(action.basis, Basis::None | Basis::Reported);
    let all = || request.title.iter().chain(&request.actions).filter(is_order);
    let end = all().map(|action| action.sentence + OPENING_SENTENCES).min().unwrap_or(0);
    let orders = all().filter(|action| action.sentence < end).map(Demand::of).collect();
    let asked = Asked { request, words: tokens(typed, 0..typed.len()), orders };
    NEEDS.iter().filter(|(_, holds)| holds(&asked)).map(|&(task, _)| task).collect()
}

struct Asked<'a> {
    request: &'a Understanding,
    /// All that was typed.
    words: Vec<Token>,
    /// Those of the opening sentences.
    orders: Vec<Demand<'a>>,
}

/// An action that was asked for, with the kinds of work that its words state.
struct Demand<'a> {
    action: &'a Action,
    words: Vec<Token>,
    works: Vec<(&'static str, f32)>,
}

impl<'a> Demand<'a> {
    fn of(action: &'a Action) -> Self {
        // What follows "so" is a purpose. A Markdown file's name says whether it is a document.
        let asked = action.text.split(" so ").next().unwrap_or_default();
        let mut works = align::stated_work(&asked.replace(".md", "").replace('@', ""));
        let is_by_verb = |certainty: f32| certainty >= 1.0;
        works.retain(|&(_, certainty)| match action.kind {
            _ if action.text.ends_with('?') && action.kind.learns() => false,
            // "Read the guide" and "explain the dialog" are no work on the guide or the dialog.
            VerbKind::Explain => false,
            VerbKind::Study => is_by_verb(certainty),
            // "Profile pages should…" starts with no verb.
            _ => action.verb != "ensure" || !is_by_verb(certainty),
        });
        Self { action, words: tokens(&action.text, 0..action.text.len()), works }
    }

    fn is(&self, work: &str, least: f32) -> bool {
        self.works.iter().any(|&(it, certainty)| it == work && certainty >= least)
    }
}

impl Asked<'_> {
    fn says(&self, phrases: List) -> bool {
        self.words.says_any(phrases)
    }

    fn opens_with(&self, phrases: List) -> bool {
        self.words.ahead(0, OPENING_WORDS).says_any(phrases)
    }

    fn states(&self, work: &str) -> bool {
        self.orders.iter().any(|order| order.is(work, STATED))
    }

    /// The same for a prompt that only says how things are.
    fn tells_of(&self, work: &str) -> bool {
        let stated = || align::stated_work(&self.request.prompt.typed).into_iter();
        self.orders.is_empty() && stated().any(|(it, certainty)| it == work && certainty >= STATED)
    }

    fn orders(&self, verbs: List) -> bool {
        self.orders.iter().any(|order| verbs.has(&order.action.verb))
    }

    fn is_ordered(&self, phrases: List) -> bool {
        self.orders.iter().any(|order| order.words.says_any(phrases))
    }

    /// It goes by the words, since "implement this plan:" is only the heading of its tasks.
    fn speaks_of_plan(&self, verbs: List) -> bool {
        let words = self.words.ahead(0, OPENING_WORDS);
        (0..words.len())
            .any(|at| verbs.has(words.word(at)) && words.ahead(at, 7).says_any(list::PLANS))
    }

    /// Locks are released too, and events are published.
    fn releases(&self) -> bool {
        let is_version = |word: &Token| {
            word.word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        };
        let ships = |Demand { action, words, .. }: &Demand| {
            let near = words.ahead(0, 6);
            let is_product = action.topics.is_empty()
                || near.onward(1).says_any(list::SHIPPED_THINGS)
                || near.iter().any(is_version);
            is_product && !matches!(action.kind, VerbKind::Tell | VerbKind::Document)
        };
        self.orders.iter().any(|order| order.is("release", OUTRIGHT) && ships(order))
    }

    fn weighs_choices(&self) -> bool {
        let is_choice = |it: &Demand| it.action.kind == VerbKind::Design && it.words.says("or");
        self.says(list::SIGNS_OF_OPEN_CHOICE)
            || self.orders(list::ADVISING_VERBS)
            || self.orders.iter().any(is_choice)
    }

    /// "Split" and "extract" are refactoring only when they are done to code.
    fn wants_simpler_code(&self) -> bool {
        self.orders(list::REFACTORING_VERBS)
            || self.opens_with(list::SIGNS_OF_CLUTTER)
            || self.states("refactor") && self.opens_with(list::UNITS_OF_CODE)
    }

    fn wants_git(&self) -> bool {
        let is_git =
            |it: &Demand| it.action.kind == VerbKind::Ship && list::GIT_VERBS.has(&it.action.verb);
        self.states("git") || self.opens_with(list::SIGNS_OF_GIT) || self.orders.iter().any(is_git)
    }

    /// A faint symptom or a program's output is a report if nothing is to be built. With code or a
    /// wish in it, the prompt is a remark.
    fn only_complains(&self) -> bool {
        let is_code = |word: &Token| word.word.contains(['`', '_']) && !word.is_mention();
        let is_remark = self.words.iter().any(|word| is_code(word) || word.word == "you")
            || [list::MODALS, list::SIGNS_OF_TASTE, list::SIGNS_OF_SLOWNESS]
                .into_iter()
                .any(|it| self.says(it));
        let builds = |it: &Demand| it.action.kind != VerbKind::Study && it.action.verb != "ensure";
        let is_faint = self.request.symptom == Symptom::Faint && !is_remark;
        (is_faint || self.request.prompt.evidence.has_output) && !self.orders.iter().any(builds)
    }

    /// Somebody has reviewed the work: "the bot left comments on the PR".
    fn relays_feedback(&self) -> bool {
        self.says(list::REVIEWERS)
            || self.says(list::REVIEW_REMARKS) && self.says(list::PLACES_OF_REVIEW)
    }

    fn reports_bug(&self) -> bool {
        let mends = |order: &Demand| {
            order.is("debug", OUTRIGHT) && !order.words.ahead(0, 5).says_any(list::SMALL_FAULTS)
        };
        self.request.prompt.evidence.failure.is_some()
            || self.request.symptom == Symptom::Clear
            || self.says(list::SIGNS_OF_SETBACK)
            || self.orders.iter().any(mends)
    }

    fn wants_tests(&self) -> bool {
        self.orders.iter().any(|it| it.is("test", OUTRIGHT) && it.action.kind != VerbKind::Run)
    }
}
