//! Misère play, where Grundy values do not add.
//!
//! | The sum | The method |
//! |---|---|
//! | Nim in disguise, or a lone part with a theory of its own | `bouton`, or that theory |
//! | Heaps of take-and-break games, perhaps beside small ones of Nim | `by_quotient`, or for one heap that never splits `by_outcomes` |
//! | Any other, or one whose quotient is out of reach | `search`, or with cycles `retrograde` |
//!
//! `shared` keeps their tables from one position to the next.

mod bouton;
mod by_outcomes;
mod by_quotient;
mod retrograde;
mod search;
mod shared;

use hardnut_budget::{Effort, Stop, TurnEnd, unless_spent};
use hardnut_proof::game::Proof;

pub(crate) use shared::Shared;

use super::analysis::Method;
use super::{Reason, Sum, VisitMoves};
use crate::Error;
use crate::part::{FamilyHeaps, MisereTheory, Walk};
use crate::quotient::Outcomes;
use crate::search::Outcome;
use bouton::Bouton;
use by_outcomes::ByOutcomes;
use by_quotient::ByQuotient;
use retrograde::Retrograde;
use search::Search;

const NO_MOVE: &str = "There is no move, which in misère play wins.";

/// Too short to notice, and long enough for the whole quotient of Kayles.
const FIRST_TURN: u64 = 1 << 22;

/// The search counts its steps generously, so it gets this many times more for the same time.
const SEARCH_STEPS_PER_STEP: u64 = 2;

/// What a table of outcomes may spend on a period that its own heaps do not need.
const LOOK_AHEAD: u64 = 1 << 24;

/// Splitting a larger heap leads to more sums than any search can hold, so it gets no turns.
const LARGEST_SEARCHED_SPLIT: u64 = 1000;

/// The cheapest method that is exact for `sum`.
pub(super) fn method(sum: &Sum, has_cycles: bool) -> Result<Box<dyn Method + '_>, Error> {
    if let [part] = &sum.parts[..]
        && let Some(theory) = part.misere_theory()
    {
        return Ok(Box::new(OwnTheory { sum, theory }));
    }
    Ok(match sum.nim_heaps() {
        Some(heaps) => Box::new(Bouton { sum, heaps }),
        None if has_cycles => Box::new(Retrograde::find(sum)?),
        None => match heap_table(sum)? {
            Some(table) => table,
            None => Box::new(Search::find(sum)?),
        },
    })
}

/// A method that rests on a table of heaps, and may be asked once that has grown far enough.
pub(super) trait HeapTable: Method {
    /// Grows the table to the heaps of the sum. False if they are out of reach.
    fn advance(&mut self, effort: &mut Effort) -> Result<bool, TurnEnd>;

    /// The proof of the outcome, for a problem that states each part as heaps.
    fn proof(&self) -> Proof;
}

/// The table that solves a sum without cycles, unless there is none or a search is quicker.
///
/// A quotient may take far longer than the search of one position, or never end, and nothing tells
/// which beforehand. So the two take turns of doubling length.
pub(super) fn heap_table(sum: &Sum) -> Result<Option<Box<dyn HeapTable + '_>>, Error> {
    let heaps = sum.family_heaps()?;
    let is_too_large = |heaps: &FamilyHeaps| {
        heaps.family.splits() && heaps.sizes.iter().any(|&size| size > LARGEST_SEARCHED_SPLIT)
    };
    let mut may_search = !heaps.iter().flatten().any(is_too_large);
    let lone_heap = if let [Some(only)] = &heaps[..] { ByOutcomes::new(sum, only) } else { None };
    let mut table: Box<dyn HeapTable> = match lone_heap {
        Some(table) => Box::new(table),
        None => match ByQuotient::new(sum, heaps)? {
            Some(table) => Box::new(table),
            None => return Ok(None),
        },
    };
    let mut turn = FIRST_TURN;
    loop {
        match unless_spent(table.advance(&mut Effort::limited(turn, &sum.budget))) {
            Ok(None) => {}
            Ok(Some(is_reached)) => return Ok(is_reached.then_some(table)),
            Err(Stop::Memory) => {
                sum.shared.forget_heaps();
                return Ok(None);
            }
            Err(stop) => return Err(stop.into()),
        }
        if may_search {
            match Search::within(turn.saturating_mul(SEARCH_STEPS_PER_STEP), sum) {
                Ok(None) => {}
                Ok(Some(_)) => return Ok(None),
                Err(Error::Stopped(Stop::Memory)) => {
                    sum.shared.forget_searches();
                    may_search = false;
                }
                Err(error) => return Err(error),
            }
        }
        turn = turn.saturating_mul(2);
    }
}

/// Whether a search of a sum without cycles ends within `steps`.
pub(super) fn can_be_searched(sum: &Sum, steps: u64) -> Result<bool, Error> {
    match Search::within(steps, sum) {
        Err(Error::Stopped(Stop::Memory)) => {
            sum.shared.forget_searches();
            Ok(false)
        }
        found => Ok(found?.is_some()),
    }
}

/// A smaller size for the largest Nim heap of a sum without cycles, with which it would be lost.
pub(super) fn winning_size(sum: &Sum) -> Result<Option<u64>, Error> {
    Search::find(sum)?.winning_size()
}

/// The end of a reason that rests on the outcomes of the options.
fn conclusion(sum: &Sum, outcome: Outcome) -> Result<&'static str, Error> {
    Ok(match outcome {
        Outcome::Loss => "Every move leaves the opponent a won position.",
        _ if sum.is_over()? => NO_MOVE,
        _ => "Some move leaves the opponent a lost position.",
    })
}

impl Sum {
    /// The heaps of a sum in which every part is Nim in disguise.
    pub(super) fn nim_heaps(&self) -> Option<Vec<u64>> {
        let heaps: Option<Vec<_>> = self.parts.iter().map(|part| part.nim_heaps()).collect();
        heaps.map(|heaps| heaps.concat())
    }

    /// For each part, its heaps if they are of a take-and-break game.
    pub(super) fn family_heaps(&self) -> Result<Vec<Option<FamilyHeaps>>, Error> {
        self.parts.iter().map(|part| part.family_heaps()).collect()
    }

    /// The misère outcomes of all single heaps of this position's game, if it is a take-and-break
    /// game, and its heaps up to this one or a moment's more work prove that they repeat.
    pub fn periodic_outcomes(&self) -> Result<Option<Outcomes>, Error> {
        let [Some(FamilyHeaps { family, sizes })] = &self.family_heaps()?[..] else {
            return Ok(None);
        };
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let grow = |heap: u64, steps: u64| {
            let effort = &mut Effort::limited(steps, &self.budget);
            if family.splits() {
                let quotient = self.shared.quotient(vec![family.clone()], &self.budget)?;
                unless_spent(quotient.borrow_mut().reach(&[heap], effort))?;
                Ok(quotient.borrow().outcomes(0))
            } else {
                let table = self.shared.lone_heap(family.clone(), &self.budget);
                unless_spent(table.borrow_mut().reach(heap, effort))?;
                Ok(table.borrow().outcomes())
            }
        };
        grow(largest, u64::MAX)?;
        grow(u64::MAX, LOOK_AHEAD)
    }
}

struct OwnTheory<'a> {
    sum: &'a Sum,
    theory: &'a dyn MisereTheory,
}

impl Method for OwnTheory<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(self.theory.is_lost())
    }

    fn reason(&self) -> Result<Reason, Error> {
        Ok(Reason::of(self.theory.explain(), Reason::verdict(self.outcome())))
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        self.theory.winning_moves(&self.sum.budget, &mut |option| visit(0, option))
    }
}
