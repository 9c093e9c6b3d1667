//! The actions as a Mermaid flowchart.

use crate::record::{Progress, Record};
use crate::text;

pub fn mermaid(record: &Record) -> String {
    let steps = Progress::of(record).actions;
    let mut lines = vec!["flowchart TD".to_owned()];
    for step in &steps {
        let class = if step.completed { ":::done" } else { "" };
        lines.push(format!("  a{0}[\"{0}: {1}\"]{class}", step.number, label(&step.text)));
    }
    for step in &steps {
        let number = step.number;
        lines.extend(step.depends_on.iter().map(|need| format!("  a{need} --> a{number}")));
        for (index, words) in step.unclear.iter().enumerate() {
            lines
                .push(format!("  u{number}_{index}([\"after: {}\"]) -.-> a{number}", label(words)));
        }
    }
    lines.push("  classDef done stroke:#2a2,stroke-width:3px\n".to_owned());
    lines.join("\n")
}

/// Whatever Mermaid, its Markdown or HTML could read as syntax becomes an entity.
fn label(words: &str) -> String {
    let escaped = |character: char| match character {
        c if c.is_ascii_punctuation() && !".,'/()-?!+=".contains(c) => {
            format!("#{};", u32::from(c))
        }
        c => c.to_string(),
    };
    text::escape::terminal(&text::one_line(words)).chars().map(escaped).collect()
}
