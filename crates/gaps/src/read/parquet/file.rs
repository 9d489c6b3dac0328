//! A Parquet file's footer, and access to its pages.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use hardnut_input::{Source, Store, printable};
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::arrow::{Annotation, SCHEMA_KEY, annotations};
use crate::Error;
use crate::spill::{Scratch, Spooled};

pub(super) struct File {
    name: String,
    reader: SerializedFileReader<Seekable>,
    annotations: BTreeMap<String, Annotation>,
}

impl File {
    /// The footer comes last, so a pipe is first copied to a temporary file.
    pub(super) fn open(source: Source, scratch: &Scratch) -> Result<Self, Error> {
        let name = source.name().to_owned();
        let store = match source.store() {
            Some(store) => store.clone(),
            None => Spooled::copy_of(source, scratch)?.store,
        };
        let reader = decoding(&name, || SerializedFileReader::new(Seekable(store)))?;
        let mut metadata =
            reader.metadata().file_metadata().key_value_metadata().into_iter().flatten();
        let schema =
            metadata.find(|entry| entry.key == SCHEMA_KEY).and_then(|it| it.value.as_deref());
        let annotations = decoding(&name, || {
            let damaged = || ParquetError::General("its Arrow schema cannot be decoded".into());
            schema.map_or(Some(BTreeMap::new()), annotations).ok_or_else(damaged)
        })?;
        Ok(Self { name, reader, annotations })
    }

    pub(super) fn annotation(&self, column: usize) -> Option<&Annotation> {
        self.annotations.get(&self.descriptor(column).path().string())
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn rows(&self) -> u64 {
        self.footer().file_metadata().num_rows().try_into().unwrap_or(0)
    }

    /// A field of a struct is named by its dotted path.
    pub(super) fn column_names(&self) -> Vec<String> {
        let columns = self.footer().file_metadata().schema_descr().columns();
        columns.iter().map(|column| column.path().string()).collect()
    }

    pub(super) fn descriptor(&self, column: usize) -> &ColumnDescriptor {
        &self.footer().file_metadata().schema_descr().columns()[column]
    }

    /// The number of row groups. Without a column, they hold nothing.
    pub(super) fn groups(&self) -> usize {
        let has_columns = self.footer().file_metadata().schema_descr().num_columns() > 0;
        if has_columns { self.footer().num_row_groups() } else { 0 }
    }

    /// A negative count is taken for more rows than any column has, and so shows as damage.
    pub(super) fn rows_in(&self, group: usize) -> usize {
        self.footer().row_group(group).num_rows().try_into().unwrap_or(usize::MAX)
    }

    pub(super) fn rows_before(&self, group: usize) -> u64 {
        (0..group).fold(0, |rows, earlier| rows.saturating_add(self.rows_in(earlier) as u64))
    }

    /// A column's reader in one row group.
    pub(super) fn chunk(&self, group: usize, column: usize) -> Result<ColumnReader, ParquetError> {
        let facts = self.footer().row_group(group);
        let place = facts.columns().get(column).map(|chunk| {
            let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
            start.min(chunk.compressed_size())
        });
        if place.is_none_or(|least| least < 0) {
            return Err(ParquetError::General("a column lies outside the file".into()));
        }
        self.reader.get_row_group(group)?.get_column_reader(column)
    }

    fn footer(&self) -> &ParquetMetaData {
        self.reader.metadata()
    }
}

/// Runs a step of the library, which answers some kinds of damage with a panic.
pub(super) fn decoding<T>(
    file: &str,
    step: impl FnOnce() -> Result<T, ParquetError>,
) -> Result<T, Error> {
    let outcome = catch_unwind(AssertUnwindSafe(step))
        .unwrap_or_else(|_| Err(ParquetError::General("its pages cannot be decoded".into())));
    outcome.map_err(|error| unreadable(file, &error))
}

fn unreadable(file: &str, error: &ParquetError) -> Error {
    let error = error.to_string();
    let detail = printable(error.trim_start_matches("Parquet error: "));
    let cause = match detail.contains("Disabled feature") {
        true => "its compression is not supported; write it with snappy, zstd, gzip or lz4".into(),
        false => format!("this Parquet file is damaged or cut short ({detail})"),
    };
    Error::in_file(file, cause)
}

struct Seekable(Store);

impl Length for Seekable {
    fn len(&self) -> u64 {
        self.0.size()
    }
}

impl ChunkReader for Seekable {
    type T = BufReader<Store>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let mut store = self.0.clone();
        store.seek(SeekFrom::Start(start))?;
        Ok(BufReader::new(store))
    }

    /// It allocates no more than the file holds, whatever length is claimed.
    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        let mut bytes = vec![0; self.len().saturating_sub(start).min(length as u64) as usize];
        if self.0.read_at(start, &mut bytes)? < length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        Ok(bytes.into())
    }
}
