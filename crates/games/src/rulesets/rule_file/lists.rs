//! The lists that exist while the moves of one term are listed.
//!
//! They lie on a stack of bytes, and a [`List`] is only a view of some, so that a slice costs
//! nothing and no list is allocated. Nearly all lists hold small numbers or plain letters. Those
//! are *narrow*, with a byte for each item, and have the quick paths here. Any other is *wide*.

use std::cmp::Ordering;

use super::operators::Fault;

/// The most items of one list.
pub(super) const MOST_ITEMS: usize = 1_000_000;

/// Of all the lists that one rule holds at once: sixteen wide ones of the greatest length.
const MOST_BYTES: usize = 16 * WORD * MOST_ITEMS;

const WORD: usize = size_of::<i64>();

/// A list of up to this many bytes is copied as a block of this size, which takes no call and no
/// loop. So many bytes are always kept beyond the top of the stack.
const BLOCK: usize = 32;
const BLOCK_TO_SPARE: &str = "a block lies beyond the top";

/// A view of items: their first byte in bits 0 to 31, whether they are wide in bit 32, and their
/// number above that. It fits a variable, as a number does.
#[derive(Clone, Copy, Debug)]
pub(super) struct List(pub i64);

impl List {
    #[inline(always)]
    fn new(start: usize, len: usize, is_wide: bool) -> Self {
        debug_assert!(start <= MOST_BYTES && len <= MOST_ITEMS);
        Self(start as i64 | i64::from(is_wide) << 32 | (len as i64) << 33)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 >> 33) as usize
    }

    #[inline(always)]
    fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    #[inline(always)]
    fn bytes(self) -> usize {
        if self.is_wide() { self.len() * WORD } else { self.len() }
    }

    /// The index at which it starts in `whole`, if it is a slice of that.
    #[inline(always)]
    pub fn start_in(self, whole: Self) -> Option<usize> {
        let bytes = self.start().checked_sub(whole.start())?;
        let start = if whole.is_wide() { bytes / WORD } else { bytes };
        // Other lists lie wholly before it or after it, and an empty one is as good as any.
        (start + self.len() <= whole.len()).then_some(start)
    }

    /// The items from `from` on and before `to`, of which either may lie beyond the end.
    #[inline(always)]
    pub fn slice(self, from: usize, to: usize) -> Self {
        let to = to.min(self.len());
        let from = from.min(to);
        let skipped = if self.is_wide() { from * WORD } else { from };
        Self::new(self.start() + skipped, to - from, self.is_wide())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    /// Once it holds a list, it is at least a [`BLOCK`] longer than `top`.
    bytes: Vec<u8>,
    /// The bytes in use. To lower it drops all the lists that were made since.
    pub top: usize,
    /// The items of the lists that are being built, the innermost last.
    pub unfinished: Vec<i64>,
}

impl Lists {
    /// The item at `index`, which is below the length.
    #[inline(always)]
    pub fn item(&self, list: List, index: usize) -> i64 {
        debug_assert!(index < list.len());
        if list.is_wide() {
            self.word(list.start() + index * WORD)
        } else {
            self.bytes[list.start() + index].into()
        }
    }

    #[inline]
    pub fn items(&self, list: List) -> impl Iterator<Item = i64> {
        (0..list.len()).map(move |index| self.item(list, index))
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = i64>) -> Result<List, Fault> {
        let first = self.unfinished.len();
        self.unfinished.extend(items);
        self.finish(first)
    }

    #[inline(always)]
    pub fn add_one(&mut self, item: i64) -> Result<List, Fault> {
        let list = self.allocate(1, !is_narrow(item))?;
        *self.bytes[list.start()..].first_chunk_mut().expect(BLOCK_TO_SPARE) = item.to_le_bytes();
        Ok(list)
    }

    /// Makes a list of the unfinished items from `first` on.
    pub fn finish(&mut self, first: usize) -> Result<List, Fault> {
        let bits = self.unfinished[first..].iter().fold(0, |bits, item| bits | item);
        let list = self.allocate(self.unfinished.len() - first, !is_narrow(bits))?;
        let items = self.unfinished.drain(first..);
        let bytes = &mut self.bytes[list.start()..];
        if list.is_wide() {
            items.zip(bytes.as_chunks_mut().0).for_each(|(item, word)| *word = item.to_le_bytes());
        } else {
            items.zip(bytes).for_each(|(item, byte)| *byte = item as u8);
        }
        Ok(list)
    }

    #[inline(always)]
    pub fn join(&mut self, left: List, right: List) -> Result<List, Fault> {
        if left.is_wide() != right.is_wide() {
            return self.rebuild(&[left, right], |_| ());
        }
        let joined = self.allocate(left.len() + right.len(), left.is_wide())?;
        self.copy(left, joined.start());
        self.copy(right, joined.start() + left.bytes());
        Ok(joined)
    }

    /// A copy with `item` at `index`, which is below the length.
    #[inline(always)]
    pub fn set(&mut self, list: List, index: usize, item: i64) -> Result<List, Fault> {
        match (list.is_wide(), is_narrow(item)) {
            (false, true) => self.edit(list, |bytes| bytes[index] = item as u8),
            (false, false) => self.rebuild(&[list], |items| items[index] = item),
            (true, _) => {
                self.edit(list, |bytes| bytes.as_chunks_mut().0[index] = item.to_le_bytes())
            }
        }
    }

    pub fn sorted(&mut self, list: List) -> Result<List, Fault> {
        if list.is_wide() {
            return self.rebuild(&[list], <[i64]>::sort_unstable);
        }
        self.edit(list, <[u8]>::sort_unstable)
    }

    pub fn reversed(&mut self, list: List) -> Result<List, Fault> {
        if list.is_wide() {
            return self.rebuild(&[list], <[i64]>::reverse);
        }
        self.edit(list, <[u8]>::reverse)
    }

    #[inline]
    pub fn filtered(&mut self, list: List, keeps: impl Fn(i64) -> bool) -> Result<List, Fault> {
        if list.is_wide() {
            let kept: Vec<i64> = self.items(list).filter(|&item| keeps(item)).collect();
            return self.add(kept);
        }
        let start = self.allocate(list.len(), false)?.start();
        let (earlier, room) = self.bytes.split_at_mut(start);
        let mut len = 0;
        for &byte in &earlier[list.start()..][..list.len()] {
            room[len] = byte;
            len += usize::from(keeps(byte.into()));
        }
        Ok(List::new(start, len, false))
    }

    #[inline(always)]
    pub fn count(&self, list: List, item: i64) -> usize {
        if list.is_wide() || !is_narrow(item) {
            return self.items(list).filter(|&own| own == item).count();
        }
        if list.len() < WORD {
            // The top bit of each byte that does not differ from the item. No sum carries.
            const LOW_BITS: i64 = 0x7f7f_7f7f_7f7f_7f7f;
            let differences = self.word(list.start()) ^ item.wrapping_mul(0x0101_0101_0101_0101);
            let matches =
                !((differences & LOW_BITS).wrapping_add(LOW_BITS) | differences | LOW_BITS);
            return first_bytes(matches, list.len()).count_ones() as usize;
        }
        self.narrow(list).iter().filter(|&&byte| byte == item as u8).count()
    }

    #[inline(always)]
    pub fn are_same(&self, left: List, right: List) -> bool {
        if left.len() != right.len() {
            false
        } else if left.len() < WORD && !left.is_wide() && !right.is_wide() {
            first_bytes(self.word(left.start()) ^ self.word(right.start()), left.len()) == 0
        } else {
            self.compare(left, right).is_eq()
        }
    }

    pub fn compare(&self, left: List, right: List) -> Ordering {
        if left.is_wide() || right.is_wide() {
            return self.items(left).cmp(self.items(right));
        }
        self.narrow(left).cmp(self.narrow(right))
    }

    /// Appends the words of a number or a list in a term, and says whether nothing in it is
    /// negative.
    #[inline(always)]
    pub fn pack_argument(&self, word: i64, is_list: bool, words: &mut Vec<i64>) -> bool {
        if is_list {
            return self.pack(List(word), words);
        }
        words.push(word);
        word >= 0
    }

    /// Appends a list as it stands in a term, and says whether it is free of negative items.
    ///
    /// That is a word with twice its length, plus 1 if it is wide, and then its items, padded with
    /// zeros to whole words. It is narrow if it can be, so equal lists give equal words.
    #[inline(always)]
    pub fn pack(&self, list: List, words: &mut Vec<i64>) -> bool {
        if list.is_wide() {
            return self.pack_wide(list, words);
        }
        let whole_words = list.len() / WORD;
        let rest = list.len() % WORD;
        let (chunks, _) = self.bytes[list.start()..].as_chunks::<WORD>();
        let word = |chunk: &[u8; WORD]| i64::from_le_bytes(*chunk);
        words.push(2 * list.len() as i64);
        // Whatever its length, a short list takes the same path, so no branch is mispredicted.
        if list.len() <= BLOCK {
            let start = words.len();
            let block: [i64; BLOCK / WORD] = std::array::from_fn(|at| word(&chunks[at]));
            words.extend_from_slice(&block);
            words.truncate(start + list.len().div_ceil(WORD));
        } else {
            words.extend(chunks[..list.len().div_ceil(WORD)].iter().map(word));
        }
        if let (Some(last), true) = (words.last_mut(), rest > 0) {
            *last = first_bytes(word(&chunks[whole_words]), rest);
        }
        true
    }

    #[inline(never)]
    fn pack_wide(&self, list: List, words: &mut Vec<i64>) -> bool {
        let (items, _) = self.bytes[list.start()..][..list.bytes()].as_chunks::<WORD>();
        pack_items(items.iter().map(|&item| i64::from_le_bytes(item)), words)
    }

    /// The [packed](Self::pack) list that `words` begin with, which they are moved past.
    #[inline]
    pub fn unpack(&mut self, words: &mut &[i64]) -> Result<List, Fault> {
        let len = packed_len(words[0]);
        let is_wide = words[0] % 2 == 1;
        let own = &words[1..packed_words(words[0])];
        *words = &words[1 + own.len()..];
        let list = self.allocate(len, is_wide)?;
        let (chunks, _) = self.bytes[list.start()..].as_chunks_mut::<WORD>();
        own.iter().zip(chunks).for_each(|(word, chunk)| *chunk = word.to_le_bytes());
        Ok(list)
    }

    #[inline(always)]
    fn word(&self, start: usize) -> i64 {
        i64::from_le_bytes(*self.bytes[start..].first_chunk().expect(BLOCK_TO_SPARE))
    }

    #[inline(always)]
    fn narrow(&self, list: List) -> &[u8] {
        debug_assert!(!list.is_wide());
        &self.bytes[list.start()..][..list.len()]
    }

    #[inline(always)]
    fn allocate(&mut self, len: usize, is_wide: bool) -> Result<List, Fault> {
        let start = self.top;
        self.top += if is_wide { len * WORD } else { len };
        if len > MOST_ITEMS {
            return Err(Fault::LongList);
        } else if self.top + BLOCK > self.bytes.len() {
            self.grow()?;
        }
        Ok(List::new(start, len, is_wide))
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Fault> {
        if self.top > MOST_BYTES {
            return Err(Fault::ManyLists);
        }
        self.bytes.resize((2 * self.top).min(MOST_BYTES) + BLOCK, 0);
        Ok(())
    }

    /// Copies a list into the topmost one. What follows it there may be overwritten.
    #[inline(always)]
    fn copy(&mut self, list: List, to: usize) {
        if list.bytes() <= BLOCK {
            let block: [u8; BLOCK] =
                *self.bytes[list.start()..].first_chunk().expect(BLOCK_TO_SPARE);
            *self.bytes[to..].first_chunk_mut().expect(BLOCK_TO_SPARE) = block;
        } else {
            self.bytes.copy_within(list.start()..list.start() + list.bytes(), to);
        }
    }

    #[inline(always)]
    fn edit(&mut self, list: List, change: impl FnOnce(&mut [u8])) -> Result<List, Fault> {
        let edited = self.allocate(list.len(), list.is_wide())?;
        self.copy(list, edited.start());
        change(&mut self.bytes[edited.start()..][..list.bytes()]);
        Ok(edited)
    }

    /// A list of all the items of `lists`, of whatever width, after a `change`.
    #[inline(never)]
    fn rebuild(&mut self, lists: &[List], change: impl FnOnce(&mut [i64])) -> Result<List, Fault> {
        let first = self.unfinished.len();
        for &list in lists {
            for index in 0..list.len() {
                self.unfinished.push(self.item(list, index));
            }
        }
        change(&mut self.unfinished[first..]);
        self.finish(first)
    }
}

/// Like [`Lists::pack`], for items that are not on the stack.
#[inline]
pub(super) fn pack_items(
    items: impl ExactSizeIterator<Item = i64> + Clone,
    words: &mut Vec<i64>,
) -> bool {
    let bits = items.clone().fold(0, |bits, item| bits | item);
    words.push(2 * items.len() as i64 + i64::from(!is_narrow(bits)));
    if is_narrow(bits) {
        let first = words.len();
        words.resize(first + items.len().div_ceil(WORD), 0);
        for (index, item) in items.enumerate() {
            words[first + index / WORD] |= item << (8 * (index % WORD));
        }
    } else {
        words.extend(items);
    }
    bits >= 0
}

/// The length of a [packed](Lists::pack) list that begins with this word.
#[inline]
pub(super) fn packed_len(header: i64) -> usize {
    header as usize / 2
}

/// The words of a [packed](Lists::pack) list that begins with this one.
#[inline]
pub(super) fn packed_words(header: i64) -> usize {
    let len = packed_len(header);
    1 + if header % 2 == 1 { len } else { len.div_ceil(WORD) }
}

#[inline(always)]
fn is_narrow(item: i64) -> bool {
    item as u64 <= u8::MAX.into()
}

/// The first `count` bytes of a word, where that is fewer than all.
#[inline(always)]
fn first_bytes(word: i64, count: usize) -> i64 {
    debug_assert!(count < WORD);
    word & ((1 << (8 * count)) - 1)
}
