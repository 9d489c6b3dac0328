use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use hardnut_budget::{Meter, format_size};

use crate::decode::{Decoded, Findings, stated_encoding};
use crate::end_mark::WithoutEndMark;
use crate::{Error, Message, Store, foreign, zstandard};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

/// A named stream of bytes, whose start can be looked at before it is read.
pub struct Source {
    name: String,
    /// Taken from `rest` by [`peek`](Self::peek). What is left to read is
    /// `peeked[peeked_and_read..]`, and then `rest`.
    peeked: Vec<u8>,
    /// At most `peeked.len()`. The next peek drops these bytes, so that a read moves none.
    peeked_and_read: usize,
    rest: Box<dyn Read + Send>,
    /// The bytes behind `rest`, with a position of its own that reading the source does not move.
    store: Option<Store>,
    /// What decoding has met, if this is the text of another source.
    findings: Option<Arc<Findings>>,
    /// Counts each byte that is read as a step, except for those that were peeked at first.
    meter: Option<Meter>,
}

impl Source {
    /// A source that can be read only once, such as a pipe.
    pub fn from_reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            peeked: Vec::new(),
            peeked_and_read: 0,
            rest: Box::new(reader),
            store: None,
            findings: None,
            meter: None,
        }
    }

    /// A source that reads `store` from its present position.
    pub fn from_store(name: impl Into<String>, store: Store) -> Self {
        Self { store: Some(store.clone()), ..Self::from_reader(name, store) }
    }

    /// A source of bytes that are in memory already. They are not copied.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Self {
        Self::from_store(name, Store::of_bytes(bytes))
    }

    /// A source that reads a freshly opened file, device or pipe.
    pub fn from_file(name: impl Into<String>, file: File) -> Self {
        match file.metadata() {
            // Some virtual files hold bytes and claim a size of 0.
            Ok(facts) if facts.is_file() && facts.len() > 0 => {
                Self::from_store(name, Store::of_file(file, facts.len()))
            }
            _ => Self::from_reader(name, file),
        }
    }

    pub(crate) fn with_meter(self, meter: Option<Meter>) -> Self {
        Self { meter, ..self }
    }

    /// The same source, ending after its first `bytes` however a file may have grown since. Nothing
    /// may have been read from it or peeked at.
    #[doc(hidden)]
    pub fn up_to(self, bytes: u64) -> Self {
        debug_assert!(self.peeked.is_empty());
        Self { rest: Box::new(self.rest.take(bytes)), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same bytes at any offset; `None` for a pipe, and once unpacked or decoded.
    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    /// The next `count` bytes, or all if there are fewer, without consuming them.
    pub fn peek(&mut self, count: usize) -> Result<&[u8], Error> {
        self.peeked.drain(..std::mem::take(&mut self.peeked_and_read));
        let lacking = count.saturating_sub(self.peeked.len());
        let outcome = self.rest.by_ref().take(lacking as u64).read_to_end(&mut self.peeked);
        outcome.map_err(|error| Error::io(&self.name, error))?;
        Ok(&self.peeked[..count.min(self.peeked.len())])
    }

    /// The content of a gzip or zstd stream of any number of members; any other source as it is.
    pub fn unpacked(mut self) -> Result<Self, Error> {
        let name = self.name.clone();
        // A few bytes may unpack to gigabytes, so what comes out is counted too.
        let meter = self.meter.clone();
        let start = self.peek(4)?;
        // Parallel zstd begins with a skippable frame.
        let is_zstd = start == ZSTD_MAGIC || matches!(start, [0x50..=0x5f, 0x2a, 0x4d, 0x18]);
        let decoder: Box<dyn Read + Send> = if start.starts_with(GZIP_MAGIC) {
            Box::new(MultiGzDecoder::new(self))
        } else if is_zstd {
            Box::new(zstandard::Decoder::new(self).map_err(|error| Error::io(&name, error))?)
        } else {
            return Ok(self);
        };
        Ok(Self::from_reader(name.clone(), Unpacked { name, decoder }).with_meter(meter))
    }

    /// The content, unpacked and as UTF-8 without a byte-order mark.
    ///
    /// `encoding` is a WHATWG label such as `windows-1250`; a mark overrides it. With neither, the
    /// encoding is guessed. [`notes`](Self::notes) tells of a guess other than UTF-8, and of bytes
    /// that were no character. Reading fails on a file that is known not to be text, such as a
    /// database.
    pub fn text(self, encoding: Option<&str>) -> Result<Self, Error> {
        let mut bytes = self.unpacked()?;
        let name = bytes.name.clone();
        let stated = stated_encoding(&mut bytes, encoding)?;
        if let Some(refusal) = foreign::refusal(&mut bytes)? {
            return Ok(refusal);
        }
        let decoded = Decoded::new(bytes, stated);
        let findings = Some(decoded.findings.clone());
        // A very short read would get a part of a character, and hide that it is a replacement.
        let text = WithoutEndMark::new(Self::from_reader(&name, BufReader::new(decoded)));
        Ok(Self { findings, ..Self::from_reader(name, text) })
    }

    /// What a person should know about how the [`text`](Self::text) so far was decoded. Each note
    /// is printable.
    #[doc(hidden)]
    pub fn notes(&self) -> Vec<Message> {
        Decoding::of(self).notes()
    }

    /// All the remaining bytes. More than `limit` is an error, found without holding more.
    pub fn into_bytes(mut self, limit: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let outcome = self.by_ref().take(limit.saturating_add(1)).read_to_end(&mut bytes);
        if outcome.map_err(|error| Error::io(&self.name, error))? as u64 > limit {
            let limit = format_size(limit);
            return Err(self.invalid(format!("the content is larger than the limit of {limit}")));
        }
        Ok(bytes)
    }

    /// All the [`text`](Self::text), up to `limit` bytes.
    pub fn into_string(self, encoding: Option<&str>, limit: u64) -> Result<String, Error> {
        let name = self.name.clone();
        let bytes = self.text(encoding)?.into_bytes(limit)?;
        String::from_utf8(bytes).map_err(|error| Error::invalid(&name, error))
    }

    /// An error about this source's content.
    pub fn invalid(&self, cause: impl Into<Message>) -> Error {
        Error::invalid(&self.name, cause)
    }

    /// Like [`Read::read`], with this crate's error. It returns 0 only at the end.
    pub fn read_some(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        loop {
            match self.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome.map_err(|error| Error::io(&self.name, error)),
            }
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        debug_assert!(self.peeked_and_read <= self.peeked.len());
        if self.peeked_and_read == self.peeked.len() {
            let count = self.rest.read(buffer)?;
            if let Some(meter) = &mut self.meter {
                meter.spend(count as u64).map_err(|stop| Error::stopped(&self.name, stop))?;
            }
            return Ok(count);
        }
        let count = (&self.peeked[self.peeked_and_read..]).read(buffer)?;
        self.peeked_and_read += count;
        Ok(count)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

/// How a text is being decoded, for one who hands its [`Source`] to a parser.
pub struct Decoding(Option<Arc<Findings>>);

impl Decoding {
    /// That of `text`, which comes from [`Source::text`].
    pub fn of(text: &Source) -> Self {
        Self(text.findings.clone())
    }

    /// The [`notes`](Source::notes) of the text, as far as it has been read by now.
    pub fn notes(&self) -> Vec<Message> {
        self.0.as_deref().map(Findings::notes).unwrap_or_default()
    }
}

impl fmt::Debug for Decoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoding").finish_non_exhaustive()
    }
}

/// Tells a damaged archive, which is bad input, from a failure to read it.
struct Unpacked {
    name: String,
    decoder: Box<dyn Read + Send>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let from_below = error.raw_os_error().is_some()
                || error.get_ref().is_some_and(|inner| inner.is::<Error>());
            if from_below {
                return error;
            }
            // The library's own limit, which keeps a small file from claiming gigabytes.
            let cause = if error.to_string().contains("too much memory") {
                "its zstd window is larger than the limit of 128M; pipe it in from \
                 zstd -dc --long=31"
                    .to_owned()
            } else {
                format!("the compressed data is damaged or cut short ({error})")
            };
            Error::invalid(&self.name, cause).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn gzip(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn zstd(text: &str) -> Vec<u8> {
        zstd::encode_all(text.as_bytes(), 1).unwrap()
    }

    #[test]
    fn peeking_consumes_nothing() {
        let mut source = Source::from_bytes("a", "abcdef");
        assert_eq!(source.peek(4).unwrap(), b"abcd");
        source.read_exact(&mut [0; 1]).unwrap();
        assert_eq!(source.peek(99).unwrap(), b"bcdef");
        assert_eq!(source.into_bytes(5).unwrap(), b"bcdef");
    }

    #[test]
    fn every_member_of_an_archive_is_read() {
        for pack in [gzip, zstd] {
            let source = Source::from_bytes("a", [pack("1\n"), pack("2\n")].concat());
            assert_eq!(source.into_string(None, 99).unwrap(), "1\n2\n");
        }
    }

    #[test]
    fn a_cut_archive_is_an_error() {
        for pack in [gzip, zstd] {
            let mut bytes = pack("1\n2\n3\n");
            bytes.truncate(bytes.len() - 3);
            let error = Source::from_bytes("a", bytes).into_string(None, 99).unwrap_err();
            assert!(error.to_string().contains("damaged or cut short"), "{error}");
        }
    }

    #[test]
    fn a_long_window_is_not_called_damage() {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.window_log(28).unwrap();
        encoder.write_all(b"1\n").unwrap();
        let source = Source::from_bytes("a", encoder.finish().unwrap());
        assert!(source.into_string(None, 99).unwrap_err().to_string().contains("window"));
    }

    #[test]
    fn endless_input_is_refused_at_the_limit() {
        let error = Source::from_reader("a", io::repeat(b'1')).into_bytes(2048).unwrap_err();
        assert_eq!(error.to_string(), "a: the content is larger than the limit of 2K");
    }
}
