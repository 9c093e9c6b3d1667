//! The rules about one skill or command.

use super::{BROKEN, NONE, SKILL, SOUND, all, found};
use crate::support::{Sandbox, saved_forms};

/// "severity rule line" for each finding in `text`, saved at `file`.
fn judged(file: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let findings = all(Sandbox::new().write(file, text), &[]);
    findings.iter().map(|one| one.replace(&format!("{file}:"), "")).collect()
}

fn with_keys(keys: &str) -> Vec<String> {
    judged(SKILL, format!("---\nname: kiln\ndescription: Fire pottery\n{keys}\n---\n"))
}

#[test]
fn what_harnesses_cannot_parse_is_an_error() {
    for (text, expected) in [
        (BROKEN, "error front-matter 3"),
        (&format!("\n{SOUND}"), "error front-matter 2"),
        ("---\nname: kiln\ndescription: Fire pottery\n\n# Kiln\n", "error front-matter 1"),
        ("# Kiln\n\nFire pottery.\n", "warning missing-description 1"),
        ("---\nname: kiln\ndescription: ' '\n---\n", "warning missing-description 3"),
        ("", "warning missing-description 1"),
    ] {
        assert_eq!(judged(SKILL, text), [expected], "{text}");
    }
    assert_eq!(with_keys("metadata:\n  a: b\n  tags: [c, @d]"), ["error front-matter 6"]);
    assert_eq!(judged(".gemini/commands/a.toml", "\nprompt = fire\n"), ["error front-matter 2"]);
    assert_eq!(judged(".claude/agents/kiln.md", BROKEN), ["warning misread-front-matter 3"]);
}

#[test]
fn what_harnesses_misread_is_a_warning() {
    for description in ["Fire pottery at cone #6 or hotter", "[Fire pottery]", "true"] {
        let text = format!("---\nname: kiln\ndescription: {description}\n---\n");
        assert_eq!(judged(SKILL, text), ["warning misread-front-matter 3"], "{description}");
    }
    assert_eq!(with_keys("user-invocable: never"), ["warning misread-front-matter 4"]);
    assert_eq!(with_keys("allowed_tools: Read"), ["warning misspelt-key 4"]);
    assert_eq!(judged(".claude/skills/kiln.md", SOUND), ["warning loose-skill 1"]);
}

#[test]
fn a_bare_hint_is_only_a_warning() {
    for hint in ["[host] [port]", "[host]", "[optional: host]"] {
        let sandbox = Sandbox::new();
        let text = format!("---\ndescription: Open a tunnel\nargument-hint: {hint}\n---\n");
        sandbox.write(".claude/commands/tunnel.md", text);
        assert_eq!(all(&sandbox, &[]), ["warning argument-hint .claude/commands/tunnel.md:3"]);
        sandbox.pde(&["check"]).ok().stdout_has(&format!("argument-hint: \"{hint}\""));
    }
}

#[test]
fn legal_forms_are_no_findings() {
    let keys = "when_to_use: On firing days\nallowed-tools: [Read]\nmodel: fast\nversion: 2\n\
        disable-model-invocation: no\nargument-hint: \"[cone]\"\npaths: a/**\nmine: {a: b}";
    assert_eq!(with_keys(keys), NONE);
    for start in [" >-", " |", ""] {
        let text =
            format!("---\nname: kiln\ndescription:{start}\n  Fire pottery\n  slowly.\n---\n");
        assert_eq!(judged(SKILL, text), NONE, "{start}");
    }
    for keys in ["description: Query style\nglobs: *.sql,db/**", "description:\nglobs:"] {
        assert_eq!(judged(".cursor/rules/sql.mdc", format!("---\n{keys}\n---\nText\n")), NONE);
    }
    assert_eq!(judged(".claude/commands/fire.md", "Fire the kiln: now\n"), NONE);
    assert_eq!(
        judged(".claude/skills/窑/SKILL.md", "---\nname: 窑\ndescription: 烧制陶器\n---\n"),
        NONE
    );
    assert_eq!(judged("SKILL.md", SOUND), NONE);
}

#[test]
fn names_and_lengths_follow_the_specification() {
    let long = "k".repeat(65);
    for name in ["Kiln", "my kiln", "-kiln", "a--kiln", "a_kiln", &long] {
        let text = SOUND.replace("name: kiln", &format!("name: \"{name}\""));
        assert_eq!(judged(&format!("skills/{name}/SKILL.md"), text), ["warning skill-name 2"]);
    }
    assert_eq!(judged("skills/oven/SKILL.md", SOUND), ["warning skill-name 2"]);
    assert_eq!(judged(SKILL, SOUND.replace("name: kiln\n", "")), ["warning skill-name 1"]);
    let described = |length| format!("---\nname: kiln\ndescription: {}\n---\n", "é".repeat(length));
    assert_eq!(judged(SKILL, described(1024)), NONE);
    assert_eq!(judged(SKILL, described(1025)), ["warning field-too-long 3"]);
    for (key, length) in [("compatibility", 501), ("when_to_use", 1530)] {
        assert_eq!(
            with_keys(&format!("{key}: {}", "a".repeat(length))),
            ["warning field-too-long 4"]
        );
    }
}

#[test]
fn each_way_of_saving_is_accepted_or_named() {
    for (form, bytes) in saved_forms(&SOUND.replace("Body", "Café")) {
        let expected: &[&str] = match form {
            "BOM" => &["note byte-order-mark 1"],
            "UTF-16LE" | "UTF-16BE" => &["error front-matter 1"],
            "non-breaking spaces" => &["error front-matter 2"],
            "Windows-1252" => &["warning misread-front-matter 5"],
            _ => &[],
        };
        assert_eq!(judged(SKILL, bytes), expected, "{form}");
    }
}

#[test]
fn only_a_real_link_to_a_missing_file_is_broken() {
    let sandbox = Sandbox::new();
    let body = "[a](my%20cones.md#top) [b](docs/root.md) [c](../kiln/) [d](https://example.com/a.md)\n\
        [e](#here) [f](url) [g]({name}.md) `[h](code.md)` [i](path/to/file.md)\n\
        ```\n[j](fenced.md)\n```\n![k](gone.png)\n[l]: refs/gone.md\n[again](./gone.png)";
    sandbox.skill("kiln", "Fire pottery", body);
    sandbox.write(".claude/skills/kiln/my cones.md", "").write("docs/root.md", "");
    assert_eq!(
        found(&sandbox, &[]),
        [10, 11].map(|at| format!("warning broken-link {SKILL}:{at}"))
    );
}
