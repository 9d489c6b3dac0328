//! Certificates of kind `period`: the Grundy values of a heap game repeat for ever.
//!
//! The checker recomputes the values by their definition, as far as a periodicity theorem needs.

mod rule;
#[cfg(test)]
mod tests;
mod values;

use serde::{Deserialize, Serialize};

pub use rule::Rule;
pub(crate) use rule::is_prime;
pub(crate) use values::{recompute, refuse_too_many};

use crate::{Rejection, Watch};

/// G(n + `period`) = G(n) for every n from `preperiod` on, and both are the least such numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The distance after which the values repeat.
    pub period: u64,
    /// The first heap that is part of the repetition.
    pub preperiod: u64,
}

/// The values from which all others follow.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// Those of the heaps below `preperiod + period`.
    pub values: Vec<u32>,
}

/// Why a period does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The code, the set or the base is not a valid one.
    #[error("the problem is not a valid heap game")]
    NoGame,
    /// The game has no periodicity theorem.
    #[error("no theorem can prove a period of this game")]
    NoTheorem,
    /// The period is 0.
    #[error("a period must be at least 1")]
    NoPeriod,
    /// There are too few values, or too many.
    #[error("the proof must list the value of every heap below preperiod + period, and no more")]
    WrongLength,
    /// The check would need more heaps than it can hold.
    #[error("the check would need the values of more than 2^31 heaps")]
    TooManyHeaps,
    /// The listed value of this heap is wrong.
    #[error("heap {0} does not have the value that the proof lists")]
    WrongValue(u64),
    /// This heap differs from the one a period before it.
    #[error("heap {0} does not have the value of the heap one period before it")]
    DoesNotRepeat(u64),
    /// The listed values repeat with this shorter period.
    #[error("the period is not the least: the values repeat every {0} heaps")]
    ShorterPeriod(u64),
    /// The listed values repeat from the heap before the preperiod.
    #[error("the preperiod is not the least: the values repeat from an earlier heap")]
    EarlierStart,
}

impl crate::Claim for Claim {
    const KIND: &'static str = "period";
    type Problem = Rule;
    type Proof = Proof;

    fn check(
        &self,
        rule: &Rule,
        proof: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        let Self { period, preperiod } = *self;
        self.check_leastness(&proof.values).map_err(Rejection::flawed)?;
        let last = self.verify(rule, &proof.values, watch)?.len() - 1;
        Ok(format!(
            "The Grundy values of {rule} repeat with period {period} from heap {preperiod} on, \
             for ever, and both numbers are the least. Heaps 0 to {last} were recomputed."
        ))
    }
}

impl Claim {
    /// Proves that the values repeat for ever and begin with `listed`. Returns those it computed.
    pub(crate) fn verify(
        self,
        rule: &Rule,
        listed: &[u32],
        watch: &mut Watch<'_>,
    ) -> Result<Vec<u32>, Rejection> {
        let count = self.heaps_needed(rule).map_err(Rejection::flawed)?;
        recompute(rule, count, watch, |values| {
            let heap = values.len() - 1;
            if listed.get(heap).is_some_and(|&value| value != values[heap]) {
                return Err(Flaw::WrongValue(heap as u64));
            }
            let earlier = (heap as u64).checked_sub(self.period).filter(|&n| n >= self.preperiod);
            match earlier {
                Some(n) if values[n as usize] != values[heap] => {
                    Err(Flaw::DoesNotRepeat(heap as u64))
                }
                _ => Ok(()),
            }
        })
    }

    /// How many heaps must repeat as claimed for all to do so. Let p be the period, n₀ the
    /// preperiod, and t the most that a move takes.
    ///
    /// In an octal game, a split of a heap of 2·(n₀ + p) + t or more has a part of at least n₀ + p.
    /// By induction, p can be taken from that part without changing its value, which gives a split
    /// of the heap that is p smaller; and the other way round. The same goes for a move that leaves
    /// one heap. So the two heaps have options of the same values.
    ///
    /// In a subtraction game, a value follows from the t before it, so t repeats in a row go on.
    ///
    /// A sum that saturates is far above what [`recompute`] accepts.
    pub(crate) fn heaps_needed(self, rule: &Rule) -> Result<u64, Flaw> {
        rule.validate()?;
        if self.period == 0 {
            return Err(Flaw::NoPeriod);
        }
        let repeating = match rule {
            // Guy and Smith (1956). Their induction fails from heap 0, which is no part of a split.
            Rule::Octal(_) => self.preperiod.max(1).saturating_add(self.period).saturating_mul(2),
            Rule::Subtract(_) => self.preperiod.saturating_add(self.period),
            _ => return Err(Flaw::NoTheorem),
        };
        Ok(repeating.saturating_add(rule.widest_take().ok_or(Flaw::NoTheorem)?))
    }

    /// The least period of a sequence divides every other, and all have the same preperiod.
    pub(crate) fn check_leastness<T: PartialEq>(self, values: &[T]) -> Result<(), Flaw> {
        if self.preperiod.checked_add(self.period) != Some(values.len() as u64) {
            return Err(Flaw::WrongLength);
        }
        let (before, cycle) = values.split_at(self.preperiod as usize);
        if cycle.is_empty() {
            return Err(Flaw::NoPeriod);
        }
        // These are the heap before the preperiod, and the heap one period after it.
        if before.last() == cycle.last() {
            return Err(Flaw::EarlierStart);
        }
        // A cycle repeats after a divisor of its length just if that shift maps it onto itself.
        let mut divisors = (1..cycle.len()).filter(|&shift| cycle.len().is_multiple_of(shift));
        let shorter = divisors.find(|&shift| cycle.starts_with(&cycle[shift..]));
        shorter.map_or(Ok(()), |period| Err(Flaw::ShorterPeriod(period as u64)))
    }
}
