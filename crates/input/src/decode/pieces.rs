//! A [`Decoder`] as a stream.

use std::borrow::Cow;
use std::io::{self, Read};

use hardnut_budget::format_size;

use super::Decoder;
use crate::{Error, MAX_LINE_BYTES, Source};

const PIECE_BYTES: usize = 32 << 10;

/// How far the stream is read ahead when an encoding has to be guessed.
const LOOKAHEAD_BYTES: usize = 256 << 10;

pub(crate) struct Pieces {
    source: Source,
    decoder: Decoder,
    /// What has been read beyond the last piece.
    raw: Vec<u8>,
    text: Vec<u8>,
    text_read: usize,
    has_ended: bool,
}

impl Pieces {
    pub(crate) fn new(source: Source, decoder: Decoder) -> Self {
        Self { source, decoder, raw: Vec::new(), text: Vec::new(), text_read: 0, has_ended: false }
    }

    fn decode_piece(&mut self) -> Result<(), Error> {
        let carried = self.raw.len();
        self.raw.resize(carried + PIECE_BYTES, 0);
        let outcome = self.source.read_some(&mut self.raw[carried..]);
        self.raw.truncate(carried + *outcome.as_ref().unwrap_or(&0));
        self.has_ended = outcome? == 0;
        let end = match last_boundary(&self.raw[carried..]) {
            _ if self.has_ended => self.raw.len(),
            Some(end) => carried + end,
            None if self.raw.len() <= MAX_LINE_BYTES => return Ok(()),
            None => {
                let limit = format_size(MAX_LINE_BYTES as u64);
                let cause = format!("a line is longer than the limit of {limit}");
                return Err(self.source.invalid(cause));
            }
        };
        let piece = &self.raw[..end];
        let text = match self.decoder.decode_out_of_turn(piece) {
            Some(text) => text,
            None => {
                let ahead = [&self.raw, self.source.peek(LOOKAHEAD_BYTES)?].concat();
                self.decoder.0.encoding.get_or_init(|| super::guess(&ahead));
                self.decoder.decode(piece)
            }
        };
        match text {
            Cow::Borrowed(text) => text.clone_into(&mut self.text),
            Cow::Owned(text) => self.text = text,
        }
        self.text_read = 0;
        self.raw.drain(..end);
        Ok(())
    }
}

/// The last place in `bytes` that lies between two characters in any encoding that is guessed.
fn last_boundary(bytes: &[u8]) -> Option<usize> {
    // An ASCII byte ends a character, except a digit that is the second of GB 18030's four bytes.
    let ends_character = |&[before, byte]: &[u8; 2]| {
        byte.is_ascii() && (before.is_ascii() || !byte.is_ascii_digit())
    };
    bytes.array_windows().rposition(ends_character).map(|at| at + 2)
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text_read == self.text.len() && !self.has_ended {
            self.decode_piece()?;
        }
        let count = (&self.text[self.text_read..]).read(buffer)?;
        self.text_read += count;
        Ok(count)
    }
}
