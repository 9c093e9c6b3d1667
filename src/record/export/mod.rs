//! A record in the forms that people and other programs read.

mod agents;
mod markdown;
mod mermaid;

pub use agents::agents;
pub use markdown::{markdown, with_boxes};
pub use mermaid::mermaid;

use super::Stored;
use crate::error::Result;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    Markdown,
    /// The graph of the actions
    Mermaid,
    Json,
    /// An AGENTS.md that tells an agent how to work through it
    Agents,
}

impl ExportFormat {
    pub const ALL: [Self; 4] = [Self::Markdown, Self::Mermaid, Self::Json, Self::Agents];
}

impl Stored {
    pub fn export(&self, format: ExportFormat) -> Result<String> {
        Ok(match format {
            ExportFormat::Markdown => markdown(&self.record),
            ExportFormat::Mermaid => mermaid(&self.record),
            ExportFormat::Json => text::json::pretty(&self.json)? + "\n",
            ExportFormat::Agents => agents(&self.record),
        })
    }
}

/// `title`, a blank line and `lines`; nothing if there are no lines.
fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: String = lines.into_iter().map(|line| line + "\n").collect();
    if body.is_empty() { body } else { format!("\n{title}\n\n{body}") }
}

fn bullet(text: &str) -> String {
    format!("- {}", text::escape::markdown_line(text))
}

/// `text` as the lines of a quote. Its lists stay lists, and nothing else starts a block.
fn quoted(text: &str) -> Vec<String> {
    let quote = |line: &str| {
        let rest = line.trim_start_matches([' ', '\t']);
        let indent = &line[..line.len() - rest.len()];
        let is_marker = |word: &str| {
            let number = word.strip_suffix(['.', ')']).unwrap_or_default();
            ["-", "*", "+"].contains(&word) || number.parse::<u16>().is_ok()
        };
        let item = rest
            .split_once(' ')
            .filter(|(marker, item)| is_marker(marker) && item.contains(char::is_alphanumeric));
        match item {
            Some((marker, item)) => {
                format!("> {indent}{marker} {}", text::escape::markdown_line(item))
            }
            None => format!("> {indent}{}", text::escape::markdown_line(rest)),
        }
    };
    text::clean(text).lines().map(quote).collect()
}
