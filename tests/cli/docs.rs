//! The manual is true: its examples run and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Run, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|page| page.unwrap().path());
    let paths = docs.chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each `$ command` of a page's `console` blocks, with the output that is shown for it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let steps = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    steps.map(|step| step.split_once('\n').unwrap_or((step, ""))).collect()
}

/// Whether `actual` is `shown`, where `...` stands for any text.
fn fits(shown: &str, actual: &str) -> bool {
    let pieces: Vec<&str> = shown.split("...").map(|piece| piece.trim_matches('\n')).collect();
    let Some(mut rest) = actual.trim_matches('\n').strip_prefix(pieces[0]) else { return false };
    let Some((last, middle)) = pieces[1..].split_last() else { return rest.is_empty() };
    for piece in middle {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

#[cfg(unix)]
#[test]
fn every_example_prints_what_its_page_shows() {
    assert!(fits("a\n...\nc ... e", "a\nb\nc d e\n") && !fits("a\n...\nc", "a\nc\nd"));
    let (mut count, mut faults) = (0, String::new());
    for (path, page) in pages() {
        let sandbox = Sandbox::with_git();
        sandbox.copy_in("examples", "examples");
        for (command, shown) in examples(&page) {
            let script = format!("exec 2>&1\n{command}");
            let actual = Run::of(sandbox.program("sh").args(["-c", &script]), b"").stdout;
            if !fits(shown, &actual) {
                faults += &format!("{}\n$ {command}\n{actual}\n", path.display());
            }
            count += 1;
        }
    }
    assert!(count > 20 && faults.is_empty(), "{count} examples; these differ:\n{faults}");
}

#[test]
fn every_link_leads_to_a_file_and_every_page_is_in_the_readme() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.contains(':')) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
        let name = path.file_name().unwrap().to_string_lossy();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "{name}");
    }
}

#[test]
fn every_help_has_an_example_and_fits_80_columns() {
    let sandbox = Sandbox::new();
    let (mut pending, mut count) = (vec![Vec::<String>::new()], 0);
    while let Some(command) = pending.pop() {
        let args: Vec<&str> = command.iter().map(String::as_str).chain(["--help"]).collect();
        let help = sandbox.pde(&args).ok().stdout;
        let example = help.split_once("\nExample").map_or("", |(_, example)| example);
        assert!(example.contains("pde "), "pde {args:?} has no example");
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
        let sections = help.split("\n\n").filter_map(|section| section.split_once(":\n"));
        let groups = sections.filter(|(heading, _)| heading.to_lowercase().ends_with("commands"));
        let rows = groups.flat_map(|(_, rows)| rows.lines()).filter(|row| !row.starts_with("   "));
        let names = rows.filter_map(|row| row.split_whitespace().next());
        pending.extend(
            names
                .filter(|name| *name != "help")
                .map(|name| [&command[..], &[name.to_owned()]].concat()),
        );
        count += 1;
    }
    assert!(count > 40, "only {count} commands were found");
}
