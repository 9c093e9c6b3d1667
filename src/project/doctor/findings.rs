//! What is wrong with a tree, from its files alone. Shipped phases are not checked.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::plan::Graph;
use crate::project::folder::{CONFIG, PlanningFolder, ROADMAP, STATE};
use crate::project::names::PlanId;
use crate::project::settings::ProjectSettings;
use crate::project::tree::documents::{self, PlanHeader, PlanSummary, design_section};
use crate::project::tree::{self, Phase, PlanEntry, ProjectTree};
use crate::project::{providers, rules};

const FIXABLE: &str = "`pde project doctor --fix` corrects it";

/// The findings about a `.planning` folder and all its workstreams, errors first.
pub fn find(top: PlanningFolder) -> Vec<Diagnostic> {
    let mut found: Vec<_> = top.with_workstreams().iter().flat_map(find_in).collect();
    found.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
    found.dedup();
    found
}

fn find_in(folder: &PlanningFolder) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    match ProjectSettings::read(folder) {
        Ok(settings) => {
            let unknown = providers::chosen(&settings).err();
            found.extend(unknown.map(|e| rules::PROVIDER.of(e.in_file(folder.show(CONFIG)))));
        }
        Err(error) => found.push(rules::CONFIG.of(error)),
    }
    for file in [ROADMAP, STATE].into_iter().filter(|file| !folder.has(file)) {
        let missing = rules::MISSING_FILE.says(format!("there is no {file}"));
        found.push(missing.in_file(folder.show(file)).help("`pde project init` adds it"));
    }
    match ProjectTree::read(folder) {
        Ok(tree) => Checker { folder, tree: &tree, found: &mut found }.check(),
        Err(error) if folder.has(ROADMAP) => found.push(rules::UNREADABLE.of(error)),
        Err(_) => found.extend(tree::interrupted(folder)),
    }
    found
}

/// Where STATE.md says something else than the roadmap and the files.
pub fn stale_state(tree: &ProjectTree) -> Vec<(String, Option<usize>)> {
    let (state, position, mut stale) = (&tree.state, tree.position(), Vec::new());
    if let (Some((claimed, line)), Some(current)) = (&state.phase, position.phase)
        && !tree.phase(claimed).is_some_and(|phase| phase.entry.is_open && phase.has_work())
    {
        let message = format!("it has phase {claimed} as current, but that is {}", current.number);
        stale.push((message, Some(*line)));
    }
    if let (Some(claimed), Some(active)) = (&state.milestone, &tree.milestone)
        && !active.is(claimed)
    {
        stale.push((format!("it has milestone {claimed}, but {} is active", active.version), None));
    }
    // Tools count finished plans in different ways, so any of those counts is accepted.
    let counts = |phases: &[&Phase]| {
        let plans = || phases.iter().flat_map(|phase| &phase.plans);
        [plans().filter(|p| p.is_done()).count(), plans().filter(|p| p.summary.is_some()).count()]
    };
    let ways = [counts(&position.phases), counts(&tree.phases.iter().collect::<Vec<_>>())].concat();
    if let Some(claimed) = state.completed_plans.filter(|&count| !ways.contains(&(count as usize)))
        && !position.phases.is_empty()
    {
        stale.push((format!("it counts {claimed} plans as done, not {}", ways[0]), None));
    }
    stale
}

struct Checker<'a> {
    folder: &'a PlanningFolder,
    tree: &'a ProjectTree,
    found: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn check(mut self) {
        let tree = self.tree;
        self.found.extend(tree.diagnostics.iter().cloned());
        for (message, line) in stale_state(tree) {
            let stale = rules::STALE_STATE.says(message).in_file(self.folder.show(STATE));
            self.found.push(Diagnostic { line, ..stale.help(FIXABLE) });
        }
        let open = || tree.phases.iter().filter(|phase| phase.entry.is_open);
        for phase in open() {
            self.phase_tick(phase);
            self.phase_folder(phase);
            self.design(&format!("{}/DESIGN.md", phase.folder), &[phase]);
            phase.plans.iter().for_each(|plan| self.plan_record(plan));
        }
        if let Some(Ok(design)) = tree.milestone.as_ref().map(|m| m.design_file(self.folder)) {
            self.design(&design, &tree.position().phases);
        }
        self.dependencies(&open().flat_map(|phase| &phase.plans).collect::<Vec<_>>());
    }

    fn read(&mut self, file: &str) -> Option<String> {
        tree::read_or_report(self.folder, file, self.found)
    }

    fn in_roadmap(&mut self, found: Diagnostic, line: Option<usize>) {
        let line = line.map(|at| at + 1);
        self.found.push(Diagnostic { line, ..found.in_file(self.folder.show(ROADMAP)) });
    }

    fn plan_record(&mut self, plan: &PlanEntry) {
        let (id, line) = (&plan.id, plan.lines.first().map(|line| line.line));
        if plan.lacks_summary() {
            let found = rules::NO_SUMMARY.says(format!("plan {id} is ticked, but has no summary"));
            let help = format!("write one with `pde project done {id} --decision TEXT`");
            self.in_roadmap(found.help(help), line);
        } else if plan.lacks_tick() {
            let found = rules::NO_TICK.says(format!("plan {id} has a summary, but is not ticked"));
            self.in_roadmap(found.help(FIXABLE), line);
        }
        if let Some(file) = plan.summary.as_ref().filter(|_| plan.stop.is_none())
            && self.read(file).is_some_and(|text| PlanSummary::parse(&text).decisions.is_empty())
        {
            let found = rules::NO_DECISION.says("this summary records no decision");
            self.found.push(found.in_file(self.folder.show(file)).help("add `key-decisions`"));
        }
    }

    fn phase_tick(&mut self, phase: &Phase) {
        let (number, Some(&line)) = (&phase.number, phase.entry.checklist.first()) else { return };
        let (what, help) = match (phase.entry.is_ticked, phase.plans.iter().find(|p| p.is_open())) {
            (true, Some(open)) => {
                (format!("is ticked, but plan {} is open", open.id), "finish it, or clear the tick")
            }
            (false, None) if phase.may_be_ticked() => {
                ("is done, but not ticked".to_owned(), FIXABLE)
            }
            _ => return,
        };
        self.in_roadmap(
            rules::PHASE_TICK.says(format!("phase {number} {what}")).help(help),
            Some(line),
        );
    }

    fn phase_folder(&mut self, phase: &Phase) {
        let (files, number) = (&self.tree.files, &phase.number);
        let folders = files.folders.get(number).map_or(&[][..], Vec::as_slice);
        let mut warn = |file: &str, message: String, help: String| {
            self.found.push(rules::FOLDER.says(message).in_file(self.folder.show(file)).help(help));
        };
        if let [first, second, ..] = folders {
            let message = format!("phase {number} also has the folder {first}");
            warn(second, message, "move the files of one into the other".to_owned());
        }
        let name = phase.folder_name();
        if name.starts_with(char::is_numeric)
            && number.padded() != number.to_string()
            && !name.starts_with('0')
        {
            let help = format!("rename it to 0{name}");
            warn(&phase.folder, "GSD does not find a folder without padding".to_owned(), help);
        }
        let inside = format!("{}/", phase.folder);
        for file in files.unnumbered.iter().filter(|file| file.starts_with(&inside)) {
            let message = "GSD counts this file as a plan, but it has no plan's number".to_owned();
            warn(
                file,
                message,
                format!("name a plan as {}-01-PLAN.md, and notes otherwise", number.padded()),
            );
        }
    }

    /// A decision in a summary of one of the `phases` counts as recorded too.
    fn design(&mut self, file: &str, phases: &[&Phase]) {
        let plans = || phases.iter().flat_map(|phase| &phase.plans);
        let mut summaries = plans().filter_map(|plan| plan.summary.as_ref());
        let decides = |text: String| !PlanSummary::parse(&text).decisions.is_empty();
        if plans().any(PlanEntry::is_done)
            && self.read(file).is_some_and(|text| design_section(&text, "Decision").is_empty())
            && !summaries.any(|summary| self.read(summary).is_some_and(decides))
        {
            let found = rules::EMPTY_DESIGN.says("work has begun, but this records no decision");
            let help = "record it with `pde project log design`";
            self.found.push(found.in_file(self.folder.show(file)).help(help));
        }
    }

    /// Only open plans are looked at: what is done waits for nothing.
    fn dependencies(&mut self, plans: &[&PlanEntry]) {
        let open: Vec<&PlanEntry> = plans.iter().copied().filter(|plan| plan.is_open()).collect();
        let indexes: HashMap<String, usize> =
            open.iter().map(|p| p.id.to_string()).zip(0..).collect();
        let mut graph = Graph::new(open.len());
        for (index, plan) in open.iter().enumerate() {
            for need in self.needs_of(plan) {
                indexes.get(&need.to_string()).inspect(|&&first| graph.add_need(index, first));
            }
        }
        for cycle in graph.cycles() {
            let ids = cycle.iter().chain(cycle.first()).map(|&at| open[at].id.to_string());
            let message =
                format!("these plans wait for each other: {}", Vec::from_iter(ids).join(" → "));
            let file = cycle.first().and_then(|&at| open[at].file.as_deref()).unwrap_or(ROADMAP);
            let found = rules::PLAN_CYCLE.says(message).in_file(self.folder.show(file));
            self.found.push(found.help("remove one of the dependencies"));
        }
    }

    /// The known plans that `plan` depends on. Unknown ones and a wrong wave are reported.
    fn needs_of(&mut self, plan: &PlanEntry) -> Vec<PlanId> {
        let tree = self.tree;
        let (mut needs, mut faults, mut latest) = (Vec::new(), Vec::new(), None);
        for written in &plan.contents.depends_on {
            let id = documents::dependency(&plan.id, written);
            match id.as_ref().and_then(|id| tree.plan(id)) {
                Some(need) => needs.push(need),
                // The plans of a shipped phase may be archived.
                None if id
                    .and_then(|id| tree.phase(&id.phase))
                    .is_some_and(|p| !p.entry.is_open) => {}
                None => {
                    faults.push(format!("it depends on `{written}`, but there is no such plan"))
                }
            }
        }
        for need in needs.iter().filter(|need| need.id.phase == plan.id.phase) {
            let text = need.file.as_ref().and_then(|file| self.read(file));
            latest = latest.max(text.and_then(|text| PlanHeader::parse(&text).wave));
        }
        if let Some((wave, latest)) =
            plan.contents.wave.zip(latest).filter(|(own, other)| own <= other)
        {
            faults.push(format!("it is in wave {wave}, but depends on a plan of wave {latest}"));
        }
        let file = self.folder.show(plan.file.as_deref().unwrap_or(ROADMAP));
        let report =
            |fault| rules::DEPENDENCY.says(fault).in_file(&file).help("correct its front matter");
        self.found.extend(faults.into_iter().map(report));
        needs.into_iter().map(|need| need.id.clone()).collect()
    }
}
