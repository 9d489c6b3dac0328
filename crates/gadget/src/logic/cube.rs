//! Cubes: the sets of rows on which some inputs have given values.

use super::function::{Form, Function};
use crate::model::Literal;

/// A set of inputs or of outputs, or a row of a truth table: number `i` is bit `i`.
pub type Bits = u128;

/// The first `count` bits.
pub(crate) fn first_bits(count: usize) -> Bits {
    !Bits::MAX.unbounded_shl(count as u32)
}

/// The positions of the bits that are set, lowest first.
pub(crate) fn positions(mut bits: Bits) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// Values for some of the inputs, and the rows that agree with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    /// The inputs that have a value.
    pub(crate) fixed: Bits,
    /// Those of them whose value is 1.
    pub(crate) ones: Bits,
}

impl Cube {
    /// Every row.
    pub(crate) const WHOLE: Self = Self { fixed: 0, ones: 0 };

    /// The one row with these `ones`, in a table of so many `inputs`.
    pub(crate) fn row(ones: Bits, inputs: usize) -> Self {
        debug_assert_eq!(ones & !first_bits(inputs), 0);
        Self { fixed: first_bits(inputs), ones }
    }

    /// The value of an input, if it has one.
    pub fn value(self, input: usize) -> Option<bool> {
        (self.fixed >> input & 1 == 1).then_some(self.ones >> input & 1 == 1)
    }

    /// How many inputs have a value.
    pub fn width(self) -> usize {
        self.fixed.count_ones() as usize
    }

    /// The literals that are true throughout it, in the order of the inputs.
    pub(crate) fn literals(self) -> impl Iterator<Item = Literal> + Clone {
        positions(self.fixed).map(move |input| Literal {
            variable: input as u32,
            positive: self.ones >> input & 1 == 1,
        })
    }

    /// Whether it has this row.
    pub(crate) fn has_row(self, row: Bits) -> bool {
        row & self.fixed == self.ones
    }

    /// As in a PLA file of so many `inputs`: `01-`.
    pub(crate) fn spell(self, inputs: usize) -> String {
        let digit = |input| self.value(input).map_or('-', |value| if value { '1' } else { '0' });
        (0..inputs).map(digit).collect()
    }

    pub(crate) fn with(self, input: usize, value: bool) -> Self {
        let rest = self.without(input);
        Self { fixed: rest.fixed | 1 << input, ones: rest.ones | Bits::from(value) << input }
    }

    pub(crate) fn without(self, input: usize) -> Self {
        Self { fixed: self.fixed & !(1 << input), ones: self.ones & !(1 << input) }
    }

    /// Its rows in a table of fewer than 32 `inputs`, ascending.
    pub(crate) fn rows(self, inputs: usize) -> impl Iterator<Item = usize> {
        debug_assert!(inputs < 32);
        let free = (first_bits(inputs) & !self.fixed) as usize;
        let ones = self.ones as usize;
        // To subtract `free` is to add 1, with the carry passing over every other bit.
        let next = move |&part: &usize| (part != free).then(|| part.wrapping_sub(free) & free);
        std::iter::successors(Some(0), next).map(move |part| part | ones)
    }
}

/// A cube, and the outputs that it serves.
///
/// In a sum of products it is a term, which makes them 1 on its rows. In a product of sums it is a
/// clause, which makes them 0 there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Implicant {
    /// Its rows.
    pub cube: Cube,
    /// The outputs.
    pub outputs: Bits,
}

impl Implicant {
    /// Whether it serves this output.
    pub fn serves(self, output: usize) -> bool {
        self.outputs >> output & 1 == 1
    }

    /// The smallest that contains both.
    pub(super) fn span(self, other: Self) -> Self {
        let fixed = self.cube.fixed & other.cube.fixed & !(self.cube.ones ^ other.cube.ones);
        Self {
            cube: Cube { fixed, ones: self.cube.ones & fixed },
            outputs: self.outputs | other.outputs,
        }
    }

    /// Those of its term, or of its clause, in the order of the inputs.
    pub fn literals(self, form: Form) -> impl Iterator<Item = Literal> + Clone {
        self.cube.literals().map(move |literal| if form == Form::Dnf { literal } else { !literal })
    }

    /// As a line of a PLA file of `function`, with `idle` for each output that it does not serve.
    pub fn spell(self, form: Form, function: &Function, idle: char) -> String {
        let digit = |output| if self.serves(output) { form.covered_value().digit() } else { idle };
        let outputs = String::from_iter((0..function.outputs.len()).map(digit));
        self.cube.spell(function.inputs.len()) + " " + &outputs
    }
}

/// Sorts them, and makes one of those with the same cube.
pub(super) fn merge_equal_cubes(implicants: &mut Vec<Implicant>) {
    implicants.sort_unstable();
    implicants.dedup_by(|later, kept| {
        let is_equal = later.cube == kept.cube;
        kept.outputs |= if is_equal { later.outputs } else { 0 };
        is_equal
    });
}
