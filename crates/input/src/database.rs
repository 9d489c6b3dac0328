//! An SQLite database that anybody may have made: read from memory, and trusted with nothing.

use std::io::Read;

use hardnut_budget::{Budget, Lease, Stop, format_size, steps};
pub use rusqlite::Row;
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
pub use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB};

use crate::{Error, MAX_LINE_BYTES, Source, hold, printable};

/// SQLite takes less than 2G in one allocation.
const MAX_BYTES: u64 = 2000 << 20;
const INSTRUCTIONS_BETWEEN_CHECKS: i32 = 10_000;
/// It also bounds each statement of the schema, which SQLite parses before any query.
const MAX_STATEMENT_BYTES: i32 = 100_000;
/// The two bytes of the header that are 2 under a write-ahead log, and else 1.
const JOURNAL_MODE: std::ops::Range<usize> = 18..20;

/// A copy of one in memory, which cannot be changed.
#[derive(Debug)]
pub struct Database {
    connection: Connection,
    file: String,
    budget: Budget,
    /// For SQLite's copy of the file.
    lease: Lease,
}

/// Why a row could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// SQLite refused.
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    /// The reader did.
    #[error(transparent)]
    Ours(#[from] Error),
}

impl Database {
    /// Reads all of `source`, which must fit in the budget's memory; a pipe, twice.
    pub fn load(mut source: Source, budget: &Budget) -> Result<Self, Error> {
        let file = source.name().to_owned();
        let Some(size) = source.store().map(|store| store.size()) else {
            return Self::load(Source::from_bytes(file, hold(source, MAX_BYTES, budget)?), budget);
        };
        if size > MAX_BYTES {
            let limit = format_size(MAX_BYTES);
            return Err(source.invalid(format!("the content is larger than the limit of {limit}")));
        }
        let lease = Lease::new(budget, size).map_err(|stop| Error::stopped(&file, stop))?;
        // A database in memory can have no log, and SQLite refuses one that asks for it.
        let mut header = source.peek(JOURNAL_MODE.end)?.to_vec();
        source.read_some(&mut header)?;
        header
            .iter_mut()
            .skip(JOURNAL_MODE.start)
            .filter(|mode| **mode == 2)
            .for_each(|mode| *mode = 1);
        let connection = connect(header.chain(source), size as usize, budget.clone());
        let connection = connection.map_err(|error| failure(&error, &file, budget))?;
        Ok(Self { connection, file, budget: budget.clone(), lease })
    }

    /// The names of the user's tables that hold their rows, sorted. No view is among them.
    pub fn tables(&self) -> Result<Vec<String>, Error> {
        let query = r"SELECT name FROM pragma_table_list
                      WHERE schema = ?1 AND type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
                      ORDER BY name";
        self.names(query, "main")
    }

    /// The columns of `table` whose values it holds, and does not compute.
    pub fn stored_columns(&self, table: &str) -> Result<Vec<String>, Error> {
        self.names("SELECT name FROM pragma_table_xinfo(?1) WHERE hidden IN (0, 3)", table)
    }

    fn names(&self, query: &str, argument: &str) -> Result<Vec<String>, Error> {
        let names =
            || self.connection.prepare(query)?.query_map([argument], |row| row.get(0))?.collect();
        let names: rusqlite::Result<Vec<String>> = names();
        names.map_err(|error| failure(&error, &self.file, &self.budget))
    }

    /// Whether `name` is a table that holds its values. A view, a virtual table or a generated
    /// column would compute them, by whatever code the file's maker chose.
    pub fn has_plain_table(&self, name: &str) -> Result<bool, Error> {
        let query = "SELECT EXISTS (SELECT 1 FROM pragma_table_list(?1) WHERE type = 'table')
                     AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE hidden)";
        let answer = self.connection.query_row(query, [name], |row| row.get(0));
        answer.map_err(|error| failure(&error, &self.file, &self.budget))
    }

    /// Gives `read` each row of `query`, which scans one plain table.
    pub fn scan(
        &self,
        query: &str,
        mut read: impl FnMut(&Row<'_>) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        let mut scan = || -> Result<(), Fault> {
            let mut statement = self.connection.prepare(query)?;
            let mut rows = statement.query([])?;
            let mut meter = self.budget.meter();
            // Pages that point to each other could yield rows without end.
            for _ in 0..=self.lease.bytes() {
                let Some(row) = rows.next()? else { return Ok(()) };
                meter.spend(steps::RECORD).map_err(|stop| Error::stopped(&self.file, stop))?;
                read(row)?;
            }
            Err(self.damaged("a table has more rows than the file has bytes").into())
        };
        scan().map_err(|fault| match fault {
            Fault::Sqlite(error) => failure(&error, &self.file, &self.budget),
            Fault::Ours(error) => error,
        })
    }

    /// The error for a database whose content makes no sense, for this `cause`.
    pub fn damaged(&self, cause: &str) -> Error {
        damaged(&self.file, cause)
    }
}

fn connect(bytes: impl Read, size: usize, budget: Budget) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_LINE_BYTES as i32)?;
    connection.set_limit(Limit::SQLITE_LIMIT_SQL_LENGTH, MAX_STATEMENT_BYTES)?;
    connection.pragma_update(None, "cell_size_check", true)?;
    let should_stop = move || budget.check().is_err();
    connection.progress_handler(INSTRUCTIONS_BETWEEN_CHECKS, Some(should_stop))?;
    let is_read_only = true;
    connection.deserialize_read_exact(MAIN_DB, bytes, size, is_read_only)?;
    Ok(connection)
}

fn failure(error: &rusqlite::Error, file: &str, budget: &Budget) -> Error {
    use rusqlite::ErrorCode::{OperationInterrupted, OutOfMemory, SystemIoFailure};

    match (error.sqlite_error_code(), budget.check()) {
        (Some(OperationInterrupted | SystemIoFailure), Err(stop)) => Error::stopped(file, stop),
        (Some(OutOfMemory), _) => Error::stopped(file, Stop::Memory),
        _ => damaged(file, &error.to_string()),
    }
}

fn damaged(file: &str, cause: &str) -> Error {
    let cause = printable(cause);
    Error::invalid(file, format!("this is an SQLite database that cannot be read: {cause}"))
}
