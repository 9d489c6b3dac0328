//! A table for people.

use std::io::{self, Write};
use std::ops::Range;

use hardnut_games::heaps::Periodicity;
use hardnut_games::rules::Entry;
use hardnut_games::search::Outcome;

use super::table::{ValueTable, View};
use crate::game::text::MORE_WOULD_NOT_FIT;
use crate::view::{Align, counted, grouped, write_table};
use crate::{Style, printable};

pub(super) const LINES_ON_A_SCREEN: u64 = 60;
const LOST_POSITIONS_NAMED: usize = 12;

pub(super) fn write(table: &mut ValueTable, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n", style.strong(printable(&format!("{}:", title(table)))))?;
    if table.vertices.is_some() {
        return write_vertices(table, style, out);
    }
    let layout = Layout::new(table, style);
    let rows = table.rows();
    if let Some(columns) = table.columns().filter(|_| !rows.is_empty()) {
        writeln!(out, "{}", layout.heading(columns))?;
    }
    if style.screen_width.is_some() {
        let end = rows.end.min(rows.start + LINES_ON_A_SCREEN * layout.rows_a_line);
        let mut bytes = Vec::new();
        layout.push_lines(table, rows.start..end, &mut bytes);
        out.write_all(&bytes)?;
        if end < rows.end || layout.columns < table.width() {
            writeln!(out, "{}", style.faint(MORE_WOULD_NOT_FIT))?;
        }
    } else {
        table.write_rows(out, |table, rows, bytes| layout.push_lines(table, rows, bytes))?;
    }
    writeln!(out)?;
    remarks(table).iter().try_for_each(|remark| writeln!(out, "{}", printable(remark)))
}

fn write_vertices(table: &ValueTable, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let most = if style.screen_width.is_some() { LINES_ON_A_SCREEN as usize } else { usize::MAX };
    let rows = table.vertex_rows().into_iter().flatten().take(most);
    let columns = [("vertex", Align::Left), ("value", Align::Right), ("outcome", Align::Left)];
    write_table(&columns, rows, style, out)?;
    if table.rows().end > most as u64 {
        writeln!(out, "{}", style.faint(MORE_WOULD_NOT_FIT))?;
    }
    let summary = table.summary();
    let [lost, drawn] = [summary.lost_count, summary.draw_count];
    let won = table.rows().end - lost - drawn;
    writeln!(out, "\nWon: {}. Lost: {}. Drawn: {}.", grouped(won), grouped(lost), grouped(drawn))?;
    if table.has_cycles() && !table.misere {
        writeln!(out, "Where play can go on for ever there is no value.")?;
    }
    Ok(())
}

pub(super) fn title(table: &ValueTable) -> String {
    let entries = if table.misere { "Outcomes" } else { "Grundy values" };
    format!("{entries} of {}", scope(table))
}

/// What is tabulated, and how far.
pub(super) fn scope(table: &ValueTable) -> String {
    let range = |axis: usize, last: u64| match (&table.term, table.variables[axis].as_str()) {
        (None, "heap") => format!("heaps {} to {last}", table.from),
        (_, variable) => format!("{variable} = {} to {last}", table.from),
    };
    let ranges = match table.columns() {
        _ if table.vertices.is_some() => "at each vertex".to_owned(),
        None if table.variables.len() > 1 => {
            format!("{} = {} to {}", table.variables.join(", "), table.from, table.to)
        }
        Some(columns) if table.view != View::Entries => {
            format!("{} and {}", range(0, table.to), range(1, columns.end - 1))
        }
        Some(columns) => {
            format!("{} down and {} across", range(0, table.to), range(1, columns.end - 1))
        }
        None => range(0, table.to),
    };
    let play = if table.misere { " in misère play" } else { "" };
    format!("{}{play}, {ranges}", table.subject())
}

/// `heap 7`, or `n = 7`.
fn row_name(variable: &str, row: u64) -> String {
    if variable == "heap" { format!("heap {row}") } else { format!("{variable} = {row}") }
}

fn remarks(table: &ValueTable) -> Vec<String> {
    let summary = table.summary();
    let rows = table.rows();
    if rows.is_empty() {
        return vec!["Cut short before the first value.".into()];
    }
    let mut remarks = Vec::new();
    if !table.complete {
        remarks.push(format!("Cut short after {}.", row_name(&table.variables[0], rows.end - 1)));
    }
    if table.misere {
        let draws = if table.has_cycles() { ", D draws" } else { "" };
        remarks.push(format!("For the player to move: W wins, L loses{draws}."));
    } else if table.has_cycles() {
        remarks.push(
            "Where play can go on for ever there is no value: W wins, L loses, D draws.".into(),
        );
    }
    remarks.extend(summary.largest.map(|largest| format!("The largest value is {largest}.")));
    let noun = if table.variables == ["heap"] { "heap" } else { "position" };
    let all = counted((rows.end - rows.start) * table.width(), noun);
    let lost = first_lost(table, summary.lost_count);
    remarks.push(format!("Lost: {} of {all}{lost}.", grouped(summary.lost_count)));
    remarks.extend(
        (summary.draw_count > 0).then(|| format!("Drawn: {}.", grouped(summary.draw_count))),
    );
    remarks.extend(pattern(table));
    remarks
}

fn first_lost(table: &ValueTable, count: u64) -> String {
    let names = table.lost().take(LOST_POSITIONS_NAMED).map(|position| match position[..] {
        [row, column] => format!("({row},{column})"),
        _ => position[0].to_string(),
    });
    match (names.collect::<Vec<_>>().join(", "), count as usize) {
        (_, 0) => String::new(),
        (names, ..=LOST_POSITIONS_NAMED) => format!(", namely {names}"),
        (names, _) => format!(", the first being {names}"),
    }
}

/// What may be said of the positions beyond the table.
pub(super) fn pattern(table: &ValueTable) -> Option<String> {
    let variable = &table.variables[0];
    let entries = if table.misere { "outcomes" } else { "values" };
    match (table.periodicity, table.observed) {
        (Some(proved), _) => Some(format!("Proved: {}.", repetition(variable, entries, proved))),
        (_, Some(seen)) => Some(observation(variable, entries, seen)),
        _ if table.term.is_some() => Some("Any pattern here is only observed, not proved.".into()),
        _ => None,
    }
}

pub(super) fn observation(variable: &str, entries: &str, seen: Periodicity) -> String {
    format!("Only observed, not proved: {}.", repetition(variable, entries, seen))
}

fn repetition(variable: &str, entries: &str, periodicity: Periodicity) -> String {
    let first = row_name(variable, periodicity.preperiod);
    format!("from {first} on, the {entries} repeat with period {}", periodicity.period)
}

/// A value, or the first letter of an outcome.
pub(super) fn symbol(entry: Entry, digits: &mut itoa::Buffer) -> &str {
    match (entry.value(), entry.outcome()) {
        (Some(value), _) => digits.format(value),
        (None, Outcome::Win) => "W",
        (None, Outcome::Loss) => "L",
        (None, Outcome::Draw) => "D",
    }
}

struct Layout {
    style: Style,
    label_width: usize,
    cell_width: usize,
    /// 1 for a grid. A sequence has several rows on a line, and a batch holds whole lines.
    rows_a_line: u64,
    /// How many columns are shown.
    columns: u64,
}

impl Layout {
    fn new(table: &ValueTable, style: Style) -> Self {
        let last_column = table.columns().map(|columns| columns.end - 1);
        let widest = table.summary().largest.max(last_column).unwrap_or(0);
        let label_width = table.to.to_string().len() + 2;
        let cell_width = widest.to_string().len() + 1;
        let fitting =
            |width: usize| (width.saturating_sub(label_width + 2) / cell_width).max(1) as u64;
        let rows_a_line = match (last_column, cell_width) {
            (Some(_), _) => 1,
            (None, ..=3) => 20,
            (None, ..=8) => 10,
            (None, _) => 5,
        };
        let columns = table.width().min(style.screen_width.map_or(u64::MAX, fitting));
        Self { style, label_width, cell_width, rows_a_line, columns }
    }

    fn heading(&self, columns: Range<u64>) -> String {
        let indent = " ".repeat(self.label_width + 2);
        let width = self.cell_width;
        let numbers = columns.take(self.columns as usize).map(|column| format!("{column:width$}"));
        self.style.faint(indent + &numbers.collect::<String>())
    }

    fn push_lines(&self, table: &ValueTable, rows: Range<u64>, bytes: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        let label_width = self.label_width;
        for first in rows.clone().step_by(self.rows_a_line as usize) {
            bytes.extend(self.style.faint(format_args!("{first:label_width$}: ")).as_bytes());
            for row in first..rows.end.min(first + self.rows_a_line) {
                for entry in table.row(row).take(self.columns as usize) {
                    let symbol = symbol(entry, &mut digits);
                    bytes.resize(bytes.len() + self.cell_width - symbol.len(), b' ');
                    if self.style.colour && entry.outcome() == Outcome::Loss {
                        bytes.extend(self.style.bad(symbol).as_bytes());
                    } else {
                        bytes.extend_from_slice(symbol.as_bytes());
                    }
                }
            }
            bytes.push(b'\n');
        }
    }
}
