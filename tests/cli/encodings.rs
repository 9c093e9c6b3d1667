//! Which encodings are read, and what is said of the others.

use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::support::{Run, Sandbox};

fn tasks_of(bytes: &[u8]) -> Run {
    Sandbox::new().pde_with_stdin(&["tasks", "--draft-file", "-", "--json"], bytes)
}

fn saved_as(encoding: &'static Encoding, task: &str) -> Vec<u8> {
    encoding.encode(&format!("- Dig\n- {task}\n")).0.into()
}

#[test]
fn one_odd_character_is_enough_to_read_windows_1252() {
    for task in ["Don’t dig", "Charge £5", "Fix the naïve sort", "Größe prüfen", "Heat to 20°C"]
    {
        tasks_of(&saved_as(WINDOWS_1252, task)).ok().stdout_has(task);
    }
}

#[test]
fn any_other_encoding_is_refused_with_its_line_and_cause() {
    let no_bom: Vec<u8> = "- Dig".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line, cause) in [
        (no_bom, 1, "UTF-16 without a BOM"),
        (b"\xff\xfe\0\0-\0\0\0".to_vec(), 1, "UTF-32"),
        (b"\xff\xfe-\0\n\0\x00\xd8".to_vec(), 2, "damaged UTF-16"),
        (b"- Dig\n- So\0w".to_vec(), 2, "NUL byte"),
        (b"- Caf\xc3\xa9\n- Don\x92t".to_vec(), 2, "mixes UTF-8 with"),
        (saved_as(SHIFT_JIS, "データベースの移行を確認してください"), 2, "Shift_JIS"),
        (saved_as(WINDOWS_1251, "Проверить перенос базы данных и обновить схему"), 2, "1251"),
    ] {
        tasks_of(&bytes).exits(1).stdout_has(cause);
        let run = Sandbox::new().write("PLAN.md", bytes).pde(&["check"]).exits(1);
        run.stdout_has(&format!("PLAN.md:{line}\n"));
    }
}
