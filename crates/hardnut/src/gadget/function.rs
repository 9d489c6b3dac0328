//! The typed entry of the minimiser: a function as a value.

use std::str::FromStr;

use hardnut_gadget::{Form, Goal, NamedRelation, Relation, Sbox, Tuple, is_name, minimise};
use hardnut_input::quoted;

use super::arguments::Arguments;
use super::encoding::certificate;
use super::{Encoded, SboxTable};
use crate::{Budget, Certificate, Error, InMemory};

/// A Boolean function, which may have several outputs, and rows that do not matter.
///
/// One parses from whatever `gadget encode` takes: a formula, minterms, or the text of a truth
/// table or a PLA file. In a truth table, put `|` before the last column.
///
/// ```
/// use hardnut::Budget;
/// use hardnut::gadget::{Fewest, Function};
///
/// // It does not matter what happens when both are pressed.
/// let motor = Function::from_fn("run", ["start", "stop", "running"], |[start, stop, running]| {
///     (!(start && stop)).then_some(start || running && !stop)
/// })?;
/// let answer = motor.minimise(Fewest::Terms, &Budget::new())?;
/// assert_eq!(answer.terms, [vec![1], vec![-2, 3]]);
/// assert!(answer.minimal);
/// # Ok::<(), hardnut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Function(hardnut_gadget::Function);

/// What a [`Function`] is to be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fewest {
    /// The clauses of a product of sums.
    Clauses,
    /// The terms of a sum of products.
    Terms,
    /// Clauses on which unit propagation is complete, for one output on which every row matters.
    PropagatingClauses,
}

impl From<Fewest> for Goal {
    fn from(fewest: Fewest) -> Self {
        match fewest {
            Fewest::Clauses => Self::Clauses,
            Fewest::Terms => Self::Terms,
            Fewest::PropagatingClauses => Self::PropagatingClauses,
        }
    }
}

impl Function {
    /// One output, which is `None` where it does not matter. `value` is called 2^`N` times, and `N`
    /// is from 1 to 16. Names are words of letters, digits and underscores.
    pub fn from_fn<const N: usize>(
        name: &str,
        inputs: [&str; N],
        mut value: impl FnMut([bool; N]) -> Option<bool>,
    ) -> Result<Self, Error> {
        const { assert!(1 <= N && N <= Relation::MAX_ARITY, "a table has 1 to 16 inputs") };
        for (place, word) in inputs.iter().chain([&name]).enumerate() {
            if !is_name(word) || inputs[..place].contains(word) {
                let advice = "use distinct words of up to 100 letters, digits and underscores";
                return Err(Error::invalid(format!("{} cannot be a name; {advice}", quoted(word))));
            }
        }
        let row = |tuple: Tuple| std::array::from_fn(|input| tuple >> input & 1 == 1);
        let values = Vec::from_iter((0..1 << N).map(|tuple| value(row(tuple))));
        let rows_with = |wanted| Relation::from_fn(N, |tuple| values[tuple as usize] == wanted);
        let mut ones = NamedRelation::new(name, rows_with(Some(true)));
        ones.columns = inputs.map(String::from).into();
        Ok(Self(hardnut_gadget::Function::of(&ones, Some(&rows_with(None)))))
    }

    /// The pairs of words whose entry in a `table` of an S-box is `entry`, or else is not zero.
    ///
    /// The S-box has 2, 4, 8, … or 256 `outputs`, for the inputs 0, 1, 2 and so on. The function's
    /// inputs are the bits of the input word and then of the output word, highest first.
    pub fn of_sbox(outputs: &[u8], table: SboxTable, entry: Option<u32>) -> Result<Self, Error> {
        let relation = Sbox::new(outputs.to_vec())?.relation(table.into(), entry)?;
        Ok(Self(hardnut_gadget::Function::of(&relation, None)))
    }

    /// The fewest clauses or terms, which is NP-hard. A limit leaves the best so far, and a bound.
    pub fn minimise(&self, fewest: Fewest, budget: &Budget) -> Result<Encoded, Error> {
        let minimised = minimise(&self.0, fewest.into(), false, budget)?;
        Ok(Encoded::new(self.0.clone(), minimised, Vec::new()))
    }

    /// Like [`minimise`](Self::minimise), with the proof of the answer and of its bound.
    pub fn prove(&self, fewest: Fewest, budget: &Budget) -> Result<(Encoded, Certificate), Error> {
        let minimised = minimise(&self.0, fewest.into(), true, budget)?;
        let proof = Certificate::of(&certificate(&minimised, &self.0))?;
        Ok((Encoded::new(self.0.clone(), minimised, Vec::new()), proof))
    }
}

impl FromStr for Function {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Arguments::new(&InMemory::new()).function(text, &[], Form::Dnf, &Budget::new()).map(Self)
    }
}
