//! The kinds of help that a typed prompt calls for, each as the plain task that finds its entries.
//!
//! A prompt's own words are mostly those of its project, and match entries by chance. "The totals are
//! off by a cent" finds no entry for debugging, and "Debug a bug or failure" does.

mod asked;

use super::lexicon::{List, Token, Tokens, VerbKind, list};
use super::reading::{Symptom, Understanding};
use asked::{Asked, Demand};

type Call = fn(&Asked) -> bool;

/// Where a prompt meets several rows, the earlier one is more likely its point.
const NEEDS: &[(&str, Call)] = &[
    ("Receive and address review feedback", relays_feedback),
    ("Debug a bug or failure", reports_bug),
    ("Review the code", |it| it.states("review") || it.opens_with(list::SIGNS_OF_CRITIQUE)),
    ("Execute the implementation plan", |it| speaks_of_plan(it, list::FOLLOWING_VERBS)),
    ("Plan the tasks", |it| speaks_of_plan(it, list::PLANNING_VERBS)),
    ("Configure the agent's context and rules files", |it| names(it, list::AGENT_RULES)),
    ("Publish a release", releases),
    ("Write documentation", |it| it.states("docs")),
    ("Harden security", |it| it.states("secure") || it.opens_with(list::SIGNS_OF_SECURITY)),
    ("Optimize performance", |it| it.states("optimize") || it.opens_with(list::SIGNS_OF_SLOWNESS)),
    ("Refactor and simplify the code", wants_simpler_code),
    ("Write tests", |it| it.demands(|demand| demand.is("test"))),
    ("Change the CI pipeline", |it| it.states("ci")),
    ("Deploy to production", |it| it.has_verb(list::DEPLOYING_VERBS)),
    ("Brainstorm ideas", weighs_choices),
    ("Debug a bug or failure", only_complains),
    ("Implement authentication and authorization", |it| it.opens_with(list::SIGNS_OF_SIGN_IN)),
    ("Write a database migration", |it| it.opens_with(list::SIGNS_OF_MIGRATION)),
    ("Add an API endpoint", |it| it.demands(|demand| demand.is("api"))),
    ("Build a user interface", |it| it.states("ui") || it.tells_of("ui")),
    ("Open a PR on GitHub", |it| names(it, list::PULL_REQUESTS)),
    ("Finish and merge the branch", |it| it.opens_with(list::MERGING_PHRASES)),
    ("Branch and commit", wants_git),
    ("Verify the work before claiming it is complete", |it| it.opens_with(list::SIGNS_OF_CHECKING)),
];

/// The plain task for each kind of help that `request` calls for, the surest first.
pub fn of(request: &Understanding) -> Vec<&'static str> {
    let asked = Asked::of(request);
    NEEDS.iter().filter(|(_, is_called)| is_called(&asked)).map(|&(task, _)| task).collect()
}

fn names(asked: &Asked, things: List) -> bool {
    asked.demands(|demand| demand.words.says_any(things))
}

/// Somebody has reviewed the work: "the bot left comments on the PR".
fn relays_feedback(asked: &Asked) -> bool {
    asked.says(list::REVIEWERS)
        || asked.opens_with(list::REVIEW_REMARKS) && asked.opens_with(list::PLACES_OF_REVIEW)
}

fn reports_bug(asked: &Asked) -> bool {
    let mends = |it: &Demand| it.is("debug") && !it.words.ahead(0, 5).says_any(list::SMALL_FAULTS);
    asked.request.prompt.evidence.failure.is_some()
        || asked.request.symptom == Symptom::Clear
        || asked.says(list::SIGNS_OF_SETBACK)
        || asked.demands(mends)
}

/// A faint symptom or a program's output is a report if nothing is to be built. With code or a wish
/// in it, the prompt is a remark.
fn only_complains(asked: &Asked) -> bool {
    let is_code = |word: &Token| word.word.contains(['`', '_']) && !word.is_mention();
    let signs = [list::MODALS, list::SIGNS_OF_REMARK, list::SIGNS_OF_SLOWNESS];
    let is_remark = || asked.words.iter().any(is_code) || signs.iter().any(|&it| asked.says(it));
    let is_faint = asked.request.symptom == Symptom::Faint && !is_remark();
    let builds = |it: &Demand| it.action.kind != VerbKind::Study && it.action.verb != "ensure";
    (is_faint || asked.request.prompt.evidence.has_output) && !asked.demands(builds)
}

/// It goes by the words, since "implement this plan:" is only the heading of its tasks. A "plan
/// card" is no plan.
fn speaks_of_plan(asked: &Asked, verbs: List) -> bool {
    let words = asked.opening();
    let is_plan = |at: usize| {
        let ends_object = |length| !words.get(at + length).is_some_and(Token::is_content);
        words.phrase_at(at, list::PLANS).is_some_and(ends_object)
    };
    (0..words.len()).any(|at| verbs.has(words.word(at)) && (at..at + 7).any(is_plan))
}

/// Locks are released too, and events are published.
fn releases(asked: &Asked) -> bool {
    let is_version =
        |it: &Token| it.word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    let ships = |demand: &Demand| {
        let (action, object) = (demand.action, demand.words.ahead(1, 5));
        let is_product = action.topics.is_empty()
            || object.says_any(list::SHIPPED_THINGS)
            || object.iter().any(is_version);
        let only_tells = matches!(action.kind, VerbKind::Tell | VerbKind::Document);
        demand.is("release") && is_product && !only_tells
    };
    asked.demands(ships) && !asked.has_verb(list::DEPLOYING_VERBS)
}

/// "Split" and "extract" are refactoring only when they are done to code.
fn wants_simpler_code(asked: &Asked) -> bool {
    asked.has_verb(list::REFACTORING_VERBS)
        || asked.opens_with(list::SIGNS_OF_CLUTTER)
        || asked.states("refactor") && asked.opens_with(list::UNITS_OF_CODE)
}

fn weighs_choices(asked: &Asked) -> bool {
    asked.says(list::SIGNS_OF_OPEN_CHOICE)
        || asked.has_verb(list::ADVISING_VERBS)
        || asked.demands(|it| it.action.kind == VerbKind::Design && it.words.says("or"))
}

fn wants_git(asked: &Asked) -> bool {
    let ships =
        |it: &Demand| it.action.kind == VerbKind::Ship && list::GIT_VERBS.has(&it.action.verb);
    asked.states("git") || asked.opens_with(list::SIGNS_OF_GIT) || asked.demands(ships)
}
