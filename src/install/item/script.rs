//! Puts lines at the top of a shell script, where no `exit` or `exec` of its own can skip them.

use super::{Outcome, Undo, lines};

pub const SHEBANG: &str = "#!/bin/sh\n";

pub fn add(saved: Option<&str>, ours: &str) -> Outcome<(String, Undo)> {
    let Some(text) = saved else {
        return Outcome::Done(lines::insert(SHEBANG, SHEBANG.len(), ours));
    };
    if lines::cut(text, ours).is_some() {
        return Outcome::Needless;
    }
    if runs_check(text) {
        return Outcome::Differs;
    }
    let shebang = text.split_inclusive('\n').next().filter(|line| line.starts_with("#!"));
    Outcome::Done(lines::insert(text, shebang.map_or(0, str::len), ours))
}

pub fn remove(text: &str, ours: &str, undo: &Undo) -> Outcome<String> {
    match lines::cut(text, &undo.inserted).or_else(|| lines::cut(text, ours)) {
        Some(rest) if undo.made_file && rest.trim() == SHEBANG.trim() => {
            Outcome::Done(String::new())
        }
        Some(rest) => Outcome::Done(rest),
        None if runs_check(text) => Outcome::Differs,
        None => Outcome::Needless,
    }
}

fn runs_check(script: &str) -> bool {
    script.lines().any(|line| !line.trim_start().starts_with('#') && line.contains("pde check"))
}
