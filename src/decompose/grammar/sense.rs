//! The kind of work that a verb of several senses means, told by the words after it.

use super::phrase::{head, phrase};
use crate::decompose::lexicon::{
    Class, Kind, Lean, Shape, Token, Tokens, inflected, listed, verb_at,
};
use crate::decompose::request::Product;
use crate::text::{paths, words};

/// What stands after the verb.
enum Sign {
    /// An object whose head is one of these words.
    Object(&'static str),
    /// One of these phrases, with commas between them.
    Says(&'static str),
    Passes(fn(&[Token]) -> bool),
}

const MAKING: &str =
    "do perform conduct run make write create draft give-me provide prepare put draw";
const OPENING: &str = "open create raise submit make send file put cut do";

/// Verbs, a sign, and what they then mean. The first row that fits wins.
#[rustfmt::skip]
const SENSES: &[(&str, Sign, Kind)] = &[
    ("describe explain", Sign::Says("in a comment, in the comments, in a docstring"), Kind::Document),
    ("describe explain summarize summarise list record capture write", Sign::Passes(goes_in_a_document), Kind::Document),
    (MAKING, Sign::Says("test plan, testing plan, qa plan, repro script, a repro, a reproduction"), Kind::Test),
    ("give give-me provide", Sign::Object("feedback critique"), Kind::Test),
    ("give-me", Sign::Object("take view verdict"), Kind::Design),
    (MAKING, Sign::Object("plan proposal decision roadmap strategy options recommendations suggestions ideas opinion thoughts recommendation design outline rfc adr estimate advice"), Kind::Design),
    ("write draft", Sign::Says("a spec, the spec, a short spec, design doc, design document"), Kind::Design),
    ("define specify work figure find determine establish flesh refine", Sign::Object("requirements scope goals criteria approach plan strategy design way solution"), Kind::Design),
    ("define specify", Sign::Object("interface interfaces contract api architecture policy conventions rules"), Kind::Design),
    ("find", Sign::Says("a better, a good, the best, a simpler, a cleaner"), Kind::Design),
    ("sort clear", Sign::Passes(|rest| rest.ahead(0, 2).iter().any(|token| listed("what which whether who how", &token.word))), Kind::Design),
    ("pick choose", Sign::Says("at random, a random, randomly, automatically, the commit"), Kind::Change),
    ("calculate detect determine compare", Sign::Says("instead, automatically, on the server, on the client, at runtime, on startup"), Kind::Change),
    ("flesh refine", Sign::Object("spec idea ticket"), Kind::Design),
    ("define specify", Sign::Passes(|rest| rest.is(0, Class::Question)), Kind::Design),
    ("evaluate assess", Sign::Says("whether, options, alternatives, feasibility, how much, how hard"), Kind::Design),
    ("break split divide", Sign::Passes(makes_work_items), Kind::Design),
    ("list lay", Sign::Object("options alternatives approaches trade-offs tradeoffs"), Kind::Design),
    ("ask", Sign::Says("whether, if, what, which, how, questions"), Kind::Design),
    ("get ask", Sign::Object("approval sign-off feedback confirmation"), Kind::Design),
    ("give-me provide", Sign::Passes(is_knowledge), Kind::Explain),
    ("give-me", Sign::Object("example examples count counts numbers figures idea sense command steps"), Kind::Explain),
    ("tell let", Sign::Says("i missed, is correct, are correct, is right, is safe, looks right, makes sense"), Kind::Test),
    ("evaluate assess compare", Sign::Says("test set, validation set, test coverage, golden, the baseline"), Kind::Test),
    ("check see", Sign::Passes(asks_what_is_there), Kind::Study),
    ("run", Sign::Says("profiler, to find, to count, to list"), Kind::Study),
    ("monitor", Sign::Passes(|rest| listed("the it them", rest.word(0))), Kind::Study),
    ("note", Sign::Passes(|rest| listed("any anything", rest.word(0))), Kind::Test),
    ("review", Sign::Says("to understand, to learn, for context, get context, to get a, to see how, the existing, the codebase"), Kind::Study),
    ("confirm", Sign::Object("requirements scope priorities deadline"), Kind::Design),
    ("confirm", Sign::Passes(|rest| listed("which what where who", rest.word(0))), Kind::Study),
    ("start begin", Sign::Says("with a plan, with a design, with an outline, with a proposal"), Kind::Design),
    ("use", Sign::Says("as a reference, as reference, for reference, for context"), Kind::Study),
    ("isolate", Sign::Object("cause bug problem fault issue regression"), Kind::Study),
    ("note highlight call", Sign::Passes(names_findings), Kind::Explain),
    ("rank order sort", Sign::Says("by priority, by severity, by impact, by effort"), Kind::Design),
    ("challenge question", Sign::Object("assumptions assumption plan approach design"), Kind::Design),
    ("do perform", Sign::Says("dry run, pass over, final pass, sanity check, smoke test"), Kind::Test),
    ("run go walk work", Sign::Says("through the checklist, through the test"), Kind::Test),
    ("bring get raise bump", Sign::Object("coverage"), Kind::Test),
    ("look go read reread scan inspect examine compare check", Sign::Passes(seeks_faults), Kind::Test),
    ("outline", Sign::Passes(|rest| rest.is(0, Class::Question) && !asks_for_a_choice(rest)), Kind::Explain),
    ("show send", Sign::Says("to me"), Kind::Explain),
    ("show print", Sign::Object("contents diff"), Kind::Explain),
    ("do perform conduct run get fetch grab check pull", Sign::Passes(is_knowledge), Kind::Study),
    ("make compile gather", Sign::Says("a list, an inventory, a comparison"), Kind::Study),
    ("check", Sign::Object("log logs docs documentation weather readme history page article link example examples spec ticket issue state"), Kind::Study),
    ("get fetch grab pull tail", Sign::Object("log logs spec issue ticket comments docs documentation diff trace context background"), Kind::Study),
    ("check", Sign::Passes(|rest| rest.is(0, Class::Question)), Kind::Study),
    ("get", Sign::Passes(|rest| listed("for of about", rest.word(1 + phrase(rest).len()))), Kind::Study),
    ("open take", Sign::Passes(reads_a_file), Kind::Study),
    ("go look", Sign::Object("changes change diff pr prs patch work draft spec checklist criteria"), Kind::Test),
    ("do perform run", Sign::Object("check"), Kind::Test),
    ("give", Sign::Says("a once-over, a try, a spin, a test run, a review"), Kind::Test),
    ("give", Sign::Says("a skim, a read-through, a quick look, a quick read"), Kind::Study),
    ("scope", Sign::Says("to the, to a"), Kind::Change),
    ("flag point", Sign::Says("any, anything"), Kind::Test),
    ("mock stub", Sign::Says("test, tests, spec, specs"), Kind::Test),
    ("get make", Sign::Says("tests pass, tests passing, tests to pass, tests green"), Kind::Test),
    ("read", Sign::Says("from the environment, from the config, from the database, from stdin, from disk"), Kind::Change),
    ("reproduce", Sign::Says("as"), Kind::Create),
    ("have get ask", Sign::Says("review, check, test, verify, proofread, approve"), Kind::Test),
    ("validate", Sign::Object("input inputs field fields form payload body address arguments parameters"), Kind::Change),
    ("ensure", Sign::Passes(states_a_rule), Kind::Change),
    (OPENING, Sign::Object("pr mr commit release"), Kind::Ship),
    (OPENING, Sign::Says("pull request, merge request"), Kind::Ship),
    ("kick trigger start run do", Sign::Object("deploy deployment release rollout"), Kind::Ship),
    ("push tag merge launch land", Sign::Passes(is_not_shipped), Kind::Change),
    ("create make start take switch", Sign::Object("branch backup"), Kind::Prepare),
    ("make", Sign::Passes(|rest| !listed("a an", rest.word(0))), Kind::Change),
    ("run try start restart launch open load build call click hit visit log sign curl take ping send", Sign::Says("to see, to check, to confirm, to verify, make sure"), Kind::Test),
    ("run try", Sign::Says("again, locally, by hand, manually"), Kind::Test),
    ("try", Sign::Passes(|rest| listed("it this that them the", rest.word(0))), Kind::Test),
    ("build compile", Sign::Passes(|rest| head(rest).is_none()), Kind::Run),
];

pub fn kind(usual: Kind, verb: &str, rest: &[Token]) -> Kind {
    // "Make sure" and "give me" share no sense with their first words.
    let verb = match (verb, usual) {
        ("make", Kind::Test) => "ensure",
        ("make", Kind::Study) => "understand",
        ("give", Kind::Create) => "give-me",
        _ => verb,
    };
    // "Get me the list" has its object after the person.
    let rest = rest.onward(usize::from(verb == "get" && listed("me us", rest.word(0))));
    let judges = listed("tell let say work figure determine identify evaluate assess", verb);
    if judges && usual.learns() && asks_for_a_choice(rest) {
        return Kind::Design;
    }
    let near = rest.ahead(0, 10);
    let fits = |sign: &Sign| match sign {
        Sign::Object(nouns) => head(rest).is_some_and(|head| listed(nouns, &head.word)),
        Sign::Says(phrases) => near.says_any(phrases),
        Sign::Passes(test) => test(rest),
    };
    let sense = SENSES.iter().find(|(verbs, sign, _)| listed(verbs, verb) && fits(sign));
    sense.map(|&(_, _, kind)| kind).or_else(|| of_second_verb(verb, near)).unwrap_or(usual)
}

/// "Start reviewing it" and "use grep to find it" do what their second verb says.
fn of_second_verb(verb: &str, rest: &[Token]) -> Option<Kind> {
    let second = match verb {
        "start" | "begin" | "continue" | "finish" | "keep" => inflected(rest, "ing")?.0,
        "use" => verb_at(rest.onward(rest.iter().position(|token| token.word == "to")? + 1))
            .filter(|second| second.lean == Lean::Verb)?,
        _ => return None,
    };
    Some(second.kind).filter(|&kind| kind.learns() || kind == Kind::Test)
}

/// Whether `tokens` ask what would be best, as opposed to what is so.
pub fn asks_for_a_choice(tokens: &[Token]) -> bool {
    const SIGNS: &str = "should, best, better, worth, recommend, suggest, would you, you would, \
        you think, ideas, thoughts, suggestions, make sense, a good, overkill, do we need, you prefer, \
        our options, the options, my options, we even need, we really need";
    let near = tokens.ahead(0, 16);
    let is_other_way = |pair: &[Token]| pair.word(0).ends_with("er") && pair.word(1) == "way";
    near.says_any(SIGNS) && !near.says("should have") || near.windows(2).any(is_other_way)
}

/// "Check if we already have one" looks something up, where "check if it works" judges it.
fn asks_what_is_there(rest: &[Token]) -> bool {
    const SIGNS: &str = "already, anyone, anybody, there is a, there is an, exists, supports, \
        still use, still uses, still used, to see which, to see what, to see how, to find, \
        for similar, for examples, for existing, the codebase for";
    let near = rest.ahead(0, 10);
    let looks_up = rest.word(0) == "on" || near.says_any(SIGNS);
    looks_up && !speaks_of_soundness(near)
}

/// "Note which are slow" and "call out the risks" are answers, not changes.
fn names_findings(rest: &[Token]) -> bool {
    listed("which what where", rest.word(0))
        || rest.ahead(0, 2).says("out anything")
        || head(rest).is_some_and(|head| listed("risks concerns differences gaps", &head.word))
}

/// "Into smaller tickets".
fn makes_work_items(rest: &[Token]) -> bool {
    let mut parts = rest.ahead(0, 12).iter().skip_while(|token| token.word != "into");
    parts.any(|token| listed("tickets tasks subtasks steps phases milestones stories", &token.word))
}

/// Reading "for mistakes" or "against the spec" is reviewing.
pub fn seeks_faults(rest: &[Token]) -> bool {
    const SIGNS: &str = "bugs mistakes typos regressions inconsistencies gaps vulnerabilities \
        correctness expected";
    const PHRASES: &str =
        "against the, by item, by line, for errors, for problems, for issues, with the spec";
    let near = rest.ahead(0, 12);
    near.iter().any(|token| listed(SIGNS, &token.word)) || near.says_any(PHRASES)
}

/// "Make sure only admins can delete" asks for behaviour, not for a check.
fn states_a_rule(rest: &[Token]) -> bool {
    let is_rule = |token: &Token| listed("can only always never get gets when while", &token.word);
    rest.ahead(0, 12).iter().any(is_rule) && !speaks_of_soundness(rest)
}

pub fn product(kind: Kind, verb: &str, rest: &[Token]) -> Option<Product> {
    let (phrase, head) = (phrase(rest), head(rest)?);
    let makes = matches!(kind, Kind::Create | Kind::Run)
        || listed("update extend improve increase do expand rewrite", verb);
    let is_test_command = |token: &Token| {
        words::split(&token.word)
            .iter()
            .any(|word| listed("test tests pytest lint check clippy ci", word))
    };
    let is_test_case = listed("case cases scenario scenarios", &head.word)
        && rest.ahead(0, 10).iter().any(is_test_command)
        || phrase.says("test") && listed("file files", &head.word);
    let runs_tests = kind == Kind::Run && phrase.iter().any(is_test_command);
    let covers = verb == "cover" && rest.ahead(0, 10).iter().any(|token| token.is(Class::Testing));
    let is_document = head.is(Class::Documentation) || phrase.says("release notes");
    let sends = kind != Kind::Ship && listed("write draft file open raise compose submit", verb);
    // One spec is more often a document, and checks that are added are a part of the product.
    let is_tests = head.is(Class::Testing)
        && (kind == Kind::Run || verb == "do" || !listed("spec checks review audit", &head.word));
    if makes && (is_tests || is_test_case || runs_tests) || covers {
        Some(Product::Tests)
    } else if matches!(kind, Kind::Create | Kind::Change) && is_document {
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
    const SIGNS: &str = "yet actually sure been pass passes passing work works working \
        green correct correctly ok okay safe valid done break breaks broke broken builds \
        compiles runs match matches nothing handle handles cover covers covered";
    tokens.ahead(0, 24).iter().any(|token| token.is(Class::Testing) || listed(SIGNS, &token.word))
}

fn reads_a_file(rest: &[Token]) -> bool {
    let near = rest.ahead(0, 10);
    let is_path = |token: &Token| paths::is_path(token.word.trim_matches('`'));
    near.iter().any(is_path) && !listed("a an", rest.word(0)) && !near.says("out")
}

/// "Push the button down" and "merge the two loaders" deliver nothing.
fn is_not_shipped(rest: &[Token]) -> bool {
    const SHIPPED: &str = "branch branches pr prs request change changes commit commits main master \
        develop release version image code fix fixes origin app site tag tags build update work \
        result staging production package";
    let is_shipped = |token: &Token| listed(SHIPPED, &token.word) || token.shape == Shape::Name;
    head(rest).is_some() && !rest.ahead(0, 5).iter().any(is_shipped)
}

fn goes_in_a_document(rest: &[Token]) -> bool {
    !head(rest).is_some_and(|head| head.is(Class::Testing) || head.word == "plan")
        && rest.windows(2).any(|pair| {
            listed("in into", pair.word(0))
                && (pair.word(1).ends_with(".md") || pair.is(1, Class::Documentation))
        })
}
