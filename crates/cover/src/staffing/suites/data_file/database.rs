//! An SQLite database that anybody may have made: read from memory, and trusted with nothing.

use hardnut_budget::{Budget, Lease, Stop, steps};
use hardnut_input::{Error, MAX_LINE_BYTES, Source, hold, printable};
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::{Connection, MAIN_DB, Row};

/// SQLite takes less than 2G in one allocation.
const MAX_BYTES: u64 = 2000 << 20;
const INSTRUCTIONS_BETWEEN_CHECKS: i32 = 10_000;
/// It also bounds each statement of the schema, which SQLite parses before any query.
const MAX_STATEMENT_BYTES: i32 = 100_000;

pub(super) struct Database {
    connection: Connection,
    file: String,
    budget: Budget,
    /// For SQLite's copy of the file.
    lease: Lease,
}

/// Why a row could not be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Ours(#[from] Error),
}

impl Database {
    pub(super) fn load(source: Source, budget: &Budget) -> Result<Self, Error> {
        let file = source.name().to_owned();
        let bytes = hold(source, MAX_BYTES, budget)?;
        let lease = Lease::new(budget, bytes.as_ref().len() as u64);
        let lease = lease.map_err(|stop| Error::stopped(&file, stop))?;
        let connection = connect(bytes.as_ref(), budget.clone());
        let connection = connection.map_err(|error| failure(&error, &file, budget))?;
        Ok(Self { connection, file, budget: budget.clone(), lease })
    }

    /// Whether `name` is a table that holds its values. A view, a virtual table or a generated
    /// column would compute them, by whatever code the file's maker chose.
    pub(super) fn has_plain_table(&self, name: &str) -> Result<bool, Error> {
        let query = "SELECT EXISTS (SELECT 1 FROM pragma_table_list(?1) WHERE type = 'table')
                     AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE hidden)";
        let answer = self.connection.query_row(query, [name], |row| row.get(0));
        answer.map_err(|error| failure(&error, &self.file, &self.budget))
    }

    /// Gives `read` each row of `query`, which scans one plain table.
    pub(super) fn scan(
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

    pub(super) fn damaged(&self, cause: &str) -> Error {
        damaged(&self.file, cause)
    }
}

fn connect(bytes: &[u8], budget: Budget) -> rusqlite::Result<Connection> {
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
    connection.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), is_read_only)?;
    Ok(connection)
}

fn failure(error: &rusqlite::Error, file: &str, budget: &Budget) -> Error {
    use rusqlite::ErrorCode::{OperationInterrupted, OutOfMemory};

    match (error.sqlite_error_code(), budget.check()) {
        (Some(OperationInterrupted), Err(stop)) => Error::stopped(file, stop),
        (Some(OutOfMemory), _) => Error::stopped(file, Stop::Memory),
        _ => damaged(file, &error.to_string()),
    }
}

fn damaged(file: &str, cause: &str) -> Error {
    let cause = printable(cause);
    Error::invalid(file, format!("this is an SQLite database that cannot be read: {cause}"))
}
