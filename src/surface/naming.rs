//! What the name of a folder or a file says about its contents. Projects invent their own places
//! for lessons and skills, but they name those places in much the same words.

use crate::harness::Kind::{self, Agent, Command, Learning, Reference, Rule, Skill};
use crate::text::{self, listed};

/// The surroundings of a folder. The further down this list, the more a name can be trusted:
/// `solutions` among code may be exercises, and `commands` among docs describes the product.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    Code,
    Docs,
    /// A folder such as `ai` or `docs/agents`.
    Agents,
    /// A folder whose name starts with a dot.
    Hidden,
}

/// The words that end a folder's name, with its kind and the least area in which they count.
const FOLDERS: &[(Kind, Area, &str)] = &[
    (Learning, Area::Code, "adr adrs decisions gotchas learnings learned learnt memory-bank"),
    (Learning, Area::Code, "postmortems post-mortems retrospectives"),
    (Learning, Area::Docs, "incidents insights knowledge lessons memories memory mistakes"),
    (Learning, Area::Docs, "pitfalls retros solutions til troubleshooting decisionlog"),
    (Learning, Area::Hidden, "clinerules steering"),
    (Reference, Area::Code, "playbooks runbooks"),
    (Reference, Area::Docs, "checklists conventions guidelines howtos how-tos patterns"),
    (Reference, Area::Docs, "practices procedures recipes sops standards"),
    (Reference, Area::Agents, "guides references"),
    (Skill, Area::Code, "skills"),
    (Rule, Area::Agents, "instructions rules"),
    (Command, Area::Hidden, "commands prompts workflows"),
    (Agent, Area::Hidden, "agents subagents"),
];

/// Last words that only say that things are collected, as in `decision-records`.
const COLLECTIONS: &str = "archive bank base library log logs notes records";
const DOCS: &str = "doc docs documentation governance handbook notes wiki";
const FOR_AGENTS: &str = "agent agentic agents ai claude llm llms";

/// Other people's code, what tools generate, and samples that may be wrong on purpose.
const PASSED_OVER: &str = "__fixtures__ __pycache__ __snapshots__ __tests__ bower_components deps \
    dist example examples external fixtures node_modules plans pods samples site-packages target \
    templates test testdata tests third-party third_party thirdparty vendor vendored venv worktrees \
    .cache .cargo .git .gradle .hg .idea .jj .next .nox .nuxt .pde .pnpm-store .svn .terraform \
    .tox .turbo .venv .vscode .worktrees .yarn";
/// A package's own code, where no further package lies.
const SOURCE: &str = "app assets components lib migrations pages public src static";
const MANIFESTS: &str = "Cargo.toml Gemfile build.gradle build.gradle.kts composer.json go.mod \
    mix.exs package.json pom.xml pubspec.yaml pyproject.toml setup.py";

/// Tools read these even where git ignores them, and people often keep them out of git.
const TOOL_FOLDERS: &str =
    ".clinerules .compound-engineering .flow .gsd .learnings .planning .serena memory-bank";

/// Files that lie among lessons without being one.
const INDEXES: &str = "index readme toc";
/// The same, but only in capitals: `changelog.md` may be a skill for writing one.
const STANDARD_FILES: &str = "AGENTS CHANGELOG CLAUDE CONTRIBUTING FEATURE_REQUESTS GEMINI LICENSE";
/// What may stand beside "template" in the name of one.
const BLANKS: &str = "entry madr nnn nnnn record template xxx xxxx";
/// The stores that are meant for a short lesson, unlike a folder of decision records.
const OPEN_STORES: &str =
    "gotchas learned learnings learnt lessons memories memory pitfalls solutions til";

impl Area {
    /// The area of the folder `name` inside this one. `is_top` if this one is the project's root.
    pub fn enter(self, name: &str, is_top: bool) -> Self {
        let has = |list| normalised(name).split('-').any(|word| listed(list, word));
        let own = match name {
            _ if name.starts_with('.') => Self::Hidden,
            _ if (is_top || self == Self::Docs) && has(FOR_AGENTS) => Self::Agents,
            _ if has(DOCS) => Self::Docs,
            _ => Self::Code,
        };
        own.max(self)
    }
}

/// The kind of the entries in a folder called `name`, which lies in `area`.
pub fn kind_of_folder(name: &str, area: Area) -> Option<Kind> {
    let area = if name.starts_with('.') { Area::Hidden } else { area };
    let name = normalised(name);
    let collected = name.rsplit_once('-').filter(|(_, last)| listed(COLLECTIONS, last));
    let is_named = |least: Area, term: &str| {
        // `docs/runbook` counts, but `.agent` is no folder of agents.
        let singular = term.strip_suffix('s').filter(|_| least <= Area::Docs).unwrap_or(term);
        ends_with_words(&name, term)
            || (area > Area::Code && name == singular)
            || collected.is_some_and(|(rest, _)| {
                ends_with_words(rest, term) || ends_with_words(rest, singular)
            })
    };
    let mut rows = FOLDERS.iter().filter(|(_, least, _)| *least <= area);
    let row = rows.find(|(_, least, terms)| terms.split(' ').any(|term| is_named(*least, term)));
    row.map(|&(kind, ..)| kind)
}

/// Whether a file or title of this name, such as `LESSONS` or `Decision log`, gathers many lessons.
pub fn is_log(name: &str, area: Area) -> bool {
    const MOST_WORDS: usize = 3;
    let name = normalised(name);
    let words = name.split('-').filter(|word| word.contains(char::is_alphabetic));
    words.count() <= MOST_WORDS
        && (ends_with_words(&name, "lessons") || kind_of_folder(&name, area) == Some(Learning))
}

/// Whether the file at `inner`, a path without its suffix, is an index, a README or a template.
pub fn is_front_page_or_template(inner: &str) -> bool {
    let (folder, stem) = inner.rsplit_once('/').unwrap_or(("", inner));
    let name = normalised(stem);
    let is_blank = |word: &str| {
        listed(BLANKS, word)
            || !word.contains(char::is_alphabetic)
            || kind_of_folder(word, Area::Docs).is_some()
    };
    listed(STANDARD_FILES, stem)
        || listed(INDEXES, name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'))
        || name.starts_with("readme-") && stem.starts_with("README")
        || name.contains("template") && name.split('-').all(is_blank)
        || folder.split('/').any(|name| name.trim_start_matches('_') == "templates")
}

pub fn takes_new_lessons(folder: &str) -> bool {
    let name = normalised(folder);
    name != "agent-memory" && OPEN_STORES.split(' ').any(|term| ends_with_words(&name, term))
}

/// Whether a search passes over a folder of this name.
pub fn is_passed_over(name: &str, in_package: bool) -> bool {
    let is_in = |list: &str| list.split(' ').any(|one| one.eq_ignore_ascii_case(name));
    is_in(PASSED_OVER) || (in_package && is_in(SOURCE))
}

pub fn is_manifest(name: &str) -> bool {
    name.ends_with(".csproj") || listed(MANIFESTS, name)
}

pub fn is_tool_folder(name: &str) -> bool {
    listed(TOOL_FOLDERS, name)
}

/// The words of `name` in lower case, with one `-` between them.
pub fn normalised(name: &str) -> String {
    text::lower_words(name, "-")
}

fn ends_with_words(name: &str, words: &str) -> bool {
    name.strip_suffix(words).is_some_and(|rest| rest.is_empty() || rest.ends_with('-'))
}
