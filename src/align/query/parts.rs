//! Where a task could be cut.

const JOINTS: [&str; 9] =
    [", and then ", " and then ", ", and ", ", then ", " and ", " then ", "; ", " + ", " & "];
/// A longer text is a description, not a task's title.
const LONGEST_TASK: usize = 400;

/// The stretches between the joints that are outside code, quotes and brackets. A task without
/// such a joint has none.
pub fn parts(task: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut start, mut depth, mut is_quoted) = (0, 0usize, false);
    for (at, character) in task.char_indices().filter(|_| task.len() <= LONGEST_TASK) {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '`' | '"' | '“' | '”' => is_quoted = !is_quoted,
            ',' | ' ' | ';' if at >= start && depth == 0 && !is_quoted => {
                if let Some(joint) = JOINTS.iter().find(|joint| task[at..].starts_with(**joint)) {
                    parts.push(task[start..at].trim());
                    start = at + joint.len();
                }
            }
            _ => {}
        }
    }
    parts.push(task[start..].trim());
    if parts.len() > 1 { parts } else { Vec::new() }
}
