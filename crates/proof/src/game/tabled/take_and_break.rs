//! Octal games, subtraction games and Grundy's game.

use serde::{Deserialize, Serialize};

use crate::game::{Options, Piece, Ruleset, Theorem, Worth};
use crate::period::Flaw::DoesNotRepeat;
use crate::period::{Claim, Rule, recompute, refuse_too_many};
use crate::{Rejection, Report, Watch};

/// A move takes tokens from one heap, and may split the rest in two.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TakeAndBreak {
    /// Which moves there are.
    pub rule: Rule,
    /// The sizes of the heaps.
    pub heaps: Vec<u64>,
}

impl Ruleset for TakeAndBreak {
    fn describe(&self) -> String {
        format!("{} with heaps {:?}", self.rule, self.heaps)
    }

    fn start(&self, _: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        self.rule.validate().map_err(Rejection::flawed)?;
        Ok(self.heaps.iter().filter(|&&heap| heap > 0).map(|&heap| vec![heap]).collect())
    }

    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        let heap = piece[0];
        for take in self.rule.takes(heap.saturating_add(1), out.watch())? {
            let rest = heap - take.tokens;
            if rest == 0 && take.may_leave_nothing {
                out.add(Vec::new())?;
            }
            if rest > 0 && take.may_leave_one {
                out.add(vec![vec![rest]])?;
            }
            if take.may_leave_two {
                for part in 1..=self.rule.widest_split(rest) {
                    out.add(vec![vec![part], vec![rest - part]])?;
                }
            }
        }
        Ok(())
    }

    fn by_theorem(&self, theorem: &Theorem, watch: &mut Watch<'_>) -> Result<Worth, Rejection> {
        let mut heaps = self.heaps.clone();
        let values = match (theorem.name.as_str(), &theorem.numbers[..]) {
            ("recurrence", []) => {
                let count = heaps.iter().max().map_or(0, |largest| largest.saturating_add(1));
                recompute(&self.rule, count, watch, |_| Ok(()))?
            }
            ("periodicity", &[period, preperiod]) => {
                let values = Claim { period, preperiod }.verify(&self.rule, &[], watch)?;
                // `verify` has refused a period of 0, and has the values below preperiod + period.
                for heap in heaps.iter_mut().filter(|heap| **heap > preperiod) {
                    *heap = preperiod + (*heap - preperiod) % period;
                }
                values
            }
            _ => return Err(theorem.unknown()),
        };
        Ok(Worth::Value(heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]).into()))
    }

    /// One heap that never splits stays one heap, so its outcome follows from those of smaller
    /// ones. They repeat for ever for the same reason as Grundy values do.
    fn is_lost_in_misere(
        &self,
        theorem: &Theorem,
        watch: &mut Watch<'_>,
    ) -> Result<bool, Rejection> {
        let heaps: Vec<_> = self.heaps.iter().filter(|&&heap| heap > 0).collect();
        let [&heap] = heaps[..] else { return Err(theorem.unknown()) };
        let (count, repetition) = match (theorem.name.as_str(), &theorem.numbers[..]) {
            ("outcomes", []) => (heap.saturating_add(1), None),
            ("periodic outcomes", &[period, preperiod]) => {
                let claim = Claim { period, preperiod };
                (claim.heaps_needed(&self.rule).map_err(Rejection::flawed)?, Some(claim))
            }
            _ => return Err(theorem.unknown()),
        };
        refuse_too_many(count)?;
        watch.report(Report::Memory(count))?;
        let takes = self.rule.takes(count, watch)?;
        if takes.iter().any(|take| take.may_leave_two) {
            return Err(theorem.unknown());
        }
        let mut is_lost: Vec<bool> = Vec::new();
        for size in 0..count {
            let mut has_move = false;
            let mut can_win = false;
            watch.spend(1)?;
            self.rule.visit_options(&takes, size, watch, |_, left| {
                has_move = true;
                can_win |= is_lost[left as usize];
            })?;
            is_lost.push(has_move && !can_win);
        }
        let Some(Claim { period, preperiod }) = repetition else {
            return Ok(is_lost[heap as usize]);
        };
        let differs = |&size: &u64| is_lost[size as usize] != is_lost[(size - period) as usize];
        if let Some(size) = (preperiod + period..count).find(differs) {
            return Err(Rejection::flawed(DoesNotRepeat(size)));
        }
        let alike = if heap < preperiod { heap } else { preperiod + (heap - preperiod) % period };
        Ok(is_lost[alike as usize])
    }
}
