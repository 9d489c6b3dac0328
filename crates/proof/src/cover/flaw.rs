use crate::Rejection;

/// Why a certificate of kind `cover` does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The numbers are beyond what the checker computes with.
    #[error("its numbers are too large")]
    TooLarge,
    /// A name does not identify one candidate.
    #[error("the name {0:?} is used twice")]
    RepeatedName(String),
    /// A candidate's skills are not ascending places in the list of skills.
    #[error("the skills of {0:?} are unknown, repeated or out of order")]
    BadSkills(String),
    /// The status does not go with the other fields of the claim.
    #[error("the status does not agree with the rest of the claim")]
    WrongStatus,
    /// The shortfalls are not the problem's.
    #[error("the claimed shortfalls are not those of the problem")]
    WrongShortfalls,
    /// A member is unknown or excluded.
    #[error("{0:?} is chosen, but is not an available candidate")]
    Unavailable(String),
    /// A required candidate is not a member.
    #[error("{0:?} is required, but is not chosen")]
    RequiredLeftOut(String),
    /// The team does not meet a need.
    #[error("the chosen team falls short of {0:?}")]
    NotCovered(String),
    /// The team has another cost.
    #[error("the chosen team costs {0}, which is not the claimed cost")]
    WrongCost(String),
    /// The proof is for another bound.
    #[error("the proof gives a lower bound of {0}, which is not the claimed one")]
    WrongBound(String),
    /// The multipliers have a denominator of zero.
    #[error("the scale of the multipliers is zero")]
    ZeroScale,
    /// A skill is not in the problem or the part, or is listed twice.
    #[error("the proof uses skill {0} where it is unknown or repeated")]
    MisplacedSkill(u32),
    /// A candidate is unknown, in another part, or already settled.
    #[error("the proof uses candidate {0} where it is not free")]
    NotFree(u32),
    /// A candidate who has a cost is taken without a reason.
    #[error("candidate {0} is taken for nothing, but has a cost")]
    NotGratis(u32),
    /// A forced skill has a spare holder.
    #[error("skill {0} has a spare holder, so its holders are not forced")]
    NotForced(u32),
    /// The substitutes are too few, too costly or lack a skill.
    #[error("candidate {0} is dropped without enough substitutes")]
    NotDominated(u32),
    /// Two parts share a candidate.
    #[error("candidate {0} is in two parts, so their bounds do not add")]
    SharedCandidate(u32),
    /// Candidates are fixed against a cutoff below the bound.
    #[error("the cutoff {0} is below the bound to be proved")]
    LowCutoff(u64),
    /// A leaf does not reach the bound.
    #[error("record {0} is too weak to close its node")]
    WeakBound(usize),
    /// A skill that is said to fall short does not.
    #[error("skill {0} is said to fall short, but has enough holders")]
    NotShort(u32),
    /// A step names a clause that does not exist yet.
    #[error("the proof uses clause {0} where it is unknown")]
    UnknownClause(u32),
    /// A lemma has an unknown variable, or its hints lead to no conflict.
    #[error("clause {0} does not follow from its hints")]
    Unfounded(usize),
    /// A core has a negated variable, or one whose weight is too small.
    #[error("clause {0} cannot pay that weight")]
    Overdrawn(u32),
    /// A counter is unknown, or has been raised as far as it goes.
    #[error("counter {0} has no further output")]
    NoOutput(u32),
    /// The groups do not fit the free candidates, or one has more than 64.
    #[error("a leaf does not sort its free candidates into small groups")]
    BadGroups,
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
