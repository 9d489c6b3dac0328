//! The cells of one column in one row group, some rows at a time.

use hardnut_input::quoted;
use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;

use super::super::sink::Sink;
use super::file::{File, decoding};
use super::meaning::{Meaning, Value};
use crate::Error;
use crate::audit::CellType;
use crate::ids::Fault;

pub(super) struct Column<'a> {
    file: &'a File,
    index: usize,
    meaning: Meaning,
    reader: ColumnReader,
    /// The row of the group that the reader yields next.
    position: usize,
    /// The cells that were last read are here if all are integers, and else in `values`.
    integers: Vec<i64>,
    values: Vec<Value>,
    /// Their definition levels, which tell the nulls.
    levels: Vec<i16>,
}

impl<'a> Column<'a> {
    pub(super) fn new(file: &'a File, index: usize, group: usize) -> Result<Self, Error> {
        let meaning = Self::meaning(file, index)?;
        let reader = decoding(file.name(), || file.chunk(group, index))?;
        let (integers, values, levels) = Default::default();
        Ok(Self { file, index, meaning, reader, position: 0, integers, values, levels })
    }

    /// It fails on a column that does not hold one plain value in each row.
    pub(super) fn meaning(file: &File, index: usize) -> Result<Meaning, Error> {
        let descriptor = file.descriptor(index);
        Meaning::of(descriptor, file.annotation(index)).map_err(|cause| {
            let name = quoted(&descriptor.path().string());
            Error::in_file(file.name(), format!("column {name} {cause}"))
        })
    }

    pub(super) fn is_readable(file: &File, index: usize) -> bool {
        Self::meaning(file, index).is_ok()
    }

    /// Passes over the rows before `row`, which must not have been read.
    pub(super) fn go_to(&mut self, row: usize) -> Result<(), Error> {
        let rows = row - std::mem::replace(&mut self.position, row);
        decoding(self.file.name(), || {
            let skipped = match &mut self.reader {
                ColumnReader::Int32ColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::Int64ColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::Int96ColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::BoolColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::FloatColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::DoubleColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::ByteArrayColumnReader(reader) => reader.skip_records(rows),
                ColumnReader::FixedLenByteArrayColumnReader(reader) => reader.skip_records(rows),
            };
            if skipped? == rows { Ok(()) } else { Err(too_few_rows()) }
        })
    }

    /// Reads the next `rows`, which the row group must have.
    pub(super) fn read(&mut self, rows: usize) -> Result<(), Error> {
        self.position += rows;
        decoding(self.file.name(), || self.fill(rows))
    }

    /// Replaces `text` with one of the cells that were last read. A null is empty.
    pub(super) fn spell(&self, row: usize, text: &mut Vec<u8>) -> Result<(), Box<Fault>> {
        text.clear();
        match self.integers.get(row) {
            Some(&number) => self.meaning.spell(&Value::Integer(number), text),
            None => self.meaning.spell(&self.values[row], text),
        }
    }

    /// The same for a cell that need not be an id, with its type.
    pub(super) fn show(&self, row: usize, text: &mut Vec<u8>) -> CellType {
        if let Err(fault) = self.spell(row, text) {
            *text = match *fault {
                Fault::RoundedFloat(number) => number,
                other => format!("({})", other.problem()),
            }
            .into_bytes();
        }
        match (&self.meaning, self.file.descriptor(self.index).physical_type()) {
            (Meaning::Integer { .. } | Meaning::Decimal { .. }, _) => CellType::Number,
            (Meaning::Date | Meaning::Time { .. } | Meaning::TimeOfDay { .. }, _) => CellType::Date,
            (_, Type::FLOAT | Type::DOUBLE) => CellType::Number,
            (_, Type::BOOLEAN) => CellType::Truth,
            _ => CellType::Text,
        }
    }

    /// Hands `sink` the cells from `row` on that it takes as they are stored, and says how many.
    pub(super) fn offer_from(&self, row: usize, sink: &mut impl Sink) -> usize {
        let numbers = self.integers.get(row..).unwrap_or_default();
        match &self.meaning {
            &Meaning::Integer { is_signed } => sink.take_numbers(numbers, is_signed),
            meaning => sink.take_times(
                numbers.len(),
                #[inline(always)]
                |index| meaning.stamp(numbers[index]),
            ),
        }
    }

    fn fill(&mut self, rows: usize) -> Result<(), ParquetError> {
        self.integers.clear();
        self.values.clear();
        self.levels.clear();
        let present = self.file.descriptor(self.index).max_def_level();
        let mut wanted = RowsToRead { rows, present, levels: &mut self.levels };
        let is_unsigned = matches!(self.meaning, Meaning::Integer { is_signed: false });
        let widen = |number: i32| if is_unsigned { (number as u32).into() } else { number.into() };
        let values = &mut self.values;
        match &mut self.reader {
            ColumnReader::Int64ColumnReader(reader) => wanted.read(reader, &mut self.integers)?,
            ColumnReader::Int32ColumnReader(reader) => {
                self.integers.extend(wanted.stored(reader)?.into_iter().map::<i64, _>(widen));
            }
            ColumnReader::Int96ColumnReader(reader) => {
                self.integers.extend(wanted.stored(reader)?.iter().map(|time| time.to_micros()));
            }
            ColumnReader::BoolColumnReader(reader) => {
                let word = |truth| Value::Bytes(if truth { "true" } else { "false" }.into());
                values.extend(wanted.stored(reader)?.into_iter().map(word));
            }
            ColumnReader::FloatColumnReader(reader) => {
                let float = |number: f32| Value::Float(number.into(), f32::MANTISSA_DIGITS);
                values.extend(wanted.stored(reader)?.into_iter().map(float));
            }
            ColumnReader::DoubleColumnReader(reader) => {
                let float = |number| Value::Float(number, f64::MANTISSA_DIGITS);
                values.extend(wanted.stored(reader)?.into_iter().map(float));
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                values.extend(wanted.stored(reader)?.into_iter().map(Value::Bytes));
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                values.extend(wanted.stored(reader)?.into_iter().map(|it| Value::Bytes(it.into())));
            }
        }
        if self.integers.len() + values.len() < rows {
            let integers = self.integers.drain(..).map(Value::Integer);
            *values = wanted.with_nulls(integers.chain(std::mem::take(values)));
        }
        if self.integers.len() + values.len() == rows { Ok(()) } else { Err(too_few_rows()) }
    }
}

struct RowsToRead<'a> {
    rows: usize,
    /// The definition level of a cell that is not null.
    present: i16,
    levels: &'a mut Vec<i16>,
}

impl RowsToRead<'_> {
    /// Appends the cells that are not null.
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        stored: &mut Vec<T::T>,
    ) -> Result<(), ParquetError> {
        reader.read_records(self.rows, Some(self.levels), None, stored).map(drop)
    }

    fn stored<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
    ) -> Result<Vec<T::T>, ParquetError> {
        let mut stored = Vec::new();
        self.read(reader, &mut stored).map(|()| stored)
    }

    fn with_nulls(&self, mut stored: impl Iterator<Item = Value>) -> Vec<Value> {
        let cell = |&level| if level == self.present { stored.next() } else { Some(Value::Null) };
        self.levels.iter().map_while(cell).collect()
    }
}

fn too_few_rows() -> ParquetError {
    ParquetError::General("a column has too few rows".into())
}
