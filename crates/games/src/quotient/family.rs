//! What a quotient needs to know of a game on heaps.

use hardnut_budget::{Meter, Stop};
use hardnut_proof::period::Rule;

use crate::support::Repetition;

/// The heaps of all sizes of one game, in which a move takes tokens and may split the rest in two.
pub(crate) trait HeapFamily {
    /// The one spelling of the game.
    fn name(&self) -> String;

    /// Whether any move leaves two heaps.
    fn splits(&self) -> bool;

    /// The moves of heaps below `end`.
    fn takes(&self, end: usize) -> Takes;

    /// The rules of heaps below `end`, as a certificate states them.
    fn stated(&self, end: usize) -> Rule;

    /// The repetition that the `labels` of heaps 0, 1, 2, … end in, if a theorem could prove that
    /// it lasts. A heap's label must follow from the set of its options' labels.
    fn repetition(&self, labels: &[u16], meter: &mut Meter) -> Result<Option<Repetition>, Stop>;
}

/// The numbers of tokens that a move may take, by what it leaves. Each list ascends.
#[derive(Debug, Default)]
pub(crate) struct Takes {
    pub leaving_nothing: Vec<usize>,
    pub leaving_one: Vec<usize>,
    pub leaving_two: Vec<usize>,
    /// Whether the two heaps must differ in size.
    pub unequal: bool,
}

impl Takes {
    /// The largest that the smaller part can be when `rest` tokens are split in two.
    pub fn widest_split(&self, rest: usize) -> usize {
        rest.saturating_sub(usize::from(self.unequal)) / 2
    }

    /// Shows `visit` the two heaps that each move leaves, with 0 for none, and counts the moves.
    #[inline]
    pub(super) fn options(&self, heap: usize, mut visit: impl FnMut(usize, usize)) -> usize {
        let mut count = 0;
        if self.leaving_nothing.binary_search(&heap).is_ok() {
            visit(0, 0);
            count += 1;
        }
        for &take in self.leaving_one.iter().take_while(|&&take| take < heap) {
            visit(0, heap - take);
            count += 1;
        }
        for &take in self.leaving_two.iter().take_while(|&&take| take < heap) {
            let rest = heap - take;
            (1..self.widest_split(rest) + 1).for_each(|smaller| visit(smaller, rest - smaller));
            count += self.widest_split(rest);
        }
        count
    }
}

/// Nim, for the heaps that stand beside those of other games.
pub(crate) struct Nim;

impl HeapFamily for Nim {
    fn name(&self) -> String {
        "nim".to_owned()
    }

    fn splits(&self) -> bool {
        false
    }

    fn takes(&self, end: usize) -> Takes {
        let all = Vec::from_iter(1..end);
        Takes { leaving_nothing: all.clone(), leaving_one: all, ..Takes::default() }
    }

    fn stated(&self, end: usize) -> Rule {
        Rule::Subtract((1..end.max(2) as u64).collect())
    }

    fn repetition(&self, _: &[u16], _: &mut Meter) -> Result<Option<Repetition>, Stop> {
        Ok(None)
    }
}
