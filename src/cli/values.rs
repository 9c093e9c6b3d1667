//! How the command line spells the library's enums, which know nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::mcp::ToolSet;
use crate::project::{ReviewVerdict, Reviewer};
use crate::record::ExportFormat;
use crate::surface::{Kind, Scope};

/// For enums that have a list `ALL` and an `as_str` for each value.
macro_rules! by_name {
    ($($enum:ty),*) => {$(
        impl ValueEnum for $enum {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(self.as_str().into())
            }
        }
    )*};
}

by_name!(Kind, Scope, ToolSet, Reviewer, ReviewVerdict);

impl ValueEnum for ExportFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Markdown => PossibleValue::new("markdown").alias("md"),
            Self::Mermaid => PossibleValue::new("mermaid").help("The graph of the actions"),
            Self::Json => PossibleValue::new("json"),
            Self::Agents => PossibleValue::new("agents")
                .help("An AGENTS.md that tells an agent how to work through it"),
        })
    }
}
