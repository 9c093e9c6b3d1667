//! The table of dialects. Each is one file here and one line in `READERS`.

mod backlog;
mod beads;
mod bmad;
mod claude;
mod compound;
mod conductor;
mod csv;
mod cursor;
mod execplan;
mod gsd;
mod issues;
mod json;
mod kiro;
mod list;
mod openspec;
mod speckit;
mod superpowers;
mod table;
mod taskmaster;
mod yaml;

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error};

use super::reader::{DialectFit, DialectReader, DraftSource};
use crate::plan::Dialect;

/// Of two readers that fit a draft equally well, the earlier one reads it.
const READERS: &[DialectReader] = &[
    json::READER,
    beads::READER,
    issues::READER,
    taskmaster::READER,
    cursor::READER,
    backlog::READER,
    gsd::READER,
    yaml::READER,
    csv::READER,
    compound::READER,
    execplan::READER,
    bmad::READER,
    conductor::READER,
    superpowers::READER,
    speckit::READER,
    kiro::READER,
    openspec::READER,
    claude::READER,
    table::READER,
    list::READER,
];

/// The reader of `dialect`, or else the one that fits `source` best.
pub fn reader(dialect: Option<Dialect>, source: &DraftSource) -> &'static DialectReader {
    let mut best = (DialectFit::No, &list::READER);
    for reader in READERS.iter().filter(|reader| dialect.is_none_or(|d| d == reader.dialect)) {
        match if dialect.is_some() { DialectFit::Certain } else { (reader.fit)(source) } {
            DialectFit::Certain => return reader,
            fit if fit > best.0 => best = (fit, reader),
            _ => {}
        }
    }
    best.1
}

pub fn homes() -> impl Iterator<Item = &'static str> {
    READERS.iter().flat_map(|reader| reader.homes).copied()
}

impl Dialect {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Dialect>> =
            LazyLock::new(|| READERS.iter().map(|reader| reader.dialect).collect());
        &ALL
    }

    fn names() -> Vec<&'static str> {
        Self::all().iter().map(|dialect| dialect.name).collect()
    }
}

impl<'de> Deserialize<'de> for Dialect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?.to_lowercase();
        let found = Self::all().iter().find(|d| d.name == name || d.aliases.contains(&&*name));
        found.copied().ok_or_else(|| {
            Error::custom(format!("`{name}` is none of the dialects {}", Self::names().join(", ")))
        })
    }
}

impl JsonSchema for Dialect {
    fn schema_name() -> Cow<'static, str> {
        "Dialect".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::names() })
    }
}
