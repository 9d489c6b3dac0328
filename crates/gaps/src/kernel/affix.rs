//! Fixed text, such as the prefix of some ids, made ready to be compared with many lines.

const WORD_BYTES: usize = size_of::<u128>();

#[derive(Clone, Default)]
pub(crate) struct Affix {
    bytes: Vec<u8>,
    /// Its first bytes, little-endian, with zeros after them.
    word: u128,
    /// Ones where `word` has one of its bytes.
    mask: u128,
}

impl Affix {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut affix = Self::default();
        affix.set(bytes);
        affix
    }

    /// Becomes `bytes`, in the memory that it has.
    pub(crate) fn set(&mut self, bytes: &[u8]) {
        bytes.clone_into(&mut self.bytes);
        let first = &bytes[..bytes.len().min(WORD_BYTES)];
        self.word = first.iter().rfold(0, |word, &byte| (word << 8) | u128::from(byte));
        self.mask = !u128::MAX.unbounded_shl(8 * first.len() as u32);
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Whether it stands at `at` in `text`, which must have room for it there.
    #[inline(always)]
    pub(super) fn is_at(&self, text: &[u8], at: usize) -> bool {
        debug_assert!(at + self.len() <= text.len());
        if self.is_empty() {
            return true;
        }
        match text[at..].first_chunk() {
            Some(&window) if self.len() <= WORD_BYTES => {
                u128::from_le_bytes(window) & self.mask == self.word
            }
            // Its first and its last sixteen bytes are all of it.
            Some(&window) if self.len() <= 2 * WORD_BYTES => {
                let end = text[..at + self.len()].last_chunk::<WORD_BYTES>();
                u128::from_le_bytes(window) == self.word && end == self.bytes.last_chunk()
            }
            Some(_) => text[at..].starts_with(&self.bytes),
            // What is left is short, so a loop beats a call of memcmp.
            _ => self.bytes.iter().zip(&text[at..]).all(|(wanted, found)| wanted == found),
        }
    }
}
