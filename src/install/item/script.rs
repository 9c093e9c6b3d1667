//! Puts lines at the top of a shell script, where no `exit` or `exec` of its own can skip them.

use super::{Edit, Undo, lines};

pub const SHEBANG: &str = "#!/bin/sh\n";

pub fn add(saved: Option<&str>, ours: &str) -> Edit<(String, Undo)> {
    let Some(text) = saved else {
        return Edit::Done(lines::insert(SHEBANG, SHEBANG.len(), ours));
    };
    if lines::cut(text, ours).is_some() {
        return Edit::Needless;
    }
    if runs_check(text) {
        return Edit::Differs;
    }
    let shebang = text.split_inclusive('\n').next().filter(|line| line.starts_with("#!"));
    Edit::Done(lines::insert(text, shebang.map_or(0, str::len), ours))
}

pub fn remove(text: &str, ours: &str, undo: &Undo) -> Edit<String> {
    match lines::cut(text, &undo.inserted).or_else(|| lines::cut(text, ours)) {
        Some(rest) if undo.made_file && rest.trim() == SHEBANG.trim() => Edit::Done(String::new()),
        Some(rest) => Edit::Done(rest),
        None if runs_check(text) => Edit::Differs,
        None => Edit::Needless,
    }
}

fn runs_check(script: &str) -> bool {
    script.lines().any(|line| !line.trim_start().starts_with('#') && line.contains("pde check"))
}
