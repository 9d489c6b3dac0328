//! From the names that were given to sources that can be read more than once.
//!
//! A folder stands for its files. A file is opened again, and a pipe is recorded. What is no file of
//! rows, such as a table of SQLite or the names in a folder, is first copied as a data frame.

#[cfg(feature = "sqlite")]
mod database;
mod fingerprint;
mod folders;
mod pipe;

use hardnut_input::{Files, Setting, Source, message};

pub use fingerprint::Fingerprint;
pub(crate) use fingerprint::fingerprinted;
pub(crate) use folders::data_files;
pub use folders::files_of;
pub(crate) use pipe::MOST_RECORDED_BYTES;
use pipe::Pipe;

use crate::read::Account;
use crate::spill::{Scratch, Spooled};
use crate::{Error, Reading};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

#[derive(Clone)]
pub(crate) enum Input {
    /// Where its rows are to be read again, only so many bytes of it count: it may be growing.
    File {
        name: String,
        size: Option<u64>,
    },
    Pipe(Pipe),
    Copy {
        name: String,
        bytes: Spooled,
    },
}

pub(crate) struct Inputs<'a> {
    files: &'a dyn Files,
    pub list: Vec<Input>,
    scratch: Scratch,
}

impl<'a> Inputs<'a> {
    pub(crate) fn new(files: &'a dyn Files, list: Vec<Input>, scratch: &Scratch) -> Self {
        Self { files, list, scratch: scratch.clone() }
    }

    /// Adds the input `name`, which is open as `source`. A pipe must be kept, but thousands of
    /// files cannot all stay open.
    pub(crate) fn push(
        &mut self,
        name: &str,
        mut source: Source,
        reading: &Reading,
        account: &mut Account,
    ) -> Result<(), Error> {
        let shown = source.name().to_owned();
        let is_read_again = reading.keeps_rows || reading.order_by.is_some();
        let is_database =
            reading.input_format.is_none() && source.peek(SQLITE_MAGIC.len())? == SQLITE_MAGIC;
        let size = source.store().map(|store| store.size());
        let mut input = Input::File { name: name.to_owned(), size: size.filter(|_| is_read_again) };
        if size.is_none() && (is_read_again || is_database) {
            let bytes = Spooled::copy_of(source, &self.scratch)?;
            source = Source::from_store(&shown, bytes.store.clone());
            input = Input::Copy { name: shown.clone(), bytes };
        }
        if reading.keeps_rows {
            source = fingerprinted(source, "ids", account, &self.scratch)?;
        }
        if is_database {
            input = Input::Copy { bytes: self.table_of(source, reading, account)?, name: shown };
        } else if reading.table.is_some() {
            let cause = message!("this is no SQLite file; leave out ", Setting::named("table"));
            return Err(source.invalid(cause).into());
        } else if source.store().is_none() {
            input = Input::Pipe(Pipe::new(source, &self.scratch));
        }
        self.list.push(input);
        Ok(())
    }

    /// Adds the names of the files in `folder`.
    pub(crate) fn push_names(
        &mut self,
        folder: &str,
        reading: &Reading,
        account: &mut Account,
    ) -> Result<(), Error> {
        let is_for_pattern = reading.pattern.is_some();
        let bytes = folders::names(folder, is_for_pattern, self.files, account, &self.scratch)?;
        if reading.keeps_rows {
            let listing = Source::from_store(folder, bytes.store.clone());
            fingerprinted(listing, "names", account, &self.scratch)?;
        }
        self.list.push(Input::Copy { name: folder.to_owned(), bytes });
        Ok(())
    }

    #[cfg(feature = "sqlite")]
    fn table_of(
        &self,
        source: Source,
        reading: &Reading,
        account: &mut Account,
    ) -> Result<Spooled, Error> {
        database::table(source, reading.table.as_deref(), self.files, account, &self.scratch)
    }

    #[cfg(not(feature = "sqlite"))]
    fn table_of(&self, source: Source, _: &Reading, _: &mut Account) -> Result<Spooled, Error> {
        let cause = "this is an SQLite database, which needs a build with the feature sqlite; pipe \
                     its rows in from sqlite3 -csv -header FILE 'SELECT ...'";
        Err(source.invalid(cause).into())
    }

    /// Each of them from its start: the first time, and after each [`rewind`](Self::rewind).
    pub(crate) fn sources(&self) -> impl Iterator<Item = Result<Source, Error>> {
        self.list.iter().map(|input| match input {
            Input::File { name, size: Some(size) } => Ok(self.files.open(name)?.up_to(*size)),
            Input::File { name, size: None } => Ok(self.files.open(name)?),
            Input::Pipe(pipe) => Ok(pipe.source()),
            Input::Copy { name, bytes } => Ok(Source::from_store(name, bytes.store.clone())),
        })
    }

    /// Spares long pipes the cost of a recording that will hardly be needed.
    pub(crate) fn expect_one_scan(&self) {
        self.pipes().for_each(Pipe::expect_one_scan);
    }

    /// Gets ready for another scan, and says whether there can be one.
    pub(crate) fn rewind(&self) -> Result<bool, Error> {
        self.pipes().try_fold(true, |can, pipe| Ok(can && pipe.rewind()?))
    }

    fn pipes(&self) -> impl Iterator<Item = &Pipe> {
        self.list.iter().filter_map(|input| match input {
            Input::Pipe(pipe) => Some(pipe),
            _ => None,
        })
    }
}
