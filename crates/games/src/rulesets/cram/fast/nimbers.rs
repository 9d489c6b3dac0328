//! What is known of each region's Grundy value, in one word a region.
//!
//! The general table would do, but it takes more memory, and cannot start to fetch many
//! entries at once. A large board waits for those longer than for anything else.

use std::hint::select_unpredictable;

use hardnut_budget::{Budget, Lease, Stop};

use super::lanes::{LANES, Lanes};

/// A key times an odd number is another key, and no two give the same. The top byte of that product
/// picks a shard, so an entry need not hold it, and has room for its [`Knowledge`] instead. Shards
/// grow one at a time, so growing needs little spare memory and never delays a stop.
const SHARD_BITS: u32 = u8::BITS;

/// 2^64 over the golden ratio, which spreads keys evenly over the high bits.
pub(super) const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Half a line of the cache. Whole lines save a fifth of the memory, but take longer to look
/// through.
const SLOTS: usize = 4;

/// A shard grows when its buckets hold so many on average. Then one in seven is full.
const FULLEST: usize = 2;

/// A Grundy value, or else the set of values below [`Knowledge::VALUES`] that some option has.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Knowledge(u8);

impl Knowledge {
    /// Only the values below this can be ruled out. The next bit marks an exact value.
    pub(super) const VALUES: u32 = 7;

    #[inline(always)]
    pub(super) fn exactly(value: u32) -> Self {
        Self(1 << Self::VALUES | value as u8)
    }

    /// It has an option of each value in the bits of `taken`.
    #[inline(always)]
    pub(super) fn none_of(taken: u64) -> Self {
        Self((taken % (1 << Self::VALUES)) as u8)
    }

    #[inline(always)]
    pub(super) fn value(self) -> Option<u32> {
        u32::from(self.0).checked_sub(1 << Self::VALUES)
    }

    /// For each lane: 1 if its value is known, and that value, which is otherwise meaningless.
    #[inline(always)]
    pub(super) fn values(lanes: [Self; LANES]) -> (Lanes, Lanes) {
        let bits = Lanes(lanes.map(|knowledge| knowledge.0.into()));
        (bits >> Self::VALUES, bits & Lanes::all(u64::from(u64::BITS) - 1))
    }

    /// The values that it is known not to have, as bits, if its own is not known.
    #[inline(always)]
    pub(super) fn ruled_out(self) -> u64 {
        if self.value().is_none() { self.0.into() } else { 0 }
    }
}

/// It fills from the front, and what does not fit goes to the next one.
///
/// A key is odd, so no entry is 0, which marks a free slot.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u64; SLOTS]);

struct Shard {
    /// A power of two.
    buckets: Box<[Bucket]>,
    len: usize,
}

impl Shard {
    /// The first bucket that `entry` may be in, by its highest bits.
    #[inline(always)]
    fn home(&self, entry: u64) -> usize {
        (((entry >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn next(&self, place: usize) -> usize {
        (place + 1) & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn set(&mut self, entry: u64) {
        let mut place = self.home(entry);
        loop {
            let bucket = &mut self.buckets[place].0;
            let is_taken = |&own: &u64| (own != 0) & ((own ^ entry) >> SHARD_BITS != 0);
            let taken = (0..SLOTS)
                .fold(0_u32, |all, slot| all | u32::from(is_taken(&bucket[slot])) << slot);
            if let Some(slot) = bucket.get_mut(taken.trailing_ones() as usize) {
                self.len += usize::from(*slot == 0);
                *slot = entry;
                return;
            }
            place = self.next(place);
        }
    }

    #[cold]
    fn grow(&mut self, lease: &mut Lease) -> Result<(), Stop> {
        let bytes = size_of_val(&*self.buckets) as u64;
        // For a moment both the old and the new one are held.
        lease.grow(2 * bytes)?;
        let buckets = vec![Bucket::default(); 2 * self.buckets.len()].into();
        for bucket in &std::mem::replace(self, Self { buckets, len: 0 }).buckets {
            bucket.0.iter().filter(|&&entry| entry != 0).for_each(|&entry| self.set(entry));
        }
        lease.shrink(bytes);
        Ok(())
    }
}

pub(super) struct Nimbers {
    shards: Box<[Shard; 1 << SHARD_BITS]>,
    lease: Lease,
}

impl Nimbers {
    pub(super) fn new(budget: &Budget) -> Self {
        let empty = |_| Shard { buckets: Box::new([Bucket::default()]), len: 0 };
        Self { shards: Box::new(std::array::from_fn(empty)), lease: Lease::empty(budget) }
    }

    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.len).sum()
    }

    /// Starts to fetch the bucket of `key`, where the CPU can do that.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let (shard, entry) = locate(key);
        let shard = &self.shards[shard];
        let bucket = shard.buckets.as_ptr().wrapping_add(shard.home(entry));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every such CPU has this instruction, and it only hints.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    /// Of the key 0 nothing is known.
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Knowledge {
        let (shard, entry) = locate(key);
        let shard = &self.shards[shard];
        let mut place = shard.home(entry);
        loop {
            // The entry of this key differs only in its knowledge, and so by the least.
            let bucket = &shard.buckets[place].0;
            let nearest = bucket.iter().fold(u64::MAX, |least, own| least.min(own ^ entry));
            if (nearest >> SHARD_BITS).min(bucket[SLOTS - 1]) == 0 {
                return Knowledge(select_unpredictable(
                    nearest >> SHARD_BITS == 0,
                    nearest as u8,
                    0,
                ));
            }
            place = shard.next(place);
        }
    }

    /// Adds or replaces the entry of `key`, in amortised O(1).
    #[inline(always)]
    pub(super) fn set(&mut self, key: u64, knowledge: Knowledge) -> Result<(), Stop> {
        debug_assert!(key % 2 == 1);
        let (shard, entry) = locate(key);
        let shard = &mut self.shards[shard];
        if shard.len >= FULLEST * shard.buckets.len() {
            shard.grow(&mut self.lease)?;
        }
        shard.set(entry | u64::from(knowledge.0));
        Ok(())
    }
}

/// The shard of `key`, and its entry there with no knowledge.
#[inline(always)]
fn locate(key: u64) -> (usize, u64) {
    let product = key.wrapping_mul(MULTIPLIER);
    ((product >> (u64::BITS - SHARD_BITS)) as usize, product << SHARD_BITS)
}
