//! A scratch project with a scratch home, and the real binary to run in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const PDE: &str = env!("CARGO_BIN_EXE_pde");

/// Each variable that stops the Nth write, with the exit code that follows.
pub const FAULTS: [(&str, i32); 2] = [("PDE_KILL_AT_WRITE", 137), ("PDE_FULL_AT_WRITE", 1)];

pub struct Sandbox {
    _folder: tempfile::TempDir,
    pub root: PathBuf,
    pub home: PathBuf,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    /// The project's path holds a space and an accent, so that every test covers both.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let base = folder.path().canonicalize().unwrap();
        let (root, home) = (base.join("my projé"), base.join("home"));
        fs::create_dir(&root).unwrap();
        fs::create_dir(&home).unwrap();
        Self { _folder: folder, root, home }
    }

    pub fn with_git() -> Self {
        let sandbox = Self::new();
        sandbox.git(&["init", "--quiet", "--initial-branch=main"]).ok();
        sandbox
    }

    /// A path in the project, or in the home folder if it starts with `~/`.
    pub fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(|| self.root.join(path), |rest| self.home.join(rest))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    /// Installs a skill in the project's `.claude/skills`.
    pub fn skill(&self, name: &str, description: &str, body: &str) -> &Self {
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n{body}\n");
        self.write(&format!(".claude/skills/{name}/SKILL.md"), text)
    }

    /// Copies a folder of this repository, such as `tests/fixtures/formats/run-v1`, to `to`.
    pub fn copy_in(&self, from: &str, to: &str) -> &Self {
        for (path, bytes) in snapshot(&Path::new(env!("CARGO_MANIFEST_DIR")).join(from)) {
            self.write(&format!("{to}/{path}"), bytes);
        }
        self
    }

    /// Any program, run in the project with nothing of the real user's and with `pde` on its path.
    pub fn program(&self, program: &str) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = Path::new(PDE)
            .parent()
            .map(Path::to_owned)
            .into_iter()
            .chain(std::env::split_paths(&inherited));
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .env("PATH", std::env::join_paths(folders).unwrap());
        command
            .env("HOME", &self.home)
            .env("USERPROFILE", &self.home)
            .env("TZ", "UTC")
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    /// `pde` with `args`, for a test that sets more before it runs: see [`Run::of`].
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(PDE);
        command.args(args);
        command
    }

    pub fn pde(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args), b"")
    }

    pub fn pde_with_stdin(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), stdin.as_ref())
    }

    /// The JSON of a run that must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.pde(&[args, &["--json"]].concat()).ok().json()
    }

    pub fn git(&self, args: &[&str]) -> Run {
        Run::of(self.program("git").args(args), b"")
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A program may rightly end before it has read everything.
            scope.spawn(move || drop(pipe.write_all(stdin)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn stdout_has(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} on stdout: {self:#?}");
        self
    }

    #[track_caller]
    pub fn stderr_has(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|cause| panic!("{cause} in:\n{}", self.stdout))
    }
}

/// Runs `call` for all of `items` at once.
pub fn in_parallel<T: Send>(items: impl IntoIterator<Item = T>, call: impl Fn(T) + Sync) {
    let call = &call;
    std::thread::scope(|scope| {
        for item in items {
            scope.spawn(move || call(item));
        }
    });
}

/// The text under `key` in each object of a JSON array.
pub fn texts<'a>(array: &'a Value, key: &str) -> Vec<&'a str> {
    array.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// Every file under `folder` with its bytes, in path order.
pub fn snapshot(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file()).map(|entry| {
        let path = entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        (path, fs::read(entry.path()).unwrap())
    });
    let mut files: Vec<_> = files.collect();
    files.sort();
    files
}

/// `text` in each way that people's editors save it, with a name for messages.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}").encode_utf16().flat_map(to_bytes).collect()
    };
    let mut forms = vec![
        ("BOM", format!("\u{feff}{text}").into_bytes()),
        ("CRLF", crlf.clone().into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("non-breaking spaces", text.replace(' ', "\u{a0}").into_bytes()),
    ];
    if let (bytes, _, false) = encoding_rs::WINDOWS_1252.encode(text) {
        forms.push(("Windows-1252", bytes.into_owned()));
    }
    forms
}
