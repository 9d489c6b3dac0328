//! The rows of delimited text.

use hardnut_budget::{Budget, Meter, format_size};

use super::split::Ending;
use super::{Delimiter, MAX_COLUMNS, Options, Row};
use crate::{Error, Lines, MAX_LINE_BYTES, Source};

const SAMPLE_BYTES: usize = 64 << 10;

pub(super) struct TextRows {
    lines: Lines,
    delimiter: Delimiter,
    meter: Meter,
    /// Whether the text is only a sample, whose last row may be cut.
    is_cut: bool,
}

impl TextRows {
    pub(super) fn open(source: Source, options: &Options, budget: &Budget) -> Result<Self, Error> {
        let mut text = source.text(options.encoding.as_deref())?;
        let sample = text.peek(SAMPLE_BYTES)?;
        if let Some(nul) = memchr::memchr(0, sample) {
            let line = 1 + memchr::memchr_iter(b'\n', &sample[..nul]).count() as u64;
            let cause =
                "there is a NUL character, so this is not text, or its encoding must be named";
            return Err(text.invalid(cause).at_line(line));
        }
        let detect = || Delimiter::detect(&String::from_utf8_lossy(sample), options.spaces);
        let delimiter = options.delimiter.unwrap_or_else(detect);
        let lines = Lines::new(text, Some("utf-8"))?;
        Ok(Self { lines, delimiter, meter: budget.meter(), is_cut: false })
    }

    /// Lets the text end inside a quoted cell.
    pub(super) fn allow_cut(&mut self) {
        self.is_cut = true;
    }

    pub(super) fn delimiter(&self) -> Delimiter {
        self.delimiter
    }

    /// Fills `row` with the next one that is not blank, and says whether there was any.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        while let Some(line) = self.lines.next_line()? {
            if line.number == 1 && Delimiter::announced_by(line.text).is_some() {
                continue;
            }
            row.restart(line.number);
            let ending = row.add_cells(line.text, self.delimiter);
            if !self.finish(row, ending)? {
                break;
            }
            let steps = 1 + (row.len() + row.text.len() / 64) as u64;
            self.meter.spend(steps).map_err(|stop| Error::stopped(self.lines.name(), stop))?;
            if !row.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads any further lines of `row`, and says whether it is whole.
    fn finish(&mut self, row: &mut Row, mut ending: Ending) -> Result<bool, Error> {
        while ending == Ending::InQuotes && row.text.len() <= MAX_LINE_BYTES {
            match self.lines.next_line()? {
                Some(line) => ending = row.add_next_line(line.text, self.delimiter),
                None if self.is_cut => return Ok(false),
                None => ending = Ending::StrayQuote,
            }
        }
        let cause = match ending {
            Ending::Complete => return Ok(true),
            Ending::StrayQuote => "a quote opens a cell and is never closed; remove it".to_owned(),
            Ending::InQuotes => {
                let limit = format_size(MAX_LINE_BYTES as u64);
                format!("a quoted cell is longer than the limit of {limit}; is its quote closed?")
            }
            Ending::TooWide => format!("the row has more than the limit of {MAX_COLUMNS} cells"),
        };
        Err(Error::invalid(self.lines.name(), cause).at_line(row.line))
    }
}
