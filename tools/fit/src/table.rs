//! A table of weights, read and printed as it stands in `table.rs`.

use std::fmt;

use crate::Result;

/// The columns: skills and the like, and lessons.
pub const CLASSES: usize = 2;

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub names: Vec<String>,
    pub columns: [Vec<f64>; CLASSES],
}

impl Table {
    /// The rows `name [1.0, 2.0],` of the constant `constant`.
    pub fn read(source: &str, constant: &str) -> Result<Self> {
        let start = format!("pub const {constant}:");
        let lines = source.lines().skip_while(|line| !line.starts_with(&start)).skip(1);
        let mut table = Self { names: Vec::new(), columns: Default::default() };
        for line in lines.take_while(|line| !line.starts_with('}')) {
            let mut cells = line.split([' ', '[', ']', ',']).filter(|cell| !cell.is_empty());
            table.names.push(cells.next().ok_or("a table has an empty line")?.to_owned());
            for column in &mut table.columns {
                let weight = cells.next().and_then(|cell| cell.parse().ok());
                column.push(weight.ok_or_else(|| format!("not a row of {constant}: {line}"))?);
            }
        }
        if table.names.is_empty() { Err(format!("no table {constant}").into()) } else { Ok(table) }
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Exactly 0 would take the signal out of the next fit.
        let shown = |weight: f64| match weight {
            0.0 => "0.0".to_owned(),
            _ => format!("{:.2}", weight.abs().max(0.01).copysign(weight)),
        };
        for (row, name) in self.names.iter().enumerate() {
            let [skills, lessons] = self.columns.each_ref().map(|column| shown(column[row]));
            writeln!(f, "    {name} [{skills}, {lessons}],")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_tables_print_as_they_are_written() {
        let source = include_str!("../../../src/align/rank/table.rs");
        for constant in ["ORDER", "LEVEL"] {
            let table = Table::read(source, constant).unwrap();
            assert!(table.names.len() > 3 && source.contains(&table.to_string()), "{table}");
        }
    }
}
