//! What the fuzzer in `fuzz/` calls: one target for each parser, which panics if a promise breaks.
//!
//! A target that needs several texts takes them from one input, with a form feed between them.

use std::fs;
use std::path::Path;

use crate::config::Workspace;
use crate::draft::Dialect;
use crate::plan::Task;
use crate::surface::{Kind, Selection, Surface};
use crate::text::{Decoded, front_matter, words};
use crate::{align, brief, decompose, draft, flow, progress, project, record, text};

pub type FuzzTarget = fn(&[u8]);

pub const TARGETS: [(&str, FuzzTarget); 10] = [
    ("draft", draft),
    ("entry", entry),
    ("align", align),
    ("brief", brief),
    ("request", request),
    ("record", record),
    ("workflow", workflow),
    ("project", project),
    ("lesson", lesson),
    ("progress", progress),
];

fn draft(bytes: &[u8]) {
    if let Ok(decoded) = Decoded::new(bytes) {
        assert_eq!(decoded.encode(&decoded.text), bytes);
    }
    let Ok(text) = text::decode(bytes) else { return };
    assert_eq!(text::clean(&text), text);
    let lines = 1..=text.lines().count();
    let dialects = Dialect::all();
    for dialect in [None, Some(dialects[bytes.len() % dialects.len()])] {
        let Ok(draft) = draft::parse(&text, dialect) else { continue };
        assert!(!draft.tasks.is_empty() || !draft.diagnostics.is_empty());
        for (place, task) in draft.tasks.iter().enumerate() {
            assert!(!task.text.trim().is_empty() && lines.contains(&task.line), "{task:?}");
            assert!(task.parent.is_none_or(|parent| parent != place), "{task:?}");
        }
        let is_sound = crate::plan::faults::find(&draft.tasks).is_empty();
        let ready = crate::plan::Schedule::of(&draft.tasks).ready(draft.dialect.order);
        assert!(!is_sound || ready.is_empty() != draft.tasks.iter().any(Task::is_open));
        // A tick may be refused, and must not panic.
        let _ = draft::mark(&text, dialect, &[0], bytes.len().is_multiple_of(2));
    }
}

fn entry(bytes: &[u8]) {
    let [text] = texts(bytes);
    let whole = front_matter::parse(&text);
    assert!(text.ends_with(whole.body));
    if let Some(head) = front_matter::Head::cut_from(text.as_bytes()) {
        assert_eq!(format!("{:?}", head.parse().fields), format!("{:?}", whole.fields));
    }
    for (kind, file) in [(Kind::Skill, "a.md"), (Kind::Learning, "a.md"), (Kind::Command, "a.toml")]
    {
        let surface = Surface::of_texts([(kind, "a".into(), file.into(), text.clone())]);
        let index = surface.index().unwrap();
        assert!(!index.entries.is_empty() || !index.diagnostics.is_empty());
        for entry in &index.entries {
            assert!(!entry.description.is_empty() && !entry.description.contains('\n'));
        }
    }
    for name in ["LEARNINGS", "01-SUMMARY"] {
        let log = (Kind::Learning, name.into(), format!(".planning/{name}.md"), text.clone());
        for entry in Surface::of_texts([log]).index().unwrap().entries {
            assert!(!entry.description.is_empty() && !entry.description.contains('\n'));
            assert!(entry.line <= entry.last_line && entry.last_line <= Some(text.lines().count()));
            entry.paths.tie("src/a.rs");
        }
    }
    crate::surface::rule(&text);
}

/// Tasks, one a line, and two skills.
fn align(bytes: &[u8]) {
    let [tasks, first, second] = texts(bytes);
    for word in words::split(&tasks) {
        assert!(!word.is_empty());
        assert_eq!(words::humps(word).concat(), word);
        words::stem(words::fold(word));
    }
    let tasks: Vec<Task> =
        (1..=8).zip(tasks.lines()).map(|(at, line)| Task::new(line, at)).collect();
    let skill = |(name, text): (&str, String)| (Kind::Skill, name.into(), name.into(), text);
    let surface = Surface::of_texts([("run-tests", first), ("rust", second)].map(skill));
    let mut options = align::Options::new(&workspace(Path::new("nowhere")));
    (options.token_budget, options.explain) = (bytes.len() % 200, true);
    let alignment = align::align(&tasks, &surface, &options).unwrap();
    assert_eq!(alignment.tasks.len(), tasks.len());
    assert!(alignment.vocabulary_tokens <= options.token_budget);
    let mut matches = alignment.tasks.iter().flat_map(|task| &task.matches);
    assert!(matches.all(|found| (1..=100).contains(&found.score)));
}

/// A plan, a skill and a lesson.
fn brief(bytes: &[u8]) {
    let [plan, skill, lesson] = texts(bytes);
    let Ok(plan) = draft::parse(&plan, None) else { return };
    let scratch = tempfile::tempdir().unwrap();
    for (file, text) in [(".claude/skills/a/SKILL.md", skill), (".claude/learnings/b.md", lesson)] {
        let path = scratch.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let workspace = workspace(scratch.path());
    let mut options = brief::BriefOptions::new(&workspace);
    options.align.token_budget = 100 + bytes.len() % 200;
    let most = options.align.token_budget * brief::BYTES_PER_TOKEN;
    let found = brief::of(&workspace, &plan, &Selection::default(), &options).unwrap();
    assert!(brief::size(&found) <= most, "{found}");
    for item in &found.entries {
        let (text, _) = brief::excerpt(&item.entry, &item.about, &options.align).unwrap();
        assert!(text.len() <= most, "{text}");
    }
}

fn request(bytes: &[u8]) {
    let [text] = texts(bytes);
    for found in decompose::vague_phrases(&text) {
        assert!(found.excerpt.contains(&found.phrase), "{found:?}");
    }
    let breakdown = decompose::Breakdown::of(&text, None, Default::default());
    let Ok(found) = breakdown.and_then(|breakdown| breakdown.finish(true, Ok)) else { return };
    let tasks = found.record.plan.unwrap().tasks;
    assert!(!tasks.is_empty());
    for task in tasks {
        assert!(!task.text.trim().is_empty(), "{task:?}");
        assert!(task.depends_on.iter().all(|&need| need < task.id), "{task:?}");
    }
}

/// The text as a stored record, and as a model's reply that is stored and read back.
fn record(bytes: &[u8]) {
    let [text] = texts(bytes);
    record::check(&text, "record.json");
    let scratch = tempfile::tempdir().unwrap();
    let store = record::Store::new(&workspace(scratch.path()));
    let parsed = record::parse_reply(&store, &text, "Mend it", <_>::default(), &<_>::default());
    let Ok(record::ParsedReply { record, .. }) = parsed else { return };
    let stored = store.get(&record.id).unwrap();
    assert_eq!(stored.record.result.action_stack, record.result.action_stack);
    record::validate(&stored);
    for format in &record::ExportFormat::ALL {
        stored.export(*format).unwrap();
    }
    if !record.result.action_stack.is_empty() {
        store.tick(&record.id, &[1], true).unwrap();
    }
}

/// A workflow, and a text that is both a prompt and a phase that it may name.
fn workflow(bytes: &[u8]) {
    let [definition, prompt] = texts(bytes);
    let scratch = tempfile::tempdir().unwrap();
    let (workspace, library) = (workspace(scratch.path()), scratch.path().join("library"));
    let file = library.join("workflows/fuzz.yaml");
    write(&file, definition.as_bytes());
    write(&library.join("mini-prompts/work/trace.md"), prompt.as_bytes());
    write(&library.join("phases/work.md"), prompt.as_bytes());
    flow::check(&file, &definition);
    let (runs, given) = (flow::Runs::new(&workspace, Some(&library)), flow::Given::default());
    if runs.start("fuzz", &given).is_ok() {
        runs.current(None).unwrap();
        let _ = runs.advance(None, &flow::RunAction::Finish { step: None, force: true }, &given);
        runs.status(Some("fuzz")).unwrap();
    }
}

/// A roadmap and a state, and each kind of edit to them.
fn project(bytes: &[u8]) {
    let scratch = tempfile::tempdir().unwrap();
    let workspace = &workspace(scratch.path());
    let (summary, report) = ("phases/01/01-01-SUMMARY.md", "phases/01/01-VERIFICATION.md");
    for (file, bytes) in ["ROADMAP.md", "STATE.md", summary, report].into_iter().zip(parts(bytes)) {
        write(&scratch.path().join(".planning").join(file), bytes);
    }
    if project::doctor(workspace, false).is_err() || project::status(workspace).is_err() {
        return;
    }
    let target = project::ChangeTarget { workspace, commit: Some(false) };
    let (name, goal, selection) = ("Kiln", Some("Fire it"), &Selection::default());
    let tasks = &project::TaskList::new(workspace, Some(name), None, selection).unwrap();
    let completion = project::Completion { decisions: vec![name.into()], ..Default::default() };

    // An edit may be refused, but none may leave a project that cannot be read.
    let after = bytes.len().is_multiple_of(2).then_some("1");
    let phase =
        project::NewPhase { name, goal, criteria: &[], requirements: &[], after, milestone: None };
    let phase = project::add_phase(target, &phase).ok().and_then(|outcome| outcome.id);
    let plan = project::NewPlan {
        phase: phase.as_deref(),
        id: None,
        depends_on: &[],
        requirements: &[],
        tasks,
    };
    let plan = project::add_plan(target, &plan).ok().and_then(|outcome| outcome.id);
    let _ = project::done(target, plan.as_deref().unwrap_or("01-01"), &completion, true);
    let milestone = project::NewMilestone { title: "v9.0 Shop", goal, planned: true };
    let _ = match bytes.len() % 4 {
        0 => project::new_quick(target, tasks)
            .and_then(|_| project::finish_quick(target, None, goal, &[])),
        1 => project::fix(target),
        2 => project::new_milestone(target, &milestone)
            .and_then(|_| project::complete_milestone(target, None, true)),
        _ => project::complete_milestone(target, Some("v8.0"), true),
    };
    project::status(workspace).unwrap();
}

/// The text, title and situation of a lesson, which is either refused or found again.
fn lesson(bytes: &[u8]) {
    let [text, title, when] = texts(bytes);
    let scratch = tempfile::tempdir().unwrap();
    let stores =
        ["docs/solutions", ".flow/memory", ".learnings", ".serena/memories", "docs/lessons"];
    let store = stores[bytes.len() % stores.len()];
    write(&scratch.path().join(store).join("oil-the-hinge.md"), b"Oil the hinge every month.");
    let lesson =
        crate::learn::NewLesson { text, title: Some(title), when: vec![when], ..<_>::default() };
    let Ok(recorded) = crate::learn::record(&workspace(scratch.path()), lesson) else { return };
    assert!(recorded.file.starts_with(store) && crate::files::stays_inside(&recorded.file));
    assert!(recorded.created && recorded.diagnostics.is_empty(), "{recorded:?}");
}

/// A plan's file as it was saved, whose next task is taken and ticked.
fn progress(bytes: &[u8]) {
    let scratch = tempfile::tempdir().unwrap();
    let (workspace, file) = (&workspace(scratch.path()), scratch.path().join("PLAN.md"));
    write(&file, bytes);
    let (selection, token_budget) = (&Selection::default(), 100 + bytes.len() % 200);
    let options = progress::NextOptions { dialect: None, selection, token_budget, is_text: true };
    let Ok(next) = progress::next(workspace, Some("PLAN.md"), &options) else { return };
    assert!(next.to_string().len() <= token_budget * brief::BYTES_PER_TOKEN, "{next}");
    let Some(task) = next.task else { return assert_eq!(next.done, next.total) };
    let lines = &[task.line];
    let ticks = progress::Ticks { names: &[], numbers: &[], lines, done: true, dialect: None };
    match progress::tick(workspace, "PLAN.md", &ticks) {
        Ok(ticked) => assert_eq!(ticked.progress.done, next.done + 1),
        Err(_) => assert_eq!(fs::read(file).unwrap(), bytes),
    }
}

fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\x0c')
}

fn texts<const COUNT: usize>(bytes: &[u8]) -> [String; COUNT] {
    let mut texts = parts(bytes).map(|part| text::decode(part).unwrap_or_default().into_owned());
    std::array::from_fn(|_| texts.next().unwrap_or_default())
}

fn workspace(root: &Path) -> Workspace {
    Workspace { cwd: root.to_owned(), root: root.to_owned(), home: None, config: <_>::default() }
}

fn write(file: &Path, bytes: &[u8]) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seeds include every input that once broke a promise.
    #[test]
    fn every_target_keeps_its_promises_on_its_seeds() {
        for (name, target) in TARGETS {
            let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
            for seed in fs::read_dir(seeds).unwrap().map(|seed| seed.unwrap().path()) {
                let bytes = fs::read(&seed).unwrap();
                assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "{seed:?}");
            }
        }
    }
}
