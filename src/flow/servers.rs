//! The names of the MCP servers that a project configures. None is started or probed.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::config::Workspace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files;

/// Each harness's file, and the places in it where servers may stand, the likeliest first.
const CONFIGURATIONS: &[(&str, &[&str])] = &[
    (".mcp.json", &["/mcpServers"]),
    (".github/mcp.json", &["/mcpServers"]),
    (".cursor/mcp.json", &["/mcpServers"]),
    (".gemini/settings.json", &["/mcpServers"]),
    (".vscode/mcp.json", &["/servers"]),
    ("opencode.json", &["/mcp/servers", "/mcp"]),
    ("opencode.jsonc", &["/mcp/servers", "/mcp"]),
    (".codex/config.toml", &["mcp_servers"]),
];

pub fn configured(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> BTreeSet<String> {
    let mut servers = BTreeSet::new();
    for (file, places) in CONFIGURATIONS {
        let path = workspace.root.join(file);
        match path.exists().then(|| names_in(&path, places)) {
            Some(Ok(names)) => servers.extend(names),
            Some(Err(error)) => diagnostics.push(
                error
                    .in_file(workspace.display(&path))
                    .help("its servers count as missing: mend it, or name them with --mcp")
                    .into_diagnostic("mcp-configuration", Severity::Warning),
            ),
            None => {}
        }
    }
    servers
}

fn names_in(path: &Path, places: &[&str]) -> Result<Vec<String>> {
    let text = files::read_text(path)?;
    crate::limits::check_values(text.as_bytes())?;
    if path.extension().is_some_and(|extension| extension == "toml") {
        names_in_toml(&text, places)
    } else {
        names_in_json(&text, places)
    }
}

fn names_in_json(text: &str, places: &[&str]) -> Result<Vec<String>> {
    let settings: Value = jsonc_parser::parse_to_serde_value(text, &Default::default())
        .map_err(|cause| Error::new(format!("invalid JSON: {cause}")))?;
    let servers = places.iter().find_map(|place| settings.pointer(place)?.as_object());
    let is_on = |server: &Value| server["enabled"] != false && server["disabled"] != true;
    let on = servers.into_iter().flatten().filter(|(_, server)| is_on(server));
    Ok(on.map(|(name, _)| name.clone()).collect())
}

fn names_in_toml(text: &str, places: &[&str]) -> Result<Vec<String>> {
    let settings = toml_edit::Document::parse(text)
        .map_err(|cause| Error::new(format!("invalid TOML: {}", cause.message())))?;
    let servers = places.iter().find_map(|place| settings.get(place)?.as_table_like());
    let is_on = |server: &toml_edit::Item| {
        server.get("enabled").and_then(toml_edit::Item::as_bool) != Some(false)
    };
    let on = servers.into_iter().flat_map(|table| table.iter()).filter(|(_, server)| is_on(server));
    Ok(on.map(|(name, _)| name.to_owned()).collect())
}
