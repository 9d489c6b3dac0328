//! The options of one region, with what the table knows of them.

use std::hint::select_unpredictable;

use super::frame::{Frame, HALF_TURN, Regions};
use super::lanes::{LANES, Lanes};
use super::nimbers::{Knowledge, Nimbers};
use super::scraps::Scraps;

/// A region of at most 56 squares has fewer moves than this, by more than the lanes of a vector.
pub(super) const MOST_MOVES: usize = 128;

/// What a move leaves, as far as it has no known value.
#[derive(Clone, Copy, Default)]
pub(super) struct Pending {
    /// The squares of the larger part, which need not be valued exactly.
    pub(super) squares: u64,
    pub(super) key: u64,
    /// The squares of a smaller part with no known value. Mostly there is none.
    pub(super) others: u64,
    /// The XOR of the values that are known.
    pub(super) known: u8,
    /// Whether the larger part is known to be connected, and to be all that is open.
    pub(super) is_one_region: bool,
    /// What the table last said of the larger part.
    pub(super) knowledge: Knowledge,
    pub(super) difficulty: u16,
    /// Its place in the present pass, the least first.
    pub(super) turn: u16,
}

/// The options of as many moves as there are lanes.
#[derive(Clone, Copy, Default)]
struct Batch {
    larger: Regions,
    others: Lanes,
    known: Lanes,
    /// 1 where the larger part is known to be connected.
    is_connected: Lanes,
    knowledge: [Knowledge; LANES],
}

/// Room for the options of one region.
pub(super) struct Lister {
    batches: [Batch; MOST_MOVES / LANES],
    count: usize,
    scraps: Scraps,
}

impl Lister {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { batches: Default::default(), count: 0, scraps: Scraps::new() })
    }

    /// The number of moves that were last listed.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Lists the options of `region`, and returns as bits the values of those that the table knows.
    /// It leaves off once one of those is in `enough`.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        frame: Frame,
        nimbers: &Nimbers,
        region: u64,
        enough: u64,
    ) -> u64 {
        let [mut across, mut down] = frame.dominoes(region);
        let moves = (across.count_ones() + down.count_ones()) as usize;
        let mut taken = 0;
        self.count = 0;
        while self.count < moves && taken & enough == 0 {
            let mut firsts = Lanes::default();
            let left_across = Lanes::all(across.count_ones().into());
            for first in &mut firsts.0 {
                // A domino across splits a region more often, and the table knows small regions.
                *first = lowest(select_unpredictable(across == 0, down, across));
                down ^= select_unpredictable(across == 0, *first, 0);
                across &= across.wrapping_sub(1);
            }
            let is_across = Lanes::NUMBERS.zip(left_across, |lane, left| u64::from(lane < left));
            let rests = Lanes::all(region) ^ frame.dominoes_at(firsts, is_across);
            let used = (moves - self.count).min(LANES);
            let batch = &mut self.batches[self.count / LANES];
            taken |= batch.fill(frame, nimbers, &mut self.scraps, rests.stored(), used);
            self.count += used;
        }
        taken
    }

    /// Adds to `stack` the options that were last listed and have no value yet.
    #[inline(always)]
    pub(super) fn push_pending(&mut self, frame: Frame, stack: &mut Vec<Pending>) {
        let mut kept = stack.len();
        stack.resize(kept + self.count.next_multiple_of(LANES), Pending::default());
        for (number, batch) in self.batches[..self.count.div_ceil(LANES)].iter().enumerate() {
            let difficulties = frame.difficulties(batch.larger).stored();
            for lane in 0..LANES {
                let others = batch.others.0[lane];
                stack[kept] = Pending {
                    squares: batch.larger.squares.0[lane],
                    key: batch.larger.keys.0[lane],
                    others,
                    known: batch.known.0[lane] as u8,
                    is_one_region: batch.is_connected.0[lane] > others,
                    knowledge: batch.knowledge[lane],
                    difficulty: difficulties.0[lane] as u16,
                    turn: 0,
                };
                let is_open = batch.knowledge[lane].value().is_none() | (others != 0);
                kept += usize::from(is_open & (number * LANES + lane < self.count));
            }
        }
        stack.truncate(kept);
    }
}

impl Batch {
    /// Takes what the moves leave, of which the first `used` are real. Returns as bits the values
    /// of those that the table knows.
    #[inline(always)]
    fn fill(
        &mut self,
        frame: Frame,
        nimbers: &Nimbers,
        scraps: &mut Scraps,
        rests: Lanes,
        used: usize,
    ) -> u64 {
        let (rests, parities) = frame.simplified(rests);
        let rests = rests.stored();
        // What lies beside the first region is mostly one region too. If not, the table lacks it.
        let first = frame.first_regions(rests).stored();
        let beside = rests ^ first;
        self.is_connected = first.count_ones().zip(beside.count_ones(), |a, b| u64::from(a >= b));
        let larger = beside ^ (rests & (Lanes::all(0) - self.is_connected));
        self.larger = frame.regions(larger);
        self.larger.keys.0.iter().for_each(|&key| nimbers.prefetch(key));
        self.others = rests ^ larger;
        self.known = parities;
        self.value_others(frame, nimbers, scraps);
        for lane in 0..LANES {
            self.knowledge[lane] = nimbers.get(self.larger.keys.0[lane]);
        }
        for lane in set_bits((self.larger.symmetries & Lanes::all(HALF_TURN)).nonzero()) {
            if frame.is_mirrored(self.larger.keys.0[lane]) {
                self.knowledge[lane] = Knowledge::exactly(0);
            }
        }
        let (is_valued, values) = Knowledge::values(self.knowledge);
        let is_whole = self.others.equals(Lanes::all(0));
        let is_used = Lanes::NUMBERS.map(|lane| u64::from(lane < used as u64));
        (is_valued & is_whole & is_used).zip(values ^ self.known, |bit, value| bit << value).union()
    }

    /// Moves each smaller part that has a known value from `others` into `known`.
    #[inline(always)]
    fn value_others(&mut self, frame: Frame, nimbers: &Nimbers, scraps: &mut Scraps) {
        let mut any_open = 0;
        for lane in 0..LANES {
            let (open, value) = scraps.settle(self.others.0[lane]);
            self.others.0[lane] = open;
            self.known.0[lane] ^= value;
            any_open |= open;
        }
        if any_open == 0 {
            return;
        }
        let smaller = frame.regions(self.others);
        for lane in set_bits(self.others.nonzero()) {
            if let Some(value) = knowledge(frame, nimbers, &smaller, lane).value() {
                scraps.set(self.others.0[lane], value);
                self.known.0[lane] ^= u64::from(value);
                self.others.0[lane] = 0;
            }
        }
    }
}

#[inline(always)]
fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

/// The lanes whose bits are set.
#[inline(always)]
fn set_bits(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Of one of `regions`, from the table or by symmetry.
#[inline(always)]
fn knowledge(frame: Frame, nimbers: &Nimbers, regions: &Regions, lane: usize) -> Knowledge {
    let key = regions.keys.0[lane];
    let is_mirrored = regions.symmetries.0[lane] & HALF_TURN != 0 && frame.is_mirrored(key);
    if is_mirrored { Knowledge::exactly(0) } else { nimbers.get(key) }
}
