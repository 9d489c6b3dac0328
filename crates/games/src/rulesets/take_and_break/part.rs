//! Heap games as positions that can be solved, summed and played.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use hardnut_budget::{Budget, steps};
use hardnut_proof::game::{Evidence, Position, TakeAndBreak, Theorem};

use super::game::{Family, LEAVES_NOTHING, LEAVES_ONE_HEAP, LEAVES_TWO_HEAPS};
use super::{HeapGame, NameError, Periodicity, Sequence};
use crate::Error;
use crate::part::independent_heaps::{self, HeapRules, Leaves};
use crate::part::{Part, Statement, Visit, Walk, Words};
use crate::quotient::HeapFamily;
use crate::support::is_prime;

/// The position that `words` spell, if they name a heap game.
pub(crate) fn read(words: &Words<'_>) -> Result<Option<Rc<dyn Part>>, Error> {
    let game: HeapGame = match words.name.parse() {
        Err(NameError::Unknown(_)) => return Ok(None),
        game => game.map_err(Error::invalid)?,
    };
    let rules = Tabled {
        name: words.name.to_ascii_lowercase(),
        largest_heap: words.heaps()?.into_iter().max().unwrap_or(0),
        sequence: words
            .shelf
            .get(&game.to_string(), || Ok(RefCell::new(Sequence::new(game.clone()))))?,
        game,
    };
    independent_heaps::read(Box::new(rules), words).map(Some)
}

struct Tabled {
    name: String,
    game: HeapGame,
    largest_heap: u64,
    sequence: Rc<RefCell<Sequence>>,
}

impl Tabled {
    /// Visits the moves that leave at most one heap, and the ways to split each rest.
    fn walk(
        &self,
        heap: u64,
        visit: Visit<'_, Leaves>,
        mut splits: impl FnMut(u64, Visit<'_, Leaves>) -> Walk,
    ) -> Walk {
        for (take, digit) in self.game.digits(heap) {
            let rest = heap - take;
            if digit & if rest == 0 { LEAVES_NOTHING } else { LEAVES_ONE_HEAP } != 0 {
                visit(Leaves::One(rest))?;
            }
            if digit & LEAVES_TWO_HEAPS != 0 {
                splits(rest, visit)?;
            }
        }
        Ok(())
    }

    fn smaller_parts(&self, rest: u64) -> RangeInclusive<u64> {
        1..=rest.saturating_sub(u64::from(self.game.0 == Family::Grundy)) / 2
    }

    /// The octal digit for taking `take` tokens, found without going through an infinite set.
    fn digit(&self, take: u64) -> u8 {
        let subtraction = |allowed: bool| u8::from(allowed) * (LEAVES_NOTHING | LEAVES_ONE_HEAP);
        match self.game.0 {
            Family::SubtractPrimes => subtraction(is_prime(take)),
            Family::SubtractSquares => subtraction(take > 0 && take.isqrt().pow(2) == take),
            _ => self.game.digits(take).find(|&(at, _)| at == take).map_or(0, |(_, digit)| digit),
        }
    }
}

impl HeapRules for Tabled {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, heap: u64, visit: Visit<'_, Leaves>) -> Walk {
        self.walk(heap, visit, |rest, visit| {
            self.smaller_parts(rest).try_for_each(|part| visit(Leaves::Two(part, rest - part)))
        })
    }

    fn check(&self, heap: u64, leaves: Leaves) -> Result<(), Error> {
        let Some(take) = heap.checked_sub(leaves.heaps().sum()) else {
            return Err(Error::invalid("a heap cannot grow in this game"));
        };
        let (bit, left) = match leaves {
            Leaves::One(0) => (LEAVES_NOTHING, "nothing"),
            Leaves::One(_) => (LEAVES_ONE_HEAP, "one heap"),
            Leaves::Two(..) => (LEAVES_TWO_HEAPS, "two heaps"),
        };
        let name = &self.name;
        Err(Error::invalid(match (&self.game.0, leaves, self.digit(take)) {
            (Family::Grundy, Leaves::Two(a, b), LEAVES_TWO_HEAPS) if a != b => return Ok(()),
            (Family::Grundy, ..) => "a move splits a heap into two unequal heaps".to_owned(),
            (.., digit) if digit & bit != 0 => return Ok(()),
            (.., 0) => format!("{name} has no move that takes {take}"),
            _ => format!("in {name}, a move that takes {take} may not leave {left}"),
        }))
    }

    fn value(&self, heap: u64, budget: &Budget) -> Result<u64, Error> {
        let mut sequence = self.sequence.borrow_mut();
        if sequence.value(heap).is_none() {
            sequence.value_within(self.largest_heap, budget)?;
        }
        Ok(sequence.value_within(heap, budget)?)
    }

    fn options_where(
        &self,
        heap: u64,
        test: &dyn Fn(Leaves) -> Result<bool, Error>,
        repeats: Option<Periodicity>,
        budget: &Budget,
        visit: Visit<'_, Leaves>,
    ) -> Walk {
        let mut meter = budget.meter();
        let visit = &mut |leaves| match leaves {
            Leaves::One(_) if !test(leaves)? => Ok(()),
            _ => visit(leaves),
        };
        self.walk(heap, visit, |rest, visit| {
            let mut last_found = 0;
            for part in self.smaller_parts(rest) {
                meter.spend(steps::LOOKUP)?;
                if test(Leaves::Two(part, rest - part))? {
                    last_found = part;
                    visit(Leaves::Two(part, rest - part))?;
                }
                // Both parts repeat, so a whole period without a find is followed by no other.
                if repeats.is_some_and(|it| part >= it.preperiod.max(last_found) + it.period) {
                    break;
                }
            }
            Ok(())
        })
    }

    fn periodicity(&self) -> Option<Periodicity> {
        self.sequence.borrow().periodicity()
    }

    fn family(&self) -> Option<Rc<dyn HeapFamily>> {
        Some(Rc::new(self.game.clone()))
    }

    fn theory(&self) -> String {
        self.sequence.borrow().theory()
    }

    fn statement(&self, heaps: &[u64], budget: &Budget) -> Result<Statement, Error> {
        self.sequence.borrow_mut().statement(heaps, budget)
    }
}

impl Sequence {
    /// How its values are known, in a sentence or two.
    pub(crate) fn theory(&self) -> String {
        let rule = "A heap's value is the least number that none of its options has.";
        match self.periodicity() {
            Some(Periodicity { period, preperiod }) => format!(
                "{rule} From heap {preperiod} on, the values provably repeat with period {period}."
            ),
            None => rule.to_owned(),
        }
    }

    /// The share of some heaps in a certificate.
    pub(crate) fn statement(&mut self, heaps: &[u64], budget: &Budget) -> Result<Statement, Error> {
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let position = TakeAndBreak { rule: self.game.stated(), heaps: heaps.to_vec() };
        self.value_within(largest, budget)?;
        let theorem = match self.periodicity() {
            Some(Periodicity { period, preperiod }) => {
                Theorem { name: "periodicity".into(), numbers: vec![period, preperiod] }
            }
            None => Theorem::named("recurrence"),
        };
        let evidence = Some(Evidence::Theorem(theorem));
        Ok(Statement { evidence, ..Statement::searched(Position::TakeAndBreak(position)) })
    }
}
