//! Task A-III-2 of the 30th Slovak Olympiad in Informatics: k numbers are missing from 1..n.
//!
//! The range is split k ways into temporary files. Since the numbers are distinct, a part whose
//! count equals its length is complete, so at most k parts survive a round, and the rounds shrink
//! geometrically: at most 3n numbers are read and 3n written, in O(k) memory.
//!
//! In detail, for k ≥ 2: the input has under n numbers. After r splits, at most k parts of n / k^r
//! numbers each are read. The sum is n + n·(1 + 1/k + 1/k² + …) = n·(2 + 1/(k − 1)) ≤ 3n, and a
//! number is written only after it was read. For k = 1 the range is halved, which gives 2n.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use hardnut_budget::Budget;
use hardnut_input::{Numbers, Source};

use crate::Error;
use crate::spill::{Cuts, Part, Scratch, Splitter, Stats};
use crate::tally::Tally;
use crate::tally::key::Key;

/// The widest split. A larger k still keeps the bound of 3n, for any n below 4·10^12.
// Such a k finishes ranges of 64·4096 numbers in memory, and two splits divide by 4096². So up to
// n = 2^42, no number is read more than three times.
pub const MAX_FAN_OUT: u64 = 4096;

/// A range is finished in memory once its bitmap would take no more words than there are answers.
const BITS_PER_MISSING_NUMBER: u64 = 64;

/// The input is handed on, and the budget checked, after this many: a constant, for O(k) memory.
const NUMBERS_IN_A_CHUNK: u64 = 1024;

/// The answer to the task.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cleaned {
    /// The missing numbers, ascending.
    pub missing: Vec<RangeInclusive<u64>>,
    /// What finding them cost.
    pub stats: Stats,
}

/// Reads `n k` and then n − k distinct numbers from 1..n, and finds the other k.
///
/// `fan_out` replaces the k of the k-way split, within 2 and [`MAX_FAN_OUT`]. A number that
/// appears twice is an error: where the counts hide it, a checksum under a random key finds it.
pub fn spring_cleaning(
    source: Source,
    fan_out: Option<u64>,
    budget: &Budget,
) -> Result<Cleaned, Error> {
    let file = source.name().to_owned();
    let mut numbers = Numbers::new(source, None)?;
    let n = numbers.number("the number n", 0..=u64::MAX)?;
    let k = numbers.number("the count k", 0..=n)?;
    let mut search = Search {
        file,
        ways: fan_out.unwrap_or(k).clamp(2, MAX_FAN_OUT),
        longest_in_memory: k.max(1).saturating_mul(BITS_PER_MISSING_NUMBER),
        scratch: Scratch::new(budget),
        pending: Vec::new(),
        missing: Vec::new(),
    };
    let mut checksum = Checksum::new();
    search.examine(1, n.into(), |visit| {
        let mut chunk = Vec::new();
        for left in (0..n - k).rev() {
            let number = numbers.number("a number", 1..=n)?;
            checksum.add(number);
            chunk.push(number.into());
            // `left` ends at 0, so the last chunk is handed on too.
            if left.is_multiple_of(NUMBERS_IN_A_CHUNK) {
                budget.check()?;
                visit(&chunk)?;
                chunk.clear();
            }
        }
        Ok(numbers.finish(&format!("the n − k = {} numbers", n - k))?)
    })?;
    search.scratch.count_reads(n - k);
    while let Some((first, last, part)) = search.pending.pop() {
        search.examine(first, last, move |visit| part.for_each_chunk(|numbers| visit(numbers)))?;
    }
    // Without a split, every number was counted by itself, and a repeat has been seen already.
    if n > search.longest_in_memory && !checksum.accounts_for(n, &search.missing, budget)? {
        return Err(search.repeated("some number"));
    }
    Ok(Cleaned { missing: search.missing, stats: search.scratch.stats() })
}

/// A depth-first search of the ranges, from the lowest up. They are held as keys, whose 128 bits
/// have room for `last + 1` even where n is `u64::MAX`.
struct Search {
    file: String,
    /// The fan-out of a split, at least 2.
    ways: u64,
    /// A range of up to this length is not split.
    longest_in_memory: u64,
    scratch: Scratch,
    /// The incomplete parts with their ranges, the lowest last.
    pending: Vec<(Key, Key, Part)>,
    /// Ascending, and below every range of `pending`.
    missing: Vec<RangeInclusive<u64>>,
}

type Visit<'a> = &'a mut dyn FnMut(&[Key]) -> Result<(), Error>;

impl Search {
    /// Finishes or splits `first..=last`, whose numbers `read` supplies.
    fn examine(
        &mut self,
        first: Key,
        last: Key,
        read: impl FnOnce(Visit) -> Result<(), Error>,
    ) -> Result<(), Error> {
        debug_assert!(1 <= first && first <= last + 1 && last <= Key::from(u64::MAX));
        let length = (last + 1 - first) as u64;
        if length <= self.longest_in_memory {
            // Two bits a number, since the pages at both ends may reach beyond the range.
            let mut tally = Tally::new(length / 4);
            read(&mut |numbers| {
                tally.add(numbers);
                Ok(())
            })?;
            return self.list_missing(first, last, tally);
        }
        let part_length = length.div_ceil(self.ways);
        // Rounding the length up may leave fewer parts than ways: 9 numbers in 4 ways give 3 of 3.
        let ways = length.div_ceil(part_length) as usize;
        let mut splitter =
            Splitter::new(Cuts::Even { first, length: part_length, ways }, 0, &self.scratch);
        read(&mut |numbers| splitter.add(numbers))?;
        for (index, part) in splitter.finish()?.into_iter().enumerate().rev() {
            let start = first + index as Key * Key::from(part_length);
            let end = last.min(start + Key::from(part_length) - 1);
            debug_assert!(part.count == 0 || (start <= part.lowest && part.highest <= end));
            // A part with as many numbers as places is dropped unread. If it holds a repeat and a
            // hole, only the checksum can tell.
            let places = end + 1 - start;
            if Key::from(part.count) > places {
                return Err(self.repeated(&format!("some number from {start} to {end}")));
            } else if Key::from(part.count) < places {
                self.pending.push((start, end, part));
            }
        }
        Ok(())
    }

    fn list_missing(&mut self, first: Key, last: Key, tally: Tally) -> Result<(), Error> {
        let mut next = first;
        let budget = self.scratch.budget().clone();
        Tally::drain(vec![tally], &budget, |run| {
            if run.times > 1 {
                return Err(self.repeated(&run.first.to_string()));
            }
            self.note_missing(next, run.first - 1);
            next = run.last + 1;
            Ok(())
        })?;
        self.note_missing(next, last);
        Ok(())
    }

    fn note_missing(&mut self, first: Key, last: Key) {
        if first <= last {
            debug_assert!(self.missing.last().is_none_or(|gap| Key::from(*gap.end()) < first));
            self.missing.push(first as u64..=last as u64);
        }
    }

    fn repeated(&self, number: &str) -> Error {
        let cause = format!(
            "{number} appears twice, but the task promises distinct numbers; \
             `hardnut gaps` takes repeats and lists them"
        );
        hardnut_input::Error::invalid(&self.file, cause).into()
    }
}

/// A sum of keyed, non-linear hashes. Sums and XORs of the numbers themselves would not do:
/// `4 4 7 7` matches `4 5 6 7` in both.
///
/// A hidden repeat comes with a hidden hole, whose hash is in one of the two sums that are compared
/// and not in the other. If the hash were truly random, they would agree with probability 2^−64.
struct Checksum {
    /// Drawn afresh for each run, so that no fixed input can be made to collide.
    keys: [u64; 2],
    /// Modulo 2^64.
    sum: u64,
}

impl Checksum {
    fn new() -> Self {
        let random = RandomState::new();
        Self { keys: [random.hash_one(0), random.hash_one(1)], sum: 0 }
    }

    fn add(&mut self, number: u64) {
        self.sum = self.sum.wrapping_add(self.hash(number));
    }

    /// Whether the numbers added are those of 1..=n that are not `missing`. O(n − k).
    fn accounts_for(
        mut self,
        n: u64,
        missing: &[RangeInclusive<u64>],
        budget: &Budget,
    ) -> Result<bool, Error> {
        let mut previous = 0;
        let mut meter = budget.meter();
        // Each gap follows a stretch of present numbers, and an empty gap after n ends the last.
        let gaps = missing.iter().map(|gap| (*gap.start() - 1, *gap.end()));
        for (last_present, last_missing) in gaps.chain([(n, n)]) {
            // Counted from one less, so that no bound exceeds n.
            for before in previous..last_present {
                meter.spend(1)?;
                self.sum = self.sum.wrapping_sub(self.hash(before + 1));
            }
            previous = last_missing;
        }
        Ok(self.sum == 0)
    }

    /// Two keyed rounds of the SplitMix64 finaliser (Steele, Lea and Flood, 2014). Each step is
    /// a bijection, so two numbers never share a hash.
    fn hash(&self, number: u64) -> u64 {
        self.keys.iter().fold(number, |state, key| {
            let state = state ^ key;
            let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            state ^ (state >> 31)
        })
    }
}
