//! Which Grundy values are worth looking for out of turn.
//!
//! To see that a part is not worth k, one can look for an option that is, or find the part's value.
//! The first is far quicker if k is common. If k is rare, it asks every option the same question
//! in vain, and they ask theirs, through all that can be reached.

/// A value is common if at least one part in so many has it. On Cram, anything from 6 to 25 searches
/// about as many positions.
const ONE_IN: u64 = 12;

/// Finding a value begins with the search for these anyway.
const ALWAYS_COMMON: u32 = 2;

/// How often each small value has been found.
#[derive(Default)]
pub(crate) struct Frequencies {
    counts: [u64; 32],
    total: u64,
}

impl Frequencies {
    #[inline]
    pub(crate) fn count(&mut self, value: u32) {
        self.total += 1;
        if let Some(count) = self.counts.get_mut(value as usize) {
            *count += 1;
        }
    }

    #[inline]
    pub(crate) fn is_common(&self, value: u32) -> bool {
        let is_frequent = |count: &u64| ONE_IN * count >= self.total;
        value < ALWAYS_COMMON || self.counts.get(value as usize).is_some_and(is_frequent)
    }
}
