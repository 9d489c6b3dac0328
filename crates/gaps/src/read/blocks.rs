//! A stream cut into blocks of whole lines, for threads to share.

use hardnut_budget::format_size;
use hardnut_input::{Error, MAX_LINE_BYTES, Source};
use memchr::{memchr, memrchr, memrchr2};

/// Small enough that a block is still in the cache when it is parsed.
pub(super) const BLOCK_BYTES: usize = 256 << 10;

/// Whole lines, of which the last ends with a line feed.
#[derive(Default)]
pub(super) struct Block {
    /// The lines are its first `length` bytes.
    buffer: Vec<u8>,
    length: usize,
    /// Whether it ends the text, and its last line feed had to be added.
    pub lacks_newline: bool,
    /// Why it could not be read. It is then empty, and the last.
    pub failure: Option<Error>,
}

impl Block {
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// Its text, once no carriage return ends a line by itself.
    pub(super) fn mended(&mut self) -> &[u8] {
        mend_line_endings(&mut self.buffer[..self.length]);
        self.text()
    }
}

pub(super) struct Blocks {
    source: Source,
    /// The start of a line whose end has not been read.
    carried: Vec<u8>,
    /// Whether the end of the source, or an error, has been handed out.
    has_ended: bool,
    /// How many blocks have been, which is also the number of the next.
    handed_out: u64,
}

impl Blocks {
    pub(super) fn new(source: Source) -> Self {
        Self { source, carried: Vec::new(), has_ended: false, handed_out: 0 }
    }

    pub(super) fn source(&self) -> &Source {
        &self.source
    }

    /// Reads the next block, and returns its number.
    pub(super) fn next(&mut self, block: &mut Block) -> Option<u64> {
        if self.has_ended {
            return None;
        }
        block.lacks_newline = false;
        (block.length, block.failure) = match self.fill(block) {
            Ok(length) => (length, None),
            Err(error) => (0, Some(error)),
        };
        self.has_ended |= block.failure.is_some();
        self.handed_out += 1;
        Some(self.handed_out - 1)
    }

    /// Puts whole lines at the start of the buffer, and returns their length. The buffer is one byte
    /// longer than is `wanted`, for the line feed that the last line may lack.
    fn fill(&mut self, Block { buffer, lacks_newline, .. }: &mut Block) -> Result<usize, Error> {
        let mut filled = self.carried.len();
        let mut wanted = self.carried.len() + BLOCK_BYTES;
        buffer.resize(wanted + 1, 0);
        buffer[..filled].copy_from_slice(&self.carried);
        loop {
            while filled < wanted {
                match self.source.read_some(&mut buffer[filled..wanted])? {
                    0 => {
                        self.has_ended = true;
                        let last_line = buffer[..filled].rsplit(|it| b"\r\n".contains(it)).next();
                        *lacks_newline = last_line.is_some_and(|it| !it.trim_ascii().is_empty());
                        buffer[filled] = b'\n';
                        return Ok(filled + usize::from(filled > 0 && buffer[filled - 1] != b'\n'));
                    }
                    count => filled += count,
                }
            }
            // A carriage return at the very end may be half of a line ending.
            let whole = buffer[..filled].strip_suffix(b"\r").unwrap_or(&buffer[..filled]);
            if let Some(last) = memrchr2(b'\n', b'\r', whole) {
                buffer[last + 1..filled].clone_into(&mut self.carried);
                return Ok(last + 1);
            } else if filled > MAX_LINE_BYTES {
                let limit = format_size(MAX_LINE_BYTES as u64);
                return Err(self
                    .source
                    .invalid(format!("the line is longer than the limit of {limit}")));
            }
            // Doubling keeps the searches linear in the line. A line ending may take two bytes.
            wanted = (2 * filled).min(MAX_LINE_BYTES + 2);
            buffer.resize(wanted + 1, 0);
        }
    }
}

/// Turns each carriage return that ends a line by itself into a line feed.
fn mend_line_endings(text: &mut [u8]) {
    let Some(first) = memchr(b'\r', text) else { return };
    let is_lone = |(&byte, &next): (&u8, &u8)| (byte == b'\r') & (next != b'\n');
    // No early exit, so that the compiler uses vectors: lone returns are rare.
    if text.ends_with(b"\r")
        || text.iter().zip(&text[1..]).fold(false, |any, pair| any | is_lone(pair))
    {
        for at in first..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text[at] = b'\n';
            }
        }
    }
}

/// The whole lines among the first bytes of a text, as a block.
pub(super) fn first_block(head: &[u8], is_whole: bool) -> Vec<u8> {
    let mut block = head.to_vec();
    mend_line_endings(&mut block);
    if is_whole && !block.ends_with(b"\n") {
        block.push(b'\n');
    }
    block.truncate(memrchr(b'\n', &block).map_or(0, |last| last + 1));
    block
}
