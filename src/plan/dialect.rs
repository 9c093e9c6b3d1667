//! The form that a plan was written in. `draft::dialects` has one reader for each.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    pub name: &'static str,
    /// Other names that users may type.
    pub aliases: &'static [&'static str],
    /// One line for `--help`.
    pub about: &'static str,
    pub order: Order,
}

/// What the order of the tasks means, beyond the dependencies that they declare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// A plain list, which may as well be a request in bullets.
    Listed,
    /// The tasks need have nothing to do with each other.
    Unrelated,
    /// A plan document that leaves the order to its reader.
    Outlined,
    /// The tasks are run from top to bottom, but for those marked as parallel.
    Sequence,
    /// Every dependency is declared, so position says nothing.
    Declared,
}

impl Dialect {
    pub const LIST: Self = Self::new("list", "Bullets, checkboxes or bare lines", Order::Listed)
        .also_called(&["todo"]);

    pub const fn new(name: &'static str, about: &'static str, order: Order) -> Self {
        Self { name, aliases: &[], about, order }
    }

    pub const fn also_called(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Whether this is a recognised plan document, as against a bare list of tasks.
    pub fn is_document(self) -> bool {
        !matches!(self.order, Order::Listed | Order::Unrelated)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Dialect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}
