//! Compiles the lexicon, so that no run pays for reading it.

#[path = "src/decompose/lexicon/compile.rs"]
mod grammar;
#[path = "src/align/lexicon/hash.rs"]
mod hash;
#[path = "src/align/lexicon/compile.rs"]
mod lexicon;
#[allow(unused, reason = "the lexicon needs only a part of the tokenizer")]
#[path = "src/text/words/mod.rs"]
mod words;

use std::path::Path;
use std::{env, fs};

const LEXICON: &str = "src/align/lexicon/data";
const GRAMMAR: &str = "src/decompose/lexicon/data";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A feature, unlike a compiler flag, lets `fuzz/` be linted without building every crate again.
    if cfg!(feature = "fuzzing") {
        println!("cargo::rustc-cfg=fuzzing");
    }
    // `include_dir!` cannot see a file being added to the first two.
    for folder in ["skills", "templates", LEXICON, GRAMMAR] {
        println!("cargo::rerun-if-changed={folder}");
    }
    grammar::compile(Path::new(GRAMMAR), Path::new(&env::var("OUT_DIR")?))?;
    let tables = lexicon::compile(Path::new(LEXICON))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lexicon.rs"), tables)?)
}
