//! A table as its lost positions alone, or as their number.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};

use hardnut_budget::{Budget, Lease};
use hardnut_games::rules::TermTable;
use hardnut_games::search::Outcome;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::table::{ValueSummary, ValueTable, View};
use super::text::{self, LINES_ON_A_SCREEN};
use crate::game::text::MORE_WOULD_NOT_FIT;
use crate::view::{counted, grouped, write_csv_row};
use crate::{Error, Format, Stop, Style, printable};

type VisitOutcomes<'a> = &'a mut dyn FnMut(&[u64], Outcome) -> Result<(), Stop>;

/// The lost positions of a rule file, which were found without their neighbours' values.
#[derive(Debug, Default)]
pub(super) struct LostList {
    /// One after another, unless they were only counted.
    pub positions: Vec<u64>,
    pub summary: ValueSummary,
}

impl LostList {
    /// For the range of `table`. After a stop, it has those that come first.
    pub fn of(
        terms: &mut TermTable,
        table: &ValueTable,
        budget: &Budget,
    ) -> Result<(Self, Option<Stop>), Error> {
        Self::gather(table, budget, |visit| Ok(terms.visit_unwon(table.from, table.to, visit)?))
    }

    /// From a `walk` that shows at least the positions that are not won, with their outcomes.
    pub fn gather(
        table: &ValueTable,
        budget: &Budget,
        walk: impl FnOnce(VisitOutcomes<'_>) -> Result<(), Error>,
    ) -> Result<(Self, Option<Stop>), Error> {
        let mut list = Self::default();
        let mut lease = Lease::empty(budget);
        let ending = walk(&mut |position, outcome| {
            if outcome == Outcome::Loss && table.view == View::Lost {
                if list.positions.len() + position.len() > list.positions.capacity() {
                    lease.resize(2 * size_of_val(&list.positions[..]) as u64)?;
                }
                list.positions.extend(position);
            }
            list.summary.count(outcome, 1);
            Ok(())
        });
        match ending {
            Ok(()) => Ok((list, None)),
            Err(Error::Stopped(stop)) => Ok((list, Some(stop))),
            Err(error) => Err(error),
        }
    }
}

/// The lost positions as they are written, which a limit may end.
struct Listing<'a> {
    table: &'a ValueTable,
    count: Cell<u64>,
    stop: Cell<Option<Stop>>,
}

impl<'a> Listing<'a> {
    fn positions(&self) -> impl Iterator<Item = Vec<u64>> {
        /// Writing so many takes about a millisecond.
        const POSITIONS_BETWEEN_CHECKS: u64 = 1 << 14;
        let mut overtime = self.table.overtime();
        self.table.lost().take_while(move |_| {
            if self.count.get().is_multiple_of(POSITIONS_BETWEEN_CHECKS) {
                self.stop.set(overtime.as_mut().and_then(|overtime| overtime.check().err()));
            }
            self.count.update(|count| count + u64::from(self.stop.get().is_none()));
            self.stop.get().is_none()
        })
    }

    fn is_complete(&self) -> bool {
        self.table.complete && self.stop.get().is_none()
    }

    /// Of those that were listed, if a limit ended that.
    fn lost_count(&self) -> u64 {
        self.stop.get().map_or_else(|| self.table.summary().lost_count, |_| self.count.get())
    }

    /// A vertex is its name, and any other position its numbers.
    fn cells(&self, position: &[u64]) -> Vec<String> {
        match &self.table.vertices {
            Some(names) => vec![names[position[0] as usize].clone()],
            None => position.iter().map(u64::to_string).collect(),
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<(), serde_json::Error> {
        let table = self.table;
        let mut json = serde_json::Serializer::new(out);
        let mut object = json.serialize_map(None)?;
        object.serialize_entry("from", &table.from)?;
        object.serialize_entry("to", &table.to)?;
        if table.view == View::Lost {
            object.serialize_entry("lost", self)?;
        }
        object.serialize_entry("game", &table.game)?;
        object.serialize_entry("term", &table.term)?;
        object.serialize_entry("variables", &table.variables)?;
        object.serialize_entry("misere", &table.misere)?;
        object.serialize_entry("lost_count", &self.lost_count())?;
        object.serialize_entry("draw_count", &table.summary().draw_count)?;
        object.serialize_entry("period", &table.periodicity.map(|proved| proved.period))?;
        object.serialize_entry("preperiod", &table.periodicity.map(|proved| proved.preperiod))?;
        object.serialize_entry("complete", &self.is_complete())?;
        object.end()
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.table.view == View::Count {
            return writeln!(out, "lost_count\n{}", self.lost_count());
        }
        write_csv_row(&self.table.variables, out)?;
        self.positions().try_for_each(|position| write_csv_row(self.cells(&position), out))
    }

    fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let table = self.table;
        let scope = printable(&text::scope(table)).to_string();
        if table.view == View::Lost {
            writeln!(out, "{}\n", style.strong(format!("Lost positions of {scope}:")))?;
            let most = if style.screen_width.is_some() { LINES_ON_A_SCREEN } else { u64::MAX };
            for (number, position) in (0..).zip(self.positions()) {
                if number == most {
                    writeln!(out, "{}", style.faint(MORE_WOULD_NOT_FIT))?;
                    break;
                }
                writeln!(out, "  {}", printable(&self.cells(&position).join(" ")))?;
            }
            writeln!(out)?;
        }
        let scope = if table.view == View::Lost { String::new() } else { format!(" of {scope}") };
        let count = counted(self.lost_count(), "lost position");
        let cut = if self.is_complete() { "" } else { "Cut short by a limit, after " };
        writeln!(out, "{}", style.strong(format!("{cut}{count}{scope}.")))?;
        match table.summary().draw_count {
            0 => {}
            draws => writeln!(out, "Drawn: {}.", grouped(draws))?,
        }
        let proved = text::pattern(table).filter(|_| table.periodicity.is_some());
        proved.iter().try_for_each(|period| writeln!(out, "{}", printable(period)))
    }
}

/// A list of names, of numbers or of lists of numbers.
impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (&self.table.vertices, self.table.variables.len()) {
            (Some(names), _) => out.collect_seq(self.positions().map(|it| &names[it[0] as usize])),
            (None, 1) => out.collect_seq(self.positions().map(|it| it[0])),
            (None, _) => out.collect_seq(self.positions()),
        }
    }
}

pub(super) fn write(
    table: &mut ValueTable,
    format: Format,
    style: Style,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let listing = Listing { table, count: Cell::new(0), stop: Cell::new(None) };
    let mut out = BufWriter::new(out);
    match format {
        Format::Json => {
            listing.write_json(&mut out).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        Format::Csv => listing.write_csv(&mut out)?,
        Format::Bfile
            if table.view == View::Lost
                && table.variables.len() == 1
                && table.vertices.is_none() =>
        {
            (1_u64..)
                .zip(listing.positions())
                .try_for_each(|(index, it)| writeln!(out, "{index} {}", it[0]))?;
        }
        Format::Bfile => return Err(super::data::no_bfile()),
        _ => listing.write_text(style, &mut out)?,
    }
    out.into_inner().map_err(io::Error::from)?;
    table.was_written(listing.stop.get());
    Ok(())
}
