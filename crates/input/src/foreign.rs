//! Files and lines that people take for data, and what to tell them.

use std::io::{self, Read};

use crate::table::CellFault;
use crate::{Error, Source};

/// The longest signature below.
const SIGNATURE_BYTES: usize = 16;

/// If `source` is of a kind that is not text, a source whose reading fails with its name.
///
/// The failure waits, so that a caller who knows better what the file is for can speak first.
pub(crate) fn refusal(source: &mut Source) -> Result<Option<Source>, Error> {
    let cause = cause(source.peek(SIGNATURE_BYTES)?);
    let name = source.name();
    Ok(cause.map(|cause| Source::from_reader(name, Refused { name: name.to_owned(), cause })))
}

/// Each signature is long enough that no list of ids starts with it.
fn cause(start: &[u8]) -> Option<String> {
    let packed = |kind: &str, command: &str| {
        format!(
            "this is packed with {kind}, and only gzip and zstd are read; pipe it in from {command}"
        )
    };
    let has = |signature: &[u8]| start.starts_with(signature);
    let other = match start {
        [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..]
            if rest.starts_with(b"1AY&SY") || rest.starts_with(b"\x17rE8P\x90") =>
        {
            return Some(packed("bzip2", "bzip2 -dc"));
        }
        _ if has(b"\xfd7zXZ\0") => return Some(packed("xz", "xz -dc")),
        _ if has(b"]\0\0") => return Some(packed("lzma", "xz -dc")),
        _ if has(b"\x04\x22\x4d\x18") => return Some(packed("lz4", "lz4 -dc")),
        _ if has(b"LZIP\x01") => return Some(packed("lzip", "lzip -dc")),
        _ if has(b"\x1f\x9d") => return Some(packed("compress", "gzip -dc")),
        _ if has(b"\x1f\x8b") || has(b"\x28\xb5\x2f\xfd") => "packed twice; unpack it once first",
        _ if has(b"7z\xbc\xaf\x27\x1c") => "a 7z archive; unpack it first",
        _ if has(b"Rar!\x1a\x07") => "a RAR archive; unpack it first",
        _ if has(b"PK\x03\x04") || has(b"PK\x05\x06") => {
            "a zip archive or a workbook, and text is needed; unpack it, or save it as CSV"
        }
        _ if has(b"\xd0\xcf\x11\xe0") => "an Office document, and text is needed; save it as CSV",
        _ if has(b"SQLite format 3\0") => {
            "an SQLite database; pipe its rows in from sqlite3 -csv -header FILE 'SELECT ...'"
        }
        [b'%', b'P', b'D', b'F', b'-', b'1' | b'2', b'.', ..] => {
            "a PDF document; export the data that it shows as CSV or text"
        }
        _ if has(b"PAR1\x15") => "a Parquet file, and text is needed; save it as CSV",
        _ if has(b"ARROW1\0\0") => "an Arrow or Feather file; save it as CSV",
        _ if has(b"\x93NUMPY") => "a NumPy array; save it as text, with numpy.savetxt",
        _ if has(b"\xff\xfe\0\0") || has(b"\0\0\xfe\xff") => "UTF-32 text; save it as UTF-8",
        _ => return None,
    };
    Some(format!("this is {other}"))
}

struct Refused {
    name: String,
    cause: String,
}

impl Read for Refused {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(Error::invalid(&self.name, &self.cause).into())
    }
}

/// Fails if `line` is the `(29 rows)` that a database's shell prints below a result.
#[inline]
pub fn refuse_footer(line: &[u8]) -> Result<(), CellFault> {
    let Some(rest) = line.strip_prefix(b"(") else { return Ok(()) };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match rest[digits..].trim_ascii_end() {
        b" row)" | b" rows)" | b" row affected)" | b" rows affected)" if digits > 0 => {
            Err(CellFault::Footer(String::from_utf8_lossy(line.trim_ascii_end()).into_owned()))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_that_start_like_a_signature_are_text() {
        for text in ["BZh91\nBZh92\n", "PAR1001\n", "PK1\n", "7z1\n", "LZIP1\n", "%PDF-7\n"] {
            assert_eq!(Source::from_bytes("a", text).into_string(None, 99).unwrap(), text);
        }
    }

    #[test]
    fn only_a_whole_line_is_a_footer() {
        assert!(refuse_footer(b"(1 row)").is_err() && refuse_footer(b"(29 rows)\r").is_err());
        assert!(refuse_footer(b"(29 rows),7").is_ok() && refuse_footer(b"( rows)").is_ok());
    }
}
