//! Finds out whether a provider is installed, and whether it has one skill.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::project::folder::{CONFIG, PlanningFolder};
use crate::project::rules;
use crate::project::settings::ProjectSettings;
use crate::surface::{Entry, Kind};

/// A relative path of `detect.any_of` is tried in the project, and then in these.
const BASES: [&str; 4] = ["~", "~/.claude", "~/.github", "~/.copilot"];
const COMMAND_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Detector<'a> {
    pub workspace: &'a Workspace,
    pub folder: &'a PlanningFolder,
    pub settings: &'a ProjectSettings,
    pub allow_commands: bool,
}

/// The signs of one provider on this machine.
#[derive(Debug, Default)]
pub struct Presence {
    paths: Vec<PathBuf>,
    /// How it was detected, if that is all that can be known of its skills.
    detected_by: Option<String>,
}

impl Detector<'_> {
    pub fn detect(&self, provider: &Value, diagnostics: &mut Vec<Diagnostic>) -> Presence {
        let (detect, shape) = (&provider["detect"], &provider["plugin_shape"]);
        let mut paths = self.plugin_folders(shape);
        paths.extend(texts(&detect["any_of"]).flat_map(|pattern| self.paths(pattern, &BASES)));
        // Where skills lie in folders, each can be looked for, so a mere sign is not enough.
        let holds_skills = |path: &PathBuf| {
            path.join("skills").is_dir() || path.parent().is_some_and(|up| up.ends_with("skills"))
        };
        let is_checkable = shape.is_object() || paths.iter().any(holds_skills);
        let detected_by = match (paths.first(), detect["command"].as_str()) {
            _ if detect["always"] == true => Some("always present".to_owned()),
            (Some(path), _) => (!is_checkable).then(|| self.workspace.display(path)),
            (None, Some(command)) => self.run(command, diagnostics).then(|| format!("`{command}`")),
            (None, None) => None,
        };
        Presence { paths, detected_by }
    }

    fn plugin_folders(&self, shape: &Value) -> Vec<PathBuf> {
        let Some(name) = shape["dir_name"].as_str() else { return Vec::new() };
        let harnesses =
            self.settings.own("harnesses").as_object().into_iter().flat_map(|m| m.values());
        let roots = harnesses.flat_map(|harness| texts(&harness["plugin_roots"]));
        let folders = roots.flat_map(|root| self.paths(root, &[])).map(|root| root.join(name));
        let is_whole = |folder: &PathBuf| {
            folder.is_dir()
                && texts(&shape["required_subdirs"]).all(|sub| folder.join(sub).is_dir())
        };
        folders.filter(is_whole).collect()
    }

    /// What exists of a path or glob, in the project or under one of `bases`.
    fn paths(&self, pattern: &str, bases: &[&str]) -> Vec<PathBuf> {
        let home = self.workspace.home.as_deref();
        let (starts, pattern): (Vec<PathBuf>, _) = match pattern.strip_prefix("~/") {
            Some(rest) => (home.map(Path::to_owned).into_iter().collect(), rest),
            None => {
                let in_home = |base: &&str| Some(home?.join(base.trim_start_matches(['~', '/'])));
                let project = self.folder.project_root().to_owned();
                ([project].into_iter().chain(bases.iter().filter_map(in_home)).collect(), pattern)
            }
        };
        // `**` would walk a whole home folder, so it stands for one level like `*`.
        let pattern = pattern.trim_end_matches('/').replace("**", "*");
        let matches = |start: PathBuf| {
            let start = PathBuf::from(glob::Pattern::escape(&files::slashed(&start)));
            glob::glob(&files::slashed(&start.join(&pattern))).into_iter().flatten().flatten()
        };
        starts.into_iter().flat_map(matches).collect()
    }

    /// The command comes with the repository, so it runs only with the user's consent.
    fn run(&self, command: &str, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let mut warn = |what: &str, help: &str| {
            let warning = rules::PROVIDER.says(format!("the detection command `{command}` {what}"));
            diagnostics.push(warning.in_file(self.folder.show(CONFIG)).help(help));
            false
        };
        if !self.allow_commands {
            return warn("was not run", "if you trust it, give --allow-commands");
        }
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut process = Command::new(shell);
        process.args([flag, command]).current_dir(self.folder.project_root());
        process.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut child) = process.spawn() else {
            return warn("could not start", "detect the provider by a path instead");
        };
        let start = Instant::now();
        while start.elapsed() < COMMAND_PATIENCE {
            if let Ok(Some(status)) = child.try_wait() {
                return status.success();
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = child.kill().and_then(|()| child.wait());
        warn("was stopped after 10 seconds", "use a quicker one")
    }
}

/// Where a skill was found.
#[derive(Debug)]
pub struct FoundSkill {
    /// The name to invoke it by.
    pub name: String,
    pub file: Option<String>,
    pub by: String,
}

impl Presence {
    pub fn find(
        &self,
        workspace: &Workspace,
        provider: &str,
        skill: &str,
        index: &[Entry],
    ) -> Option<FoundSkill> {
        let in_plugin = format!("{provider}:{skill}");
        let invocable = || index.iter().filter(|e| matches!(e.kind, Kind::Skill | Kind::Command));
        let named =
            |name: &str| invocable().find(|e| e.name == name || e.alias.as_deref() == Some(name));
        if let Some(entry) = named(&in_plugin).or_else(|| named(skill)) {
            let (name, file) = (entry.name.clone(), Some(entry.file.clone()));
            return Some(FoundSkill { name, file, by: "the skill index".to_owned() });
        }
        let at_path = |path: &PathBuf| {
            let folders =
                [Some(path.join("skills")), Some(path.clone()), path.parent().map(Path::to_owned)];
            let mut files = folders.into_iter().flatten().map(|up| up.join(skill).join("SKILL.md"));
            let file = Some(workspace.display(&files.find(|file| file.is_file())?));
            Some(FoundSkill { name: skill.to_owned(), file, by: workspace.display(path) })
        };
        let detected_by = || {
            Some(FoundSkill { name: skill.to_owned(), file: None, by: self.detected_by.clone()? })
        };
        self.paths.iter().find_map(at_path).or_else(detected_by)
    }
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
