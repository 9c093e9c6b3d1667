//! A scratch repository to time commands in, and the peers to time them against.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, generate};

const PEERS: &str = env!("CARGO_TARGET_TMPDIR");

pub struct Bench {
    folder: tempfile::TempDir,
    /// Real skills to use in place of generated ones.
    skills: Option<PathBuf>,
}

impl Bench {
    pub fn new(skills: Option<PathBuf>) -> Result<Self> {
        let bench = Self { folder: tempfile::tempdir()?, skills };
        fs::create_dir(bench.path(""))?;
        succeed(bench.program("git", &["init", "--quiet"]))?;
        Ok(bench)
    }

    /// Another empty repository, with the same skills to choose from.
    pub fn sibling(&self) -> Result<Self> {
        Self::new(self.skills.clone())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join("project").join(path)
    }

    pub fn write(&self, path: &str, text: &str) -> Result {
        let path = self.path(path);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        Ok(fs::write(path, text)?)
    }

    /// The names and texts of `count` skills. Real ones are repeated under new names as needed.
    pub fn skills(&self, count: usize) -> Result<Vec<(String, String)>> {
        let Some(folder) = &self.skills else { return Ok(generate::skills(count)) };
        let mut real = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if let Ok(text) = fs::read_to_string(entry.path().join("SKILL.md")) {
                real.push((entry.file_name().to_string_lossy().into_owned(), text));
            }
        }
        real.sort();
        let copy = |(place, (name, text)): (usize, &(String, String))| {
            let new = format!("{name}-{place}");
            let name_line = text.lines().find(|line| line.starts_with("name:")).unwrap_or("name:");
            (new.clone(), text.replacen(name_line, &format!("name: {new}"), 1))
        };
        let stride = (real.len() / count).max(1);
        Ok(real.iter().step_by(stride).cycle().take(count).enumerate().map(copy).collect())
    }

    pub fn install_skills(&self, folder: &str, count: usize) -> Result {
        let install = |(name, text): &(String, String)| {
            self.write(&format!("{folder}/skills/{name}/SKILL.md"), text)
        };
        self.skills(count)?.iter().try_for_each(install)
    }

    /// Skills, lessons and finished plans, each where projects keep them. The plans cite both kinds.
    pub fn install_project(&self, skills: usize, lessons: usize, plans: usize) -> Result {
        self.install_skills(".claude", skills)?;
        let mut cited: Vec<String> = self
            .skills(skills)?
            .iter()
            .map(|(name, _)| format!("Use the `{name}` skill."))
            .collect();
        for (file, text) in generate::lessons(lessons) {
            self.write(&file, &text)?;
            cited.push(format!("See {file}."));
        }
        generate::plans(plans, &cited).iter().try_for_each(|(file, text)| self.write(file, text))
    }

    pub fn program(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.path("")).env("HOME", self.folder.path());
        // Node takes about 50 ms longer to start with this set, which would flatter pde.
        command.env_remove("NODE_EXTRA_CA_CERTS").env("DO_NOT_TRACK", "1");
        command
    }

    pub fn pde(&self, args: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_pde"), args)
    }

    /// A search for one absent word, which ends by saying how many files it read.
    pub fn ripgrep(&self, folders: &[&str]) -> Command {
        let flags = ["--no-config", "--no-ignore", "--stats", "--count", "zzqqzz"];
        self.program("rg", &[&flags, folders].concat())
    }

    /// A script of an npm package, which is only unpacked: its installer would write elsewhere.
    pub fn npm(&self, package: &str, script: &str, args: &[&str]) -> Result<Command> {
        let folder = Path::new(PEERS).join(package);
        if !folder.join("package").exists() {
            fs::create_dir_all(&folder)?;
            let unpack = format!("npm pack --silent {package} && tar xzf ./*.tgz");
            let mut command = Command::new("sh");
            command.args(["-c", &unpack]).current_dir(&folder);
            succeed(command)?;
        }
        let script = folder.join("package").join(script);
        Ok(self.program("node", &[&[&*script.to_string_lossy()], args].concat()))
    }

    /// The program of a PyPI package of the same name.
    pub fn pypi(&self, name: &str, version: &str, args: &[&str]) -> Result<Command> {
        let folder = Path::new(PEERS).join(format!("{name}-{version}"));
        if !folder.join("bin").join(name).exists() {
            fs::create_dir_all(&folder)?;
            let install = format!("python3 -m venv . && bin/pip install -q {name}=={version}");
            let mut command = Command::new("sh");
            command.args(["-c", &install]).current_dir(&folder);
            succeed(command)?;
        }
        Ok(self.program(folder.join("bin").join(name), args))
    }
}

/// Runs `command` and returns its stdout.
pub fn succeed(mut command: Command) -> Result<String> {
    let output = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
