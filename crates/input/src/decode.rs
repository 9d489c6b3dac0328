//! Text in any usual encoding, streamed as UTF-8.

use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Source, quoted};

const BLOCK_BYTES: usize = 32 << 10;

pub(crate) struct Decoded {
    source: Source,
    /// `None` while the text has been ASCII, which does not tell UTF-8 from Windows-1252.
    decoder: Option<Decoder>,
    raw: Vec<u8>,
    text: Vec<u8>,
    text_read: usize,
    lines_before: u64,
    ended: bool,
}

impl Decoded {
    pub(crate) fn new(mut source: Source, label: Option<&str>) -> Result<Self, Error> {
        let encoding = match label {
            Some(label) => Some(named(label).ok_or_else(|| {
                let hint = "try utf-8, utf-16 or windows-1252";
                source.invalid(format!("{} is not a known encoding; {hint}", quoted(label)))
            })?),
            None => announced(source.peek(4)?),
        };
        if source.peek(4)? == b"\xff\xfe\0\0" {
            return Err(source.invalid("the text is UTF-32; save it as UTF-8"));
        }
        let decoder = encoding.map(Encoding::new_decoder);
        let (raw, text) = (Vec::new(), Vec::new());
        Ok(Self { source, decoder, raw, text, text_read: 0, lines_before: 0, ended: false })
    }

    fn decode_block(&mut self) -> Result<(), Error> {
        self.lines_before += newlines(&self.text);
        self.text_read = 0;
        self.raw.resize(BLOCK_BYTES, 0);
        let count = self.source.read_some(&mut self.raw)?;
        self.raw.truncate(count);
        self.ended = count == 0;
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None if self.raw.is_ascii() => {
                std::mem::swap(&mut self.raw, &mut self.text);
                return Ok(());
            }
            // The block may end inside its first character, so look a little further.
            None => self.decoder.insert(
                guessed(&[&self.raw, self.source.peek(3)?].concat())
                    .new_decoder_without_bom_handling(),
            ),
        };
        self.text.resize(3 * count + 16, 0);
        let (outcome, _, written) =
            decoder.decode_to_utf8_without_replacement(&self.raw, &mut self.text, self.ended);
        self.text.truncate(written);
        if outcome == DecoderResult::InputEmpty {
            return Ok(());
        }
        let name = decoder.encoding().name();
        let cause = format!("the text is not valid {name}; save it as UTF-8, or name its encoding");
        Err(self.source.invalid(cause).at_line(self.lines_before + newlines(&self.text) + 1))
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text_read == self.text.len() && !self.ended {
            self.decode_block()?;
        }
        let count = (&self.text[self.text_read..]).read(buffer)?;
        self.text_read += count;
        Ok(count)
    }
}

fn newlines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// Python's spellings, such as `utf_8` and `latin-1`, are accepted beside the WHATWG labels.
fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim_end_matches("-sig");
    [label.replace('_', "-"), label.replace(['_', '-'], "")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// The encoding that the first four bytes give away.
fn announced(start: &[u8]) -> Option<&'static Encoding> {
    match (Encoding::for_bom(start), start) {
        (Some((encoding, _)), _) => Some(encoding),
        (None, [1..=255, 0, 1..=255, 0]) => Some(UTF_16LE),
        (None, [0, 1..=255, 0, 1..=255]) => Some(UTF_16BE),
        _ => None,
    }
}

/// The first character beyond ASCII decides, so that mixed encodings are an error, not a misread.
fn guessed(sample: &[u8]) -> &'static Encoding {
    match sample.utf8_chunks().next() {
        Some(chunk) if chunk.valid().is_ascii() => WINDOWS_1252,
        _ => UTF_8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: Vec<u8>, label: Option<&str>) -> Result<String, String> {
        Source::from_bytes("a", bytes).into_string(label, 1 << 20).map_err(|e| e.to_string())
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for padding in [2, BLOCK_BYTES - 2, BLOCK_BYTES - 1, BLOCK_BYTES] {
            let ascii = "x".repeat(padding);
            let text = format!("{ascii}€é\n");
            let marked = format!("\u{feff}{text}");
            let forms = [
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                [ascii.as_bytes(), b"\x80\xe9\n"].concat(),
            ];
            for form in forms {
                assert_eq!(read(form, None).as_ref(), Ok(&text));
            }
        }
    }

    #[test]
    fn a_named_encoding_overrides_the_guess() {
        assert_eq!(read(b"\xe8".to_vec(), Some("cp1250")).unwrap(), "č");
        assert_eq!(read(b"\xe8".to_vec(), Some("latin-1")).unwrap(), "è");
        assert!(read(vec![], Some("morse")).unwrap_err().contains("not a known encoding"));
    }

    #[test]
    fn mixed_encodings_are_an_error_with_the_line() {
        let error = read(b"\xc3\xa9\nok\n\xe9\n".to_vec(), None).unwrap_err();
        assert!(error.starts_with("a, line 3: the text is not valid UTF-8"), "{error}");
    }
}
