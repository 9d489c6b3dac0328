//! Bytes to text. This is the only place that knows of encodings.
//!
//! An encoding that is stated, by a mark or by the user, is undone as a stream by `encoding_rs_io`.
//! Otherwise the first lines beyond ASCII choose between UTF-8 and the guess of `chardetng`. They
//! may come after gigabytes, so such text is decoded a piece at a time by a [`Decoder`].

mod end_mark;
mod pieces;
mod stated;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use crate::{Error, Source, foreign};
use end_mark::WithoutEndMark;
pub(crate) use pieces::Pieces;
use stated::Transcoded;

/// The most bytes, in lines beyond ASCII, from which an encoding is guessed.
const SAMPLE_BYTES: usize = 32 << 10;

/// Fewer bytes that are not UTF-8 are strays, which say nothing of the text around them.
const FEWEST_TELLING_BYTES: usize = 4;

/// Without this hint, a lone `naïve` is taken for Baltic.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes the pieces of one text, on any number of threads. Clones share what they find.
///
/// Most readers want [`Source::text`], which does this as a stream.
#[derive(Clone, Debug, Default)]
pub struct Decoder(Arc<Findings>);

#[derive(Debug, Default)]
struct Findings {
    /// Unset while the text has been ASCII, which nearly all encodings share.
    encoding: OnceLock<&'static Encoding>,
    /// What the first bytes that were not UTF-8 were read as.
    legacy: OnceLock<&'static Encoding>,
    /// The first line of UTF-16 in which a character is lost.
    damaged_line: OnceLock<u64>,
}

impl Decoder {
    /// The bytes of `source`, unpacked and without marks at their start and end, and their decoder.
    /// ASCII stands for itself in them, so they can be cut into lines before they are decoded.
    ///
    /// `label` is as for [`Source::text`].
    pub fn open(source: Source, label: Option<&str>) -> Result<(Source, Self), Error> {
        let mut source = source.unpacked()?;
        let name = source.name().to_owned();
        let decoder = Self::default();
        let encoding = stated::encoding(&mut source, label)?;
        if let Some(refusal) = foreign::refusal(&mut source)? {
            return Ok((refusal, decoder));
        }
        if let Some(encoding) = encoding {
            decoder.0.encoding.get_or_init(|| UTF_8);
            if encoding != UTF_8 {
                let text = Transcoded::new(source, encoding, decoder.clone());
                source = Source::from_reader(&name, text);
            } else if let Some((_, length)) = Encoding::for_bom(source.peek(3)?) {
                source.read_exact(&mut [0; 3][..length]).map_err(|e| Error::io(&name, e))?;
            }
        }
        Ok((source.through(WithoutEndMark::new), decoder))
    }

    /// `piece` as UTF-8, if it is that already or the encoding is known. Otherwise `piece` may be
    /// the one that chooses the encoding, so call [`decode`](Self::decode) after all earlier pieces.
    pub fn decode_out_of_turn<'a>(&self, piece: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        let Some(&encoding) = self.0.encoding.get() else {
            return piece.is_ascii().then_some(Cow::Borrowed(piece));
        };
        Some(self.decode_as(encoding, piece))
    }

    /// `piece` as UTF-8. It must not end inside a character. UTF-8 costs one pass and no copy.
    pub fn decode<'a>(&self, piece: &'a [u8]) -> Cow<'a, [u8]> {
        self.decode_out_of_turn(piece)
            .unwrap_or_else(|| self.decode_as(self.0.encoding.get_or_init(|| guess(piece)), piece))
    }

    /// What a person should know about the text so far. Each note is printable.
    pub fn notes(&self) -> Vec<String> {
        let legacy = self.0.legacy.get().map(|encoding| {
            let name = encoding.name();
            format!("text that is not UTF-8 was read as {name}; --encoding names another encoding")
        });
        let damage = self.0.damaged_line.get().map(|line| {
            format!(
                "a character on line {line} is lost, and reads as \u{fffd}; names that differ \
                 only in lost characters count as one"
            )
        });
        legacy.into_iter().chain(damage).collect()
    }

    fn decode_as<'a>(&self, encoding: &'static Encoding, piece: &'a [u8]) -> Cow<'a, [u8]> {
        match decode_without_loss(encoding, piece) {
            Cow::Borrowed(_) => Cow::Borrowed(piece),
            Cow::Owned(text) => {
                self.0
                    .legacy
                    .get_or_init(|| if encoding == UTF_8 { WINDOWS_1252 } else { encoding });
                Cow::Owned(text.into_bytes())
            }
        }
    }
}

/// A single value as text: UTF-8, with any stray bytes read as they are in a file.
#[inline]
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| decode_without_loss(UTF_8, bytes), Cow::Borrowed)
}

/// A byte that `encoding` does not allow is read as Windows-1252, which has a character for each.
/// One replacement character for them all would make different names equal.
fn decode_without_loss<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    if let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        return text;
    }
    // No byte becomes more than three, so the decoder always has room.
    let mut text = String::with_capacity(3 * bytes.len() + 16);
    let mut rest = bytes;
    loop {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (outcome, read) = decoder.decode_to_string_without_replacement(rest, &mut text, true);
        let DecoderResult::Malformed(length, read_after) = outcome else {
            debug_assert_eq!(outcome, DecoderResult::InputEmpty);
            return Cow::Owned(text);
        };
        let stray = read - usize::from(read_after) - usize::from(length);
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(&rest[stray..=stray]).0);
        rest = &rest[stray + 1..];
    }
}

/// The encoding of a text whose first bytes beyond ASCII are in `piece`.
///
/// To the detector one stray byte rules out UTF-8, so it is asked only if strays are the rule.
fn guess(piece: &[u8]) -> &'static Encoding {
    let lines = piece.split_inclusive(|byte| b"\n\r".contains(byte));
    let telling = lines.filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flat_map(from_near_first_accent).take(SAMPLE_BYTES).collect();
    let mut characters = 0;
    let mut strays = 0;
    for chunk in sample.utf8_chunks() {
        characters += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        strays += chunk.invalid().len();
    }
    if characters >= strays || strays < FEWEST_TELLING_BYTES {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guessed = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny);
    // Lone strays can pass for the first halves of characters, and would swallow what follows.
    let are_lone = sample.windows(2).all(|pair| pair.iter().any(u8::is_ascii));
    if are_lone && !guessed.is_single_byte() { UTF_8 } else { guessed }
}

/// The start of a very long line would fill the sample with ASCII.
fn from_near_first_accent(line: &[u8]) -> impl Iterator<Item = u8> {
    const CONTEXT_BYTES: usize = 32;
    line[Encoding::ascii_valid_up_to(line).saturating_sub(CONTEXT_BYTES)..].iter().copied()
}
