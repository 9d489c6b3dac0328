//! Bytes to text. `encoding_rs_io` decodes, and `chardetng` guesses where nothing states the
//! encoding. This is the only place that knows of either.

use std::io::{self, Cursor, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Message, Setting, Source, message, quoted};

/// How much of a text, from its first byte beyond ASCII, the guess sees.
const SAMPLE_BYTES: usize = 1 << 20;
/// The detector is slow, and gets only this much of that.
const DETECTED_BYTES: usize = 64 << 10;
const BUFFER_BYTES: usize = 64 << 10;

/// Without this hint, a lone `naïve` is taken for Baltic.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// A stream of UTF-8. Its first byte beyond ASCII may come after gigabytes, so the guess waits for
/// it.
pub(crate) struct Decoded {
    /// The raw bytes until `has_encoding`, and from then on a decoder around the rest of them.
    text: Box<dyn Read + Send>,
    /// While it is false, every byte so far was ASCII, which any encoding that is guessed leaves
    /// as it is.
    has_encoding: bool,
    pub(crate) findings: Arc<Findings>,
}

/// What decoding has met so far.
#[derive(Default)]
pub(crate) struct Findings {
    /// Unset if the encoding was stated, or while all is ASCII.
    guess: OnceLock<&'static Encoding>,
    /// Whether the text has a U+FFFD, which a decoder puts for bytes that are no character.
    has_lost_characters: AtomicBool,
}

/// The encoding that the mark of `source` states, or else `label`.
pub(crate) fn stated_encoding(
    source: &mut Source,
    label: Option<&str>,
) -> Result<Option<&'static Encoding>, Error> {
    let unknown = |label| {
        let hint = "try utf-8, utf-16 or windows-1252";
        source
            .invalid(format!("{} is not a known encoding; {hint}", quoted(label)))
            .blaming("encoding")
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

impl Decoded {
    pub(crate) fn new(bytes: Source, stated: Option<&'static Encoding>) -> Self {
        let text = match stated {
            Some(encoding) => decoding(bytes, encoding),
            None => Box::new(bytes),
        };
        Self { text, has_encoding: stated.is_some(), findings: Arc::default() }
    }

    /// Guesses the encoding, and decodes the rest from `unread` on.
    fn start_decoding(&mut self, mut unread: Vec<u8>) -> io::Result<()> {
        debug_assert!(!self.has_encoding, "text that is UTF-8 already would be decoded again");
        let mut rest = std::mem::replace(&mut self.text, Box::new(io::empty()));
        rest.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut unread)?;
        let encoding = self.findings.guess.get_or_init(|| guess(&unread));
        self.text = decoding(Cursor::new(unread).chain(rest), encoding);
        self.has_encoding = true;
        Ok(())
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let read = &buffer[..count];
        if self.has_encoding {
            let is_lossy = memchr::memmem::find(read, "\u{fffd}".as_bytes()).is_some();
            self.findings.has_lost_characters.fetch_or(is_lossy, Relaxed);
        } else if !read.is_ascii() {
            self.start_decoding(read.to_vec())?;
            return self.read(buffer);
        }
        Ok(count)
    }
}

fn decoding(
    bytes: impl Read + Send + 'static,
    encoding: &'static Encoding,
) -> Box<dyn Read + Send> {
    let mut builder = DecodeReaderBytesBuilder::new();
    let text = builder.encoding(Some(encoding)).build_with_buffer(bytes, vec![0; BUFFER_BYTES]);
    Box::new(text.expect("the buffer has the four bytes that it needs"))
}

/// The detector's guess, except where a stray byte would change the characters around it: to the
/// detector, one rules out UTF-8, and may be the first half of a character that swallows a letter.
fn guess(sample: &[u8]) -> &'static Encoding {
    let strays: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let beyond_ascii = sample.iter().filter(|byte| !byte.is_ascii()).count();
    // The bytes of another encoding seldom form valid UTF-8, so where two thirds do, this is UTF-8
    // with some damage. A smaller share would forgive more damage, and misread more short texts.
    if 3 * strays <= beyond_ascii {
        return UTF_8;
    }
    let end = sample.len().min(Encoding::ascii_valid_up_to(sample) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..end], false);
    let guess = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny);
    let has_pairs = sample.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    if guess.is_single_byte() || has_pairs { guess } else { UTF_8 }
}

impl Findings {
    /// What a person should know of them. Each note is printable.
    pub(crate) fn notes(&self) -> Vec<Message> {
        let guess = self.guess.get().filter(|&&encoding| encoding != UTF_8).map(|encoding| {
            let name = encoding.name();
            message!(
                "the text was read as {name}; ",
                Setting::named("encoding"),
                " names another encoding"
            )
        });
        let loss = self.has_lost_characters.load(Relaxed).then(|| {
            message!(
                "some bytes are no character and read as \u{fffd}, so names that differ only there \
                 count as one; ",
                Setting::named("encoding"),
                " may recover them",
            )
        });
        guess.into_iter().chain(loss).collect()
    }
}

#[cfg(test)]
mod tests;
