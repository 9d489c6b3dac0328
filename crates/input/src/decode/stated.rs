//! Text whose encoding is stated by a mark or by the user.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr_iter, memmem};

use super::Decoder;
use crate::{Error, Source, quoted};

const BUFFER_BYTES: usize = 32 << 10;

/// What the library writes for bytes that it cannot decode.
const REPLACEMENT: &[u8] = "\u{fffd}".as_bytes();

/// The encoding that the mark of `source` states, or else `label`.
pub(super) fn encoding(
    source: &mut Source,
    label: Option<&str>,
) -> Result<Option<&'static Encoding>, Error> {
    let unknown = |label| {
        let hint = "try utf-8, utf-16 or windows-1252";
        source.invalid(format!("{} is not a known encoding; {hint}", quoted(label)))
    };
    let named = label.map(|label| named(label).ok_or_else(|| unknown(label))).transpose()?;
    let start = source.peek(4)?;
    // No other text has a zero in every second byte, so that is as good as a mark.
    let unmarked = match start {
        [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    Ok(Encoding::for_bom(start).map(|(marked, _)| marked).or(named).or(unmarked))
}

/// Python's spellings, such as `utf_8` and `latin-1`, are accepted beside the WHATWG labels.
fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim_end_matches("-sig").trim_end_matches("_sig");
    [label.to_owned(), label.replace('_', "-"), label.replace(['_', '-'], "")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// The library's stream of UTF-8, watched so that no character is lost without a word.
pub(super) struct Transcoded {
    name: String,
    encoding: &'static Encoding,
    /// The library fills a buffer of this size with whole characters.
    text: BufReader<DecodeReaderBytes<Source, Vec<u8>>>,
    decoder: Decoder,
    line: u64,
    ends_with_replacement: bool,
}

impl Transcoded {
    pub(super) fn new(source: Source, encoding: &'static Encoding, decoder: Decoder) -> Self {
        let name = source.name().to_owned();
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source);
        let text = BufReader::with_capacity(BUFFER_BYTES, text);
        Self { name, encoding, text, decoder, line: 1, ends_with_replacement: false }
    }

    fn refill(&mut self) -> io::Result<()> {
        let text = self.text.fill_buf()?;
        let line_at = |end: usize| self.line + memchr_iter(b'\n', &text[..end]).count() as u64;
        let lost = memmem::find(text, REPLACEMENT).map(line_at);
        let is_cut_short = text.is_empty() && self.ends_with_replacement;
        self.line = line_at(text.len());
        self.ends_with_replacement = text.ends_with(REPLACEMENT);
        // UTF-16 can hold the replacement character itself, and logs often do.
        let may_be_meant = [UTF_16LE, UTF_16BE].contains(&self.encoding);
        match lost {
            Some(line) if may_be_meant => _ = self.decoder.0.damaged_line.set(line),
            Some(line) => return Err(self.malformed(line)),
            None if is_cut_short => return Err(self.malformed(self.line)),
            None => {}
        }
        Ok(())
    }

    fn malformed(&self, line: u64) -> io::Error {
        let name = self.encoding.name();
        let cause = format!("the text is not valid {name}; save it as UTF-8, or name its encoding");
        Error::invalid(&self.name, cause).at_line(line).into()
    }
}

impl Read for Transcoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.buffer().is_empty() {
            self.refill()?;
        }
        let count = self.text.buffer().read(buffer)?;
        self.text.consume(count);
        Ok(count)
    }
}
