use crate::Rejection;

/// Why a certificate of kind `logic` does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// There are no inputs or outputs, or too many.
    #[error("a function has from 1 to 128 inputs, and from 1 to 128 outputs")]
    BadSize,
    /// An entry or a cube has the wrong length, or a wrong digit.
    #[error("{0:?} does not have the right digits for the inputs and outputs")]
    BadLine(String),
    /// The order is no permutation.
    #[error("the order does not have each input once")]
    BadOrder,
    /// The cubes do not give the function.
    #[error("the cubes give {output:?} the wrong value on {row}")]
    WrongValue {
        /// Its name.
        output: String,
        /// The values of the inputs.
        row: String,
    },
    /// Propagation has no meaning for this problem.
    #[error("complete propagation is for clauses of one output on which every row matters")]
    NoRelation,
    /// Given these values, unit propagation leaves open another that they force.
    #[error("unit propagation misses a value that {0} forces")]
    PropagationMisses(String),
    /// An answer could do without covering this.
    #[error("the witness {0:?} is nothing that must be covered")]
    BadWitness(String),
    /// One cube can hold both.
    #[error("one cube can cover both {0} and {1}")]
    NotApart(String, String),
    /// The proof shows another bound.
    #[error("the proof shows a lower bound of {0}")]
    WrongBound(u64),
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}
