//! Finding a period in a table of values, and knowing when the table proves it.
//!
//! **Octal games** (Guy and Smith, "The G-values of various games", 1956). Let t be the most tokens
//! that a move takes, and n0 ≥ 1. If G(n + p) = G(n) for n0 ≤ n < 2·n0 + p + t, it holds for ever.
//!
//! The proof is by induction on n. From n ≥ 2·n0 + p + t on, a move from n + p leaves at least
//! 2·(n0 + p) tokens, so its larger heap has at least n0 + p. Taking p from that heap keeps its
//! value, and gives a move from n. Likewise a move from n leaves a heap of at least n0, to which p
//! can be added. So the two heaps have options of the same values.
//!
//! With n0 = 0 the shortened heap could be empty, and the move no longer a split: 0.04 would seem
//! to have period 1, though G(4) = 1. In Grundy's game the two heaps could become equal, and an
//! infinite subtraction set has no t, so for those a table proves nothing.
//!
//! **Finite subtraction sets.** Each value follows from the t values before it, so once t values in
//! a row repeat, all later ones do.

use hardnut_budget::{Budget, Meter, Stop};

use super::game::{Family, HeapGame};
use super::table::GrundyCell;
use crate::support::{Periodicity, Repetition};

impl Periodicity {
    /// A repetition that is only seen in the later half of `values`, which begin at heap `first`.
    pub fn observed_in(values: &[u32], first: u64) -> Option<Self> {
        observed(values).map(|seen| Self { preperiod: first + seen.preperiod, ..seen })
    }

    /// How many values must show this repetition before it is certain to last, if a theorem says.
    fn values_needed(self, game: &HeapGame) -> Option<u64> {
        match &game.0 {
            // The last comparison is of heap 2·n0 + p + t − 1 with the heap p beyond it.
            Family::Octal(digits) => {
                let most_taken = digits.len() as u64 - 1;
                Some(2 * self.preperiod.max(1) + 2 * self.period + most_taken)
            }
            // A take is below 2^63, and so are the other two together, which a table holds.
            Family::Subtract(set) => Some(self.preperiod + self.period + set.last()?),
            _ => None,
        }
    }
}

/// The repetition that `values` end in, if it is long enough that a proof may be near. O(n).
///
/// For an octal game that means the last quarter, which repeats whenever a table half as long
/// again would prove a period. The period is the least by which that stretch repeats.
pub(super) fn candidate<T: GrundyCell>(
    game: &HeapGame,
    values: &[T],
    meter: &mut Meter,
) -> Result<Option<Repetition>, Stop> {
    let stretch = match &game.0 {
        Family::Subtract(set) => usize::try_from(set[set.len() - 1]).unwrap_or(usize::MAX),
        Family::Octal(_) => values.len().div_ceil(4),
        _ => return Ok(None),
    };
    Ok(repetition(values, stretch, meter)?.and_then(|periodicity| {
        Some(Repetition { periodicity, values_needed: periodicity.values_needed(game)? })
    }))
}

/// A repetition that fills the later half of `values` and shows three times over. O(n).
pub(super) fn observed<T: GrundyCell>(values: &[T]) -> Option<Periodicity> {
    const FEWEST_VALUES: usize = 16;
    let found = repetition(values, values.len().div_ceil(2), &mut Budget::new().meter()).ok()??;
    let shown = found.preperiod + 3 * found.period;
    (values.len() >= FEWEST_VALUES.max(shown as usize)).then_some(found)
}

/// The least period by which the last `stretch` values repeat, and how far back that period holds.
fn repetition<T: GrundyCell>(
    values: &[T],
    stretch: usize,
    meter: &mut Meter,
) -> Result<Option<Periodicity>, Stop> {
    Ok(least_shift(values, stretch, meter)?.map(|period| {
        let last_change = values.iter().zip(&values[period..]).rposition(|(a, b)| a != b);
        let preperiod = last_change.map_or(0, |heap| heap as u64 + 1);
        Periodicity { period: period as u64, preperiod }
    }))
}

/// The least distance back at which the last `length` values occur again (Karp and Rabin, 1987).
///
/// The hash of a window w is Σ w\[i\] · BASE^i modulo 2^64. Sliding it one heap back multiplies
/// that by BASE, adds the value that enters, and removes the one that leaves, which by then weighs
/// BASE^length. Windows with equal hashes are compared in full, so a collision only costs time.
fn least_shift<T: GrundyCell>(
    values: &[T],
    length: usize,
    meter: &mut Meter,
) -> Result<Option<usize>, Stop> {
    // Any odd number with well-mixed bits would do. This is 2^64 over the golden ratio.
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let Some(start) = values.len().checked_sub(length) else { return Ok(None) };
    let tail = &values[start..];
    let prepend = |hash: u64, value: T| hash.wrapping_mul(BASE).wrapping_add(value.get() as u64);
    let mut wanted = 0;
    let mut leaving_weight = 1u64;
    for &value in tail.iter().rev() {
        wanted = prepend(wanted, value);
        leaving_weight = leaving_weight.wrapping_mul(BASE);
    }
    let mut hash = wanted;
    let entering_and_leaving = values[..start].iter().rev().zip(values.iter().rev());
    for (shift, (&entering, &leaving)) in (1..).zip(entering_and_leaving) {
        let leaving = leaving_weight.wrapping_mul(leaving.get() as u64);
        hash = prepend(hash, entering).wrapping_sub(leaving);
        if hash == wanted && values[start - shift..][..length] == *tail {
            return Ok(Some(shift));
        }
        if shift % 4096 == 0 {
            meter.spend(4096)?;
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rolling_hash_finds_what_comparing_every_shift_finds() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..2000 {
            let values: Vec<u8> = (0..random.usize(1..40)).map(|_| random.u8(0..2)).collect();
            let end = values.len();
            let length = random.usize(1..8);
            let expected = (1..=end.saturating_sub(length))
                .find(|shift| values[..end - shift].ends_with(&values[end - length..]));
            assert_eq!(least_shift(&values, length, &mut Budget::new().meter()), Ok(expected));
        }
    }
}
