//! The names of the MCP servers that a project configures. None is started or probed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::harness::{Harness, Servers, settings};

pub fn configured(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for servers in Harness::ALL.iter().flat_map(|harness| harness.row().servers) {
        for path in servers.project.iter().map(|file| workspace.root.join(file)) {
            match settings::read(&path) {
                Ok(settings) => names.extend(enabled(&settings, servers).cloned()),
                Err(error) => diagnostics.push(
                    error
                        .in_file(workspace.display(&path))
                        .help("its servers count as missing: mend it, or name them with --mcp")
                        .into_diagnostic("mcp-configuration", Severity::Warning),
                ),
            }
        }
    }
    names
}

fn enabled<'a>(settings: &'a Value, servers: &Servers) -> impl Iterator<Item = &'a String> {
    let list = servers.keys.iter().find_map(|keys| settings::value_at(settings, keys).as_object());
    let is_on = |server: &Value| server["enabled"] != false && server["disabled"] != true;
    list.into_iter().flatten().filter(move |(_, server)| is_on(server)).map(|(name, _)| name)
}
