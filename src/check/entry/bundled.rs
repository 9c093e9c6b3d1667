//! The files that a skill says it brings with it, where it names them in code and not in a link.

use crate::check::tree::{Tree, folder_of, folders_above, joined};
use crate::text::markdown::{self, LineKind};
use crate::text::paths;

/// How skills write their own folder.
const OWN_FOLDER: &[&str] =
    &["${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "${SKILL_DIR}/", "$SKILL_DIR/", "{baseDir}/"];
const PLUGIN_FOLDER: &str = "${CLAUDE_PLUGIN_ROOT}/";
/// The folders that the Agent Skills specification suggests.
const BUNDLE_FOLDERS: &[&str] = &["assets/", "references/", "scripts/"];
/// After one of these, the file is an output, an example, or allowed to be absent.
const EXCUSES: &[&str] = &[
    "add ", "creat", "e.g", "example", "generat", "if ", "optional", "output", "sav", "stor",
    "such as", "writ", " > ", ">> ", "-o ", "--out", "-f ", "cp ", "touch ",
];

/// A file that a skill names.
pub struct Mention {
    pub line: usize,
    /// As the skill writes it, without a variable.
    pub path: String,
    /// From the project's root.
    pub target: String,
}

pub fn find(file: &str, text: &str, tree: &Tree) -> Vec<Mention> {
    let folder = folder_of(file);
    // Each start of a path that leads into the bundle, how much of it to cut, and from where.
    let mut starts: Vec<(&str, usize, &str)> = Vec::new();
    let written = |start: &&&str| text.contains(**start);
    starts.extend(OWN_FOLDER.iter().filter(written).map(|start| (*start, start.len(), folder)));
    // Without such a folder of its own, the skill is talking about the project's.
    let own = BUNDLE_FOLDERS.iter().filter(written).filter(|name| tree.has(&joined(folder, name)));
    starts.extend(own.map(|start| (*start, 0, folder)));
    if text.contains(PLUGIN_FOLDER) {
        let mut above = folders_above(file).chain([""]);
        let plugin = above.find(|up| tree.has(&joined(up, ".claude-plugin/plugin.json")));
        starts.extend(plugin.map(|plugin| (PLUGIN_FOLDER, PLUGIN_FOLDER.len(), plugin)));
    }
    if starts.is_empty() {
        return Vec::new();
    }
    let (mut found, mut in_sample) = (Vec::new(), None);
    for line in markdown::lines(text) {
        // A block of Markdown shows what some other skill might say.
        let opens_sample = || line.text.ends_with("`markdown") || line.text.ends_with("`md");
        in_sample = (line.kind == LineKind::Code).then(|| in_sample.unwrap_or_else(opens_sample));
        if line.kind != LineKind::Prose && in_sample != Some(false) {
            continue;
        }
        for &(start, cut, base) in &starts {
            for (at, _) in line.text.match_indices(start) {
                let Some(path) = path_at(line.text, at, cut) else { continue };
                if cut > 0 || !tree.has(path) {
                    let target = joined(base, path);
                    found.push(Mention { line: line.number, path: path.to_owned(), target });
                }
            }
        }
    }
    found
}

/// The file whose path starts at `at`, without its first `cut` bytes, if the line needs it to exist.
fn path_at(line: &str, at: usize, cut: usize) -> Option<&str> {
    // How far before and after its start the line is read.
    const REACH: usize = 60;
    const LONGEST: usize = 400;
    let before = &line[line.floor_char_boundary(at.saturating_sub(REACH))..at];
    let before = before.strip_suffix("./").unwrap_or(before);
    if !before.is_empty() && !before.ends_with([' ', '`', '"', '\'', '=', '@']) {
        return None;
    }
    let rest = &line[at + cut..line.floor_char_boundary(at + cut + LONGEST)];
    let end = rest.find(|c: char| c.is_whitespace() || "`\"'),;:#|".contains(c));
    let path = rest[..end.unwrap_or(rest.len())].trim_end_matches('.');
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    let is_file = path.contains('.') && !path.starts_with('.') && !path.ends_with('/');
    let sentence = before.rsplit(". ").next().unwrap_or(before).to_lowercase();
    let is_excused = EXCUSES.iter().any(|excuse| sentence.contains(excuse))
        || before.to_lowercase().contains("e.g.")
        || rest[path.len()..].trim_start_matches(['`', ' ', '(']).starts_with("if ");
    (is_plain && is_file && !is_excused && paths::is_path(path)).then_some(path)
}
