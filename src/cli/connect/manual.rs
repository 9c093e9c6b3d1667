//! Completion scripts and man pages, made from the command definitions.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::json;

use crate::cli::output::Output;
use crate::cli::{Cli, Exit};
use crate::error::{Error, Result};
use crate::{files, text};

pub fn completions(output: Output, shell: Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pde", &mut script);
    print(output, &String::from_utf8_lossy(&script))
}

pub fn man(output: Output, folder: Option<&Path>) -> Result<Exit> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let Some(folder) = folder else { return print(output, &page(&root)?.1) };
    let mut written = Vec::new();
    let mut pending = vec![&root];
    while let Some(command) = pending.pop() {
        let (name, roff) = page(command)?;
        files::write_atomic(&folder.join(&name), roff)?;
        written.push(files::slashed(&folder.join(name)));
        pending.extend(command.get_subcommands().filter(|inner| !inner.is_hide_set()));
    }
    written.sort();
    output.show(&json!({ "files": written }), |page, _| {
        let count = text::counted(written.len(), "man page");
        writeln!(page, "Wrote {count} in {}", files::slashed(folder));
    })?;
    Ok(Exit::Success)
}

/// The name and the text of one command's page.
fn page(command: &clap::Command) -> Result<(String, String)> {
    let man = Man::new(command.clone()).source(concat!("pde ", env!("CARGO_PKG_VERSION")));
    let mut roff = Vec::new();
    man.render(&mut roff).map_err(|cause| Error::new(format!("cannot make the page: {cause}")))?;
    Ok((man.get_filename(), String::from_utf8_lossy(&roff).into_owned()))
}

fn print(output: Output, text: &str) -> Result<Exit> {
    output.show(&json!({ "text": text }), |page, _| write!(page, "{text}"))?;
    Ok(Exit::Success)
}
