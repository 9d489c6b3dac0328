//! From batches of ids to one sorted tape, within the memory cap.
//!
//! Three quarters of the cap may go to bitmaps, and a quarter to the names of the series. Loose
//! keys get what those leave. There are two ways to make room:
//!
//! - Loose keys that do not fit go to one file. At the end it is sorted by an external distribution
//!   sort (a sample sort): it is split at pivots drawn from a sample, until each part fits a tally.
//! - When the names do not fit, everything so far becomes tapes, and counting starts afresh.
//!
//! Counts add up, so it does not matter on which tapes an id ends: the [`Shelf`] sums them all.
//!
//! For the same reason, each thread may count in a collector of its own. A bitmap that two cores
//! write moves between their caches all the time, which made two threads slower than one. Such
//! *helpers* are added up while they are still bitmaps, since half of some shuffled ids would make
//! a very long tape.

use hardnut_budget::Stop;

use super::key::{Key, MOST_SERIES, key, ranked, series_of, value_of};
use super::{KEY_BYTES, Tally};
use crate::Error;
use crate::ids::{Batch, Names, Style};
use crate::run::Run;
use crate::spill::{Cuts, Part, Scratch, Splitter};
use crate::tape::{Shelf, Tape, TapeWriter};

/// Below this, buffers of a fixed size outweigh what a lower cap could save.
const LEAST_MEMORY: u64 = 1 << 20;
/// Under a low cap the names may exceed their quarter, since each fresh start adds a tape to merge.
const LEAST_MEMORY_FOR_NAMES: u64 = 4 << 20;
/// A series has a style, and while the tapes are written a `u32` in each of two tables of ranks.
const BYTES_PER_SERIES: u64 = 16;
const _: () = assert!(size_of::<Style>() + 2 * size_of::<u32>() <= BYTES_PER_SERIES as usize);
/// Fewer loose keys than this are not worth a pass over them, even above the cap.
const LEAST_BYTES_TO_SPILL: u64 = LEAST_MEMORY / 4;
/// The parts of a split share the splitter's buffers, so more ways would mean shorter reads.
const MOST_WAYS: u64 = 1024;
/// The oversampling of a sample sort: more gives parts of more even size, and takes more memory.
const SAMPLES_PER_WAY: usize = 16;
/// A split aims at parts of a quarter of the cap, so that one of three times its share still fits.
const PARTS_PER_CAP: u64 = 4;
/// Few parts need a second split, and there may be [`MOST_WAYS`] of them, so each keeps few
/// samples.
const SAMPLES_PER_PART: usize = 4 * SAMPLES_PER_WAY;

pub(crate) struct Collector {
    scratch: Scratch,
    /// The cap in bytes, at least [`LEAST_MEMORY`].
    memory: u64,
    /// The series since the last fresh start, numbered as they came. The keys in `tally` and in
    /// `overflow` hold these numbers.
    names: Names,
    /// One for each of `names`.
    styles: Vec<Style>,
    tally: Tally,
    /// The loose keys that did not fit: a single part, with a sample for splitting it later.
    overflow: Option<Splitter>,
    /// All that was counted before the last fresh start.
    finished: Shelf,
}

impl Collector {
    pub(crate) fn new(scratch: &Scratch, memory: u64) -> Self {
        let memory = memory.max(LEAST_MEMORY);
        Self {
            scratch: scratch.clone(),
            memory,
            names: Names::default(),
            styles: Vec::new(),
            tally: Tally::new(memory_for_tally(memory)),
            overflow: None,
            finished: Shelf::new(scratch),
        }
    }

    /// Counts a batch. The cap is enforced between batches, so one may overshoot it.
    pub(crate) fn add(&mut self, batch: &Batch) -> Result<(), Error> {
        // From the batch's own numbers for its series to ours.
        let series: Vec<u32> =
            batch.series().map(|(name, style)| self.admit(name, style)).collect();
        for (local, base, lows) in batch.stretches() {
            self.tally.add_all(key(series[local as usize], base), lows);
        }
        // Half of the numbers for series are kept free, for those of the next batch.
        if self.bytes_of_series() > (self.memory / 4).max(LEAST_MEMORY_FOR_NAMES)
            || self.names.len() > MOST_SERIES / 2
        {
            self.shelve(Vec::new())
        } else {
            self.make_room()
        }
    }

    /// Whether it is so far from its cap that a further batch will not make it use the disk.
    pub(crate) fn has_room(&self) -> bool {
        self.tally.bytes() + self.bytes_of_series() < self.memory / 8 * 5
            && self.bytes_of_series() < LEAST_MEMORY_FOR_NAMES / 4
    }

    /// Every id that was added, with its count.
    pub(crate) fn finish(self) -> Result<Tape, Error> {
        self.finish_with(Vec::new())
    }

    /// The same, together with the ids of the `helpers`.
    pub(crate) fn finish_with(mut self, helpers: Vec<Self>) -> Result<Tape, Error> {
        let mut borrowed = Vec::new();
        for helper in helpers {
            if helper.overflow.is_some() || !helper.finished.is_empty() {
                self.finished.push(helper.finish()?)?;
                continue;
            }
            let styles = (0..).zip(&helper.styles);
            let series = styles.map(|(own, &style)| self.admit(helper.names.get(own), style));
            borrowed.push((series.collect(), helper.tally));
        }
        self.shelve(borrowed)?;
        self.finished.merged()
    }

    fn admit(&mut self, name: &[u8], style: Style) -> u32 {
        let series = self.names.index_of(name);
        self.styles.resize(self.names.len(), Style::default());
        self.styles[series as usize].absorb(style);
        series
    }

    /// With room for their styles, and for ranking them.
    fn bytes_of_series(&self) -> u64 {
        self.names.bytes() + BYTES_PER_SERIES * self.names.len() as u64
    }

    /// Above the cap, moves loose keys into the pages, and if more than half remain, to disk.
    /// Either way the list loses at least half, so these passes cost O(1) a key, amortised.
    fn make_room(&mut self) -> Result<(), Error> {
        let for_keys = self.memory - self.bytes_of_series().min(self.memory / 4);
        let loose_before = self.tally.loose_bytes();
        if self.tally.bytes() <= for_keys || loose_before < LEAST_BYTES_TO_SPILL {
            return Ok(());
        }
        self.tally.absorb_loose();
        if self.tally.loose_bytes() > loose_before / 2 {
            let samples = MOST_WAYS as usize * SAMPLES_PER_WAY;
            let overflow = self
                .overflow
                .get_or_insert_with(|| Splitter::new(Cuts::At(Vec::new()), samples, &self.scratch));
            overflow.add(&std::mem::take(&mut self.tally.loose))?;
        }
        Ok(())
    }

    /// Turns all that has been counted into tapes, and forgets it. Each of the `borrowed` tallies
    /// comes with our number for each of its series.
    fn shelve(&mut self, borrowed: Vec<(Vec<u32>, Tally)>) -> Result<(), Error> {
        let names = std::mem::take(&mut self.names);
        let styles = std::mem::take(&mut self.styles);
        debug_assert_eq!(names.len(), styles.len());
        // A tape lists its series by name. So each key's series is replaced by the rank of its name
        // before the keys are sorted, and `order` leads back from a rank to the series.
        let (order, ranks) = names.in_natural_order();
        let record = |tape: &mut TapeWriter, current: &mut Option<u32>, run: Run| {
            debug_assert_eq!(series_of(run.first), series_of(run.last));
            let series = order[series_of(run.first) as usize];
            if current.replace(series) != Some(series) {
                tape.begin_series(names.get(series), styles[series as usize])?;
            }
            tape.push(Run { first: value_of(run.first), last: value_of(run.last), ..run })
        };

        let fresh = Tally::new(memory_for_tally(self.memory));
        let mut tallies = vec![std::mem::replace(&mut self.tally, fresh)];
        tallies[0].rank(&ranks);
        for (series, mut tally) in borrowed {
            tally.rank(&series.iter().map(|&ours| ranks[ours as usize]).collect::<Vec<_>>());
            tallies.push(tally);
        }
        let mut tape = self.finished.writer();
        let mut current = None;
        Tally::drain(tallies, self.scratch.budget(), |run| record(&mut tape, &mut current, run))?;
        self.finished.push(tape.finish()?)?;

        let Some(overflow) = self.overflow.take() else { return Ok(()) };
        let mut tape = self.finished.writer();
        let mut current = None;
        self.drain_overflow(overflow, &ranks, &mut |run| record(&mut tape, &mut current, run))?;
        self.finished.push(tape.finish()?)
    }

    /// Depth first and ascending, so the runs come out sorted. No part is skipped by its count,
    /// since a duplicate would hide a missing id.
    fn drain_overflow(
        &self,
        overflow: Splitter,
        ranks: &[u32],
        emit: &mut dyn FnMut(Run) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A stack of parts with disjoint ranges, the lowest on top. The first split also ranks the
        // series, which were not all known when the keys were written.
        let mut pending = Vec::new();
        for whole in overflow.finish()? {
            pending.extend(self.split(&whole, |key| ranked(key, ranks))?.into_iter().rev());
        }
        while let Some(part) = pending.pop() {
            match self.tally_of(&part)? {
                Some(tally) => Tally::drain(vec![tally], self.scratch.budget(), &mut *emit)?,
                None => pending.extend(self.split(&part, |key| key)?.into_iter().rev()),
            }
        }
        Ok(())
    }

    /// Cuts at quantiles of the keys that were seen, so that an outlier adds no pass. `rename`
    /// is applied to every key on the way.
    fn split(&self, part: &Part, rename: impl Fn(Key) -> Key) -> Result<Vec<Part>, Error> {
        debug_assert!(part.count > 0 && !part.sample.is_empty());
        // What `tally_of` would ask for: a byte a value if dense, or else a list. Each key takes a
        // byte of a file at least, so `count` is far below the 2^58 at which this would overflow.
        let span = u64::try_from(part.highest - part.lowest).unwrap_or(u64::MAX);
        let bytes = span.min(part.count * KEY_BYTES);
        let ways = (PARTS_PER_CAP * bytes / self.memory).clamp(2, MOST_WAYS) as usize;
        let mut sample: Vec<Key> = part.sample.iter().map(|&key| rename(key)).collect();
        sample.sort_unstable();
        let samples_per_way = sample.len().div_ceil(ways).max(1);
        let quantiles = sample.chunks(samples_per_way).map(|keys| keys[0]);
        // Splitting ends, whatever the sample: the cut at the highest key parts it from all others,
        // and a part of one distinct key always fits, in at most 64 planes of 8 KiB.
        let mut cuts: Vec<Key> = quantiles.skip(1).chain([rename(part.highest)]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut splitter = Splitter::new(Cuts::At(cuts), SAMPLES_PER_PART, &self.scratch);
        part.for_each_chunk(|keys| {
            keys.iter_mut().for_each(|key| *key = rename(*key));
            splitter.add(keys)
        })?;
        splitter.finish()
    }

    /// The keys of `part`, if they fit in memory.
    fn tally_of(&self, part: &Part) -> Result<Option<Tally>, Error> {
        let room = memory_for_tally(self.memory);
        // A byte for each value of the span pays for eight planes, which count up to 255.
        let is_dense = part.highest.abs_diff(part.lowest) <= u128::from(room);
        if part.count * KEY_BYTES > room && !is_dense {
            return Ok(None);
        }
        // A dense part is only likely to fit: high counts may use up the planes. So it is watched.
        let mut tally = Tally::new(if is_dense { room } else { 0 });
        let outcome = part.for_each_chunk(|keys| {
            tally.add(keys);
            if tally.bytes() > self.memory { Err(Stop::Memory.into()) } else { Ok(()) }
        });
        match outcome {
            Err(Error::Stopped(Stop::Memory)) => Ok(None),
            outcome => {
                tally.absorb_loose();
                outcome.map(|()| Some(tally))
            }
        }
    }
}

/// The three quarters of the cap that are not for names.
fn memory_for_tally(memory: u64) -> u64 {
    memory / 4 * 3
}
