//! Certificates of kind `quotient`: the misère quotient of a heap game, or of its first heaps.
//!
//! Each heap has a class in a [`Monoid`], and `outcomes` checks that a sum of heaps is lost just if
//! the product of their classes is. The monoid is the quotient itself, and not merely large enough,
//! if the heaps generate it and no two classes play alike. Certificates of kind `game` use the same
//! check, for heaps of several games together.

mod monoid;
mod outcomes;

use serde::{Deserialize, Serialize};

pub use monoid::{Class, Monoid};

use crate::period::{self, Rule};
use crate::{Rejection, Watch};

/// The quotient has this size. It is that of all heaps if there is a period, and else of the heaps
/// up to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The number of classes.
    pub order: usize,
    /// The number of lost classes.
    pub p_count: usize,
    /// The least distance after which the classes of heaps repeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The first heap that is part of the repetition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// The largest heap, if there is no period.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<u64>,
}

/// The quotient itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// Its classes.
    pub monoid: Monoid,
    /// Those of the heaps below `preperiod + period`, or up to `to`.
    pub classes: Vec<Class>,
}

/// The classes of the heaps of one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeapMap {
    /// The game.
    pub rule: Rule,
    /// The classes of heaps 0, 1, 2 and so on.
    pub classes: Vec<Class>,
    /// If given, so many of the last classes repeat for ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
}

/// Why a quotient does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A list is of the wrong length or order, or names a class that is not there.
    #[error("the lists of the quotient do not fit its order")]
    NoClass,
    /// The order of two generators matters.
    #[error("the generators of the quotient do not commute")]
    NotCommutative,
    /// A class is no product of generators, or a generator is the class of no heap.
    #[error("the quotient has a class that no sum of heaps has")]
    NotGenerated,
    /// This class plays like an earlier one.
    #[error("class {0} has the same outcomes as an earlier class, so the quotient is smaller")]
    NotReduced(Class),
    /// Class 0 is lost, or a heap with no move has another.
    #[error("a sum with no move must have class 0, which must not be lost")]
    LostWithoutMove,
    /// This heap has a move that the lost classes rule out.
    #[error("a move in a heap of {0} leads from a lost class to a lost class")]
    LostToLost(u64),
    /// This class should be lost for some of its sums.
    #[error("a sum of class {0}, which is not lost, has no move into a lost class")]
    NoWinningMove(Class),
    /// A heap of the problem has no class.
    #[error("the quotient gives no class to a heap of {0}")]
    HeapNotMapped(u64),
    /// The quotient holds, but its numbers are others.
    #[error("the claim does not give the size and the extent of the quotient in the proof")]
    OtherClaim,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}

impl crate::Claim for Claim {
    const KIND: &'static str = "quotient";
    type Problem = Rule;
    type Proof = Proof;

    fn check(
        &self,
        rule: &Rule,
        Proof { monoid, classes }: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        let Self { order, p_count, .. } = *self;
        let extent = match (self.period, self.preperiod, self.to) {
            (Some(period), Some(preperiod), None) => {
                let repetition = period::Claim { period, preperiod };
                repetition.check_leastness(classes).map_err(Rejection::flawed)?;
                format!(
                    ", and the classes of heaps repeat with period {period} from heap {preperiod} \
                     on, for ever"
                )
            }
            (None, None, Some(to)) if to.checked_add(1) == Some(classes.len() as u64) => {
                format!(", for sums of heaps up to {to}")
            }
            _ => return Err(Flaw::OtherClaim.into()),
        };
        if (order, p_count) != (monoid.order, monoid.lost.len()) {
            return Err(Flaw::OtherClaim.into());
        }
        let products = monoid.products(watch)?;
        let map = HeapMap { rule: rule.clone(), classes: classes.clone(), period: self.period };
        outcomes::verify(&products, &[map], watch)?;
        for generator in &monoid.generators {
            watch.spend(classes.len() as u64)?;
            if !classes.contains(&generator[0]) {
                return Err(Flaw::NotGenerated.into());
            }
        }
        products.require_distinct(watch)?;
        Ok(format!(
            "The misère quotient of {rule} has order {order}, with {p_count} of its classes \
             lost{extent}."
        ))
    }
}

impl HeapMap {
    /// The class of `heap`, if it has one. The period must have been checked.
    fn class(&self, heap: u64) -> Option<Class> {
        let listed = self.classes.len() as u64;
        let heap = match self.period {
            Some(period) if heap >= listed => listed - period + (heap - listed) % period,
            _ => heap,
        };
        self.classes.get(usize::try_from(heap).ok()?).copied()
    }

    /// How many heaps must be right for all that have a class to be so.
    fn heaps_to_check(&self) -> Result<u64, Rejection> {
        self.rule.validate().map_err(Rejection::flawed)?;
        let listed = self.classes.len() as u64;
        let Some(period) = self.period else { return Ok(listed) };
        let preperiod = listed.checked_sub(period).ok_or(Flaw::NoClass)?;
        period::Claim { period, preperiod }.heaps_needed(&self.rule).map_err(Rejection::flawed)
    }
}

/// Whether a sum of heaps is lost in misère play. Each comes with its rule, or with none in Nim.
pub(crate) fn is_lost(
    monoid: &Monoid,
    maps: &[HeapMap],
    heaps: &[(Option<&Rule>, u64)],
    watch: &mut Watch<'_>,
) -> Result<bool, Rejection> {
    let products = monoid.products(watch)?;
    outcomes::verify(&products, maps, watch)?;
    let mut product = 0;
    for &(rule, heap) in heaps.iter().filter(|&&(_, heap)| heap > 0) {
        watch.spend(maps.len() as u64)?;
        let is_its_game =
            |map: &&HeapMap| rule.map_or(map.rule.is_nim_up_to(heap), |rule| *rule == map.rule);
        let class = maps.iter().filter(is_its_game).find_map(|map| map.class(heap));
        product = products.of(product, class.ok_or(Flaw::HeapNotMapped(heap))?);
    }
    Ok(products.is_lost(product))
}
