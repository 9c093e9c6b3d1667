//! Moves a run through its workflow.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::given::{Given, PLAN};
use super::state::{Passed, RunState, ShownStep, WorkflowRun};
use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::flow::definition::{TASK, Workflow, WorkflowStep};
use crate::flow::forecast::{Available, LoadedWorkflow, StepState, StepVerdict};
use crate::flow::library::Library;
use crate::flow::servers;
use crate::plan::Checklist;
use crate::progress::Tracked;
use crate::text;

/// `step` is the number that the caller was shown. With it, a repeated call passes no other step.
#[derive(Debug, Clone)]
pub enum RunAction {
    Finish {
        step: Option<usize>,
        force: bool,
    },
    Skip {
        step: Option<usize>,
        reason: String,
    },
    /// Follow the workflow as it is now. Steps left behind stay so, by id.
    Reload,
}

#[derive(Debug)]
pub struct RunWalk {
    pub run: WorkflowRun,
    pub course: LoadedWorkflow,
    pub library: Library,
    /// The run's plan as it stands now.
    pub plan: Option<Checklist>,
    pub diagnostics: Vec<Diagnostic>,
    configured_servers: BTreeSet<String>,
}

/// A step in the path of a run: what became of it, or what would.
#[derive(Debug)]
pub struct PathRow<'a> {
    pub step: &'a WorkflowStep,
    pub verdict: StepVerdict,
    pub number: Option<usize>,
    pub is_passed: bool,
}

const CHANGED: &str = "workflow-changed";

impl RunWalk {
    pub fn new(run: WorkflowRun, library: Library, workspace: &Workspace) -> Result<Self> {
        let workflow = Workflow::parse(&run.workflow_id, &run.workflow_file, &run.workflow_text)?;
        let mut diagnostics = Vec::from_iter(change_since_start(&run, &library));
        let configured_servers = servers::configured(workspace, &mut diagnostics);
        let course = LoadedWorkflow::new(workflow, &library);
        let plan =
            run.plan.as_ref().map(|name| Tracked::reopen(workspace, name)?.checklist(workspace));
        let report =
            |error: Error| diagnostics.push(error.into_diagnostic("plan", Severity::Warning));
        let plan = plan.transpose().map_err(report).ok().flatten();
        Ok(Self { run, course, library, plan, diagnostics, configured_servers })
    }

    /// Whether `step` only makes a plan, which a run that was started from one has already.
    fn plans_again(&self, step: &WorkflowStep) -> bool {
        let delivers_plan = || self.course.delivers(step).iter().any(|key| key == PLAN);
        self.run.plan.is_some() && step.outputs.len() <= 1 && delivers_plan()
    }

    /// Adds the keys of the planning steps, so that no later step waits for them.
    pub fn take_planning_as_done(&mut self) {
        let planning = self.course.workflow.steps.iter().filter(|step| self.plans_again(step));
        for key in Vec::from_iter(planning.flat_map(|step| self.course.delivers(step))) {
            self.run.context.entry(key).or_default();
        }
    }

    pub fn available(&self) -> Available {
        Available {
            context: self.run.context.keys().cloned().collect(),
            servers: &self.run.servers | &self.configured_servers,
        }
    }

    /// Every step, supposing that each one ahead delivers its keys unless it is skipped.
    pub fn path(&self) -> Vec<PathRow<'_>> {
        let passed: HashMap<&str, &Passed> =
            self.run.passed.iter().map(|step| (step.id.as_str(), step)).collect();
        let mut available = self.available();
        let mut last_number = self.run.last_number();
        let mut rows = Vec::new();
        for step in &self.course.workflow.steps {
            if let Some(passed) = passed.get(step.id.text.as_str()) {
                let verdict = StepVerdict::of(passed.state, passed.reasons.clone());
                rows.push(PathRow { step, verdict, number: passed.number, is_passed: true });
                continue;
            }
            let mut verdict = match self.plans_again(step) {
                true => StepVerdict::of(StepState::Skipped, vec!["Planned already".to_owned()]),
                false => self.course.judge(step, &available),
            };
            // The caller may be in the middle of a step that was handed out as ready.
            let is_begun = |shown: &ShownStep| shown.id == step.id.text && !shown.blocked;
            if verdict.state == StepState::Skipped && self.run.shown.as_ref().is_some_and(is_begun)
            {
                verdict = StepVerdict::of(StepState::Ready, Vec::new());
            }
            if verdict.state != StepState::Skipped {
                available.context.extend(self.course.delivers(step));
            }
            let is_shown = self.run.shown.as_ref().is_some_and(|shown| shown.id == step.id.text);
            let number = (verdict.state != StepState::Skipped || is_shown).then(|| {
                last_number += 1;
                last_number
            });
            rows.push(PathRow { step, verdict, number, is_passed: false });
        }
        rows
    }

    /// Adds what the caller brings to the run.
    pub fn take(&mut self, given: &Given) {
        self.diagnostics.extend(self.doubts_about(given));
        for (key, value) in given.context.iter().cloned() {
            let held = self.run.context.entry(key).or_default();
            *held = value.or(held.take());
        }
        self.run.servers.extend(given.servers.iter().cloned());
    }

    pub fn act(&mut self, action: &RunAction, given: &Given) -> Result<()> {
        if self.run.state == RunState::Stopped {
            let error = Error::new(format!("run `{}` was stopped", self.run.id));
            return Err(error.help("begin a new one with `pde flow start`"));
        }
        let given = match action {
            RunAction::Finish { step: Some(step), .. }
            | RunAction::Skip { step: Some(step), .. }
                if (1..=self.run.last_number()).contains(step) =>
            {
                &self.without_changes(given, *step)
            }
            _ => given,
        };
        self.take(given);
        match action {
            RunAction::Finish { step, force } => {
                if self.is_at(*step)? {
                    self.finish(step.is_some(), *force);
                }
            }
            RunAction::Skip { step, reason } => self.skip(*step, reason)?,
            RunAction::Reload => self.reload()?,
        }
        self.settle();
        Ok(())
    }

    /// A call about a step that is passed may add keys, but later steps rely on the stored values.
    fn without_changes(&mut self, given: &Given, step: usize) -> Given {
        let mut given = given.clone();
        given.context.retain(|(key, value)| {
            let held = self.run.context.get(key).and_then(Option::as_ref);
            let is_change = held.zip(value.as_ref()).is_some_and(|(old, new)| old != new);
            if is_change {
                let message = format!("step {step} is already passed, so `{key}` keeps its value");
                let help = "give the new value with the current step";
                self.diagnostics.push(Diagnostic::warning("value-kept", message).help(help));
            }
            !is_change
        });
        given
    }

    /// Whether the caller means the step that was shown, and not one that is already passed.
    fn is_at(&self, number: Option<usize>) -> Result<bool> {
        let reached = self.run.last_number() + usize::from(self.run.shown.is_some());
        match number {
            Some(number) if number > reached => {
                let message = format!("run `{}` has not reached step {number}", self.run.id);
                Err(Error::new(message).help(format!("the last step shown was {reached}")))
            }
            _ => Ok(self.run.shown.is_some() && number.is_none_or(|number| number == reached)),
        }
    }

    /// A step that was shown as blocked cannot have been done yet. So a call that unblocks it does not
    /// also finish it, unless the call gives the step's number.
    fn finish(&mut self, is_named: bool, force: bool) {
        let Some(shown) = &self.run.shown else { return };
        let steps = &self.course.workflow.steps;
        let Some(step) = steps.iter().find(|step| step.id.text == shown.id) else { return };
        let verdict = self.course.judge(step, &self.available());
        let mut reasons = Vec::new();
        match verdict.state {
            _ if !shown.blocked => {}
            StepState::Ready if is_named || force => {}
            _ if force => reasons.push(format!("Forced: {}", verdict.reasons.join("; "))),
            StepState::Blocked => {
                let message = format!("step `{}` is blocked, so it was not finished", shown.id);
                return self.diagnostics.push(Diagnostic::warning("step-blocked", message));
            }
            _ => return,
        }
        for key in self.course.delivers(step) {
            self.run.context.entry(key).or_default();
        }
        self.pass(StepState::Done, reasons);
    }

    fn skip(&mut self, number: Option<usize>, reason: &str) -> Result<()> {
        let reason = text::one_line(reason);
        if reason.is_empty() {
            return Err(Error::usage("the reason is empty").help("say why the step is not needed"));
        }
        if self.run.shown.is_none() {
            self.settle();
        }
        if self.is_at(number)? {
            self.pass(StepState::Skipped, vec![reason]);
        } else if number.is_none() {
            return Err(Error::new(format!("run `{}` has no step left to skip", self.run.id)));
        }
        Ok(())
    }

    fn pass(&mut self, state: StepState, reasons: Vec<String>) {
        let number = Some(self.run.last_number() + 1);
        let passed =
            self.run.shown.take().map(|shown| Passed { id: shown.id, state, number, reasons });
        self.run.passed.extend(passed);
    }

    fn reload(&mut self) -> Result<()> {
        let source = self.library.workflow(&self.run.workflow_id)?;
        let mut workflow = Workflow::parse(&self.run.workflow_id, &source.file, &source.text)?;
        self.diagnostics.retain(|diagnostic| diagnostic.rule != CHANGED);
        self.diagnostics.append(&mut workflow.warnings);
        self.course = LoadedWorkflow::new(workflow, &self.library);
        (self.run.workflow_file, self.run.workflow_text) = (source.file, source.text);
        Ok(())
    }

    /// Goes to the first step that is not skipped, which makes the skips before it final.
    fn settle(&mut self) {
        let (mut skipped, mut shown) = (Vec::new(), None);
        for PathRow { step, verdict, number, .. } in
            self.path().into_iter().filter(|row| !row.is_passed)
        {
            let (id, state) = (step.id.text.clone(), verdict.state);
            if state != StepState::Skipped {
                shown = Some(ShownStep { id, blocked: state == StepState::Blocked });
                break;
            }
            skipped.push(Passed { id, state, number, reasons: verdict.reasons });
        }
        self.run.passed.append(&mut skipped);
        self.run.state = if shown.is_some() { RunState::Open } else { RunState::Complete };
        self.run.shown = shown;
    }

    /// Names match exactly, so a slip in one would otherwise skip a step without a word.
    fn doubts_about(&self, given: &Given) -> Vec<Diagnostic> {
        let workflow = &self.course.workflow;
        let mut known: HashSet<&str> = HashSet::from([TASK]);
        for step in &workflow.steps {
            let needs = self.course.needs(step);
            let lists = [&needs.context, &needs.optional, &needs.servers, &step.outputs];
            let names = lists.into_iter().chain([&step.skip_if_missing, &step.skip_if_present]);
            known.extend(names.flatten().map(|name| name.text.as_str()));
        }
        let names = given.context.iter().map(|(key, _)| key).chain(&given.servers);
        let slips = names.filter(|name| !known.contains(name.as_str())).filter_map(|name| {
            let alike = known.iter().copied().filter(|other| other.len().abs_diff(name.len()) <= 2);
            let warning = Diagnostic::warning("unused-context", format!("no step uses `{name}`"));
            Some(warning.help(text::suggestion(name, alike)?))
        });
        let is_given = |key: &str| given.context.iter().any(|(given, _)| given == key);
        let cautions = workflow.cautions.iter().filter(|caution| is_given(&caution.condition));
        let cautions = cautions.map(|caution| {
            let message = format!("with `{}`, this workflow may not fit", caution.condition);
            Diagnostic::warning("workflow-caution", message).help(&caution.message)
        });
        slips.chain(cautions).collect()
    }
}

fn change_since_start(run: &WorkflowRun, library: &Library) -> Option<Diagnostic> {
    let (what, way_out) = match library.workflow(&run.workflow_id) {
        _ if run.state != RunState::Open => return None,
        Ok(source) if source.text == run.workflow_text => return None,
        Ok(_) => ("has changed", "; `pde flow next --reload` moves it to the new one"),
        Err(_) => ("is gone or unreadable", ""),
    };
    let message = format!("workflow `{}` {what} since run `{}` began", run.workflow_id, run.id);
    let help = format!("the run follows the workflow as it was{way_out}");
    Some(Diagnostic::warning(CHANGED, message).help(help))
}
