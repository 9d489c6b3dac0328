//! Terms of any length, each stored once, with what is known of it.

use hardnut_budget::{Budget, Lease, Stop};

use super::memo::{MemoCell, UNKNOWN};

const FIRST_SLOTS: usize = 1 << 6;

/// Up to this many slots, they and their records are likely to be in the processor's cache.
const CACHED_SLOTS: usize = 1 << 15;

/// The index of a record's first word. 0 is none.
pub(super) type Record = u32;

/// A hash table with linear probing. Unlike a library's, it can fetch the slots and the records of
/// many terms at once, and it grows without reading any record.
pub(super) struct Records {
    /// For each term: its kind above its cell in one word, and then its own words.
    words: Vec<i64>,
    /// A term's hash above its record, or else 0. At most half are in use, and their number is a
    /// power of two.
    slots: Vec<u64>,
    count: usize,
    lease: Lease,
}

/// A sum of products, as in the NH of UMAC, so that no multiplication waits for another. The high
/// half of each is folded onto the low one, which mixes all the bits of both factors.
#[inline(always)]
pub(super) fn hash(kind: usize, words: &[i64]) -> u32 {
    // Digits of the golden ratio and of pi: any odd, irregular numbers would do.
    const SALTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x243f_6a88_85a3_08d3];
    let mix = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, rest) = words.as_chunks::<2>();
    let mut sum = kind as u64;
    let mut salt = SALTS[0];
    for &[a, b] in pairs {
        sum = sum.wrapping_add(mix(a as u64 ^ salt, b as u64 ^ SALTS[1]));
        salt = salt.wrapping_add(SALTS[0]);
    }
    let last = rest.first().map_or(0, |&word| word as u64);
    (mix(sum ^ SALTS[0], last ^ SALTS[1]) >> 32) as u32
}

impl Records {
    pub fn new(budget: &Budget) -> Self {
        Self { words: vec![0], slots: vec![0; FIRST_SLOTS], count: 0, lease: Lease::empty(budget) }
    }

    #[inline(always)]
    pub fn cell(&self, record: Record) -> MemoCell {
        self.words[record as usize] as MemoCell
    }

    #[inline]
    pub fn set(&mut self, record: Record, cell: MemoCell) {
        let word = &mut self.words[record as usize];
        *word = *word >> 32 << 32 | i64::from(cell);
    }

    /// A term's kind, and words that begin with its own.
    #[inline]
    pub fn term(&self, record: Record) -> (usize, &[i64]) {
        let record = record as usize;
        ((self.words[record] >> 32) as usize, &self.words[record + 1..])
    }

    /// Reads what a search for each of these hashes will. These reads do not depend on each other,
    /// so their waits for the memory overlap.
    #[inline]
    pub fn fetch(&self, hashes: impl Iterator<Item = u32> + Clone) {
        if self.slots.len() > CACHED_SLOTS {
            let slots = hashes.map(|hash| self.slots[self.home(hash)]);
            std::hint::black_box(slots.clone().fold(0, |sum, slot| sum ^ slot));
            std::hint::black_box(slots.fold(0, |sum, slot| sum ^ self.cell(slot as Record)));
        }
    }

    /// The record of a term, which is made if need be.
    #[inline(always)]
    pub fn find(&mut self, kind: usize, words: &[i64], hash: u32) -> Result<Record, Stop> {
        let mut index = self.home(hash);
        loop {
            let slot = self.slots[index];
            if slot == 0 {
                return self.add(kind, words, hash, index);
            } else if (slot >> 32) as u32 == hash {
                // A term's words show where they end, so those of one never begin another's.
                let (own_kind, own) = self.term(slot as Record);
                if own_kind == kind && begins_with(own, words) {
                    return Ok(slot as Record);
                }
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    fn add(&mut self, kind: usize, words: &[i64], hash: u32, index: usize) -> Result<Record, Stop> {
        let record = Record::try_from(self.words.len()).map_err(|_| Stop::TableSize)?;
        let length = self.words.len() + 1 + words.len();
        if length > self.words.capacity() {
            let capacity = length + length / 2;
            self.lease.resize((8 * (capacity + self.slots.len())) as u64)?;
            self.words.reserve_exact(capacity - self.words.len());
        }
        let must_grow = 2 * (self.count + 1) > self.slots.len();
        if must_grow {
            self.lease.resize((8 * (self.words.capacity() + 3 * self.slots.len())) as u64)?;
        }
        self.words.push((kind as i64) << 32 | i64::from(UNKNOWN));
        self.words.extend_from_slice(words);
        self.slots[index] = u64::from(hash) << 32 | u64::from(record);
        self.count += 1;
        if must_grow {
            self.grow();
        }
        Ok(record)
    }

    fn grow(&mut self) {
        let doubled = vec![0; 2 * self.slots.len()];
        let old = std::mem::replace(&mut self.slots, doubled);
        for &slot in old.iter().filter(|&&slot| slot != 0) {
            let mut index = self.home((slot >> 32) as u32);
            while self.slots[index] != 0 {
                index = (index + 1) & (self.slots.len() - 1);
            }
            self.slots[index] = slot;
        }
        self.lease.shrink(size_of_val(&old[..]) as u64);
    }
}

#[inline(always)]
fn begins_with(words: &[i64], start: &[i64]) -> bool {
    /// Up to this many words, a loop is quicker than a call.
    const SHORT: usize = 8;
    if start.len() > SHORT {
        words.starts_with(start)
    } else {
        words.iter().zip(start).all(|(a, b)| a == b)
    }
}
