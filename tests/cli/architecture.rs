//! The code is laid out as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::snapshot;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A module's path from the crate's root, or any other path.
type Module = Vec<String>;
/// The code of each file, without its comments and tests.
type Sources = BTreeMap<Module, String>;

fn sources() -> Sources {
    let files = snapshot(&Path::new(ROOT).join("src")).into_iter();
    let modules = files.filter_map(|(file, bytes)| {
        let names = file.strip_suffix(".rs")?.split('/').filter(|name| *name != "mod");
        let module: Module = names.map(str::to_owned).collect();
        let text = String::from_utf8(bytes).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let is_outside = ["lib", "main", "testing", "fuzzing"].contains(&&*module[0]);
        (!is_outside && module.last()? != "tests").then(|| (module, code.join("\n")))
    });
    modules.collect()
}

fn is_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Adds the paths of a tree such as `a::{b, c::d}`, and returns what follows it.
fn read_tree<'a>(mut rest: &'a str, mut path: Module, paths: &mut Vec<Module>) -> &'a str {
    rest = rest.trim_start();
    if rest.starts_with('{') {
        while !rest.starts_with('}') {
            rest = read_tree(&rest[1..], path.clone(), paths);
            rest = &rest[rest.find([',', '}']).unwrap()..];
        }
        return &rest[1..];
    }
    let (name, after) = rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
    path.push(name.to_owned());
    match after.strip_prefix("::") {
        Some(after) => read_tree(after, path, paths),
        None => {
            paths.push(path);
            after
        }
    }
}

/// Each path in `code` that starts with the name `first`.
fn paths_from(first: &str, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(&format!("{first}::")) {
        if !code[..at].ends_with(|c| c == ':' || is_name(c)) {
            read_tree(&code[at..], Vec::new(), &mut paths);
        }
    }
    paths
}

/// The file or folder in `folder` that is called `name`, or from which its `mod.rs` takes `name`.
fn member(sources: &Sources, folder: &[String], name: &String) -> Option<Module> {
    let mut members = sources.keys().filter(|one| one.split_last().unwrap().1 == folder);
    let gives = |member: &&Module| {
        let taken = paths_from(&member[folder.len()], sources.get(folder).map_or("", |code| code));
        taken.iter().any(|path| path.last() == Some(name))
    };
    members.clone().find(|one| one.last() == Some(name)).or_else(|| members.find(gives)).cloned()
}

/// Which file or folder uses which of those beside it. A folder uses all that its files do.
fn imports(sources: &Sources) -> BTreeSet<(Module, Module)> {
    let mut imports = BTreeSet::new();
    for (module, code) in sources {
        for path in [paths_from("crate", code), paths_from("super", code)].concat() {
            let mut target = module.clone();
            for name in path {
                match name.as_str() {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    _ => target.push(name),
                }
            }
            let Some(depth) = module.iter().zip(&target).position(|(a, b)| a != b) else {
                continue;
            };
            let user = module[..=depth].to_vec();
            let used = member(sources, &module[..depth], &target[depth]);
            imports.extend(used.filter(|used| *used != user).map(|used| (user, used)));
        }
    }
    imports
}

/// The imports that lie on a circle or between two: the rest can be peeled off from either end.
fn circles(sources: &Sources) -> Vec<String> {
    let mut left = imports(sources);
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = left.iter().cloned().unzip();
        let before = left.len();
        left.retain(|(from, to)| used.contains(from) && users.contains(to));
        if left.len() == before {
            let show = |(from, to): &(Module, Module)| from.join("/") + " uses " + &to.join("/");
            return left.iter().map(show).collect();
        }
    }
}

#[test]
fn a_module_imports_only_those_below_it() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Front ends"));
    let rows: Vec<&str> = table.take_while(|line| line.starts_with('|')).collect();
    let modules = rows.iter().rev().flat_map(|row| row.split('|').nth(2).unwrap().split(','));
    let order: Vec<&str> = modules.map(|name| name.trim_matches([' ', '`'])).collect();
    let sources = sources();
    let present: BTreeSet<&str> = sources.keys().map(|module| module[0].as_str()).collect();
    assert_eq!(present, order.iter().copied().collect(), "the table must list every module");
    let height = |module: &Module| order.iter().position(|name| *name == module[0]);
    let mut upwards = imports(&sources);
    upwards.retain(|(user, used)| height(user) < height(used));
    assert!(upwards.is_empty(), "{upwards:?}");
}

#[test]
fn no_files_import_in_a_circle() {
    let sample = [
        ("a", "pub use left::Left;"),
        ("a/left", "use crate::{b, a::right::{Right, Other}};"),
        ("a/right", "fn f(_: super::Left) {}"),
        ("b", ""),
    ];
    let module = |name: &str| Module::from_iter(name.split('/').map(str::to_owned));
    let sample = Sources::from(sample.map(|(name, code)| (module(name), code.to_owned())));
    assert_eq!(circles(&sample), ["a/left uses a/right", "a/right uses a/left"]);
    assert_eq!(circles(&sources()), [""; 0]);
}

#[test]
fn only_its_front_end_knows_clap_or_rmcp() {
    for (module, code) in sources() {
        for (library, owner) in [("clap", "cli"), ("rmcp", "mcp")] {
            let is_used = !paths_from(library, &code).is_empty();
            assert!(!is_used || module[0] == owner, "{} uses {library}", module.join("/"));
        }
    }
}
