use crate::Rejection;

/// What is wrong with a certificate of kind `gadget`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A relation or an operation has too many columns.
    #[error("an arity of {0} is above the limit of 12")]
    TooWide(usize),
    /// The problem allows too many relations.
    #[error("there are more than 1,000 allowed relations")]
    TooManyRelations,
    /// A tuple or a table has the wrong length or digits.
    #[error("{text:?} is not a string of {length} digits 0 and 1")]
    NotBits {
        /// Its beginning.
        text: String,
        /// The length that it should have.
        length: usize,
    },
    /// A relation lists a tuple twice.
    #[error("the tuple {0} is listed twice")]
    RepeatedTuple(String),
    /// A name is not a plain word.
    #[error("{0:?} is not a name")]
    NotAName(String),
    /// Two relations or two inputs have one name.
    #[error("the name {0:?} is used twice")]
    RepeatedName(String),
    /// The proof is for another kind of claim.
    #[error("the proof's method does not fit the claim")]
    WrongMethod,
    /// The inputs do not match the target's columns.
    #[error("the network does not have one input for each column of the target")]
    WrongInputs,
    /// A constraint names no allowed relation.
    #[error("the relation {0:?} is not allowed")]
    RelationNotAllowed(String),
    /// A constraint has too few or too many arguments.
    #[error("a constraint has the wrong number of arguments for {0:?}")]
    WrongArguments(String),
    /// A constant or a negation is used where the problem has none.
    #[error("the argument {0:?} is not allowed")]
    ArgumentNotAllowed(String),
    /// The network accepts a tuple outside the target.
    #[error("the network accepts {0}, which the target forbids")]
    Accepts(String),
    /// The network rejects a tuple of the target.
    #[error("the network rejects {0}, which the target allows")]
    Rejects(String),
    /// The rows are not one tuple of the target for each argument.
    #[error("the rows are not one tuple of the target for each argument of the operation")]
    WrongRows,
    /// The operation takes the rows to a tuple of the target.
    #[error("the operation takes the rows to {0}, which the target allows")]
    NoBreach(String),
    /// The operation or the mixture takes tuples of an allowed constraint to one outside it.
    #[error("a constraint with {0:?} is not preserved")]
    NotPreserved(String),
    /// The columns are not two equal, varying columns of the target.
    #[error("the two columns of the target are not equal and varying")]
    NotTwins,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}
