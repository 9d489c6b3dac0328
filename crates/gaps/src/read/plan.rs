//! What form an input has, and so how it will be read.

use std::io::{self, Read};

use hardnut_input::table::{self, Delimiter, Layout, is_workbook};
use hardnut_input::{Setting, Source, message};

use super::accumulator::Accumulator;
use super::blocks::first_block;
use super::columns::Columns;
use super::delimited::Delimited;
use super::extractor::Extractor;
use super::hive::Keys;
use super::integers::Integers;
use super::json::JsonLines;
use super::log::Log;
use super::pipeline::Text;
use super::sample::{MOST_SAMPLED_IDS, Sample};
use super::selection::Selection;
use super::workbook::Workbook;
use super::{Account, Scan, thousands, words};
use crate::ids::{Condition, Recipe, Syntax};
use crate::time::Part;
use crate::{Error, InputFormat};

/// The layout of a text is found from this much of its start. More would hold more of a wide table,
/// and take more memory for each input that is opened ahead.
const SAMPLE_BYTES: usize = 512 << 10;
/// A text is JSON Lines if its first line opens an object, or most of this many do.
const LINES_COMPARED: usize = 20;

/// What an input is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Data,
    /// It lists the ids that should be there, and may be simpler than the data: without their
    /// groups, or without the text around them.
    Expected,
}

impl Role {
    fn sheet_setting(self) -> &'static str {
        match self {
            Self::Data => "sheet",
            Self::Expected => "expected_sheet",
        }
    }
}

pub(super) enum Plan {
    /// With its first block.
    Text(Box<Text>, Vec<u8>),
    Workbook(Box<Workbook>),
    Integers(Integers),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Parquet>),
}

impl Plan {
    pub(super) fn new(source: Source, scan: &mut Scan<'_>) -> Result<Self, Error> {
        let format = scan.reading.input_format;
        if let Some(raw @ (InputFormat::I64Le | InputFormat::U64Le)) = format {
            // Any bytes are numbers here, even those that would announce compression.
            let Recipe { pattern, radix, ignored_rows, .. } = &scan.recipe;
            let needs_text = pattern.is_some() || radix.is_some() || !ignored_rows.is_empty();
            if needs_text || !scan.columns_beside_ids().is_empty() {
                return Err(source
                    .invalid("raw integers have no columns and no text to match")
                    .into());
            }
            return Ok(Self::Integers(Integers { source, are_signed: raw == InputFormat::I64Le }));
        }
        let mut source = source.unpacked()?;
        // An id such as PAR1001 has the same magic, but no control character after it.
        let is_parquet = matches!(
            source.peek(5)?,
            [b'P', b'A', b'R', b'1', next] if next.is_ascii_control() && !next.is_ascii_whitespace()
        );
        if format.map_or(is_parquet, |format| format == InputFormat::Parquet) {
            #[cfg(feature = "parquet")]
            return super::parquet::Parquet::open(source, scan).map(Box::new).map(Self::Parquet);
            #[cfg(not(feature = "parquet"))]
            return Err(source
                .invalid(
                    "reading Parquet needs the Python package, or a build with --features parquet",
                )
                .into());
        }
        match (is_workbook(&mut source)? || table::is_frame(&mut source)?, format) {
            (true, None | Some(InputFormat::Xlsx)) => {
                Workbook::open(source, scan).map(Box::new).map(Self::Workbook)
            }
            (false, Some(InputFormat::Xlsx)) => {
                Err(source.invalid("this is not a workbook").into())
            }
            _ if scan.reading.sheet.is_some() => {
                let sheet = Setting::named(scan.role.sheet_setting());
                let cause = message!("this is text, which has no sheets; leave out ", sheet);
                Err(source.invalid(cause).into())
            }
            _ => Self::of_text(source, scan),
        }
    }

    fn of_text(source: Source, scan: &mut Scan<'_>) -> Result<Self, Error> {
        let file = source.name().to_owned();
        let size = source.store().map(|store| store.size());
        let mut source = source.text(scan.reading.encoding.as_deref())?;
        let head = source.peek(SAMPLE_BYTES)?;
        let is_whole = head.len() < SAMPLE_BYTES;
        let mut block = first_block(head, is_whole);
        let mut line = 1;
        let mut offset = 0;
        let extractor = if let Some(log) = scan.as_log(&file, &block)? {
            Extractor::Log(Box::new(log))
        } else if is_json_array(&block) {
            let cause = message!(
                "this is one JSON array, and not an object a line; convert it with \
                         jq -c '.[]', or take the ids with ",
                Setting::named("pattern")
            );
            return Err(Error::in_file(&file, cause));
        } else if scan.reading.input_format.map_or(is_json(&block), |it| it == InputFormat::Jsonl) {
            Extractor::Json(JsonLines::new(&file, &block, estimate_rows(&block, size), scan)?)
        } else {
            let layout = scan.layout_of(&file, &String::from_utf8_lossy(&block), is_whole)?;
            scan.account.note_on(&file, layout.notes());
            let mut columns = Columns::of_rows(&file, layout.header.as_ref(), &layout.rows);
            columns.all_rows = estimate_rows(&block, size);
            let selection = columns.select(scan)?;
            line = layout.data_line;
            offset = layout.data_offset;
            Extractor::Delimited(Delimited::new(
                layout.delimiter,
                selection,
                layout.header.as_ref(),
            ))
        };
        skip(&mut source, offset)?;
        block.drain(..offset);
        Ok(Self::Text(Box::new(Text { source, extractor, line, size }), block))
    }

    /// The first ids, as they are written. If the conditions leave out all the first rows, those
    /// still show what the ids look like.
    pub(super) fn sample(&mut self) -> Sample {
        let mut sample = self.first_ids();
        if sample.ids.is_empty() {
            self.selection().into_iter().for_each(|selection| selection.is_lenient = true);
            sample = self.first_ids();
            self.selection().into_iter().for_each(|selection| selection.is_lenient = false);
        }
        sample
    }

    fn selection(&mut self) -> Option<&mut Selection> {
        match self {
            Self::Text(text, _) => Some(text.extractor.selection()),
            Self::Workbook(workbook) => Some(&mut workbook.selection),
            Self::Integers(_) => None,
            #[cfg(feature = "parquet")]
            Self::Parquet(parquet) => Some(&mut parquet.selection),
        }
    }

    fn first_ids(&mut self) -> Sample {
        let mut sample = Sample::default();
        match self {
            Self::Text(text, block) => {
                let mut line_ends = memchr::memchr_iter(b'\n', block);
                let end = line_ends.nth(MOST_SAMPLED_IDS).map_or(block.len(), |end| end + 1);
                text.extractor.extract(&block[..end], &mut sample);
            }
            Self::Workbook(workbook) => workbook.sample(&mut sample),
            Self::Integers(_) => {}
            #[cfg(feature = "parquet")]
            Self::Parquet(parquet) => parquet.sample(&mut sample),
        }
        sample
    }

    pub(super) fn read(
        self,
        syntax: &Syntax,
        accumulator: &mut Accumulator,
        account: &mut Account,
    ) -> Result<(), Error> {
        match self {
            Self::Text(text, _) => text.read(syntax, accumulator, account),
            Self::Workbook(workbook) => workbook.read(syntax, accumulator, account),
            Self::Integers(integers) => integers.read(syntax, accumulator, account),
            #[cfg(feature = "parquet")]
            Self::Parquet(parquet) => parquet.read(syntax, accumulator, account),
        }
    }
}

impl Scan<'_> {
    /// The columns that the options name for anything but the ids.
    fn columns_beside_ids(&self) -> Vec<String> {
        let keys = self.recipe.keys().map(|key| Part::within(key).map_or(key, |(_, name)| name));
        let others = [&self.recipe.time_column, &self.reading.order_by].into_iter().flatten();
        // They were checked when the recipe was made.
        let conditions = Condition::of(&self.recipe.conditions).unwrap_or_default();
        let names = keys.chain(others.map(String::as_str)).map(str::to_owned);
        names.chain(conditions.into_iter().map(|condition| condition.column)).collect()
    }

    pub(super) fn columns_named(&self) -> Vec<String> {
        self.recipe.column.iter().cloned().chain(self.columns_beside_ids()).collect()
    }

    pub(super) fn table_options(&self, file: &str) -> table::Options {
        let constants = Keys::in_path(file);
        let is_in_file = |name: &String| constants.value_of(name).is_none();
        let mut options = table::Options::default();
        let named = self.columns_named().into_iter();
        options.headings = named.filter(|name| name.parse::<usize>().is_err()).collect();
        options.spaces = self.reading.column.iter().any(is_in_file)
            || (self.role == Role::Data && self.columns_beside_ids().iter().any(is_in_file));
        options.sheet = self.reading.sheet.clone();
        options.sheet_setting = Some(self.role.sheet_setting());
        options.delimiter = self.reading.delimiter.or(match self.reading.input_format {
            Some(InputFormat::Lines) => Some(Delimiter::None),
            Some(InputFormat::Tsv) => Some(Delimiter::Byte(b'\t')),
            _ => None,
        });
        options
    }

    fn layout_of(&self, file: &str, text: &str, is_whole: bool) -> Result<Layout, Error> {
        let options = self.table_options(file);
        let mut layout = Layout::detect(file, text, is_whole, &options)?;
        let is_open = options.delimiter.is_none() && !options.spaces && self.role == Role::Data;
        if is_open && layout.delimiter == Delimiter::None {
            layout = words::as_columns(text, is_whole, &layout, &self.told).unwrap_or(layout);
        } else if options.delimiter.is_none() && self.reading.column.is_none() {
            thousands::refuse_if_unclear(file, &layout)?;
        }
        words::skip_total_of_listing(text, &mut layout);
        Ok(layout)
    }

    pub(super) fn note_column(&mut self, table: &Columns, chosen: &str) {
        if self.account.column.is_none() {
            self.account.columns = table.all_names();
            self.account.column = Some(chosen.to_owned());
            let times_of_day = table.times_of_day().into_iter();
            self.head.times_of_day = times_of_day.map(|time| table.names[time].clone()).collect();
        }
    }

    /// The reader of the text that starts with `block`, if the pattern is meant for its whole lines.
    fn as_log(&self, file: &str, block: &[u8]) -> Result<Option<Log>, Error> {
        let (Some(pattern), None) = (&self.recipe.pattern, &self.recipe.column) else {
            return Ok(None);
        };
        let mut log = Log::new(pattern, &Keys::in_path(file), self)?;
        if self.role == Role::Expected {
            let mut sample = Sample::default();
            log.extract(block, &mut sample);
            return Ok((!sample.ids.is_empty()).then_some(log));
        }
        Ok(Some(log))
    }
}

fn skip(source: &mut Source, bytes: usize) -> Result<(), Error> {
    let outcome = io::copy(&mut source.by_ref().take(bytes as u64), &mut io::sink());
    outcome.map(drop).map_err(|error| hardnut_input::Error::io(source.name(), error).into())
}

/// A banner or a comment may come first, and is then a bad row.
fn is_json(block: &[u8]) -> bool {
    let lines = block.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let first: Vec<bool> = lines.take(LINES_COMPARED).map(opens_object).collect();
    opens_object(block) || 2 * first.iter().filter(|&&opens| opens).count() > first.len()
}

fn opens_object(text: &[u8]) -> bool {
    let after_bracket = |text: &[u8], bracket| text.trim_ascii_start().first() == Some(&bracket);
    let text = text.trim_ascii_start();
    after_bracket(text, b'{')
        && (after_bracket(&text[1..], b'"') || after_bracket(&text[1..], b'}'))
}

fn is_json_array(block: &[u8]) -> bool {
    block.trim_ascii_start().strip_prefix(b"[").is_some_and(opens_object)
}

/// The lines in `size` bytes, if all are as long as those of `block`.
fn estimate_rows(block: &[u8], size: Option<u64>) -> Option<u64> {
    let lines = memchr::memchr_iter(b'\n', block).count() as f64;
    size.map(|size| (lines * size as f64 / block.len().max(1) as f64) as u64)
}
