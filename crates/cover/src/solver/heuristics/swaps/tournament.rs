//! A tournament tree: the least of some keys that keep changing.
//!
//! A change climbs only while it alters the winner of a match. Most keys are far from the least, so
//! that takes a few steps on average, however many there are.

/// The key of an index that does not take part.
pub(super) const ABSENT: u64 = u64::MAX;

pub(super) struct Tournament {
    /// The second half has the keys. Each place p before it, from 1, has the lesser of the places
    /// 2p and 2p + 1.
    places: Vec<u64>,
}

impl Tournament {
    /// Each index below `width`, which is positive, is [`ABSENT`].
    pub(super) fn new(width: usize) -> Self {
        debug_assert!(width > 0);
        Self { places: vec![ABSENT; 2 * width] }
    }

    #[inline]
    pub(super) fn set(&mut self, index: u32, key: u64) {
        let mut place = self.places.len() / 2 + index as usize;
        let mut least = key;
        while self.places[place] != least {
            self.places[place] = least;
            if place == 1 {
                break;
            }
            least = least.min(self.places[place ^ 1]);
            place /= 2;
        }
    }

    pub(super) fn least_key(&self) -> u64 {
        self.places[1]
    }

    /// An index with the least key, unless all are absent.
    pub(super) fn winner(&self) -> Option<u32> {
        let width = self.places.len() / 2;
        let least = self.least_key();
        let mut place = 1;
        while place < width {
            place = 2 * place + usize::from(self.places[2 * place] != least);
        }
        (least != ABSENT).then_some((place - width) as u32)
    }
}
