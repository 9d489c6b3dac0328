//! Boolean functions with several outputs, and with rows that do not matter.

use hardnut_budget::{Budget, Stop};

use super::cube::{Bits, Cube, Implicant, first_bits};
use super::diagrams::{Diagram, Diagrams};
use super::order::order_of_inputs;
use crate::model::{NamedRelation, Relation};

/// What an output is on one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// 0.
    Zero,
    /// 1.
    One,
    /// It does not matter: a *don't-care*.
    Free,
}

impl Value {
    /// As in a PLA file.
    pub(crate) fn digit(self) -> char {
        match self {
            Self::Zero => '0',
            Self::One => '1',
            Self::Free => '-',
        }
    }
}

/// What is said of the outputs on the rows of a cube, as by one line of a PLA file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub cube: Cube,
    /// The outputs that are given each value, by its place in [`Value`]. No output has two.
    outputs: [Bits; 3],
}

impl Entry {
    /// It says nothing yet.
    pub fn on(cube: Cube) -> Self {
        Self { cube, outputs: [0; 3] }
    }

    pub fn set(&mut self, output: usize, value: Value) {
        debug_assert_eq!(self.value(output), None);
        self.outputs[value as usize] |= 1 << output;
    }

    pub fn outputs_with(&self, value: Value) -> Bits {
        self.outputs[value as usize]
    }

    pub fn value(&self, output: usize) -> Option<Value> {
        PRECEDENCE.into_iter().find(|&value| self.outputs_with(value) >> output & 1 == 1)
    }
}

/// Where entries disagree, the first of these counts, as it does in Espresso.
const PRECEDENCE: [Value; 3] = [Value::Zero, Value::Free, Value::One];

/// Which rows the cubes of an answer cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A product of sums: each clause forbids some rows that are 0.
    Cnf,
    /// A sum of products: each term allows some rows that are 1.
    Dnf,
}

impl Form {
    /// The value of the rows that its cubes cover.
    pub(super) fn covered_value(self) -> Value {
        if self == Self::Dnf { Value::One } else { Value::Zero }
    }
}

/// For each row of some inputs, a [`Value`] of each of some outputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// What it is called as a whole.
    pub name: String,
    /// From 1 to [`MAX_INPUTS`](Self::MAX_INPUTS) distinct names, without white space.
    pub inputs: Vec<String>,
    /// From 1 to [`MAX_OUTPUTS`](Self::MAX_OUTPUTS) of the same.
    pub outputs: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    /// The value of an output wherever no entry gives it one.
    pub(crate) otherwise: Value,
}

/// What a cover must do. The outputs of `needed` on a row are among those of `allowed`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub needed: Diagram,
    pub allowed: Diagram,
}

impl Function {
    /// The most inputs.
    pub const MAX_INPUTS: usize = Bits::BITS as usize;
    /// The most outputs.
    pub const MAX_OUTPUTS: usize = Bits::BITS as usize;

    /// One output, which is 1 on the tuples of a relation and 0 elsewhere, unless they are `free`.
    pub fn of(named: &NamedRelation, free: Option<&Relation>) -> Self {
        let mut function = Self::without_outputs(named.name.clone(), named.columns.clone());
        // The commoner value needs no entries.
        if 2 * named.relation.tuples().count() > 1 << named.relation.arity() {
            function.otherwise = Value::One;
        }
        function.add_output(named, free);
        function
    }

    pub(crate) fn without_outputs(name: String, inputs: Vec<String>) -> Self {
        Self { name, inputs, outputs: Vec::new(), entries: Vec::new(), otherwise: Value::Zero }
    }

    /// As for [`of`](Self::of). Columns that are not yet among the inputs join them.
    pub(crate) fn add_output(&mut self, named: &NamedRelation, free: Option<&Relation>) {
        let mut place_of = |column: &String| {
            self.inputs.iter().position(|input| input == column).unwrap_or_else(|| {
                self.inputs.push(column.clone());
                self.inputs.len() - 1
            })
        };
        let places: Vec<usize> = named.columns.iter().map(&mut place_of).collect();
        let value = |tuple| match named.relation.contains(tuple) {
            _ if free.is_some_and(|free| free.contains(tuple)) => Value::Free,
            true => Value::One,
            false => Value::Zero,
        };
        let values = named.relation.every_tuple().map(|tuple| (tuple, value(tuple)));
        for (tuple, value) in values.filter(|&(_, value)| value != self.otherwise) {
            let fix = |cube: Cube, (column, &input)| cube.with(input, tuple >> column & 1 == 1);
            let mut entry = Entry::on(places.iter().enumerate().fold(Cube::WHOLE, fix));
            entry.set(self.outputs.len(), value);
            self.entries.push(entry);
        }
        self.outputs.push(named.name.clone());
    }

    /// The value of an output on a row. Takes time linear in the function as it was given.
    pub fn value(&self, row: Bits, output: usize) -> Value {
        let entries = self.entries.iter().filter(|entry| entry.cube.has_row(row));
        let given = entries.filter_map(|entry| entry.value(output));
        let is_given = |value: &Value| given.clone().any(|other| other == *value);
        PRECEDENCE.into_iter().find(is_given).unwrap_or(self.otherwise)
    }

    /// Whether it has one output, and no more inputs than a relation.
    pub(super) fn is_a_table(&self) -> bool {
        self.outputs.len() == 1 && self.inputs.len() <= Relation::MAX_ARITY
    }

    /// Room for its diagrams, with the inputs in an order that suits it.
    pub(crate) fn diagrams(&self, budget: &Budget) -> Diagrams {
        Diagrams::new(order_of_inputs(self), budget)
    }

    /// The rows to which some entry gives `value`: with their outputs, or for one `output` alone.
    pub(crate) fn listed(
        &self,
        value: Value,
        output: Option<usize>,
        diagrams: &mut Diagrams,
    ) -> Result<Diagram, Stop> {
        let implicant = |entry: &Entry| {
            let whole = Implicant { cube: entry.cube, outputs: entry.outputs_with(value) };
            match output {
                None => Some(whole).filter(|whole| whole.outputs != 0),
                Some(output) => whole.serves(output).then_some(Diagrams::plain(entry.cube)),
            }
        };
        diagrams.of(&mut self.entries.iter().filter_map(implicant).collect::<Vec<_>>())
    }

    /// What a cover in this `form` must do: for all outputs together, or for one `output` alone.
    pub(super) fn bounds(
        &self,
        form: Form,
        output: Option<usize>,
        diagrams: &mut Diagrams,
    ) -> Result<Bounds, Stop> {
        let whole = match output {
            None => diagrams.constant(first_bits(self.outputs.len()))?,
            Some(_) => Diagram::ALL,
        };
        let mut rows = [Diagram::NONE; 3];
        let mut left = whole;
        for value in PRECEDENCE {
            let listed = self.listed(value, output, diagrams)?;
            rows[value as usize] = diagrams.and(listed, left)?;
            left = diagrams.minus(left, listed)?;
        }
        rows[self.otherwise as usize] = diagrams.or(rows[self.otherwise as usize], left)?;
        let needed = rows[form.covered_value() as usize];
        Ok(Bounds { needed, allowed: diagrams.or(needed, rows[Value::Free as usize])? })
    }
}
