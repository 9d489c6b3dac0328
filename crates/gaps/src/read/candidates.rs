//! The columns that could hold the ids, and which of two explains a table better.

use hardnut_input::{Message, Setting, message, printable, quoted};

use super::columns::Columns;
use super::preview::Preview;
use super::selection::Locate;
use crate::Error;
use crate::fit::{Fit, Grade, MOST_REPETITION};
use crate::ids::{Recipe, could_be_hexadecimal};
use crate::time::{self, BEFORE_TIME_OF_DAY};

/// What pandas and R call the row numbers that they add to a table, when they call them anything.
const INDEX_HEADINGS: [&str; 6] =
    ["index", "unnamed: 0", "level_0", "__index_level_0__", "...1", "row.names"];

/// The columns of one table whose cells are ids. There is at least one.
pub(crate) struct CandidateColumns {
    pub list: Vec<CandidateColumn>,
    file: String,
    columns: Vec<String>,
    /// Whether it has no header and nothing but ids.
    may_all_be_ids: bool,
    /// Whether an option says that the ids are dates.
    is_dated: bool,
}

/// A column whose first cells can be read as ids.
pub(crate) struct CandidateColumn {
    /// Its place in the table, from 0.
    pub column: usize,
    /// What selects it: its heading, or its number if an earlier column has the same.
    pub name: String,
    preview: Preview,
    /// No grade above this counts, where its cells are ids only by a stretch.
    most: Grade,
    has_index_heading: bool,
}

/// How a column did.
#[derive(Clone)]
pub(crate) struct Standing {
    pub grade: Grade,
    pub is_dates: bool,
    /// `None` if the grade is only hoped for.
    pub fit: Option<Fit>,
}

impl CandidateColumns {
    /// Those among the `open` columns. `time` is the column that the user named so.
    pub(super) fn of(
        table: &Columns,
        open: &[usize],
        time: Option<usize>,
        told: &Recipe,
    ) -> Result<Self, Error> {
        let is_dated = told.insists_on_times();
        let times_of_day = table.times_of_day();
        let has_dates =
            |&column: &usize| time::are_dates(&table.filled(column), &Recipe::default());
        let has_short_dates = |&column: &usize| time::short_date(&table.filled(column)).is_some();
        let any_has_dates = open.iter().any(has_dates) || open.iter().any(has_short_dates);
        let candidate = |&column: &usize| {
            // A number may be read as a year or as Unix time, but not beside a real date.
            let is_outdone =
                if is_dated { !has_dates(&column) } else { times_of_day.contains(&column) };
            if any_has_dates && is_outdone {
                return None;
            }
            let own = CandidateColumn::of(table, column, time, told);
            let timed = match times_of_day[..] {
                [only] if time.is_none() && has_dates(&column) => {
                    CandidateColumn::of(table, column, Some(only), told)
                }
                _ => None,
            };
            let rows = table.all_rows.unwrap_or(u64::MAX);
            timed.into_iter().chain(own).max_by_key(|it| (it.preview.hope(rows), it.preview.grade))
        };
        let list: Vec<CandidateColumn> = open.iter().filter_map(candidate).collect();
        let candidates = Self {
            may_all_be_ids: !table.has_header && list.len() == open.len(),
            list,
            file: table.file.clone(),
            columns: table.all_names(),
            is_dated,
        };
        if candidates.list.is_empty() { Err(candidates.question(&[])) } else { Ok(candidates) }
    }

    /// The one to try first.
    pub(crate) fn favourite(&self, all_rows: u64) -> usize {
        let promise = |&index: &usize| {
            let CandidateColumn { preview, has_index_heading, .. } = &self.list[index];
            let hope = self.hoped(index, all_rows).grade;
            (hope, !has_index_heading, !preview.is_dates, preview.grade)
        };
        (0..self.list.len()).rev().max_by_key(promise).unwrap_or(0)
    }

    /// The best that a column could do in a table of `all_rows`.
    pub(crate) fn hoped(&self, index: usize, all_rows: u64) -> Standing {
        let preview = &self.list[index].preview;
        self.standing(index, preview.hope(all_rows), preview.is_dates, None)
    }

    /// How a column did in the first rows.
    pub(crate) fn previewed(&self, index: usize) -> Standing {
        let preview = &self.list[index].preview;
        self.standing(index, preview.grade, preview.is_dates, Some(preview.fit.clone()))
    }

    /// How a column is likely to do, where it cannot be tried.
    pub(super) fn expected(&self, index: usize, all_rows: u64) -> Standing {
        let previewed = self.previewed(index);
        let is_shuffled = previewed.grade == Grade::Sparse && !self.list[index].preview.drifts();
        if is_shuffled { self.hoped(index, all_rows) } else { previewed }
    }

    pub(crate) fn standing(
        &self,
        index: usize,
        grade: Grade,
        is_dates: bool,
        fit: Option<Fit>,
    ) -> Standing {
        // With a rhythm given, dates that repeat are as likely to be meant as scattered ones.
        let is_unproved = self.is_dated && grade == Grade::Sparse;
        let grade = if is_unproved { Grade::Repetitive } else { grade };
        Standing { grade: grade.min(self.list[index].most), is_dates, fit }
    }

    /// The column that beats all the others, or else a question about those that none beats.
    pub(crate) fn winner(&self, standings: &[Standing]) -> Result<usize, Error> {
        debug_assert_eq!(standings.len(), self.list.len());
        let all = 0..standings.len();
        let is_unbeaten = |&index: &usize| !all.clone().any(|it| self.beats(standings, it, index));
        match all.clone().filter(is_unbeaten).collect::<Vec<_>>()[..] {
            [winner] => Ok(winner),
            ref rivals => Err(self.question(rivals)),
        }
    }

    /// Whether column `one` is so clearly the sequence that `other` need not be mentioned.
    pub(crate) fn beats(&self, standings: &[Standing], one: usize, other: usize) -> bool {
        let [ours, theirs] = [&standings[one], &standings[other]];
        let is_index =
            |index: usize| self.list[index].has_index_heading && standings[index].is_row_numbers();
        // No gap could show in the numbers that were given to the rows when they were saved.
        if is_index(one) {
            return theirs.grade == Grade::Unreadable;
        } else if is_index(other) {
            return ours.grade == Grade::Full;
        }
        let rises = |counters: usize, dates: usize| {
            self.list[counters].preview.rises_with(&self.list[dates].preview)
        };
        match ((ours.is_dates, ours.grade), (theirs.is_dates, theirs.grade)) {
            ((false, Grade::Full), (true, Grade::Full)) => {
                let hides_gaps = ours.is_row_numbers() && theirs.may_be_series_with_gaps();
                !hides_gaps && (rises(one, other) || ours.flaws() <= theirs.flaws())
            }
            ((true, Grade::Full), (false, Grade::Full)) => {
                ours.is_clearly_better_than(theirs) && !rises(other, one)
            }
            ((true, Grade::Full), (false, Grade::Sparse | Grade::NearlyFull)) => !rises(other, one),
            // Ages or scores fill their range in a short table, but they repeat.
            ((false, Grade::Full), (false, Grade::Full)) => {
                let repeats =
                    theirs.fit.as_ref().is_some_and(|fit| fit.repetition() > MOST_REPETITION);
                repeats && ours.is_clearly_better_than(theirs) && !rises(other, one)
            }
            ((false, Grade::Sparse), (true, Grade::Sparse)) => true,
            _ => ours.grade > theirs.grade,
        }
    }

    /// What to tell the user of the choice of this column.
    pub(crate) fn note_on(&self, index: usize) -> Message {
        let name = quoted(&self.list[index].name);
        let file = printable(&self.file);
        message!(
            "{file}: the ids are in column {name}; ",
            Setting::named("column"),
            " changes that"
        )
    }

    fn question(&self, rivals: &[usize]) -> Error {
        Error::ColumnUnclear {
            file: self.file.clone(),
            columns: self.columns.clone(),
            candidates: rivals.iter().map(|&index| self.list[index].name.clone()).collect(),
            may_all_be_ids: self.may_all_be_ids && rivals.len() == self.list.len(),
        }
    }
}

impl CandidateColumn {
    /// `None` if the cells of `column` are not ids.
    pub(super) fn of(
        table: &Columns,
        column: usize,
        time: Option<usize>,
        told: &Recipe,
    ) -> Option<Self> {
        let times = time.and_then(|time| table.cells.get(time));
        let id_in = |(row, cell): (usize, &String)| match times.and_then(|times| times.get(row)) {
            _ if is_amount(cell) => String::new(),
            Some(time) => format!("{cell}{BEFORE_TIME_OF_DAY}{time}"),
            None => cell.clone(),
        };
        let ids: Vec<String> = table.cells[column].iter().enumerate().map(id_in).collect();
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        let sample: Vec<&str> = ids.iter().copied().filter(|id| !id.is_empty()).collect();
        let filled = table.filled(column).len() as u64;
        let preview_by = |mut recipe: Recipe| {
            recipe.time_column = time.map(|time| table.names[time].clone());
            recipe.guess(&sample, true).ok()?;
            let preview = Preview::of(&ids, &table.groups, &recipe).ok()?;
            // A column of remarks has a number here and there, so two thirds of the cells that
            // are not empty must be ids.
            let is_readable =
                preview.grade > Grade::Unreadable && 3 * preview.fit.rows >= 2 * filled;
            is_readable.then_some(preview)
        };
        let usual = preview_by(told.clone());
        let is_hexadecimal = || told.radix.is_none() && could_be_hexadecimal(&sample);
        let is_blind = usual.as_ref().is_some_and(|usual| usual.fit.is_blind());
        let stretch = |recipe: Recipe| {
            preview_by(recipe).filter(|it| it.hope(table.all_rows.unwrap_or(0)) == Grade::Full)
        };
        let stretched = match &usual {
            Some(usual) if usual.grade >= Grade::NearlyFull => None,
            _ if is_hexadecimal() => stretch(Recipe { radix: Some(16), ..told.clone() }),
            _ if is_blind => stretch(Recipe { ignore_suffix: true, ..told.clone() }),
            _ => None,
        };
        let most = if stretched.is_some() { Grade::NearlyFull } else { Grade::Full };
        let preview = stretched.or(usual)?;
        let heading = &table.names[column];
        let number = (column + 1).to_string();
        let is_index_heading =
            *heading == number || INDEX_HEADINGS.contains(&&*heading.to_lowercase());
        Some(Self {
            column,
            name: if table.position(heading) == Some(column) { heading.clone() } else { number },
            preview,
            most,
            has_index_heading: table.has_header && is_index_heading,
        })
    }

    /// Whether its first rows hardly repeat.
    pub(super) fn is_sequence(&self) -> bool {
        self.most == Grade::Full && self.preview.grade >= Grade::Sparse
    }
}

impl Standing {
    fn flaws(&self) -> f64 {
        self.fit.as_ref().map_or(0.0, Fit::flaws)
    }

    fn is_clearly_better_than(&self, other: &Self) -> bool {
        let fits = self.fit.as_ref().zip(other.fit.as_ref());
        fits.is_some_and(|(ours, theirs)| ours.is_clearly_better_than(theirs))
    }

    /// Whether its ids are just 0, 1, 2 or 1, 2, 3 and so on.
    fn is_row_numbers(&self) -> bool {
        let counts_rows = |fit: &Fit| matches!(fit.extent, Some((0 | 1, _))) && fit.flaws() == 0.0;
        !self.is_dates && self.fit.as_ref().is_some_and(counts_rows)
    }

    /// Whether its dates may be those of a time series, and not of events, and lack some.
    fn may_be_series_with_gaps(&self) -> bool {
        // A time series has one row in most periods, while events bunch and leave many empty.
        let fits = |fit: &Fit| fit.missing > 0 && fit.fill() >= 0.5 && fit.repetition() <= 0.01;
        self.fit.as_ref().is_none_or(fits)
    }
}

/// Such as `9.00` or `$12`.
fn is_amount(cell: &str) -> bool {
    let is_decimal = cell.bytes().all(|byte| byte.is_ascii_digit() || b" .,-".contains(&byte))
        && matches!(cell.as_bytes(), [.., b'.' | b',', _, _]);
    is_decimal || cell.contains(['$', '€', '£', '¥', '%'])
}
