//! The kind of work that a verb of several senses means, told by the words after it.

use super::phrase::{head, phrase};
use crate::decompose::lexicon::{
    Class, Lean, List, Shape, Token, Tokens, VerbKind, inflected, list, verb_at,
};
use crate::decompose::reading::Product;
use crate::text::{paths, words};

/// What must follow a verb for a row of `senses.txt` to apply.
#[derive(Clone, Copy)]
enum Sign {
    /// An object whose head noun is one of the row's words.
    Object,
    /// One of the row's phrases, among the next ten words.
    Says,
    /// One of the row's words, directly.
    Next,
    NoObject,
    NoIndefiniteArticle,
    /// A question word, as in "check what changed".
    Question,
    /// "Sort out which one to use."
    QuestionAfterParticle,
    /// A question about how things are, not about what is best.
    FactualQuestion,
    /// "Get the figures for May."
    ObjectWithTopic,
    // Each of these is explained at the function that `kind` calls for it.
    Knowledge,
    InDocument,
    WorkItems,
    LookUp,
    Findings,
    Faults,
    File,
    Rule,
    NotShipped,
}

const SENSES: &[((VerbKind, Sign), List)] = {
    use {Sign::*, VerbKind::*};
    &include!(concat!(env!("OUT_DIR"), "/senses.rs"))
};

pub fn kind(usual: VerbKind, verb: &str, rest: &[Token]) -> VerbKind {
    // "Make sure" and "give me" share no sense with their first words.
    let verb = match (verb, usual) {
        ("make", VerbKind::Test) => "ensure",
        ("make", VerbKind::Study) => "understand",
        ("give", VerbKind::Create) => "give-me",
        _ => verb,
    };
    // "Get me the list" has its object after the person.
    let rest = rest.onward(usize::from(verb == "get" && matches!(rest.word(0), "me" | "us")));
    let judges = list::JUDGING_VERBS.has(verb);
    if judges && usual.learns() && asks_for_a_choice(rest) {
        return VerbKind::Design;
    }
    let near = rest.ahead(0, 10);
    let fits = |sign: Sign, words: List| match sign {
        Sign::Object => head(rest).is_some_and(|head| words.has(&head.word)),
        Sign::Says => near.says_any(words),
        Sign::Next => words.has(rest.word(0)),
        Sign::NoObject => head(rest).is_none(),
        Sign::NoIndefiniteArticle => !matches!(rest.word(0), "a" | "an"),
        Sign::Question => rest.is(0, Class::Question),
        Sign::QuestionAfterParticle => rest.ahead(0, 2).says_any(list::CHOICE_WORDS),
        Sign::FactualQuestion => rest.is(0, Class::Question) && !asks_for_a_choice(rest),
        Sign::ObjectWithTopic => list::TOPIC_PREPOSITIONS.has(rest.word(1 + phrase(rest).len())),
        Sign::Knowledge => is_knowledge(rest),
        Sign::InDocument => goes_in_a_document(rest),
        Sign::WorkItems => makes_work_items(rest),
        Sign::LookUp => asks_what_is_there(rest),
        Sign::Findings => names_findings(rest),
        Sign::Faults => seeks_faults(rest),
        Sign::File => reads_a_file(rest),
        Sign::Rule => states_a_rule(rest),
        Sign::NotShipped => is_not_shipped(rest),
    };
    let sense = SENSES.iter().find_map(|&((kind, sign), row)| {
        let (verbs, words) = row.split_at_bar();
        (verbs.has(verb) && fits(sign, words)).then_some(kind)
    });
    sense.or_else(|| of_second_verb(verb, near)).unwrap_or(usual)
}

/// "Start reviewing it" and "use grep to find it" do what their second verb says.
fn of_second_verb(verb: &str, rest: &[Token]) -> Option<VerbKind> {
    let second = match verb {
        "start" | "begin" | "continue" | "finish" | "keep" => inflected(rest, "ing")?.0,
        "use" => verb_at(rest.onward(rest.iter().position(|token| token.word == "to")? + 1))
            .filter(|second| second.lean == Lean::MostlyVerb)?,
        _ => return None,
    };
    Some(second.kind).filter(|&kind| kind.learns() || kind == VerbKind::Test)
}

/// Whether `tokens` ask what would be best, as opposed to what is so.
pub fn asks_for_a_choice(tokens: &[Token]) -> bool {
    let near = tokens.ahead(0, 16);
    let is_other_way = |pair: &[Token]| pair.word(0).ends_with("er") && pair.word(1) == "way";
    near.says_any(list::SIGNS_OF_CHOICE) && !near.says("should have")
        || near.windows(2).any(is_other_way)
}

/// "Check if we already have one" looks something up, where "check if it works" judges it.
fn asks_what_is_there(rest: &[Token]) -> bool {
    let near = rest.ahead(0, 10);
    let looks_up = rest.word(0) == "on" || near.says_any(list::SIGNS_OF_LOOK_UP);
    looks_up && !speaks_of_soundness(near)
}

/// "Note which are slow" and "call out the risks" are answers, not changes.
fn names_findings(rest: &[Token]) -> bool {
    list::FINDING_QUESTIONS.has(rest.word(0))
        || rest.ahead(0, 2).says("out anything")
        || head(rest).is_some_and(|head| list::FINDING_NOUNS.has(&head.word))
}

/// "Into smaller tickets".
fn makes_work_items(rest: &[Token]) -> bool {
    let mut parts = rest.ahead(0, 12).iter().skip_while(|token| token.word != "into");
    parts.any(|token| list::WORK_ITEMS.has(&token.word))
}

/// Reading "for mistakes" or "against the spec" is reviewing.
pub fn seeks_faults(rest: &[Token]) -> bool {
    let near = rest.ahead(0, 12);
    near.says_any(list::SIGNS_OF_REVIEW)
}

/// "Make sure only admins can delete" asks for behaviour, not for a check.
fn states_a_rule(rest: &[Token]) -> bool {
    let is_rule = |token: &Token| list::SIGNS_OF_RULE.has(&token.word);
    rest.ahead(0, 12).iter().any(is_rule) && !speaks_of_soundness(rest)
}

pub fn product(kind: VerbKind, verb: &str, rest: &[Token]) -> Option<Product> {
    let (phrase, head) = (phrase(rest), head(rest)?);
    let makes = matches!(kind, VerbKind::Create | VerbKind::Run) || list::EXTENDING_VERBS.has(verb);
    let is_test_command =
        |token: &Token| words::split(&token.word).iter().any(|word| list::TEST_COMMANDS.has(word));
    let is_test_case = list::TEST_CASE_NOUNS.has(&head.word)
        && rest.ahead(0, 10).iter().any(is_test_command)
        || phrase.says("test") && matches!(head.word.as_str(), "file" | "files");
    let runs_tests = kind == VerbKind::Run && phrase.iter().any(is_test_command);
    let covers = verb == "cover" && rest.ahead(0, 10).iter().any(|token| token.is(Class::Testing));
    let is_document = head.is(Class::Documentation) || phrase.says("release notes");
    let sends = kind != VerbKind::Ship && list::SENDING_VERBS.has(verb);
    // One spec is more often a document, and checks that are added are a part of the product.
    let is_tests = head.is(Class::Testing)
        && (kind == VerbKind::Run || verb == "do" || !list::NOT_ALWAYS_TESTS.has(&head.word));
    if makes && (is_tests || is_test_case || runs_tests) || covers {
        Some(Product::Tests)
    } else if matches!(kind, VerbKind::Create | VerbKind::Change) && is_document {
        Some(Product::Documents)
    } else {
        (sends && phrase.iter().any(|token| token.is(Class::Message))).then_some(Product::Message)
    }
}

pub fn is_knowledge(rest: &[Token]) -> bool {
    head(rest).is_some_and(|head| head.is(Class::Knowledge))
}

/// Whether `tokens` ask if something is in order, as opposed to what it is or should become.
pub fn speaks_of_soundness(tokens: &[Token]) -> bool {
    tokens
        .ahead(0, 24)
        .iter()
        .any(|token| token.is(Class::Testing) || list::SIGNS_OF_SOUNDNESS.has(&token.word))
}

fn reads_a_file(rest: &[Token]) -> bool {
    let near = rest.ahead(0, 10);
    let is_path = |token: &Token| paths::is_path(token.word.trim_matches('`'));
    near.iter().any(is_path) && !matches!(rest.word(0), "a" | "an") && !near.says("out")
}

/// "Push the button down" and "merge the two loaders" deliver nothing.
fn is_not_shipped(rest: &[Token]) -> bool {
    let is_shipped =
        |token: &Token| list::SHIPPED_THINGS.has(&token.word) || token.shape == Shape::Name;
    head(rest).is_some() && !rest.ahead(0, 5).iter().any(is_shipped)
}

fn goes_in_a_document(rest: &[Token]) -> bool {
    !head(rest).is_some_and(|head| head.is(Class::Testing) || head.word == "plan")
        && rest.windows(2).any(|pair| {
            matches!(pair.word(0), "in" | "into")
                && (pair.word(1).ends_with(".md") || pair.is(1, Class::Documentation))
        })
}
