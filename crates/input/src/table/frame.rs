//! The rows of a data frame, as the Python package hands them over: with nothing left to guess.
//!
//! After [`MAGIC`] comes one digit, the line on which messages place the header. Then come the
//! header and the other rows. A cell is a mark that gives its kind, and then UTF-8; a row is its
//! cells, and then [`END_OF_ROW`]. UTF-8 has none of these bytes, so nothing is quoted or escaped.
//!
//! The format is private and never stored. It is written by `crates/python/hardnut/_cells.py`, and
//! by [`FrameWriter`] for rows that come from no file of their own.

use std::io::{BufRead, BufReader, Read};

use hardnut_budget::{Budget, Meter, format_size, steps};

use super::top::{self, Top};
use super::{CellKind, MAX_COLUMNS, Options, Row};
use crate::{Error, MAX_LINE_BYTES, Source};

/// No text starts with a NUL and then plain words.
const MAGIC: &[u8] = b"\0hardnut frame\0";
const TEXT: u8 = 0xf8;
const NUMBER: u8 = 0xf9;
const DATE: u8 = 0xfa;
const END_OF_ROW: u8 = 0xff;

/// Whether `source` is a data frame from the Python package.
pub fn is_frame(source: &mut Source) -> Result<bool, Error> {
    Ok(source.peek(MAGIC.len())? == MAGIC)
}

/// Appends the parts of a data frame to some bytes. Its rows are numbered from 1.
#[derive(Debug)]
pub struct FrameWriter<'a>(pub &'a mut Vec<u8>);

impl FrameWriter<'_> {
    /// Begins the frame.
    pub fn header<'h>(&mut self, headings: impl IntoIterator<Item = &'h str>) {
        self.0.extend_from_slice(MAGIC);
        self.0.push(b'0');
        headings.into_iter().for_each(|heading| self.cell(CellKind::Text, heading));
        self.end_row();
    }

    /// Adds a cell to the current row. Any but a number or a date is text.
    pub fn cell(&mut self, kind: CellKind, text: &str) {
        self.0.push(match kind {
            CellKind::Number => NUMBER,
            CellKind::Date => DATE,
            _ => TEXT,
        });
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Ends the current row.
    pub fn end_row(&mut self) {
        self.0.push(END_OF_ROW);
    }
}

pub(super) struct Frame {
    source: BufReader<Source>,
    /// The last row that was read, with its marks.
    bytes: Vec<u8>,
    /// What messages call the line of the next row. Blank rows count.
    next_line: u64,
    meter: Meter,
}

impl Frame {
    /// The frame in `source`, with its header and its first rows. It has no titles.
    pub(super) fn open(
        mut source: Source,
        options: &Options,
        budget: &Budget,
    ) -> Result<(Self, Top), Error> {
        if options.sheet.is_some() {
            return Err(source.invalid("this is a data frame, which has no sheets"));
        }
        let start = source.peek(MAGIC.len() + 1)?.strip_prefix(MAGIC);
        let Some(&[digit @ b'0'..=b'9']) = start else { return Err(damaged(&source)) };
        let mut source = BufReader::new(source);
        source.read_exact(&mut [0; MAGIC.len() + 1]).map_err(|_| damaged(source.get_ref()))?;
        let next_line = (digit - b'0').into();
        let mut frame = Self { source, bytes: Vec::new(), next_line, meter: budget.meter() };
        let mut header = Row::default();
        if !frame.read_any(&mut header)? {
            return Err(damaged(frame.source.get_ref()));
        }
        let rows = top::first_rows(|row| frame.read(row))?;
        Ok((frame, Top { titles: Vec::new(), header: Some(header), rows }))
    }

    /// Fills `row` with the next one that is not blank, and says whether there was any.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        while self.read_any(row)? {
            if !row.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_any(&mut self, row: &mut Row) -> Result<bool, Error> {
        self.bytes.clear();
        let mut limited = self.source.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        let outcome = limited.read_until(END_OF_ROW, &mut self.bytes);
        let source = self.source.get_ref();
        let length = outcome.map_err(|error| Error::io(source.name(), error))?;
        if length == 0 {
            return Ok(false);
        }
        let line = self.next_line;
        self.next_line += 1;
        if length > MAX_LINE_BYTES {
            let limit = format_size(MAX_LINE_BYTES as u64);
            let cause = format!("the row is longer than the limit of {limit}");
            return Err(source.invalid(cause).at_line(line));
        }
        row.restart(line);
        let mut rest = &self.bytes[..];
        while rest != [END_OF_ROW] {
            if row.len() == MAX_COLUMNS {
                let cause = format!("the row has more than the limit of {MAX_COLUMNS} cells");
                return Err(source.invalid(cause).at_line(line));
            }
            rest = add_cell(rest, row).ok_or_else(|| damaged(source).at_line(line))?;
        }
        let work = steps::RECORD + (row.len() + length) as u64;
        self.meter.spend(work).map_err(|stop| Error::stopped(source.name(), stop))?;
        Ok(true)
    }
}

/// Adds the cell with which `bytes` start to `row`, and returns those from the next mark on.
fn add_cell<'a>(bytes: &'a [u8], row: &mut Row) -> Option<&'a [u8]> {
    let (kind, rest) = match bytes.split_first()? {
        (&TEXT, rest) => (CellKind::Text, rest),
        (&NUMBER, rest) => (CellKind::Number, rest),
        (&DATE, rest) => (CellKind::Date, rest),
        _ => return None,
    };
    let (text, rest) = rest.split_at(rest.iter().position(|&byte| byte >= TEXT)?);
    row.text.push_str(str::from_utf8(text).ok()?);
    row.end_cell(kind);
    Some(rest)
}

fn damaged(source: &Source) -> Error {
    source.invalid("the data frame is damaged or cut short")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;

    /// Each row as its line, and the kind and the text of each cell.
    type Rows = Vec<(u64, Vec<(CellKind, String)>)>;

    fn written(rows: &Rows) -> Vec<u8> {
        let mut bytes = [MAGIC, b"1"].concat();
        let mut frame = FrameWriter(&mut bytes);
        for (_, cells) in rows {
            cells.iter().for_each(|(kind, text)| frame.cell(*kind, text));
            frame.end_row();
        }
        bytes
    }

    fn read(bytes: &[u8]) -> Result<Rows, Error> {
        let listed = |row: &Row| {
            let cell = |column| (row.kind(column), row.cell(column).to_owned());
            (row.line(), (0..row.len()).map(cell).collect())
        };
        let source = Source::from_bytes("a", bytes.to_vec());
        let mut table = Table::open(source, &Options::default(), &Budget::new())?;
        let mut rows: Rows = table.header().map(listed).into_iter().collect();
        while let Some(row) = table.next_row()? {
            rows.push(listed(row));
        }
        Ok(rows)
    }

    #[test]
    fn the_header_and_every_cell_arrive_as_they_were_sent() {
        let mut random = fastrand::Rng::with_seed(1);
        let kinds = [CellKind::Text, CellKind::Number, CellKind::Date];
        let texts = ["", "0", "1", "a,b", "\"", "x\ny", "# title", "é\0€", "sep=;"];
        for height in [1, 2, 3, 5, 1500].repeat(20) {
            let width = random.usize(1..4);
            let mut cell =
                |_| (random.choice(kinds).unwrap(), random.choice(texts).unwrap().to_owned());
            let mut rows: Rows =
                (1..=height).map(|line| (line, (0..width).map(&mut cell).collect())).collect();
            let bytes = written(&rows);
            rows.retain(|(line, cells)| *line == 1 || cells.iter().any(|cell| !cell.1.is_empty()));
            assert_eq!(read(&bytes).unwrap(), rows);
        }
    }

    #[test]
    fn damage_is_an_error() {
        for rest in
            [&b""[..], b"x\xff", b"1", b"1\xf8a", b"1a\xff", b"1\xfba\xff", b"1\xff\xf8\xc3\xff"]
        {
            let error = read(&[MAGIC, rest].concat()).unwrap_err().to_string();
            assert!(error.contains("damaged or cut short"), "{error}");
        }
    }

    #[test]
    fn an_endless_row_is_refused() {
        let endless = MAGIC.chain(&b"1\xf8"[..]).chain(std::io::repeat(b'x'));
        let source = Source::from_reader("a", endless);
        let error = Table::open(source, &Options::default(), &Budget::new()).err().unwrap();
        assert_eq!(error.to_string(), "a, line 1: the row is longer than the limit of 16M");
    }
}
