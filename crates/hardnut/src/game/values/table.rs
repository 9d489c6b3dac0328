//! The answer of `game values`.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use hardnut_budget::Overtime;
use hardnut_games::Outcomes;
use hardnut_games::heaps::{Periodicity, Sequence};
use hardnut_games::nut_chocolate::Bar;
use hardnut_games::rules::Entry;
use hardnut_games::search::Outcome;

use super::checkpoint::MOST_OBSERVED_AFTER_A_STOP;
use super::lost::{self, LostList};
use super::{data, text};
use crate::attachment::Unwritten;
use crate::game::text::word;
use crate::{Answer, Budget, Error, Format, Stop, Style, Verdict, WhenCutShort};

const ROWS_IN_A_BATCH: u64 = 20 << 10;

/// A sequence of Grundy values or of misère outcomes, or a grid of them. Rows and columns are
/// numbered from `from`.
///
/// If only the lost positions of a rule file were asked for, it may have no rows, and only
/// [`lost`](Self::lost) and the [`summary`](Self::summary) tell what was found.
#[derive(Debug)]
#[non_exhaustive]
pub struct ValueTable {
    /// The game, as the request named it.
    pub game: String,
    /// For a rule file, the term with its variables, such as `pair(a,b)`.
    pub term: Option<String>,
    /// What the numbers of the rows mean, and for a grid those of the columns.
    pub variables: Vec<String>,
    /// For a graph, the name of the vertex of each row.
    pub vertices: Option<Vec<String>>,
    /// Whether the entries are outcomes in misère play.
    pub misere: bool,
    /// The number of the first row.
    pub from: u64,
    /// The number of the last row that was asked for.
    pub to: u64,
    /// The period, if it has been proved.
    pub periodicity: Option<Periodicity>,
    /// A repetition that the values show, but that is not proved to last.
    pub observed: Option<Periodicity>,
    /// False if a limit left only the first rows.
    pub complete: bool,
    pub(super) columns: Option<u64>,
    rows: u64,
    store: Store,
    pub(super) stop: Option<Stop>,
    pub(super) view: View,
    pub(super) notes: Vec<String>,
    /// A table may be of any length, so this limits it until it is once written.
    budget: Option<Budget>,
}

#[derive(Debug)]
pub(super) enum Store {
    Heaps(Sequence),
    Misere(Outcomes),
    Bar(Bar),
    Listed { entries: Vec<Entry>, has_cycles: bool },
    Lost(LostList),
}

/// What is written of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum View {
    Entries,
    Lost,
    Count,
}

impl Store {
    pub(super) const EMPTY: Self = Self::Listed { entries: Vec::new(), has_cycles: false };
}

/// A [`ValueTable`] in a few numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ValueSummary {
    /// The largest Grundy value, if any position has one.
    pub largest: Option<u64>,
    /// How many positions are lost.
    pub lost_count: u64,
    /// How many are drawn.
    pub draw_count: u64,
}

impl ValueSummary {
    pub(super) fn count(&mut self, outcome: Outcome, times: u64) {
        self.lost_count += times * u64::from(outcome == Outcome::Loss);
        self.draw_count += times * u64::from(outcome == Outcome::Draw);
    }
}

impl ValueTable {
    pub(super) fn new(
        game: &str,
        variables: &[&str],
        [from, to]: [u64; 2],
        view: View,
        budget: &Budget,
    ) -> Self {
        Self {
            game: game.to_owned(),
            term: None,
            variables: variables.iter().map(|&variable| variable.to_owned()).collect(),
            vertices: None,
            misere: false,
            from,
            to,
            periodicity: None,
            observed: None,
            complete: false,
            columns: (variables.len() == 2).then_some(to - from + 1),
            rows: 0,
            store: Store::EMPTY,
            stop: None,
            view,
            notes: Vec::new(),
            budget: Some(budget.clone()),
        }
    }

    pub(super) fn filled(self, store: Store, rows: u64, stop: Option<Stop>) -> Self {
        let columns = self.columns.filter(|_| !matches!(store, Store::Lost(_)));
        Self { store, rows, columns, stop, complete: stop.is_none(), ..self }
    }

    /// Whether a limit has run out, and one more pass over the entries would take too long.
    pub(super) fn is_too_long_after_a_stop(&self) -> bool {
        self.stop.is_some() && self.rows.saturating_mul(self.width()) > MOST_OBSERVED_AFTER_A_STOP
    }

    /// Notes that a limit kept its plot from being written, if one did.
    pub(super) fn lacks(&mut self, plot: Option<Unwritten>) {
        if let Some(Unwritten { stop, note }) = plot {
            self.stop = Some(stop);
            self.complete = false;
            self.notes.push(note);
        }
    }

    pub(super) fn with_observed_period(self) -> Self {
        let code = |entry: Entry| entry.value().map_or(!(entry.outcome() as u32), |v| v as u32);
        let codes = || self.entries().map(code).collect::<Vec<_>>();
        let is_sequence = self.columns.is_none() && !self.is_too_long_after_a_stop();
        let observed = is_sequence.then(|| Periodicity::observed_in(&codes(), self.from));
        Self { observed: observed.flatten(), ..self }
    }

    /// The numbers of the rows that it holds.
    pub fn rows(&self) -> Range<u64> {
        self.from..self.from + self.rows
    }

    /// The numbers of its columns, if it is a grid.
    pub fn columns(&self) -> Option<Range<u64>> {
        self.columns.map(|count| self.from..self.from + count)
    }

    /// Every entry, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.rows().flat_map(|row| self.row(row))
    }

    /// Its counts. Time is linear in its size, or in the period if that is less.
    pub fn summary(&self) -> ValueSummary {
        if let Store::Lost(list) = &self.store {
            return list.summary;
        }
        let mut summary = ValueSummary::default();
        self.sample(self.rows(), |entry, times| {
            summary.largest = summary.largest.max(entry.value());
            summary.count(entry.outcome(), times);
        });
        summary
    }

    /// Each lost position, as the values of the variables, in the order of a dictionary. Those of a
    /// rule file that were only counted are not kept.
    pub fn lost(&self) -> impl Iterator<Item = Vec<u64>> {
        let listed = if let Store::Lost(list) = &self.store { &list.positions[..] } else { &[] };
        let is_lost = |row, column| self.entry(row, column).outcome() == Outcome::Loss;
        let places = self
            .rows()
            .flat_map(|row| (self.from..self.from + self.width()).map(move |it| [row, it]));
        // A period may have none, so the search ends with the last one.
        let count = if listed.is_empty() { self.summary().lost_count as usize } else { 0 };
        let tabled = places.filter(move |&[row, column]| is_lost(row, column)).take(count);
        let arity = self.variables.len();
        listed
            .chunks(arity)
            .map(<[u64]>::to_vec)
            .chain(tabled.map(move |place| place[..arity].to_vec()))
    }

    /// For a graph: each vertex, its value if it has one, and its outcome.
    pub(super) fn vertex_rows(&self) -> Option<impl Iterator<Item = [String; 3]> + Clone> {
        let row = |(name, row): (&String, u64)| {
            let entry = self.entry(row, self.from);
            let value = entry.value().map(|value| value.to_string()).unwrap_or_default();
            [name.clone(), value, word(entry.outcome()).to_owned()]
        };
        Some(self.vertices.as_ref()?.iter().zip(self.rows()).map(row))
    }

    /// Visits the entries of `rows`; those of a period only once, with how often they occur.
    pub(super) fn sample(&self, rows: Range<u64>, mut visit: impl FnMut(Entry, u64)) {
        let (start, period) = match self.periodicity {
            Some(it) => (it.preperiod.clamp(rows.start, rows.end), it.period),
            None => (rows.end, 1),
        };
        let cycles = (rows.end - start) / period;
        let remainder = (rows.end - start) % period;
        for row in rows.start..rows.end.min(start + period) {
            let times = if row < start { 1 } else { cycles + u64::from(row - start < remainder) };
            for column in self.from..self.from + self.width() {
                visit(self.entry(row, column), times);
            }
        }
    }

    #[inline]
    pub(super) fn width(&self) -> u64 {
        self.columns.unwrap_or(1)
    }

    #[inline]
    pub(super) fn row(&self, row: u64) -> impl Iterator<Item = Entry> {
        (self.from..self.from + self.width()).map(move |column| self.entry(row, column))
    }

    /// For a sequence, `column` is `from`.
    #[inline(always)]
    pub(super) fn entry(&self, row: u64, column: u64) -> Entry {
        let value = match &self.store {
            Store::Heaps(sequence) => sequence.value(row),
            Store::Misere(outcomes) => return Entry::Misere(outcomes.of(row)),
            Store::Bar(bar) => bar.value(row, column),
            Store::Lost(_) => None,
            Store::Listed { entries, .. } => {
                return entries[((row - self.from) * self.width() + column - self.from) as usize];
            }
        };
        Entry::Value(value.expect("a table holds only what is known"))
    }

    /// Whether play can go on for ever from any of its positions.
    pub(super) fn has_cycles(&self) -> bool {
        matches!(self.store, Store::Listed { has_cycles: true, .. })
    }

    /// Whether its values do not tell all its outcomes.
    pub(super) fn needs_outcomes(&self) -> bool {
        self.misere || self.has_cycles()
    }

    /// What is tabulated, in a few words.
    pub(super) fn subject(&self) -> String {
        self.term.as_ref().map_or(self.game.clone(), |term| format!("{term} in {}", self.game))
    }

    /// Writes what `format` makes of each batch of rows. A limit may shorten the table meanwhile.
    pub(super) fn write_rows(
        &mut self,
        out: &mut dyn Write,
        format: impl Fn(&Self, Range<u64>, &mut Vec<u8>),
    ) -> io::Result<()> {
        let mut overtime = self.overtime();
        let batch = ROWS_IN_A_BATCH.div_ceil(self.width());
        let rows = self.rows();
        let mut bytes = Vec::new();
        for first in rows.clone().step_by(batch as usize) {
            if let Some(stop) = overtime.as_mut().and_then(|overtime| overtime.check().err()) {
                self.rows = first - self.from;
                self.was_written(Some(stop));
                break;
            }
            bytes.clear();
            format(self, first..rows.end.min(first + batch), &mut bytes);
            out.write_all(&bytes)?;
        }
        self.was_written(None);
        Ok(())
    }

    /// What limits its writing. What was computed is worth a little overtime, but the rest of a
    /// period is not.
    pub(super) fn overtime(&self) -> Option<Overtime> {
        let length = if self.periodicity.is_some() { Duration::ZERO } else { Overtime::FOR_A_LIST };
        self.budget.as_ref().map(|budget| Overtime::new(budget, length))
    }

    /// Notes that it has been written, in full unless there was a `stop`.
    pub(super) fn was_written(&mut self, stop: Option<Stop>) {
        self.stop = stop.or(self.stop);
        self.complete &= stop.is_none();
        // A list of lost positions that was cut short is as long as before.
        self.budget.take_if(|_| stop.is_none() || self.view == View::Entries);
    }
}

impl Answer for ValueTable {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<super::Values>()?;
        match format {
            _ if self.view != View::Entries => lost::write(self, format, style, out),
            Format::Json => data::write_json(self, out),
            Format::Csv => data::write_csv(self, out),
            Format::Bfile => data::write_bfile(self, out),
            _ => Ok(text::write(self, style, out)?),
        }
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    /// A count that was cut short would read as the whole.
    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        match format {
            Format::Text | Format::Json => WhenCutShort::SaysSo,
            _ if self.view == View::Count => WhenCutShort::Misleads,
            _ => WhenCutShort::TrueButSilent,
        }
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
