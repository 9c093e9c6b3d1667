//! Answers arguments that run no command: a request for help, or wrong usage.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue};

use super::output::{Format, Output};
use super::{Cli, finish};
use crate::error::Error;

/// The template of `pde --help`. It is written out because clap lists all commands under one heading.
pub const TOP_HELP: &str = "\
{about-with-newline}
{usage-heading} {usage}

Daily commands:
  skills align  Find the skills and lessons for a plan; --brief keeps it short
  next          Show the next task of a plan, with all that is needed to do it
  tick          Mark tasks done, in a plan's own file or in a record
  learn         Record a lesson, so that later plans get it
  check         Find what is broken in plans, skills, records and workflows

Planning commands:
  decompose     Turn a request or draft into ordered tasks [alias: d]
  tasks         Show the tasks that pde sees in a draft plan
  skills        List, show, test and report on the skills and lessons
  flow          Step through a workflow, skipping what cannot run
  project       Track phases, plans and decisions in a .planning folder

Record commands:
  build-prompt  Print a prompt for your own model to decompose with [alias: bp]
  parse         Store a model's reply to that prompt as a record [alias: p]
  list          List the records in .pde/, newest first [alias: ls]
  get           Show a record, and which of its actions are ready [alias: g]
  tree          Show the records under their parents
  export        Print a record as Markdown, Mermaid or JSON [alias: exp]
  validate      Check a record's order and completeness

Set-up commands:
  install       Give an agent pde's skills and server, or give git its hook
  uninstall     Remove exactly what `pde install` added
  serve         Run as an MCP server on stdin and stdout [alias: mcp]
  hook          Answer a harness's prompt or plan event on stdin
  completions   Print a shell's completion script
  man           Print the man page, or write one for each command
  help          Print this message, or the help of a command

Options:
{options}{after-help}";

pub fn refuse(mut refusal: clap::Error, args: &[OsString]) -> ExitCode {
    suggest_nested(&mut refusal, args);
    let has = |word: &str| args.iter().any(|arg| arg == word);
    let command = args.windows(2).find_map(|pair| {
        let is_folder = pair[0] == "--workdir" || pair[0] == "-w";
        (!is_folder && !pair[1].to_string_lossy().starts_with('-')).then_some(&pair[1])
    });
    let is_command = |name: &str| command.is_some_and(|command| command == name);
    let defaults_to_json =
        is_command("skills") && (has("align") || has("index")) && !std::io::stdout().is_terminal();
    // Exit code 2 from a hook makes a harness throw the person's prompt away.
    let is_fatal = refusal.use_stderr() && !is_command("hook");
    if is_fatal && (has("--json") || (defaults_to_json && !has("--raw") && !has("--brief"))) {
        let text = refusal.render().to_string();
        let cause =
            text.trim_start_matches("error: ").split("\n\nUsage:").next().unwrap_or_default();
        let cause = cause.split("\n\nFor more information").next().unwrap_or_default();
        return finish(
            Output { format: Format::Json },
            Err(Error::usage(crate::text::one_line(cause))),
        );
    }
    let _ = refusal.print();
    ExitCode::from(if is_fatal { 2 } else { 0 })
}

/// Where an unknown command is the name of one further down, as `align` is, points to that.
fn suggest_nested(refusal: &mut clap::Error, args: &[OsString]) {
    let Some(ContextValue::String(word)) = refusal.get(ContextKind::InvalidSubcommand) else {
        return;
    };
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let typed = args.iter().skip(1).take_while(|arg| *arg != word.as_str());
    let reached = typed.fold(&root, |command, arg| command.find_subcommand(arg).unwrap_or(command));
    let found = commands_named(word, reached);
    if !found.is_empty() {
        let tip = format!("did you mean {}?", found.join(" or "));
        refusal.remove(ContextKind::SuggestedSubcommand);
        refusal.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

/// Each command below `parent` that is called `name`, as it is typed.
fn commands_named(name: &str, parent: &clap::Command) -> Vec<String> {
    let own = parent.find_subcommand(name).and_then(clap::Command::get_bin_name);
    let deeper = parent.get_subcommands().flat_map(|command| commands_named(name, command));
    own.map(|typed| format!("`{typed}`")).into_iter().chain(deeper).collect()
}
