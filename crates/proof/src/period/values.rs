//! Grundy values by their definition.

use super::rule::Take;
use super::{Flaw, Rule};
use crate::{Rejection, Report, Watch};

/// The values of this many heaps fit in 32 bits. No position is worth more than its longest play
/// has moves, and each move lowers twice the tokens less the heaps, so a heap of n is worth at most
/// 2n.
const MOST_HEAPS: u64 = 1 << 31;

/// A slow machine's pace, for the warning.
const MOVES_A_SECOND: u64 = 1_000_000_000;

/// The values of the first `count` heaps of a valid rule. `accept` sees the table as it grows.
pub(crate) fn recompute(
    rule: &Rule,
    count: u64,
    watch: &mut Watch<'_>,
    mut accept: impl FnMut(&[u32]) -> Result<(), Flaw>,
) -> Result<Vec<u32>, Rejection> {
    refuse_too_many(count)?;
    watch.report(Report::Memory(4 * count))?;
    announce(rule, count, watch)?;
    let mut values = Vec::new();
    let mut takes = Vec::new();
    let mut is_option = vec![false; 2];
    for heap in 0..count {
        let take = rule.take(heap, watch)?;
        if take.may_leave_nothing || take.may_leave_one || take.may_leave_two {
            takes.push(take);
        }
        is_option.fill(false);
        for &take in &takes {
            watch.spend(1 + mark_options(rule, take, &values, &mut is_option))?;
        }
        let value = is_option.iter().take_while(|&&is_option| is_option).count();
        // The XOR of two values is at most twice the larger, so every option has a place, and the
        // last place stays false to end the count above.
        is_option.resize(is_option.len().max(2 * value + 2), false);
        values.push(value as u32);
        watch.spend(1)?;
        accept(&values).map_err(Rejection::flawed)?;
    }
    Ok(values)
}

/// Rejects a check that would need a table of `count` heaps, if none can hold so many.
pub(crate) fn refuse_too_many(count: u64) -> Result<(), Rejection> {
    if count > MOST_HEAPS { Err(Rejection::flawed(Flaw::TooManyHeaps)) } else { Ok(()) }
}

/// Marks what `take` can leave of the heap after those of `values`. Returns how many splits.
fn mark_options(rule: &Rule, take: Take, values: &[u32], is_option: &mut [bool]) -> u64 {
    let rest = values.len() - take.tokens as usize;
    if rest == 0 {
        is_option[0] |= take.may_leave_nothing;
        return 0;
    }
    if take.may_leave_one {
        is_option[values[rest] as usize] = true;
    }
    let splits = if take.may_leave_two { rule.widest_split(rest as u64) } else { 0 };
    // Read from both ends, these pair heap i with heap rest - i.
    let parts = &values[1..rest];
    for (smaller, larger) in parts[..splits as usize].iter().zip(parts.iter().rev()) {
        is_option[(smaller ^ larger) as usize] = true;
    }
    splits
}

/// Estimates the work, and warns if it is long.
fn announce(rule: &Rule, count: u64, watch: &mut Watch<'_>) -> Result<(), Rejection> {
    let moves_a_heap = match rule {
        Rule::Octal(code) => {
            let splitting = code.bytes().filter(|&digit| digit >= b'4').count() as u64;
            splitting.saturating_mul(count / 4).saturating_add(code.len() as u64)
        }
        Rule::Grundy => count / 4,
        Rule::Subtract(set) => set.len() as u64,
        Rule::SubtractSquares => count.isqrt(),
        Rule::SubtractPrimes => count / u64::from(count.max(2).ilog2()),
        Rule::SubtractPowers(_) => 32,
    };
    let moves = moves_a_heap.saturating_mul(count);
    watch.expect(moves.max(1));
    let duration = match moves / MOVES_A_SECOND {
        0..2 => return Ok(()),
        seconds @ ..120 => format!("{seconds} seconds"),
        seconds @ ..7200 => format!("{} minutes", seconds / 60),
        seconds => format!("{} hours", seconds / 3600),
    };
    watch.report(Report::Warning(&format!(
        "This check recomputes {count} values move by move, which may take about {duration}."
    )))
}
