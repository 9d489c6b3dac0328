//! Whether the entries of a function, as someone wrote them, disagree or leave a row out.

use hardnut_budget::{Budget, Stop};

use super::cube::{Bits, Cube};
use super::diagrams::Diagram;
use super::function::{Function, Value};

/// Two entries that give an output different values on a row.
pub(crate) struct Clash {
    /// Their places, ascending.
    pub entries: [usize; 2],
    pub output: usize,
    /// As people write it: `011`.
    pub row: String,
}

impl Function {
    /// A clash between the two values of any of the `pairs`.
    pub(crate) fn clash(
        &self,
        pairs: &[[Value; 2]],
        budget: &Budget,
    ) -> Result<Option<Clash>, Stop> {
        let diagrams = &mut self.diagrams(budget);
        for output in 0..self.outputs.len() {
            for &values in pairs {
                let [first, second] =
                    values.map(|value| self.listed(value, Some(output), diagrams));
                let both = diagrams.and(first?, second?)?;
                let Some(row) = diagrams.first_row(both) else { continue };
                let mut entries = values.map(|value| self.entry_that_gives(value, row, output));
                entries.sort_unstable();
                return Ok(Some(Clash { entries, output, row: self.spell(row) }));
            }
        }
        Ok(None)
    }

    /// A row on which no entry gives some output a value, as people write it.
    pub(crate) fn missing_row(&self, budget: &Budget) -> Result<Option<String>, Stop> {
        let diagrams = &mut self.diagrams(budget);
        for output in 0..self.outputs.len() {
            let mut missing = Diagram::ALL;
            for value in [Value::Zero, Value::One, Value::Free] {
                let listed = self.listed(value, Some(output), diagrams)?;
                missing = diagrams.minus(missing, listed)?;
            }
            if let Some(row) = diagrams.first_row(missing) {
                return Ok(Some(self.spell(row)));
            }
        }
        Ok(None)
    }

    fn entry_that_gives(&self, value: Value, row: Bits, output: usize) -> usize {
        let mut entries = self.entries.iter();
        let place = entries.position(|it| it.cube.has_row(row) && it.value(output) == Some(value));
        place.expect("the row was listed with that value")
    }

    fn spell(&self, row: Bits) -> String {
        Cube::row(row, self.inputs.len()).spell(self.inputs.len())
    }
}
