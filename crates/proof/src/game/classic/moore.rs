use serde::{Deserialize, Serialize};

use crate::game::ruleset::require;
use crate::game::{Options, Piece, Ruleset, Theorem, Worth};
use crate::{Rejection, Watch};

const THEOREM: &str = "Moore";

/// A move takes any numbers of tokens from up to `most` heaps (Moore, 1910).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moore {
    /// The most heaps that a move may change.
    pub most: u64,
    /// The sizes of the heaps.
    pub heaps: Vec<u64>,
}

impl Moore {
    /// The ones in a binary column, modulo one more than `most`, which `start` has shown to fit.
    fn column(&self, bit: u32) -> u64 {
        self.heaps.iter().map(|heap| heap >> bit & 1).sum::<u64>() % (self.most + 1)
    }

    /// Moore's theorem: just these positions are lost.
    ///
    /// In the highest column that a move changes, it clears from 1 to `most` ones, so it unbalances
    /// a balanced position. Any other can be balanced, column by column from the top.
    fn is_balanced(&self) -> bool {
        (0..u64::BITS).all(|bit| self.column(bit) == 0)
    }
}

impl Ruleset for Moore {
    fn describe(&self) -> String {
        format!("Moore's Nim on up to {} of the heaps {:?}", self.most, self.heaps)
    }

    fn start(&self, _: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        require((1..u64::MAX).contains(&self.most), "the number of heaps a move is out of range")?;
        Ok(vec![sorted(&self.heaps)])
    }

    fn options(&self, heaps: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        // Each entry is the heaps so far, the first that may still change, and how many may.
        let mut unfinished = vec![(heaps.to_vec(), 0, self.most)];
        while let Some((before, first, may_change)) = unfinished.pop() {
            for place in first..heaps.len() {
                for left in 0..heaps[place] {
                    let mut after = before.clone();
                    after[place] = left;
                    out.add(vec![sorted(&after)])?;
                    if may_change > 1 {
                        unfinished.push((after, place + 1, may_change - 1));
                    }
                }
            }
        }
        Ok(())
    }

    fn by_theorem(&self, theorem: &Theorem, _: &mut Watch<'_>) -> Result<Worth, Rejection> {
        theorem.must_be(THEOREM)?;
        Ok(Worth::IsZero(self.is_balanced()))
    }

    fn is_lost_in_misere(&self, theorem: &Theorem, _: &mut Watch<'_>) -> Result<bool, Rejection> {
        theorem.must_be(THEOREM)?;
        // With no heap above 1, a move takes from 1 to `most` heaps: Bachet's game on their number.
        let all_small = self.heaps.iter().all(|&heap| heap <= 1);
        Ok(if all_small { self.column(0) == 1 } else { self.is_balanced() })
    }

    fn nim_heaps(&self) -> Option<Vec<u64>> {
        if self.most == 1 {
            return Some(self.heaps.clone());
        }
        // If every heap may change at once, only their total matters.
        let total = self.heaps.iter().try_fold(0_u64, |total, &heap| total.checked_add(heap))?;
        (sorted(&self.heaps).len() as u64 <= self.most).then(|| vec![total])
    }
}

fn sorted(heaps: &[u64]) -> Piece {
    let mut heaps: Vec<_> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    heaps
}
