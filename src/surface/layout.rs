//! Which paths are entries, and what they are called. Nothing here touches the disk.

use super::Kind::{self, Agent, Command, Learning, Reference, Rule, Skill, Template};
use super::ignore::Ignore;
use super::naming;
use crate::config::Workspace;
use crate::harness::{Harness, SKILLS};

pub const SKILL_FILE: &str = "SKILL.md";

pub const PLANNING: &str = ".planning";

/// The folders of a plain root.
pub const PLAIN: &[(&str, Kind)] =
    &[SKILLS, ("commands", Command), ("agents", Agent), ("rules", Rule)];

/// The folders of a library, which is a plain root, a harness's folder or a kit's.
pub const LIBRARY: &[(&str, Kind)] =
    &[("templates", Template), ("references", Reference), ("learnings", Learning)];

/// The libraries of pan-wizard and GSD.
pub const KITS: &[&str] = &["pan-wizard-core", "get-shit-done", "gsd-core"];

/// How the names of those kits' commands and agents start.
const KIT_PREFIXES: &[&str] = &["pan", "gsd"];

/// Whether a walk passes over a file or folder of this name. Codex bundles skills in `.system`.
pub fn is_passed_over(name: &str) -> bool {
    (name.starts_with('.') && name != ".system") || name == "node_modules"
}

pub fn is_kit_name(name: &str) -> bool {
    KIT_PREFIXES
        .iter()
        .any(|kit| name.strip_prefix(kit).is_some_and(|rest| rest.starts_with([':', '-'])))
}

/// Whether a file of this stem in a planning folder is a summary or a design. Those tell of the
/// work as a whole, and only their decisions and patterns are lessons.
pub fn is_work_record(stem: &str) -> bool {
    let last = stem.rsplit('-').next().unwrap_or(stem);
    last.eq_ignore_ascii_case("summary") || last.eq_ignore_ascii_case("design")
}

/// `path` without `suffix`, which may be written in capitals.
pub fn without_suffix<'a>(path: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = path.split_at_checked(path.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

pub fn is_skill_file(name: &str) -> bool {
    name.eq_ignore_ascii_case(SKILL_FILE)
}

/// The name of the entry at `inner`, a path inside a folder of `kind`, if it is one.
pub fn name_of(kind: Kind, harness: Option<Harness>, inner: &str) -> Option<String> {
    let (folder, file) = inner.rsplit_once('/').unwrap_or(("", inner));
    if inner.split('/').any(is_passed_over) || (file == "README.md" && kind != Template) {
        return None;
    }
    if kind == Skill && is_skill_file(file) {
        return folder.rsplit('/').next().filter(|name| !name.is_empty()).map(str::to_owned);
    }
    let usual: &[&str] = match (kind, harness) {
        (Skill, _) if !folder.is_empty() => &[],
        (Command, None) => &[".prompt.md", ".md", ".toml"],
        (Command, _) => &[".prompt.md", ".md"],
        (Agent, _) => &[".agent.md", ".md"],
        (Rule, _) => &[".instructions.md", ".md", ".mdc"],
        _ => &[".md"],
    };
    let own = harness.and_then(|it| it.folders().suffixes.iter().find(|(of, _)| *of == kind));
    let suffixes = own.map_or(usual, |(_, suffixes)| suffixes);
    let stem = suffixes.iter().find_map(|suffix| without_suffix(inner, suffix))?;
    if kind == Learning && naming::is_front_page_or_template(stem) {
        return None;
    }
    Some(match (kind, harness) {
        // As pan-wizard names them.
        (Command, None) => stem.strip_prefix("pan/").unwrap_or(stem).replace('/', ":"),
        (Command, _) => stem.replace('/', ":"),
        _ => stem.to_owned(),
    })
}

/// What a path says about the entry that lies there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub kind: Kind,
    pub harness: Option<Harness>,
    pub name: String,
}

/// The entry at `path`, which starts at the project's root and need not exist. Harness folders count
/// at any depth, since a command run in that subfolder reads them.
pub fn place_of(workspace: &Workspace, path: &str) -> Option<Place> {
    let in_harness = tails(path).find_map(|tail| {
        let (harness, inner) = split_harness(tail)?;
        let own = std::iter::once(&SKILLS).chain(harness.folders().inside).chain(LIBRARY);
        place_among(own, Some(harness), inner).or_else(|| place_in_kit(Some(harness), inner))
    });
    let in_root = || {
        workspace.config.roots.iter().find_map(|root| {
            let (kind, root) = kind_and_folder(root);
            let full = workspace.root.join(path);
            let inner = crate::files::slashed(full.strip_prefix(workspace.resolve(root)).ok()?);
            if let Some(kind) = kind {
                return Some(Place { kind, harness: None, name: name_of(kind, None, &inner)? });
            }
            place_among(PLAIN.iter().chain(LIBRARY), None, &inner)
                .or_else(|| place_in_kit(None, &inner))
                .or_else(|| bare_skill(&format!("{root}/{inner}")))
        })
    };
    let at_top = || bare_skill(path.strip_prefix("skills/")?);
    let place = in_harness.or_else(in_root).or_else(at_top).or_else(|| place_in_kit(None, path))?;
    let is_ignored = Ignore::new(workspace).0.covers(&workspace.root.join(path), &workspace.root);
    (!is_ignored).then_some(place)
}

/// A root as it is written: `FOLDER`, or `KIND=FOLDER` for one that declares its kind.
pub fn kind_and_folder(root: &str) -> (Option<Kind>, &str) {
    let declared = root.split_once('=').and_then(|(word, folder)| {
        let word = word.strip_suffix('s').unwrap_or(word);
        let word = if word == "lesson" { Learning.as_str() } else { word };
        let (_, kind) = PLAIN.iter().chain(LIBRARY).find(|(_, kind)| kind.as_str() == word)?;
        Some((Some(*kind), folder))
    });
    declared.unwrap_or((None, root))
}

/// The harness in whose project folder `path` lies.
pub fn harness_of(path: &str) -> Option<Harness> {
    tails(path).find_map(split_harness).map(|(harness, _)| harness)
}

/// `path`, and what follows each of its slashes.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |tail| Some(tail.split_once('/')?.1))
}

fn split_harness(path: &str) -> Option<(Harness, &str)> {
    let (folder, inner) = path.split_once('/')?;
    Some((Harness::of_folder(folder)?, inner))
}

fn place_among<'a>(
    mut folders: impl Iterator<Item = &'a (&'static str, Kind)>,
    harness: Option<Harness>,
    path: &str,
) -> Option<Place> {
    let (top, inner) = path.split_once('/')?;
    let &(_, kind) = folders.find(|(folder, _)| *folder == top)?;
    Some(Place { kind, harness, name: name_of(kind, harness, inner)? })
}

fn place_in_kit(harness: Option<Harness>, path: &str) -> Option<Place> {
    let (_, inner) = path.split_once('/').filter(|(top, _)| KITS.contains(top))?;
    place_among(LIBRARY.iter(), harness, inner)
}

fn bare_skill(path: &str) -> Option<Place> {
    let mut parts = path.rsplit('/');
    parts.next().filter(|file| is_skill_file(file))?;
    let name = parts.next().filter(|name| !name.is_empty() && !is_passed_over(name))?;
    Some(Place { kind: Skill, harness: None, name: name.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn a_path_tells_its_kind_harness_and_name() {
        let config = Config::parse("roots: [./kit/]\nignore: [old-*]").unwrap();
        let workspace = Workspace { cwd: "/p".into(), root: "/p".into(), home: None, config };
        let (claude, copilot) = (Some(Harness::Claude), Some(Harness::Copilot));
        for (path, kind, harness, name) in [
            (".claude/skills/kiln/SKILL.md", Skill, claude, "kiln"),
            ("apps/web/.claude/commands/db/seed.md", Command, claude, "db:seed"),
            (".claude/gsd-core/templates/a/b.md", Template, claude, "a/b"),
            (".github/instructions/sql.instructions.md", Rule, copilot, "sql"),
            ("skills/craft/kiln/SKILL.md", Skill, None, "kiln"),
            ("kit/references/glaze.md", Reference, None, "glaze"),
        ] {
            let place = Place { kind, harness, name: name.to_owned() };
            assert_eq!(place_of(&workspace, path), Some(place));
        }
        for path in [
            ".claude/skills/kiln/references/glaze.md",
            ".claude/skills/old-kiln/SKILL.md",
            ".cursor/rules/notes.md",
            ".github/workflows/ci.md",
            "templates/mail.md",
            "skills/notes.md",
        ] {
            assert_eq!(place_of(&workspace, path), None, "{path}");
        }
    }
}
