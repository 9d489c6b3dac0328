//! One table of an SQLite file, copied as a data frame.

use hardnut_input::database::{Database, ValueRef};
use hardnut_input::table::{CellKind, FrameWriter};
use hardnut_input::{Files, Setting, Source, message, quoted};

use crate::Error;
use crate::error::list;
use crate::read::Account;
use crate::spill::{Scratch, Spool, Spooled};

/// A longer copy goes to a temporary file.
const BYTES_IN_MEMORY: usize = 1 << 20;
/// From here on a float may be the rounding of another whole number.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The table that is `wanted`, or else the only one.
pub(super) fn table(
    source: Source,
    wanted: Option<&str>,
    files: &dyn Files,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<Spooled, Error> {
    let file = source.name().to_owned();
    let log = format!("{file}-wal");
    if files.exists(&log) && !files.is_empty(&log)? {
        let cause = "its newest rows are in the -wal file beside it, and would seem to be missing; \
                     copy it with sqlite3 FILE '.backup COPY'";
        return Err(Error::in_file(&file, cause));
    }
    let database = Database::load(source, scratch.budget())?;
    let name = choose(&file, &database.tables()?, wanted)?;
    if wanted.is_none() {
        account.note_on(&file, [format!("the ids are in its only table, {}", quoted(&name))]);
    }
    let columns = database.stored_columns(&name)?;
    let identifier = |name: &String| format!("\"{}\"", name.replace('"', "\"\""));
    let selected: Vec<String> = columns.iter().map(identifier).collect();
    // An index would give the rows in its own order.
    let query = format!("SELECT {} FROM {} NOT INDEXED", selected.join(","), identifier(&name));
    let mut spool = Spool::new(scratch, BYTES_IN_MEMORY);
    FrameWriter(&mut spool.buffer).header(columns.iter().map(String::as_str));
    let mut failure = None;
    let scanned = database.scan(&query, |row| {
        let mut frame = FrameWriter(&mut spool.buffer);
        for column in 0..columns.len() {
            let (kind, text) = spell(row.get_ref(column)?);
            frame.cell(kind, &text);
        }
        frame.end_row();
        failure = spool.flush_if_full().err();
        match failure {
            Some(_) => Err(database.damaged("its rows could not be copied").into()),
            None => Ok(()),
        }
    });
    failure.map_or(scanned.map_err(Error::from), Err)?;
    spool.finish()
}

fn choose(file: &str, tables: &[String], wanted: Option<&str>) -> Result<String, Error> {
    let names = list(tables, ", ");
    let cause = match (tables, wanted) {
        ([only], None) => return Ok(only.clone()),
        ([], _) => message!("the database has no table that stores its rows"),
        (_, None) => message!("it has the tables {names}; choose with ", Setting::named("table")),
        (_, Some(wanted)) => match tables.iter().find(|name| name.eq_ignore_ascii_case(wanted)) {
            Some(name) => return Ok(name.clone()),
            None => {
                let wanted = quoted(wanted);
                message!(
                    "there is no table {wanted}, and a view is not run; the tables are {names}"
                )
            }
        },
    };
    Err(Error::in_file(file, cause))
}

fn spell(value: ValueRef<'_>) -> (CellKind, String) {
    match value {
        ValueRef::Null => (CellKind::Text, String::new()),
        ValueRef::Integer(number) => (CellKind::Number, number.to_string()),
        ValueRef::Real(number) if number.abs() < FIRST_INEXACT => {
            (CellKind::Number, number.to_string())
        }
        // An id in this notation is refused, as one that may have been rounded.
        ValueRef::Real(number) => (CellKind::Number, format!("{number:.16e}")),
        ValueRef::Text(text) => (CellKind::Text, String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => {
            let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            (CellKind::Text, format!("0x{digits}"))
        }
    }
}
