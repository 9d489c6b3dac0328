//! A table for programs: JSON, CSV and the b-files of the OEIS.

use std::io::{self, Write};

use hardnut_games::heaps::Periodicity;
use hardnut_games::rules::Entry;
use serde::Serialize;

use hardnut_input::{Setting, message};

use super::table::{ValueSummary, ValueTable};
use crate::Error;
use crate::game::text::word;
use crate::view::{self, write_csv_row};

/// The fields that follow the lists, since a limit may end those early.
#[derive(Serialize)]
struct Facts<'a> {
    game: &'a str,
    term: Option<&'a str>,
    variables: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    vertices: Option<&'a [String]>,
    misere: bool,
    #[serde(flatten)]
    summary: ValueSummary,
    period: Option<u64>,
    preperiod: Option<u64>,
    observed: Option<Periodicity>,
    complete: bool,
}

pub(super) fn write_json(table: &mut ValueTable, out: &mut dyn Write) -> Result<(), Error> {
    let list = if table.columns().is_some() { "grid" } else { "values" };
    write!(out, "{{\"from\":{},\"to\":{},\"{list}\":", table.from, table.to)?;
    write_list(table, out, |entry, bytes| match entry.value() {
        Some(value) => push_number(value, bytes),
        None => bytes.extend(b"null"),
    })?;
    if table.needs_outcomes() || table.vertices.is_some() {
        write!(out, ",\"outcomes\":")?;
        write_list(table, out, |entry, bytes| {
            bytes.extend(format!("\"{}\"", word(entry.outcome())).bytes())
        })?;
    }
    let facts = Facts {
        game: &table.game,
        term: table.term.as_deref(),
        variables: &table.variables,
        vertices: table.vertices.as_deref(),
        misere: table.misere,
        summary: table.summary(),
        period: table.periodicity.map(|proved| proved.period),
        preperiod: table.periodicity.map(|proved| proved.preperiod),
        observed: table.observed,
        complete: table.complete,
    };
    let mut rest = Vec::new();
    view::write_json(&facts, &mut rest)?;
    // Its opening brace gives way to a comma, which joins the two objects.
    rest[0] = b',';
    Ok(out.write_all(&rest)?)
}

fn write_list(
    table: &mut ValueTable,
    out: &mut dyn Write,
    push: impl Fn(Entry, &mut Vec<u8>),
) -> io::Result<()> {
    out.write_all(b"[")?;
    table.write_rows(out, |table, rows, bytes| {
        for row in rows {
            if row > table.from {
                bytes.push(b',');
            }
            if table.columns.is_none() {
                push(table.entry(row, table.from), bytes);
                continue;
            }
            for (place, entry) in table.row(row).enumerate() {
                bytes.push(if place == 0 { b'[' } else { b',' });
                push(entry, bytes);
            }
            bytes.push(b']');
        }
    })?;
    out.write_all(b"]")
}

/// One position a line. With cycles or in misère play there is a column of outcomes, and some
/// values are empty.
pub(super) fn write_csv(table: &mut ValueTable, out: &mut dyn Write) -> Result<(), Error> {
    if let Some(rows) = table.vertex_rows() {
        write_csv_row(["vertex", "value", "outcome"], out)?;
        return Ok(rows.into_iter().try_for_each(|row| write_csv_row(row, out))?);
    }
    let with_outcomes = table.needs_outcomes();
    let headings = table.variables.iter().map(String::as_str).chain(["value"]);
    write_csv_row(headings.chain(with_outcomes.then_some("outcome")), out)?;
    Ok(write_lines(table, b',', with_outcomes, out)?)
}

pub(super) fn write_bfile(table: &mut ValueTable, out: &mut dyn Write) -> Result<(), Error> {
    if table.columns().is_some() || table.needs_outcomes() || table.vertices.is_some() {
        return Err(no_bfile());
    }
    Ok(write_lines(table, b' ', false, out)?)
}

pub(super) fn no_bfile() -> Error {
    let cause = "a b-file holds one sequence of numbers, with no grid and no outcomes";
    Error::refusal(message!("{cause}; use ", Setting::text("format", "csv")))
}

fn write_lines(
    table: &mut ValueTable,
    separator: u8,
    with_outcomes: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    table.write_rows(out, |table, rows, bytes| {
        for row in rows {
            for (column, entry) in (table.from..).zip(table.row(row)) {
                for &number in &[row, column][..table.variables.len()] {
                    push_number(number, bytes);
                    bytes.push(separator);
                }
                if let Some(value) = entry.value() {
                    push_number(value, bytes);
                }
                if with_outcomes {
                    bytes.push(separator);
                    bytes.extend(word(entry.outcome()).bytes());
                }
                bytes.push(b'\n');
            }
        }
    })
}

/// Most values are below 100. Those take no call, and no branch on their length.
#[inline(always)]
fn push_number(number: u64, bytes: &mut Vec<u8>) {
    if number >= 100 {
        return bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    let [tens, units] = [number / 10, number % 10].map(|digit| b'0' + digit as u8);
    let is_short = number < 10;
    bytes.extend_from_slice(&[if is_short { units } else { tens }, units]);
    bytes.truncate(bytes.len() - usize::from(is_short));
}
