//! What is timed, and beside what.

use std::fs;

use crate::bench::{Bench, succeed};
use crate::timing::{Timed, compare};
use crate::{Result, generate};

const FEW: usize = 152;
const MANY: usize = 2209;
const ALIGN: [&str; 5] = ["skills", "align", "--draft-file", "plan.md", "--source-root"];
const REQUEST: &str = "Add a CSV export to the orders page, and make the list a bit faster. \
    Write tests for src/export.rs before you deploy. Don't touch schema.sql. ";

pub fn align(bench: &Bench) -> Result {
    bench.write("plan.md", &generate::tasks(20))?;
    for count in [FEW, MANY] {
        let (ours, theirs) = (format!("ours-{count}"), format!("theirs-{count}"));
        bench.install_skills(&ours, count)?;
        for (name, text) in bench.skills(count)? {
            bench.write(&format!("{theirs}/commands/pan/{name}.md"), &text)?;
        }
        let (script, args) =
            ("pan-wizard-core/bin/pan-tools.cjs", [&ALIGN[..], &[&theirs]].concat());
        let proof = &indexed(count);
        compare(
            &format!("align 20 tasks with {count} skills"),
            Timed::new("pde", bench.pde(&[&ALIGN[..], &[&ours]].concat()), proof),
            Timed::new("pan-wizard", bench.npm("pan-wizard@3.29.0", script, &args)?, proof),
        )?;
    }
    Ok(())
}

pub fn scale(bench: &Bench) -> Result {
    bench.write("plan.md", &generate::tasks(20))?;
    bench.install_skills("many", MANY)?;
    bench.install_skills("more", 22_000)?;
    let align = |root| bench.pde(&[&ALIGN[..], &[root]].concat());
    compare(
        "align with ten times the skills",
        Timed::new("2,209", align("many"), &indexed(MANY)),
        Timed::new("22,000", align("more"), &indexed(22_000)),
    )?;

    let project = |lessons, plans| -> Result<Bench> {
        let project = bench.sibling()?;
        project.install_project(150, lessons, plans)?;
        project.write("plan.md", &generate::tasks(20))?;
        Ok(project)
    };
    let usual = project(300, 200)?;
    for (what, lessons, plans) in [("lessons", 3000, 200), ("earlier plans", 300, 2000)] {
        let larger = project(lessons, plans)?;
        compare(
            &format!("align with ten times the {what}"),
            Timed::new("usual", usual.pde(&ALIGN[..4]), &indexed(450)),
            Timed::new("tenfold", larger.pde(&ALIGN[..4]), &indexed(150 + lessons)),
        )?;
    }
    Ok(())
}

/// With its roots named, `pde` reads the same entries and searches for none.
pub fn search(bench: &Bench) -> Result {
    bench.write(".gitignore", "/out\n*.log\n*.py[cod]\ngenerated*/\n")?;
    for number in 0..200_000 {
        let (package, part) = (number % 50, number / 50 % 20);
        let folder = match number / 20_000 {
            0 => format!("packages/p{package}/{}/m{part}", ["src", "tools"][part % 2]),
            1..5 => format!("packages/p{package}/generated/m{part}"),
            _ => format!("out/p{package}/m{part}"),
        };
        bench.write(&format!("{folder}/f{number}.js"), "")?;
    }
    for package in 0..50 {
        bench.write(&format!("packages/p{package}/package.json"), "{}")?;
    }
    bench.install_skills("packages/p7/.claude", 149)?;
    bench.write("docs/solutions/tides.md", "# Read the tide table before sailing\n")?;
    let index = |flags: &[&str]| bench.pde(&[&["skills", "index"], flags].concat());
    let roots = ["--source-root", "packages/p7/.claude", "--source-root", "docs/solutions"];
    compare(
        "find 150 entries among 200,000 files, nine in ten of them ignored",
        Timed::new("roots named", index(&roots), "\"total\": 150"),
        Timed::new("searching", index(&[]), "\"total\": 150"),
    )
}

pub fn decompose(bench: &Bench) -> Result {
    let timed = |label, copies: usize| -> Result<Timed> {
        let file = format!("request-{copies}.txt");
        let numbered = |copy| REQUEST.replace("export", &format!("export{copy}"));
        bench.write(&file, &(0..copies).map(numbered).collect::<String>())?;
        let command = bench.pde(&["decompose", "--no-align", "--no-save", "--json", "-f", &file]);
        Ok(Timed::new(label, command, "critical_path"))
    };
    compare("decompose a request", timed("pde", 1)?, node_starting(bench))?;
    compare("decompose ten times the text", timed("14 KB", 100)?, timed("140 KB", 1000)?)
}

pub fn list(bench: &Bench) -> Result {
    let record = succeed(bench.pde(&["decompose", "--no-save", "--json", REQUEST]))?;
    let id = serde_json::from_str::<serde_json::Value>(&record)?["id"].take();
    let id = id.as_str().ok_or("the record has no id")?;
    for number in 0..10_000 {
        let new = format!("{number:08x}{}", &id[8..]);
        bench
            .write(&format!(".pde/2601010000--{new}/pde-{new}.json"), &record.replace(id, &new))?;
    }
    let cat = ["-c", "find .pde -name '*.json' -exec cat {} + | wc -c"];
    let bytes = (record.len() * 10_000).to_string();
    compare(
        "list 10,000 records",
        Timed::new("pde", bench.pde(&["list", "--json"]), "export"),
        Timed::new("find and cat", bench.program("sh", &cat), &bytes),
    )
}

pub fn check(bench: &Bench) -> Result {
    let git = |args: &[&str]| succeed(bench.program("git", args));
    bench.install_skills(".claude", 150)?;
    // Git hashes again each file that is as new as its index. In a real commit few are.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    git(&["add", "."])?;
    git(&["-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Add"])?;
    bench.write("PLAN.md", &generate::tasks(20))?;
    for (name, text) in bench.skills(150)?.iter().take(4) {
        bench.write(
            &format!(".claude/skills/{name}/SKILL.md"),
            &format!("{text}\nOne more line.\n"),
        )?;
    }
    git(&["add", "."])?;
    compare(
        "check a commit of five files among 150 skills",
        Timed::new("pde", bench.pde(&["check", "--staged"]), "1 plan, 4 skills"),
        node_starting(bench),
    )?;

    fs::remove_dir_all(bench.path(".claude"))?;
    bench.install_skills(".claude", MANY)?;
    compare(
        "check 2,209 skills",
        Timed::new("pde", bench.pde(&["check", ".claude"]), "2209 skills"),
        Timed::new("agnix", bench.pypi("agnix", "0.59.3", &[".claude"])?, "Found"),
    )
}

pub fn hook(bench: &Bench) -> Result {
    bench.install_skills(".claude", 149)?;
    let skill = "---\nname: tide-tables\ndescription: Predict the tides of a harbour.\n---\n";
    bench.write(".claude/skills/tide-tables/SKILL.md", skill)?;
    let stdin =
        r#"{"hook_event_name": "UserPromptSubmit", "prompt": "Predict the harbour's tides"}"#;
    let ours = Timed { stdin, ..Timed::new("pde", bench.pde(&["hook"]), "tide-tables") };
    compare("answer a hook with 150 skills", ours, node_starting(bench))?;

    let line =
        "2031-04-02 09:15:07 INFO worker.pool: fetch the next batch (size=50, queue=high)\\n";
    let log = line.repeat((1 << 20) / (line.len() - 1));
    let stdin = &stdin.replace("Predict", &format!("{log}\\nPredict"));
    let ours = Timed { stdin, ..Timed::new("pde", bench.pde(&["hook"]), "tide-tables") };
    compare("answer a hook for a prompt with 1 MiB of log", ours, node_starting(bench))?;

    bench.write("prompt.txt", &format!("{}\nFix the tide table", log.replace("\\n", "\n")))?;
    let decompose = bench.pde(&["decompose", "-f", "prompt.txt", "--no-save"]);
    let ours = Timed::new("pde", decompose, "1 task in 1 wave");
    compare("decompose a prompt with 1 MiB of log", ours, node_starting(bench))
}

pub fn next(bench: &Bench) -> Result {
    bench.install_skills(".claude", 150)?;
    bench.write("plan.md", &generate::tasks(20))?;
    let ours = Timed::new("pde", bench.pde(&["next", "plan.md"]), "When done: pde tick");
    compare("find the next of 20 tasks with 150 skills", ours, node_starting(bench))
}

pub fn status(bench: &Bench) -> Result {
    let project = |args: &[&str]| succeed(bench.pde(&[&["project"], args].concat()));
    bench.write("plan.md", &generate::tasks(3))?;
    project(&["init", "Shop"])?;
    project(&["milestone", "new", "v1.0 Export"])?;
    for phase in (1..=10).map(|phase| phase.to_string()) {
        project(&["phase", "add", &format!("Part {phase}")])?;
        for plan in 1..=3 {
            project(&["plan", "add", "--phase", &phase, "--from", "plan.md"])?;
            if phase.as_str() < "6" {
                project(&["done", &format!("{phase}-0{plan}"), "--decision", "Keep it small"])?;
            }
        }
    }
    let script = "get-shit-done/bin/gsd-tools.cjs";
    compare(
        "report on 10 phases and 30 plans",
        Timed::new("pde", bench.pde(&["project", "status", "--json"]), "next_plan"),
        Timed::new(
            "GSD",
            bench.npm("get-shit-done-cc@1.42.3", script, &["roadmap", "analyze"])?,
            "Part 10",
        ),
    )
}

fn indexed(count: usize) -> String {
    format!("\"entries\": {count},")
}

/// The least that any of the tools that `pde` replaces can take.
fn node_starting(bench: &Bench) -> Timed<'static> {
    Timed::new("starting Node", bench.program("node", &["-p", "6 * 7"]), "42")
}
