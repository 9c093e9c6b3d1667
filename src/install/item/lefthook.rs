//! Puts a command into the `pre-commit` section of lefthook's YAML settings.

use serde_yaml::Value;

use super::{Edit, Undo, lines};
use crate::error::{Error, Result};
use crate::text::yaml;

const SECTION: &str = "pre-commit";

pub fn add(text: &str, run: &str) -> Result<Edit<(String, Undo)>> {
    let before = parse(text)?;
    match commands(&before).iter().find(|command| is_check(command)) {
        Some(theirs) if *theirs == run => return Ok(Edit::Needless),
        Some(_) => return Ok(Edit::Differs),
        None => {}
    }
    let (text, undo) = match block(text, 0, "", SECTION) {
        None => lines::append(text, &format!("{SECTION}:\n  commands:\n{}", command("    ", run))),
        Some((start, indent)) => {
            match (block(text, start, indent, "jobs"), block(text, start, indent, "commands")) {
                (Some((at, inner)), _) => lines::insert(text, at, &job(inner, run)),
                (None, Some((at, inner))) => lines::insert(text, at, &command(inner, run)),
                (None, None) => {
                    let entry = command(&indent.repeat(2), run);
                    lines::insert(text, start, &format!("{indent}commands:\n{entry}"))
                }
            }
        }
    };
    if !parse(&text).is_ok_and(|after| differs_by(&after, &before, run)) {
        let error = Error::new(format!("`{SECTION}` is written in a form that pde cannot add to"));
        return Err(error.help("add the command by hand"));
    }
    Ok(Edit::Done((text, undo)))
}

pub fn remove(text: &str, run: &str, undo: &Undo) -> Result<Edit<String>> {
    let before = parse(text)?;
    if !commands(&before).iter().any(|command| is_check(command)) {
        return Ok(Edit::Needless);
    }
    // The headings that were made stay if the user has since put commands under them.
    let inserted: Vec<&str> = undo.inserted.split_inclusive('\n').collect();
    let entry = inserted[inserted.len().saturating_sub(2)..].concat();
    let mut rests = [&undo.inserted, &entry].into_iter().filter_map(|ours| lines::cut(text, ours));
    let rest = rests.find(|rest| parse(rest).is_ok_and(|after| differs_by(&before, &after, run)));
    Ok(rest.map_or(Edit::Differs, Edit::Done))
}

fn command(indent: &str, run: &str) -> String {
    format!("{indent}pde:\n{indent}  run: {run}\n")
}

fn job(indent: &str, run: &str) -> String {
    format!("{indent}- name: pde\n{indent}  run: {run}\n")
}

fn is_check(command: &str) -> bool {
    command.contains("pde check")
}

/// Where the lines under `key` start, and their indentation. `key` is looked for from the offset
/// `from` to the end of the mapping whose keys have `indent`.
fn block<'a>(text: &'a str, from: usize, indent: &str, key: &str) -> Option<(usize, &'a str)> {
    let mut end = from;
    let lines = text[from..].split_inclusive('\n').filter_map(|line| {
        end += line.len();
        let content = line.split('#').next().unwrap_or_default().trim_end();
        (!content.is_empty()).then_some((end, content))
    });
    let mut lines = lines.take_while(|(_, line)| line.starts_with(indent));
    let heading = format!("{indent}{key}:");
    let (start, _) = lines.find(|(_, line)| *line == heading)?;
    let (_, first) = lines.next()?;
    Some((start, &first[..first.len() - first.trim_start().len()]))
}

/// What the section runs.
fn commands(settings: &Value) -> Vec<&str> {
    let section = &settings[SECTION];
    let named = section["commands"].as_mapping().into_iter().flat_map(|named| named.values());
    let jobs = section["jobs"].as_sequence().into_iter().flatten();
    named.chain(jobs).filter_map(|entry| entry["run"].as_str()).collect()
}

/// Whether `with` runs what `without` does, and `run`.
fn differs_by(with: &Value, without: &Value, run: &str) -> bool {
    let (ours, others): (Vec<_>, Vec<_>) = commands(with).into_iter().partition(|one| *one == run);
    ours.len() == 1 && others == commands(without)
}

fn parse(text: &str) -> Result<Value> {
    yaml::parse(&crate::text::clean(text))
}
