//! Finds the file through which git will really run `pde check`, or says what to add where.

use std::fs;
use std::path::{Path, PathBuf};

use regex::regex;

use super::item::{InstallItem, SHEBANG};
use super::report::{ChangeKind, InstallReport};
use super::session::{Installer, shown};
use super::site::{InstallSite, PATH_HELP, is_on_path, real};
use super::target::{InstallTarget, Wanted};
use crate::config::Workspace;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::{files, git};

const WHAT: &str = "pre-commit hook";
const CHECK: &str = "pde check --staged";
const SHELLS: [&str; 6] = ["sh", "bash", "dash", "ash", "ksh", "zsh"];
const LEFTHOOK_STEMS: [&str; 3] = ["lefthook", ".lefthook", ".config/lefthook"];
const LEFTHOOK_FORMATS: [&str; 5] = ["yml", "yaml", "toml", "json", "jsonc"];
/// Without `always_run`, a commit that only deletes files would not be checked.
const PRE_COMMIT_ENTRY: &str = "\
- repo: local
  hooks:
    - id: pde
      name: pde check
      entry: pde check --staged
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
";
const PREK_ENTRY: &str = r#"[[repos]]
repo = "local"

[[repos.hooks]]
id = "pde"
name = "pde check"
entry = "pde check --staged"
language = "system"
pass_filenames = false
always_run = true
verbose = true
"#;
/// In the order in which prek looks for them. pre-commit reads only the second.
const PREK_SETTINGS: [&str; 3] = ["prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml"];

pub struct Repository {
    top: PathBuf,
    /// This worktree's git folder, and the one that all worktrees share.
    own: PathBuf,
    common: PathBuf,
    hooks: PathBuf,
}

enum Route {
    Script(PathBuf),
    /// lefthook's settings, and whether git runs lefthook yet.
    Lefthook(PathBuf, bool),
    /// Settings of pre-commit or prek that already have the check.
    Configured(PathBuf),
}

/// Why nothing is written, and what to add to `file` by hand.
struct Refusal {
    file: PathBuf,
    error: Error,
    snippet: Option<String>,
}

pub fn install(
    repository: &Repository,
    workspace: &Workspace,
    report: &mut InstallReport,
) -> Result<()> {
    let route = match repository.route().and_then(|route| repository.reachable(route)) {
        Ok(route) => route,
        Err(refusal) => {
            report.fail(&shown(workspace, &refusal.file), WHAT, refusal.snippet, refusal.error);
            return Ok(());
        }
    };
    let (Route::Script(file) | Route::Lefthook(file, _) | Route::Configured(file)) = &route;
    let [private, tracked] = repository.sites();
    let is_private = repository.is_private(file);
    let item = match route {
        Route::Script(_) => InstallItem::Script { lines: script_lines(is_private) },
        Route::Lefthook(..) => InstallItem::Lefthook { run: CHECK.to_owned() },
        Route::Configured(_) => {
            report.note(ChangeKind::Unchanged, &shown(workspace, file), WHAT);
            return Ok(());
        }
    };
    let wanted =
        Wanted { target: InstallTarget::GitHook, file: file.clone(), what: WHAT.into(), item };
    let site = if is_private { private } else { tracked };
    Installer::open(&site, workspace, report)?.install(&[wanted])?;

    if !report.dry_run && is_all_ours(file) {
        make_executable(file)?;
    }
    if let Route::Lefthook(_, false) = route {
        let message = "git does not run lefthook before a commit yet, so nothing is checked";
        let waiting = Diagnostic::error("hook-not-run", message).help("run `lefthook install`");
        report.diagnostics.push(waiting.in_file(shown(workspace, file)));
    } else {
        report.next.push(format!("Commit as usual: git runs `{CHECK}` first."));
    }
    Ok(())
}

/// Where a git hook may have been recorded.
pub fn sites(workspace: &Workspace) -> Result<[InstallSite; 2]> {
    Ok(Repository::around(&workspace.cwd)?.sites())
}

impl Repository {
    pub fn around(cwd: &Path) -> Result<Self> {
        let questions = ["--show-toplevel", "--git-dir", "--git-common-dir", "--git-path", "hooks"];
        let args = [&["rev-parse", "--path-format=absolute"][..], &questions].concat();
        let answers: Vec<PathBuf> = git::run(cwd, &args)?.lines().map(PathBuf::from).collect();
        let [top, own, common, hooks] = answers.try_into().map_err(|_| {
            Error::new("git cannot name its hooks folder").help("update git to 2.31 or later")
        })?;
        Ok(Self { top, own, common, hooks })
    }

    /// For hooks in the git folder, which all worktrees share, and for those in this work tree.
    fn sites(&self) -> [InstallSite; 2] {
        [
            InstallSite::in_git(&self.common, &self.common, "git-hook"),
            InstallSite::in_git(&self.top, &self.own, "work-tree-hook"),
        ]
    }

    fn is_private(&self, file: &Path) -> bool {
        real(file).starts_with(real(&self.common))
    }

    fn route(&self) -> Result<Route, Box<Refusal>> {
        let hook = self.hooks.join("pre-commit");
        let bytes = files::read_bytes(&hook).unwrap_or_default();
        let script = String::from_utf8_lossy(&bytes);
        let is_run = is_executable(&hook);
        if self.hooks.exists() && !self.hooks.is_dir() {
            let cause = "git's hooks are turned off, since this is no folder";
            return refuse(&self.hooks, cause, "run `git config --unset core.hooksPath`", None);
        }
        // husky generates the folder `_`, whose scripts run their namesakes one level up.
        let husky = self.hooks.parent().filter(|_| self.hooks.ends_with("_"));
        if let Some(husky) = husky.filter(|_| is_run && self.hooks.join("h").exists()) {
            return Ok(Route::Script(husky.join("pre-commit")));
        }
        let unused = self.top.join(".husky");
        if self.hooks.ends_with(".husky/_") || (self.is_private(&hook) && unused.is_dir()) {
            let cause = "the project uses husky, but git does not run it in this work tree";
            return refuse(&unused, cause, "run `npx husky`, then this command again", None);
        }
        let is_lefthook = script.contains("call_lefthook");
        if let Some(settings) = self.lefthook_settings().filter(|_| is_lefthook || !is_run) {
            if settings.extension().is_some_and(|format| format == "yml" || format == "yaml") {
                return Ok(Route::Lefthook(settings, is_lefthook && is_run));
            }
            let help = format!("add a pre-commit job that runs `{CHECK}`");
            return refuse(&settings, "pde edits lefthook's settings only as YAML", &help, None);
        }
        if let Some(found) = regex!("generated by (pre-commit|prek)").captures(&script) {
            return self.through_manager(&found[1], &script, is_run);
        }
        if hook.exists() && !is_run && !is_all_ours(&hook) {
            let cause = "git ignores this hook, since it is not executable";
            return refuse(&hook, cause, "run `chmod +x` on it or delete it, then try again", None);
        }
        if !is_shell(&script) {
            let help = format!("make it run `{CHECK}`, and fail if that does");
            return refuse(&hook, "this hook is no shell script with plain line ends", &help, None);
        }
        Ok(Route::Script(hook))
    }

    /// pre-commit and prek replace their `script` at will, so the check belongs in their settings.
    fn through_manager(
        &self,
        manager: &str,
        script: &str,
        is_run: bool,
    ) -> Result<Route, Box<Refusal>> {
        let named = regex!(r#"--config=(?:'([^']*)'|"([^"]*)"|([^\s)]*))"#).captures(script);
        let named = named.map(|found| self.top.join(found.extract::<1>().1[0]));
        let mut usual = PREK_SETTINGS.iter().map(|name| self.top.join(name));
        let settings = named.or_else(|| usual.find(|file| manager == "prek" && file.is_file()));
        let settings = settings.unwrap_or_else(|| self.top.join(PREK_SETTINGS[1]));
        let text = files::read_text(&settings).unwrap_or_default();
        let ours = regex!(
            r#"(?m)^(?:[^#\n]*[\s{,])?id\s*[:=]\s*["']?pde(?:-check[-a-z]*)?(?:["',}\s]|$)"#
        );
        if !ours.is_match(&text) {
            let cause =
                format!("the {manager} program owns git's hook, and would overwrite an edit");
            let (help, entry) = match settings.extension().is_some_and(|format| format == "toml") {
                true => ("add the entry at the end", PREK_ENTRY),
                false => ("add the entry under `repos`", PRE_COMMIT_ENTRY),
            };
            return refuse(&settings, &cause, help, Some(entry));
        }
        if !is_run {
            let help = format!("run `{manager} install`");
            return refuse(
                &settings,
                "git ignores its hook, since it is not executable",
                &help,
                None,
            );
        }
        Ok(Route::Configured(settings))
    }

    /// Refuses a file that other repositories use too, and one that could not find `pde`.
    fn reachable(&self, route: Route) -> Result<Route, Box<Refusal>> {
        let (Route::Script(file) | Route::Lefthook(file, _) | Route::Configured(file)) = &route;
        if self.is_private(file) {
            Ok(route)
        } else if !real(file).starts_with(real(&self.top)) {
            let cause = "this hook lies outside the work tree, where other projects may share it";
            let help = "to check them all, add the line by hand";
            refuse(file, cause, help, Some(&format!("{CHECK} || exit $?\n")))
        } else if !is_on_path() {
            refuse(file, "the hook would run `pde`, which is not on PATH", PATH_HELP, None)
        } else {
            Ok(route)
        }
    }

    fn lefthook_settings(&self) -> Option<PathBuf> {
        let names = |stem| LEFTHOOK_FORMATS.map(|format| self.top.join(format!("{stem}.{format}")));
        LEFTHOOK_STEMS.into_iter().flat_map(names).find(|file| file.is_file())
    }
}

fn refuse(
    file: &Path,
    cause: &str,
    help: &str,
    snippet: Option<&str>,
) -> Result<Route, Box<Refusal>> {
    let (error, snippet) = (Error::new(cause).help(help), snippet.map(str::to_owned));
    Err(Box::new(Refusal { file: file.to_owned(), error, snippet }))
}

const FIRST_LINE: &str = "# Added by `pde install git-hook`.\n";

/// A teammate without `pde` can still commit. A hook that nobody else sees also names this
/// program's folder, since editors run git with a short PATH.
fn script_lines(is_private: bool) -> String {
    let program = std::env::current_exe().ok().filter(|_| is_private);
    let folder = program.as_deref().and_then(Path::parent).map(files::slashed);
    let path = folder.filter(|folder| !folder.contains(':'));
    let path = path.map(|folder| format!("  PATH=\"$PATH\":'{}'\n", folder.replace('\'', r"'\''")));
    format!(
        "{FIRST_LINE}(\n{}  command -v pde >/dev/null && exec {CHECK}\n  \
         echo 'pde is not on PATH, so this commit was not checked' >&2\n) || exit $?\n",
        path.unwrap_or_default()
    )
}

/// Whether `pde` wrote all of the file, so that making it executable starts nothing else.
fn is_all_ours(file: &Path) -> bool {
    files::read_text(file).is_ok_and(|text| {
        let rest = text.strip_prefix(SHEBANG).filter(|rest| rest.starts_with(FIRST_LINE));
        rest.and_then(|rest| rest.split_once("\n) || exit $?\n"))
            .is_some_and(|(_, end)| end.is_empty())
    })
}

/// Git gives a script that names no interpreter to `sh`.
fn is_shell(script: &str) -> bool {
    let first = script.split('\n').next().unwrap_or_default();
    let is_named = |word: &str| SHELLS.contains(&word.rsplit('/').next().unwrap_or_default());
    let is_plain = !script.contains('\0') && !first.contains(['\r', '\u{feff}']);
    is_plain && first.strip_prefix("#!").is_none_or(|line| line.split_whitespace().any(is_named))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(file).is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|found| found.is_file())
}

#[cfg(unix)]
fn make_executable(file: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    files::checkpoint()
        .and_then(|()| fs::set_permissions(file, fs::Permissions::from_mode(0o755)))
        .map_err(|cause| Error::io("make it executable", file, &cause))
}

#[cfg(not(unix))]
fn make_executable(_file: &Path) -> Result<()> {
    Ok(())
}
