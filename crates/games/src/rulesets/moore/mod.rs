//! Moore's Nim (1910).

mod options;
mod winning;

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_proof::game as proof;

use super::Nim;
use crate::Error;
use crate::part::typed::takings;
use crate::part::{
    Explanation, MisereTheory, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk,
    nim_sum, spell,
};
use crate::search::{Convention, Solver};
use options::Rules;

/// A search of this many moves takes a moment.
const QUICK_MOVES: f64 = 3e7;
const BYTES_PER_POSITION: f64 = 64.0;

/// Take any numbers of tokens from up to a given number of heaps.
pub(crate) struct Moore {
    heaps: Vec<u64>,
    rules: Rc<Rules>,
    solver: Rc<RefCell<Solver<Rules>>>,
}

impl Moore {
    pub(crate) fn new(most: u64, heaps: Vec<u64>, budget: &Budget) -> Self {
        let solver = Solver::new(Rules { most }, Convention::Normal, budget);
        Self { heaps, rules: Rc::new(Rules { most }), solver: Rc::new(RefCell::new(solver)) }
    }

    fn leave(&self, heaps: &[u64]) -> PartMove {
        let changed =
            || (1..).zip(self.heaps.iter().zip(heaps)).filter(|(_, (old, new))| old != new);
        let takings: Vec<_> =
            changed().map(|(heap, (old, new))| format!("{} from heap {heap}", old - new)).collect();
        let rules = self.rules.clone();
        let solver = self.solver.clone();
        PartMove::new(
            format!("take {}", takings.join(" and ")),
            changed().map(|(heap, (_, &new))| Touch::Heap { heap, leaves: vec![new] }).collect(),
            Rc::new(Self { heaps: heaps.to_vec(), rules, solver }),
        )
    }

    fn is_lost_in(&self, convention: Convention) -> bool {
        let column = |bit| self.heaps.iter().map(|heap| heap >> bit & 1).sum::<u64>();
        let residue = |bit| column(bit) % (self.rules.most + 1);
        let lowest = winning::lowest_residue(&self.heaps, convention);
        residue(0) == lowest && (1..u64::BITS).all(|bit| residue(bit) == 0)
    }

    fn winning_moves_in(&self, convention: Convention, visit: Visit<'_, PartMove>) -> Walk {
        let visit = &mut |heaps: &[u64]| visit(self.leave(heaps));
        winning::options(&self.heaps, self.rules.most, convention, visit)
    }

    /// A low estimate of the positions within reach, which is exact if the heaps are equal.
    fn positions(&self) -> f64 {
        let mut heaps = self.heaps.clone();
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        heaps.into_iter().zip(1..).map(|(heap, nth)| 1.0 + heap as f64 / f64::from(nth)).product()
    }

    fn check_searchable(&self, budget: &Budget) -> Result<(), Error> {
        Ok(budget.check_memory((self.positions() * BYTES_PER_POSITION) as u64)?)
    }

    /// The sentence that says what to leave, if every winning move falls under the exception.
    ///
    /// A lost position with a heap above 1 has more than `most` of them, since its highest column
    /// must balance. No move enlarges a heap, so with fewer a winning move leaves none.
    fn misere_advice(&self) -> String {
        let most = self.rules.most;
        let large_heaps = self.heaps.iter().filter(|&&heap| heap > 1).count() as u64;
        if self.heaps.iter().all(|&heap| heap == 0) {
            " Here there is no move, which in misère play wins.".into()
        } else if large_heaps > most || self.is_lost_in(Convention::Misere) {
            String::new()
        } else if most == 1 {
            " Here the way to win is to leave an odd number of single tokens, and nothing else."
                .into()
        } else {
            let modulus = most + 1;
            format!(
                " Here the way to win is to leave only single tokens, 1 more than a multiple of \
                 {modulus}."
            )
        }
    }

    fn explain_columns(&self, exception: &str) -> Explanation {
        let modulus = self.rules.most + 1;
        let text = format!(
            "Alone, a position of Moore's Nim is lost exactly when the ones in each binary \
             column number a multiple of {modulus}.{exception}"
        );
        Explanation { modulus, ..Explanation::of_heaps(text, &self.heaps) }
    }
}

impl Part for Moore {
    fn arguments(&self) -> Vec<String> {
        spell(format!("moore:{}", self.rules.most), &self.heaps)
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.rules.options(&self.heaps, &mut |heaps| visit(self.leave(heaps)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&self.rules, self.heaps.clone())?])
    }

    fn value(&self, budget: &Budget) -> Result<u64, Error> {
        if let Some(heaps) = self.nim_heaps() {
            return Ok(nim_sum(heaps));
        }
        if self.is_lost_in(Convention::Normal) {
            return Ok(0);
        }
        self.check_searchable(budget)?;
        let value = self.solver.borrow_mut().grundy(std::slice::from_ref(&self.heaps))?;
        Ok(value.expect("every move takes tokens, so play ends"))
    }

    fn has_value(&self, value: u64, budget: &Budget) -> Result<bool, Error> {
        Ok(if value == 0 {
            self.is_lost_in(Convention::Normal)
        } else {
            self.value(budget)? == value
        })
    }

    fn picture(&self) -> Picture {
        let caption = Some(format!("a move may take from up to {} of the heaps", self.rules.most));
        Picture::Heaps { noun: "heap", sizes: self.heaps.clone(), caption }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let position = proof::Moore { most: self.rules.most, heaps: self.heaps.clone() };
        Ok(Statement::by_theorem(proof::Position::Moore(position), "Moore"))
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        if value == 0 {
            return self.winning_moves_in(Convention::Normal, visit);
        }
        if self.rules.most == 1 {
            return Nim::takings_to(&self.heaps, value).try_for_each(|(index, count)| {
                let mut heaps = self.heaps.clone();
                heaps[index] -= count;
                visit(self.leave(&heaps))
            });
        }
        if self.nim_heaps().is_some() {
            return options::with_total(&self.heaps, value, &mut |heaps| visit(self.leave(heaps)));
        }
        self.check_searchable(budget)?;
        self.moves(budget, &mut |option| {
            budget.check()?;
            if option.to.has_value(value, budget)? { visit(option) } else { Ok(()) }
        })
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let takings = takings(text, &self.heaps, "heap", "take 1 from heap 1 and 3 from heap 2")?;
        if takings.len() as u64 > self.rules.most {
            let most = self.rules.most;
            return Err(Error::invalid(format!("a move takes from at most {most} of the heaps")));
        }
        let mut heaps = self.heaps.clone();
        for (index, count) in takings {
            heaps[index] -= count;
        }
        Ok(self.leave(&heaps))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(self.explain_columns(""))
    }

    fn has_outcome_only(&self, is_alone: bool) -> bool {
        // No position has more moves than there are positions, up to the order of the heaps.
        is_alone || (self.nim_heaps().is_none() && self.positions().powi(2) > QUICK_MOVES)
    }

    fn nim_heaps(&self) -> Option<Vec<u64>> {
        if self.rules.most == 1 {
            return Some(self.heaps.clone());
        }
        // If every heap may change at once, only their total matters.
        let total = self.heaps.iter().try_fold(0_u64, |total, &heap| total.checked_add(heap))?;
        let live = self.heaps.iter().filter(|&&heap| heap > 0).count();
        (live as u64 <= self.rules.most).then(|| vec![total])
    }

    fn explain_nim_heaps(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(if self.rules.most == 1 {
            let text = "A move takes from one heap, as in Nim, so a heap is worth its size.";
            Explanation::of_heaps(text, &self.heaps)
        } else {
            Explanation::new(
                "A move may take from all the heaps that have tokens, so they are worth their total.",
            )
        })
    }

    fn misere_theory(&self) -> Option<&dyn MisereTheory> {
        Some(self)
    }
}

impl MisereTheory for Moore {
    fn is_lost(&self) -> bool {
        self.is_lost_in(Convention::Misere)
    }

    fn winning_moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.winning_moves_in(Convention::Misere, visit)
    }

    fn explain(&self) -> Explanation {
        let exception = " Misère play differs only when no heap exceeds 1: then the ones must \
                         number 1 more than such a multiple.";
        self.explain_columns(&format!("{exception}{}", self.misere_advice()))
    }

    fn theorem(&self) -> proof::Theorem {
        proof::Theorem::named("Moore")
    }
}
