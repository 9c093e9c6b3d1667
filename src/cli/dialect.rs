//! The values of `--dialect`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::plan::Dialect;

impl ValueEnum for Dialect {
    fn value_variants<'a>() -> &'a [Self] {
        Self::all()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).aliases(self.aliases).help(self.about))
    }
}
