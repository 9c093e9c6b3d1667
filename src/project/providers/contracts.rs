//! The roles, each with what it is handed and what is captured from it.

use serde::Serialize;

use crate::error::Result;
use crate::project::folder::{CONTEXT, PROJECT, PlanningFolder, ROADMAP, STATE};
use crate::project::tree::{Phase, PlanEntry, ProjectTree};

#[derive(Debug, Clone, Copy)]
pub enum Work {
    Design,
    Planning,
    Execution,
    Review,
}

pub const ROLES: [(&str, Work); 11] = [
    ("brainstorm", Work::Design),
    ("plan", Work::Planning),
    ("execute", Work::Execution),
    ("execute_simple", Work::Execution),
    ("review", Work::Review),
    ("receive_review", Work::Review),
    ("finish", Work::Execution),
    ("worktree", Work::Execution),
    ("tdd", Work::Execution),
    ("debug", Work::Execution),
    ("verify", Work::Execution),
];

/// What to keep of a role's work.
#[derive(Debug, Serialize)]
pub struct Artifact {
    pub what: &'static str,
    /// The file that it lands in, where that is known beforehand.
    pub file: Option<String>,
    /// Words in capitals are to be filled in.
    pub command: String,
}

/// What a role works on.
#[derive(Debug)]
pub struct RoleSubject<'a> {
    pub tree: &'a ProjectTree,
    pub phase: Option<&'a Phase>,
    pub plan: Option<&'a PlanEntry>,
}

impl Work {
    /// The files to hand over, of those that exist, and the artifact to capture.
    pub fn contract(
        self,
        folder: &PlanningFolder,
        subject: &RoleSubject,
    ) -> Result<(Vec<String>, Artifact)> {
        let RoleSubject { tree, phase, plan } = subject;
        let in_phase = |name: &str| phase.map(|phase| format!("{}/{name}", phase.folder));
        let top = |name: &str| Some(name.to_owned());
        let milestone = tree.milestone.as_ref().map(|m| m.design_file(folder)).transpose()?;
        let (design, log) = (in_phase("DESIGN.md"), in_phase("REVIEW-LOG.md"));
        let notes = phase.and_then(|p| in_phase(&format!("{}-CONTEXT.md", p.number.padded())));
        let plan_file = plan.and_then(|plan| plan.file.clone());
        let number = phase.map_or("PHASE".to_owned(), |phase| phase.number.to_string());
        let id = plan.map_or("PLAN".to_owned(), |plan| plan.id.to_string());
        let summary = plan.and_then(|_| in_phase(&format!("{id}-SUMMARY.md")));
        let (context, what, file, command) = match self {
            Self::Design => {
                let owner = phase.map_or("--milestone".to_owned(), |_| format!("--phase {number}"));
                (
                    vec![top(PROJECT), top(CONTEXT), top(ROADMAP), milestone.clone(), notes],
                    "the context, the decision, the alternatives and the consequences",
                    design.or(milestone),
                    format!("log design {owner} --context TEXT --decision TEXT"),
                )
            }
            Self::Planning => (
                vec![design, notes, top(ROADMAP), top(PROJECT)],
                "the tasks, each with its files and a check",
                None,
                format!("plan add --phase {number} --from DRAFT"),
            ),
            Self::Execution => (
                vec![plan_file, design, top(STATE)],
                "the choices made, and where the work left the plan",
                summary,
                format!("done {id} --decision TEXT"),
            ),
            Self::Review => (
                vec![plan_file, design, log.clone()],
                "the verdict, the findings and what was done about them",
                log,
                format!("log review {id} --verdict VERDICT --finding TEXT"),
            ),
        };
        let context = context.into_iter().flatten().filter(|file| folder.has(file));
        let file = file.map(|file| folder.show(&file));
        let command = format!("pde project {command}{}", folder.workstream_flag());
        let artifact = Artifact { what, file, command };
        Ok((context.map(|file| folder.show(&file)).collect(), artifact))
    }
}
