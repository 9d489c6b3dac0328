//! Counts of the keys that lie close together, at one bit a key.
//!
//! A page covers 65,536 keys. Its counters are bit-sliced: plane `d` is a bitmap that holds binary
//! digit `d` of every count. So distinct ids need one plane, a file in which every id is doubled
//! needs two, and a page gets a further plane only when one of its counts carries into it.
//!
//! ```text
//! bits 95 to 16 of a key   its page, which a direct-mapped directory finds
//! bits 15 to 6             its word in each plane of that page
//! bits 5 to 0              its bit in that word
//! ```
//!
//! Adding 1 to an even count only sets a bit in plane 0, and every first sighting is such a case.
//! There are four ways to count a key, of which each takes what the one before declines:
//!
//! 1. [`Pages::set_new_run`]: even counts of keys that follow one another, a word at a time.
//! 2. [`Window::set_new_bits`]: an even count, in the longest range of consecutive pages.
//! 3. [`Pages::set_new_bits`]: an even count, in any page.
//! 4. [`Pages::add`]: any count, by a ripple-carry increment.
//!
//! A key that all four decline stays loose, in the caller's list. So the pages may refuse any key,
//! for lack of memory or of a slot, without harm to the answer.

use super::counts::PageCounts;
use super::key::{Key, high_bits, ranked};
use super::window::Window;
use crate::kernel::prefetch;
use crate::run::Run;

const PAGE_BITS: u32 = 16;
pub(super) const PLANE_WORDS: usize = (1 << PAGE_BITS) / 64;
const PLANE_BYTES: u64 = PLANE_WORDS as u64 * 8;

pub(super) type Plane = [u64; PLANE_WORDS];

/// A page is made once its keys, left loose, would take half the memory of a plane: 256 keys of 16
/// bytes against 8 KiB. So scattered ids never pay for a bitmap each.
const HITS_FOR_A_PAGE: u32 = 256;
/// The directory stays at most a quarter full, to make collisions rare, until it has `MOST_SLOTS`.
const SLOTS_PER_PLANE: u64 = 4;
/// Enough for a dense range of 2^32 keys, in 1.5 MiB.
const MOST_SLOTS: u64 = 1 << 16;
/// Shuffled ids miss the cache, so the words of this many are asked for before any is used. Their
/// cache lines take 8 KiB, so the first is still in the nearest cache when its turn comes.
const PREFETCHED_KEYS: usize = 128;
/// Tuned: for fewer keys, as when series take turns, setting up costs more than prefetching saves.
const FEWEST_KEYS_PREFETCHED: usize = 8;
/// Sorting the planes may move them all, so it waits for this many keys for each. A key then pays
/// for swapping at most 4 bytes.
const KEYS_TO_MOVE_A_PLANE: usize = 2048;
/// Beyond every word, so that a bounds check is also the test for it.
const NO_WORD: usize = usize::MAX;
/// Beyond every plane, likewise.
const NO_PLANE: u32 = u32::MAX;

/// A place in the directory. Until a page is made in it, it counts the hits of one candidate.
/// Then it is that page's for good, and the keys of other pages that map to it stay loose.
#[derive(Clone, Copy)]
struct Slot {
    /// Bits 16 to 63 of the page's keys. In a vacant slot it is `u64::MAX`, which no key has.
    number: u64,
    /// Bits 64 to 95 of the page's keys.
    high: u32,
    /// The page's plane 0, or [`NO_PLANE`] while it is a candidate.
    plane: u32,
    /// The candidate's keys since a key of another page last came here, up to [`HITS_FOR_A_PAGE`].
    hits: u32,
}

pub(super) struct Pages {
    /// Indexed by [`slot_index`]. Its length is a power of two.
    directory: Vec<Slot>,
    /// In one block, so that a word has a single index. Each is in the chain of exactly one page.
    planes: Vec<Plane>,
    /// For each plane, the plane of the next binary digit, or [`NO_PLANE`].
    next_plane: Vec<u32>,
    /// The first key and plane 0 of each page. It repeats the directory, in a form that sorts.
    pages: Vec<(Key, u32)>,
    /// At most [`NO_PLANE`], so every index of a plane is below that.
    most_planes: usize,
    /// The longest run of consecutive pages, when the planes were last sorted. It stays valid,
    /// since until the next sort planes are only appended.
    window: Window,
    /// How many pages there were at that sort.
    sorted_pages: usize,
    keys_since_sorting: usize,
}

impl Pages {
    /// Pages whose planes take at most `bytes`.
    pub(super) fn within(bytes: u64) -> Self {
        let most_planes = (bytes / PLANE_BYTES).min(u64::from(NO_PLANE));
        let slots = (SLOTS_PER_PLANE * most_planes).min(MOST_SLOTS).next_power_of_two();
        let vacant = Slot { number: u64::MAX, high: 0, plane: NO_PLANE, hits: 0 };
        Self {
            directory: vec![vacant; slots as usize],
            planes: Vec::new(),
            next_plane: Vec::new(),
            pages: Vec::new(),
            most_planes: most_planes as usize,
            window: Window::default(),
            sorted_pages: 0,
            keys_since_sorting: 0,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.planes.len() as u64 * PLANE_BYTES
    }

    /// Counts the keys whose bits from 64 up are `high`. Those without a page go to `loose`.
    #[inline]
    pub(super) fn add_all(&mut self, high: u32, lows: &[u64], loose: &mut Vec<Key>) {
        if lows.len() < FEWEST_KEYS_PREFETCHED {
            lows.iter().for_each(|&low| self.add_or_leave(high, low, loose));
        } else {
            self.add_many(high, lows, loose);
        }
    }

    fn add_many(&mut self, high: u32, mut lows: &[u64], loose: &mut Vec<Key>) {
        self.keys_since_sorting = self.keys_since_sorting.saturating_add(lows.len());
        if self.sorted_pages < self.pages.len()
            && self.keys_since_sorting / KEYS_TO_MOVE_A_PLANE >= self.planes.len()
        {
            self.sort_planes();
        }
        let mut words = [NO_WORD; PREFETCHED_KEYS];
        while !lows.is_empty() {
            let in_run = self.set_new_run(high, lows);
            let taken = match in_run {
                0 => self.window.set_new_bits(self.planes.as_flattened_mut(), high, lows),
                _ => in_run,
            };
            lows = &lows[taken..];

            // From the key that stopped them, one group goes through the directory. No plane
            // moves meanwhile, so `words` stays true; a key whose page is made in the middle of the
            // group merely takes the slowest way.
            let (group, rest) = lows.split_at(lows.len().min(PREFETCHED_KEYS));
            self.prefetch_words(high, group, &mut words);
            let mut done = 0;
            while done < group.len() {
                done += self.set_new_bits(&group[done..], &words[done..]);
                let Some(&low) = group.get(done) else { break };
                self.add_or_leave(high, low, loose);
                done += 1;
            }
            lows = rest;
        }
    }

    /// Counts 64 consecutive keys at a time, as sorted input has them, for as long as they only set
    /// bits within a page. It says how many keys that was.
    fn set_new_run(&mut self, high: u32, lows: &[u64]) -> usize {
        let mut done = 0;
        for run in lows.as_chunks::<64>().0 {
            let first = run[0];
            // No early exit, so that the compiler uses vectors.
            let slips =
                (0..).zip(run).fold(0, |any, (at, low)| any | (low.wrapping_sub(at) ^ first));
            let Some(plane) = self.plane_of(high, first).filter(|_| slips == 0) else { break };
            let Some([lower, upper]) = self.planes[plane][word_of(first)..].first_chunk_mut()
            else {
                break;
            };
            let lower_bits = u64::MAX << (first % 64);
            if *lower & lower_bits != 0 || *upper & !lower_bits != 0 {
                break;
            }
            *lower |= lower_bits;
            *upper |= !lower_bits;
            done += run.len();
        }
        done
    }

    /// Plane 0 of a key's page, if it has one.
    #[inline]
    fn plane_of(&self, high: u32, low: u64) -> Option<usize> {
        let slot = self.directory[slot_index(high, low, self.directory.len())];
        let is_ours = (slot.number, slot.high) == (low >> PAGE_BITS, high);
        (is_ours && slot.plane != NO_PLANE).then_some(slot.plane as usize)
    }

    #[inline]
    fn add_or_leave(&mut self, high: u32, low: u64, loose: &mut Vec<Key>) {
        let key = (i128::from(high) << 64) | i128::from(low);
        if !self.add(key) {
            self.record_hit(key);
            loose.push(key);
        }
    }

    /// Puts plane 0 of every page first, in the order of their keys, so that consecutive pages form
    /// one flat bitmap. Then it opens the window on the longest.
    fn sort_planes(&mut self) {
        self.pages.sort_unstable();
        // `order` leads from a plane's new index to its old one, and `places` back.
        let mut order: Vec<u32> = self.pages.iter().map(|&(_, plane)| plane).collect();
        order.extend(self.next_plane.iter().filter(|&&plane| plane != NO_PLANE));
        debug_assert_eq!(order.len(), self.planes.len(), "each plane is in one chain");
        let mut places = vec![0; order.len()];
        for (place, &plane) in (0..).zip(&order) {
            places[plane as usize] = place;
        }

        let moved = |plane: u32| places.get(plane as usize).copied().unwrap_or(NO_PLANE);
        self.next_plane = order.iter().map(|&old| moved(self.next_plane[old as usize])).collect();
        for (first, plane) in &mut self.pages {
            let slot = slot_index(high_bits(*first), *first as u64, self.directory.len());
            debug_assert_eq!(self.directory[slot].plane, *plane);
            *plane = moved(*plane);
            self.directory[slot].plane = *plane;
        }
        // The permutation is applied cycle by cycle, since a copy would double the memory. Each
        // swap puts one plane where it belongs.
        for plane in 0..places.len() {
            while places[plane] as usize != plane {
                let place = places[plane] as usize;
                self.planes.swap(plane, place);
                places.swap(plane, place);
            }
        }

        // The window subtracts low halves only, so it may not cross a multiple of 2^64.
        let follows = |a: Key, b: Key| b - a == 1 << PAGE_BITS && a >> 64 == b >> 64;
        let runs = self.pages.chunk_by(|a, b| follows(a.0, b.0));
        if let Some(run @ &[(first, plane), ..]) = runs.max_by_key(|run| run.len()) {
            debug_assert!((plane..).zip(run).all(|(expected, page)| page.1 == expected));
            let start = plane as usize * PLANE_WORDS;
            self.window = Window { first, words: start..start + run.len() * PLANE_WORDS };
        }
        self.sorted_pages = self.pages.len();
        self.keys_since_sorting = 0;
    }

    /// Notes the index of each key's word in plane 0 of its page, and asks the cache for that word.
    /// A key without a page gets an index out of bounds.
    #[inline]
    fn prefetch_words(&self, high: u32, lows: &[u64], words: &mut [usize]) {
        debug_assert!(lows.len() <= words.len());
        let directory = self.directory.as_slice();
        let all_words = self.planes.as_flattened();
        for (&low, word) in lows.iter().zip(words) {
            let slot = &directory[slot_index(high, low, directory.len())];
            let is_ours = slot.number == low >> PAGE_BITS && slot.high == high;
            // A candidate needs no test: `NO_PLANE` leads out of bounds, on 32 bits by saturating.
            // Otherwise `first` is a multiple of `PLANE_WORDS`, so the `|` adds.
            let first = (slot.plane as usize).saturating_mul(PLANE_WORDS);
            *word = if is_ours { first | word_of(low) } else { NO_WORD };
            if let Some(word) = all_words.get(*word) {
                prefetch(word);
            }
        }
    }

    /// Counts keys for as long as each only sets a bit, and says how many did.
    #[inline]
    fn set_new_bits(&mut self, lows: &[u64], words: &[usize]) -> usize {
        let all_words = self.planes.as_flattened_mut();
        for (index, (&low, &word)) in lows.iter().zip(words).enumerate() {
            let bit = bit_of(low);
            match all_words.get_mut(word) {
                Some(word) if *word & bit == 0 => *word |= bit,
                _ => return index,
            }
        }
        lows.len()
    }

    /// Counts `key`, unless it has no page or its count needs a plane for which there is no room.
    /// Then nothing changes. As for any binary counter, it touches O(1) planes, amortised.
    pub(super) fn add(&mut self, key: Key) -> bool {
        let low = key as u64;
        let Some(first_plane) = self.plane_of(high_bits(key), low) else { return false };
        // Adding 1 sets the lowest 0 digit and clears the 1 digits below it. The 0 is found before
        // anything is cleared, since there may be no room for its plane.
        let word = word_of(low);
        let bit = bit_of(low);
        let mut lowest_zero = first_plane;
        while self.planes[lowest_zero][word] & bit != 0 {
            if self.next_plane[lowest_zero] == NO_PLANE {
                let Some(plane) = self.new_plane() else { return false };
                self.next_plane[lowest_zero] = plane;
            }
            lowest_zero = self.next_plane[lowest_zero] as usize;
        }
        self.planes[lowest_zero][word] |= bit;
        let mut lower = first_plane;
        while lower != lowest_zero {
            self.planes[lower][word] &= !bit;
            lower = self.next_plane[lower] as usize;
        }
        true
    }

    /// Notes that `key` stayed loose, and makes its page after [`HITS_FOR_A_PAGE`] such keys. The
    /// page starts empty: those keys are still in the loose list.
    fn record_hit(&mut self, key: Key) {
        let high = high_bits(key);
        let number = key as u64 >> PAGE_BITS;
        let index = slot_index(high, key as u64, self.directory.len());
        let slot = &mut self.directory[index];
        if slot.plane != NO_PLANE {
            return;
        }
        let hits = if (slot.number, slot.high) == (number, high) { slot.hits + 1 } else { 1 };
        // Once the memory is used up the hits go on for ever, and must not overflow.
        *slot = Slot { number, high, plane: NO_PLANE, hits: hits.min(HITS_FOR_A_PAGE) };
        if hits >= HITS_FOR_A_PAGE
            && let Some(plane) = self.new_plane()
        {
            let first_key = (key >> PAGE_BITS) << PAGE_BITS;
            self.directory[index].plane = plane;
            self.pages.push((first_key, plane));
        }
    }

    fn new_plane(&mut self) -> Option<u32> {
        debug_assert_eq!(self.planes.len(), self.next_plane.len());
        (self.planes.len() < self.most_planes).then(|| {
            self.planes.push([0; PLANE_WORDS]);
            self.next_plane.push(NO_PLANE);
            self.planes.len() as u32 - 1
        })
    }

    /// Renumbers the series. Nothing may be added afterwards: the directory keeps the old numbers.
    pub(super) fn rank(&mut self, ranks: &[u32]) {
        for (first, _) in &mut self.pages {
            *first = ranked(*first, ranks);
        }
    }

    /// The sum of the counts in `all`, ascending. No run crosses the end of a page, so neighbours may
    /// have equal counts. It is linear in the planes and the runs.
    pub(super) fn runs_of(all: &[Self]) -> impl Iterator<Item = Run> {
        let mut pages: Vec<(Key, &Self, u32)> = (all.iter())
            .flat_map(|own| own.pages.iter().map(move |&(first, plane)| (first, own, plane)))
            .collect();
        pages.sort_unstable_by_key(|&(first, ..)| first);
        let mut pages = pages.into_iter().peekable();
        let sums = std::iter::from_fn(move || {
            let first = pages.peek()?.0;
            let mut counts = PageCounts::zero(first);
            while let Some((_, own, plane)) = pages.next_if(|page| page.0 == first) {
                own.digits(plane).enumerate().for_each(|(power, digit)| counts.add(power, digit));
            }
            Some(counts)
        });
        sums.flatten()
    }

    /// The planes of a page, from its plane 0 up.
    fn digits(&self, plane: u32) -> impl Iterator<Item = &Plane> {
        let next =
            |&plane: &u32| Some(self.next_plane[plane as usize]).filter(|&up| up != NO_PLANE);
        std::iter::successors(Some(plane), next).map(|plane| &self.planes[plane as usize])
    }
}

/// Consecutive pages get consecutive slots, so a dense range of up to `slots` pages with the same
/// `high` never collides with itself.
///
/// Most series start near 0, so each `high` is moved by an offset of its own. That is Knuth's
/// Fibonacci hashing: the top 16 bits of the product with 2^64 over the golden ratio. The sum of 48
/// bits and 16 cannot overflow.
#[inline]
fn slot_index(high: u32, low: u64, slots: usize) -> usize {
    debug_assert!(slots.is_power_of_two());
    let offset = u64::from(high).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
    ((low >> PAGE_BITS) + offset) as usize & (slots - 1)
}

/// The index of a key's word within a plane.
#[inline]
fn word_of(low: u64) -> usize {
    (low / 64) as usize % PLANE_WORDS
}

/// The mask of a key's bit within its word.
#[inline]
fn bit_of(low: u64) -> u64 {
    1 << (low % 64)
}
