//! JSON in and out, with errors that name the line.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::limits;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    limits::check_values(text.as_bytes())?;
    parse_stored(text)
}

/// For a file that `pde` made from inputs, and that may be many times the size of one.
pub fn parse_stored<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        if let Some(conflict) = super::conflict::find(text) {
            return conflict;
        }
        let description = cause.to_string();
        let reason = description.split(" at line ").next().unwrap_or_default();
        let reason = habit_at(text, &cause).unwrap_or(reason);
        let what = if cause.is_data() { "unexpected JSON" } else { "invalid JSON" };
        Error::new(format!("{what} at column {}: {reason}", cause.column())).at_line(cause.line())
    })
}

/// What people and editors put into JSON, for which the parser says only "expected value".
fn habit_at(text: &str, cause: &serde_json::Error) -> Option<&'static str> {
    let line = text.lines().nth(cause.line().checked_sub(1)?).filter(|_| cause.is_syntax())?;
    let rest = line.get(cause.column().checked_sub(1)?..)?;
    let habits: [(&[&str], _); 3] = [
        (&["```"], "a code fence is no part of JSON"),
        (&["//", "/*"], "JSON has no comments"),
        (&["“", "”", "‘", "'"], "JSON needs straight double quotes"),
    ];
    let found = habits.iter().find(|(starts, _)| starts.iter().any(|s| rest.starts_with(s)));
    found.map(|(_, habit)| *habit)
}

/// Indented two spaces, with no final newline.
pub fn pretty(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value)
        .map_err(|cause| Error::new(format!("cannot write JSON: {cause}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_habit_is_named() {
        let cases = [
            ("```json\n{}\n```", "code fence"),
            ("{\"é\": 1, // one\n}", "no comments"),
            ("{\n“a”: 1}", "straight double quotes"),
            ("[\"//\",]", "trailing comma"),
        ];
        for (text, habit) in cases {
            let error = parse::<serde_json::Value>(text).unwrap_err();
            assert!(error.message.contains(habit), "{error}");
        }
    }
}
