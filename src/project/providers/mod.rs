//! Resolves a role, such as `plan` or `review`, to the skill that a provider has for it.

mod contracts;
mod detect;

use serde::Serialize;

use contracts::{Artifact, ROLES, RoleSubject};
use detect::{Detector, Presence};

use super::folder::{CONFIG, PlanningFolder};
use super::rules;
use super::settings::ProjectSettings;
use super::tree::ProjectTree;
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::surface::{Entry, Selection, Surface};
use crate::text;

const MANUAL: &str = "manual";
/// A provider may leave the other roles to the manual prompts.
const REQUIRED_ROLES: [&str; 3] = ["brainstorm", "plan", "execute"];

#[derive(Debug, Serialize)]
pub struct Resolution {
    pub role: String,
    /// The provider that fills the role.
    pub provider: String,
    pub skill: String,
    /// The skill's file, where one was seen.
    pub file: Option<String>,
    pub found_by: Option<String>,
    /// The chosen provider has no skill here, so the manual prompt stands in.
    pub fallback: bool,
    /// What to do when there is no skill to invoke.
    pub prompt: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct FilledRole {
    #[serde(flatten)]
    pub resolution: Resolution,
    /// The files to hand to the skill.
    pub context: Vec<String>,
    pub artifact: Artifact,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
pub struct Roles {
    /// The provider that the settings choose.
    pub provider: String,
    pub roles: Vec<Resolution>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub struct RoleQuery<'a> {
    /// The phase and the plan to work on. Without them, the current ones.
    pub phase: Option<&'a str>,
    pub plan: Option<&'a str>,
    /// The work is on the milestone as a whole.
    pub milestone: bool,
    pub allow_commands: bool,
}

pub fn role(workspace: &Workspace, name: &str, query: &RoleQuery) -> Result<FilledRole> {
    let wanted = name.to_lowercase().replace('-', "_");
    let Some(&(name, work)) = ROLES.iter().find(|(role, _)| *role == wanted) else {
        let names = ROLES.map(|(role, _)| role);
        let help =
            text::suggestion(name, names).unwrap_or(format!("there are: {}", names.join(", ")));
        return Err(Error::usage(format!("there is no role `{name}`")).help(help));
    };
    let folder = PlanningFolder::find(workspace)?;
    let (settings, tree) = (ProjectSettings::read(&folder)?, ProjectTree::read(&folder)?);
    let (context, artifact) = work.contract(&folder, &subject(&tree, query)?)?;
    let mut resolver = RoleResolver::new(workspace, &folder, &settings, query.allow_commands)?;
    let resolution = resolver.resolve(name);
    if resolution.fallback {
        let missing = resolver.missing(&[name]);
        if !settings.is_on("fall_back_to_manual_if_provider_missing") {
            return Err(Error { help: missing.help, ..Error::new(missing.message) });
        }
        resolver.diagnostics.push(missing);
    }
    Ok(FilledRole { resolution, context, artifact, diagnostics: resolver.diagnostics })
}

pub fn roles(workspace: &Workspace, allow_commands: bool) -> Result<Roles> {
    let folder = PlanningFolder::find(workspace)?;
    let settings = ProjectSettings::read(&folder)?;
    let mut resolver = RoleResolver::new(workspace, &folder, &settings, allow_commands)?;
    let roles = Vec::from(ROLES.map(|(role, _)| resolver.resolve(role)));
    let lacking = roles.iter().filter(|role| role.fallback).map(|role| role.role.as_str());
    let lacking: Vec<&str> = lacking.filter(|role| REQUIRED_ROLES.contains(role)).collect();
    if !lacking.is_empty() {
        resolver.diagnostics.push(resolver.missing(&lacking));
    }
    Ok(Roles { provider: resolver.name.to_owned(), roles, diagnostics: resolver.diagnostics })
}

fn subject<'a>(tree: &'a ProjectTree, query: &RoleQuery) -> Result<RoleSubject<'a>> {
    let (phase, plan) = match (query.plan, query.phase) {
        _ if query.milestone => (None, None),
        (Some(plan), _) => tree.named_plan(plan).map(|(phase, plan)| (Some(phase), Some(plan)))?,
        (None, Some(phase)) => {
            let phase = tree.named_phase(Some(phase))?;
            (Some(phase), phase.plans.iter().find(|plan| plan.is_open()))
        }
        (None, None) => {
            let position = tree.position();
            (position.phase, position.plan().and_then(|plan| tree.plan(&plan.id)))
        }
    };
    Ok(RoleSubject { tree, phase, plan })
}

/// The provider that the settings choose, if they know it.
pub(super) fn chosen(settings: &ProjectSettings) -> Result<(&str, &serde_json::Value)> {
    settings.provider(settings.own("workflow_provider").as_str().unwrap_or_default())
}

struct RoleResolver<'a> {
    workspace: &'a Workspace,
    settings: &'a ProjectSettings,
    name: &'a str,
    provider: &'a serde_json::Value,
    presence: Presence,
    index: Vec<Entry>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> RoleResolver<'a> {
    fn new(
        workspace: &'a Workspace,
        folder: &PlanningFolder,
        settings: &'a ProjectSettings,
        allow_commands: bool,
    ) -> Result<Self> {
        let mut diagnostics = Vec::new();
        let (name, provider) = chosen(settings).unwrap_or_else(|error| {
            diagnostics.push(rules::PROVIDER.of(error.in_file(folder.show(CONFIG))));
            (
                settings.own("workflow_provider").as_str().unwrap_or_default(),
                &serde_json::Value::Null,
            )
        });
        let detector = Detector { workspace, folder, settings, allow_commands };
        let presence = detector.detect(provider, &mut diagnostics);
        let index = match name {
            MANUAL => Vec::new(),
            _ => Surface::find(workspace, &Selection::default())?.index()?.entries,
        };
        Ok(Self { workspace, settings, name, provider, presence, index, diagnostics })
    }

    fn resolve(&self, role: &str) -> Resolution {
        let skill = self.provider["skills"][role].as_str().filter(|_| self.name != MANUAL);
        let found =
            skill.and_then(|s| self.presence.find(self.workspace, self.name, s, &self.index));
        let manual = &self.settings.own("providers")[MANUAL];
        let text = |value: &serde_json::Value| value[role].as_str().map(str::to_owned);
        match found {
            Some(found) => Resolution {
                role: role.to_owned(),
                provider: self.name.to_owned(),
                skill: found.name,
                file: found.file,
                found_by: Some(found.by),
                fallback: false,
                prompt: text(&self.provider["prompts"]),
            },
            None => Resolution {
                role: role.to_owned(),
                provider: MANUAL.to_owned(),
                skill: text(&manual["skills"]).unwrap_or_default(),
                file: None,
                found_by: None,
                fallback: self.name != MANUAL,
                prompt: text(&manual["prompts"]),
            },
        }
    }

    fn missing(&self, roles: &[&str]) -> Diagnostic {
        let described = |role: &&str| match self.provider["skills"][role].as_str() {
            Some(skill) => format!("{role} (`{skill}`)"),
            None => (*role).to_owned(),
        };
        let roles: Vec<String> = roles.iter().map(described).collect();
        let message = format!("{} has no installed skill for {}", self.name, roles.join(", "));
        let help = "install it, or choose the manual prompts with \
            `pde project config set workflow_provider manual`";
        rules::PROVIDER.says(message).help(help)
    }
}
