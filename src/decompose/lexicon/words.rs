//! Classes of single words, and contractions.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Determiner,
    /// Can be a verb's whole object.
    Object,
    Subject,
    Preposition,
    Particle,
    Conjunction,
    /// Opens a clause inside another.
    Subordinator,
    Question,
    Auxiliary,
    Adverb,
    Negation,
    /// A verb form that reports how things are.
    Report,
    /// Points back at earlier work.
    Reference,
    /// Names an operation of a program when it stands beside another, as in "read and write".
    Operation,
    /// A verb that is a whole step without an object.
    Standalone,
    /// A verb that takes a clause or a second verb, as in "make it open a menu".
    Governing,
    /// A verb that names no work of its own.
    Light,
    /// A noun that names nothing in particular.
    Generic,
    Testing,
    Documentation,
    /// What is asked for when the answer is knowledge.
    Knowledge,
    /// Something sent to people.
    Message,
    /// What "with …" can ask to have built.
    Capability,
    /// A common word of another language that English lacks.
    Foreign,
}

impl Class {
    pub(super) const FUNCTION_WORDS: [Self; 11] = [
        Self::Determiner,
        Self::Object,
        Self::Subject,
        Self::Preposition,
        Self::Particle,
        Self::Conjunction,
        Self::Subordinator,
        Self::Question,
        Self::Auxiliary,
        Self::Adverb,
        Self::Negation,
    ];

    pub(super) fn bit(self) -> u64 {
        1 << self as u64
    }
}

const WORDS: &[(Class, &str)] = &[
    (
        Class::Determiner,
        "the a an this that these those my our your his her its their all every each any some both
        another either several no one two three four five six ten more most few other such",
    ),
    (
        Class::Object,
        "it them me us him everything anything something everyone everybody nothing whatever
        whichever yourself itself",
    ),
    (Class::Subject, "i we you it they he she there nobody someone somebody anyone"),
    (
        Class::Preposition,
        "to of in on at for from with by into onto about under over between through across against
        via per as like within inside outside around behind below above near during without than
        towards toward upon underneath beside along among using including regarding except plus",
    ),
    (Class::Particle, "up out down off back away together apart"),
    (Class::Conjunction, "and or but nor so then yet"),
    (
        Class::Subordinator,
        "that which who whose where when whenever while if whether unless until because since once
        after before although though how why what so",
    ),
    (Class::Question, "what why how which where who when whose"),
    (
        Class::Auxiliary,
        "is are am was were has have had does do did can could should would will shall must may might
        ought be been",
    ),
    (
        Class::Adverb,
        "also just only still now really very too again already always often sometimes here currently
        please today yesterday tomorrow tonight even ever maybe perhaps probably first later instead
        well else quite almost somehow otherwise usually soon",
    ),
    (Class::Negation, "not never no nothing nobody none neither"),
    (
        Class::Report,
        "fails failed crashes crashed breaks broke works worked seems seemed looks looked keeps kept
        takes took throws threw returns shows showed gives gave gets got goes went hangs freezes times
        happens happened appears stopped started says said needs feels runs ran became sucks uses
        lacks contains loads renders comes came stays sits makes causes lives exists passes expires
        belongs overlaps flickers jumps disappears leaks dies wraps overflows remains",
    ),
    (
        Class::Reference,
        "it them its their those these same result results findings output outcome accordingly there each ones",
    ),
    (
        Class::Operation,
        "read write create update delete edit view list add remove import export upload download open
        close start stop pause resume play save load drag drop copy paste cut undo redo search replace
        find sort filter enable disable show hide expand collapse encode decode encrypt decrypt send
        receive get set lock unlock push pull publish subscribe unsubscribe approve reject accept
        decline cancel submit insert install uninstall backup restore zoom pan connect disconnect",
    ),
    (
        Class::Standalone,
        "commit push deploy redeploy merge release publish ship test retest rebuild build rebase
        restart retry lint review report document tag squash compile run submit reply respond",
    ),
    (
        Class::Governing,
        "make let have help ensure verify confirm check see get watch assert prove note allow enable
        require say tell show test",
    ),
    (
        Class::Light,
        "do start begin proceed continue go help assist know gather conduct perform
        work",
    ),
    (
        Class::Generic,
        "thing things stuff task tasks help assistance hand information info following new code file
        files change changes work project way step steps current existing multiple couple id name
        favor favour advice guidance specific named called",
    ),
    (
        Class::Testing,
        "test tests testing spec specs assertion assertions coverage suite lint linter linters tox
        pytest jest vitest mocha rspec clippy eslint mypy ruff benchmark benchmarks checks checker typecheck
        e2e audit review",
    ),
    (
        Class::Documentation,
        "docs doc documentation readme readme.md changelog changelog.md docstring docstrings guide
        manual wiki runbook tutorial",
    ),
    (
        Class::Knowledge,
        "information info details overview explanation summary statistics breakdown list rundown
        analysis research investigation comparison status history answer familiar inventory
        findings tour walkthrough numbers stats metrics recap gist",
    ),
    (Class::Message,
        "pr prs issue ticket announcement email e-mail message summary report reply invitation invite
        invites invitations memo",
    ),
    (
        Class::Capability,
        "validation verification authentication auth authorization authorisation logging caching
        pagination monitoring encryption tests documentation docs",
    ),
    (
        Class::Foreign,
        "el los las una por para con que del y luego después le les une et des du dans pour avec puis
        sur est der das und ein eine einen den dem mit für nicht bitte dann zu ist sie il gli di che
        poi della uma um não depois os het een voor och att för till nie się oraz ve bir için dan yang
        untuk la de en un au à",
    ),
];

/// Short forms that the endings in [`spelled_out`] do not cover.
const SHORT_FORMS: &[(&str, &str)] = &[
    ("can't", "can not"),
    ("cannot", "can not"),
    ("cant", "can not"),
    ("won't", "will not"),
    ("wont", "will not"),
    ("dont", "do not"),
    ("doesnt", "does not"),
    ("didnt", "did not"),
    ("isnt", "is not"),
    ("shouldnt", "should not"),
    ("let's", "let us"),
    ("im", "i am"),
    ("ive", "i have"),
    ("whats", "what is"),
    ("thats", "that is"),
    ("theres", "there is"),
    ("u", "you"),
    ("ya", "you"),
    ("pls", "please"),
    ("plz", "please"),
    ("wanna", "want to"),
    ("gotta", "have to"),
    ("gimme", "give me"),
];

const ENDINGS: &[(&str, &str)] = &[
    ("n't", "not"),
    ("'d", "would"),
    ("'ll", "will"),
    ("'re", "are"),
    ("'ve", "have"),
    ("'m", "am"),
];

static CLASSES: LazyLock<FxHashMap<&str, u64>> = LazyLock::new(|| {
    let mut classes = FxHashMap::default();
    for &(class, words) in WORDS {
        for word in words.split_ascii_whitespace() {
            *classes.entry(word).or_default() |= class.bit();
        }
    }
    classes
});

pub(super) fn classes(word: &str) -> u64 {
    CLASSES.get(word).copied().unwrap_or(0)
}

/// The words that `word` is short for, or else itself.
pub(super) fn spelled_out(word: &str) -> impl Iterator<Item = &str> {
    let listed = SHORT_FORMS.iter().find(|(short, _)| *short == word);
    let listed = listed.map(|(_, long)| long.split_once(' ').unwrap_or((long, "")));
    let by_ending =
        || ENDINGS.iter().find_map(|&(end, long)| Some((word.strip_suffix(end)?, long)));
    // After a noun, `'s` is more often a possessive.
    let with_is =
        || Some((word.strip_suffix("'s").filter(|stem| classes(stem) & pronouns() != 0)?, "is"));
    let (first, second) = listed.or_else(by_ending).or_else(with_is).unwrap_or((word, ""));
    [first, second].into_iter().filter(|word| !word.is_empty())
}

fn pronouns() -> u64 {
    Class::Subject.bit() | Class::Subordinator.bit() | Class::Adverb.bit() | Class::Object.bit()
}
