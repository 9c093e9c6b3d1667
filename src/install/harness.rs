//! Turns a harness's row into the items that it needs: the skills, the server's entry and the hooks.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::item::{self, InstallItem};
use super::site;
use super::target::{InstallOptions, InstallTarget, Wanted};
use crate::config::Workspace;
use crate::error::{Error, Result};
use crate::harness::{Harness, HookEvent, HookLayout, Hooks, SKILLS, Servers, settings};
use crate::{assets, files, text};

const HOOK_COMMAND: &str = "pde hook";

/// The harnesses that the project, or the user, shows signs of.
pub fn in_use(workspace: &Workspace, user: bool) -> Result<Vec<InstallTarget>> {
    let is_used = |target: &InstallTarget| match target {
        InstallTarget::Harness(harness) if user => {
            harness.user_folder(workspace).is_some_and(|folder| folder.exists())
        }
        InstallTarget::Harness(harness) => harness.is_used_in(&workspace.root),
        InstallTarget::GitHook => false,
    };
    let used: Vec<_> = InstallTarget::all().filter(is_used).collect();
    if used.is_empty() {
        let place = if user { "your home folder" } else { "this project" };
        let names: Vec<_> = InstallTarget::all().map(InstallTarget::name).collect();
        return Err(Error::new(format!("found no sign of an agent harness in {place}"))
            .help(format!("name what to install: {}", names.join(", "))));
    }
    Ok(used)
}

pub fn wanted(
    harness: Harness,
    workspace: &Workspace,
    options: &InstallOptions,
) -> Result<Vec<Wanted>> {
    let home = options.user.then(|| site::home(workspace)).transpose()?;
    let folder_of = |harness: Harness| {
        let own = home.and_then(|_| harness.user_folder(workspace));
        own.unwrap_or_else(|| harness.project_folder(workspace))
    };
    let mut wanted = Vec::new();
    let mut want = |file, what: &str, item| {
        wanted.push(Wanted {
            target: InstallTarget::Harness(harness),
            file,
            what: what.to_owned(),
            item,
        });
    };

    let skills = folder_of(harness.skills_host()).join(SKILLS.0);
    for asset in assets::skills_under("") {
        if asset.path.split('/').next().is_some_and(assets::has_skill) {
            want(skills.join(&asset.path), "skill", InstallItem::file(asset.text));
        }
    }

    let folder = folder_of(harness);
    for servers in harness.row().servers {
        let file = match home {
            None if servers.only_with.is_some_and(|it| !workspace.root.join(it).is_dir()) => None,
            None => first_existing(&workspace.root, servers.project),
            Some(home) if servers.is_in_home && harness.moved_user_folder(workspace).is_none() => {
                first_existing(home, servers.user)
            }
            Some(_) => first_existing(&folder, servers.user),
        };
        if let Some(file) = file {
            want(file.clone(), "MCP server", server(servers, &file)?);
        }
    }

    if let Some(hooks) = harness.row().hooks.as_ref().filter(|_| options.hooks) {
        for (what, item) in hook_items(hooks) {
            want(folder.join(hooks.file), what, item);
        }
    }
    Ok(wanted)
}

fn server(servers: &Servers, file: &Path) -> Result<InstallItem> {
    let text = files::read_text(file).unwrap_or_default();
    let existing = servers.keys.iter().find(|parents| item::has_object(&text, &owned(parents)));
    let parents = existing.or(servers.keys.last()).copied().unwrap_or_default();
    let keys = owned(&[parents, &["pde"]].concat());
    Ok(match settings::is_toml(file) {
        true => InstallItem::TomlTable {
            lines: format!("[{}]\n{}", keys.join("."), servers.entry),
            keys,
        },
        false => InstallItem::JsonMember { keys, value: text::json::parse(servers.entry)? },
    })
}

/// Each item with its name in a report.
fn hook_items(hooks: &Hooks) -> Vec<(&'static str, InstallItem)> {
    let with_matcher = |event: &HookEvent, mut hook: Value| {
        event.plan_tool.into_iter().for_each(|tool| hook["matcher"] = tool.into());
        hook
    };
    let each = |hook: &dyn Fn(&HookEvent) -> Value| -> Vec<_> {
        let item = |event: &HookEvent| {
            (
                event.label,
                InstallItem::JsonHook { keys: owned(&["hooks", event.name]), value: hook(event) },
            )
        };
        hooks.events.iter().map(item).collect()
    };
    match hooks.layout {
        HookLayout::Groups => each(&|event| {
            let mut group = with_matcher(event, json!({}));
            group["hooks"] = json!([{ "type": "command", "command": HOOK_COMMAND }]);
            group
        }),
        HookLayout::Commands => {
            let version = InstallItem::JsonMember { keys: owned(&["version"]), value: json!(1) };
            let commands = each(&|event| with_matcher(event, json!({ "command": HOOK_COMMAND })));
            [vec![("hooks version", version)], commands].concat()
        }
        HookLayout::OwnFile => {
            let command =
                json!({ "type": "command", "bash": HOOK_COMMAND, "powershell": HOOK_COMMAND });
            let listed = |event: &HookEvent| {
                (event.name.to_owned(), json!([with_matcher(event, command.clone())]))
            };
            let file = json!({ "version": 1, "hooks": hooks.events.iter().map(listed).collect::<Map<_, _>>() });
            // The receipt knows the file by its first hook, so that a later release can replace it.
            let label = hooks.events.first().map_or("hook", |event| event.label);
            vec![(label, InstallItem::file(&format!("{file:#}\n")))]
        }
    }
}

fn first_existing(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    let name = names.iter().find(|name| folder.join(name).exists()).or(names.last())?;
    Some(folder.join(name))
}

fn owned(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| (*key).to_owned()).collect()
}
