//! Aligning beside ripgrep, which looks for one absent word in the same files. That is about the
//! least that reading them can cost.

use crate::bench::Bench;
use crate::timing::{Timed, compare};
use crate::{Result, generate};

const PLAN: [&str; 4] = ["skills", "align", "--draft-file", "plan.md"];
const PROMPT: [&str; 4] =
    ["skills", "align", "--draft", "Add a regression test for the login form validation"];

pub fn skills(bench: &Bench) -> Result {
    bench.write("plan.md", &generate::tasks(20))?;
    for count in [152, 2209] {
        let root = format!("root-{count}");
        bench.install_skills(&root, count)?;
        for (what, args) in [("20 tasks", PLAN), ("one prompt", PROMPT)] {
            let args = [&args[..], &["--source-root", &root]].concat();
            let title = format!("align {what} with {count} skills");
            beside_ripgrep(bench, &title, &args, count, &[&root], count)?;
        }
    }
    Ok(())
}

/// A project as `pde` meets one: it has to find the skills, the lessons and the earlier plans.
pub fn project(bench: &Bench) -> Result {
    let (skills, lessons, plans) = (150, 300, 200);
    bench.install_project(skills, lessons, plans)?;
    bench.write("plan.md", &generate::tasks(20))?;
    let (entries, folders) = (skills + lessons, [".claude", "docs"]);
    for (what, args) in [("20 tasks", PLAN), ("one prompt", PROMPT)] {
        let title = format!("align {what} among {skills} skills, {lessons} lessons, {plans} plans");
        beside_ripgrep(bench, &title, &args, entries, &folders, entries + plans)?;
    }
    Ok(())
}

/// `pde` must report `entries` entries, and ripgrep `files` files in `folders`.
fn beside_ripgrep(
    bench: &Bench,
    title: &str,
    args: &[&str],
    entries: usize,
    folders: &[&str],
    files: usize,
) -> Result {
    compare(
        title,
        Timed::new("ripgrep", bench.ripgrep(folders), &format!("\n{files} files searched")),
        Timed::new("pde", bench.pde(args), &format!("\"entries\": {entries},")),
    )
}
