use super::{Claim, Piece};
use crate::Rejection;

/// Why a certificate of kind `game` does not hold.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The problem names a position that its game does not have.
    #[error("the problem is not a position of its game: {0}")]
    NoPosition(&'static str),
    /// The proof cites a theorem that says nothing of the position.
    #[error("no theorem called {0:?} settles this position")]
    NoTheorem(String),
    /// A table would have to cover more moves than any solver lists.
    #[error("a position has too many moves to be checked one by one")]
    TooManyMoves,
    /// The proof is for the other convention, or for another number of parts.
    #[error("the proof does not have the form that this problem needs")]
    WrongForm,
    /// A table lists a piece twice.
    #[error("the table lists {0:?} twice")]
    RepeatedEntry(Piece),
    /// A table lists a piece on which nothing rests, and which therefore was not checked.
    #[error("the table has an entry that the proof never uses")]
    UnusedEntry,
    /// A piece lacks a move that its value calls for.
    #[error("the table gives {0:?} a value above {1}, but shows no move from it to {1}")]
    MissingOption(Piece, u64),
    /// A piece may have a move that its value rules out.
    #[error("the table gives {0:?} the value {1}, but does not rule out a move from it to {1}")]
    EqualOption(Piece, u64),
    /// A piece that is said to equal no Nim heap may equal one.
    #[error("the table does not show that {0:?} is endless")]
    NotEndless(Piece),
    /// What is shown of the parts does not decide the sum.
    #[error("the proof does not settle who wins")]
    Unsettled,
    /// The proof holds, but for something else.
    #[error("the claim is not what the proof shows, which is that {0}")]
    OtherClaim(Claim),
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}
