use crate::Rejection;

/// Why a certificate of kind `cover`, version 2, does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The numbers are beyond what the checker computes with.
    #[error("its numbers are too large")]
    TooLarge,
    /// A name does not identify one candidate.
    #[error("the name {0:?} is unknown or repeated")]
    BadName(String),
    /// A candidate's skills are not ascending places in the list of skills.
    #[error("the skills of {0:?} are unknown, repeated or out of order")]
    BadSkills(String),
    /// The status does not go with the other fields of the claim.
    #[error("the status does not agree with the rest of the claim")]
    WrongStatus,
    /// A candidate is chosen more often than they may be, or less.
    #[error("{0:?} is chosen too often, or is required and not chosen")]
    WrongCount(String),
    /// A member is given a skill that they lack, or too many.
    #[error("{0:?} cannot take what they are assigned")]
    BadAssignment(String),
    /// The team does not meet a need that is no goal.
    #[error("the chosen team falls short of {0:?}")]
    NotCovered(String),
    /// The team breaks a limit or a rule.
    #[error("the chosen team breaks {0}")]
    Broken(String),
    /// The team has another cost.
    #[error("the chosen team costs {0}, which is not the claimed cost")]
    WrongCost(String),
    /// The team meets another weight.
    #[error("the chosen team meets a weight of {0}, which is not the claimed one")]
    WrongWeight(String),
    /// A record or a lemma names a row, a variable or a goal that there is not.
    #[error("the proof uses the number {0} where it is unknown or out of order")]
    Unknown(u32),
    /// A cut is used where it need not hold.
    #[error("row {0} is used outside the ranges within which it holds")]
    OutOfScope(u32),
    /// A cut divides by zero.
    #[error("a cut has a modulus or a divisor of zero")]
    ZeroDivisor,
    /// The sum at a leaf can hold.
    #[error("record {0} is too weak to close its node")]
    WeakSum(usize),
    /// The records end while a node is open.
    #[error("a branch tree is incomplete")]
    OpenNode,
    /// Records follow the last leaf.
    #[error("a branch tree goes on after its last leaf")]
    SurplusRecord,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}
