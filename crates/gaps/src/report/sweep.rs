//! One ascending pass over a series, which lays what was seen beside what should be there.

use super::lists::Layers;
use super::schedule::Schedule;
use crate::Error;
use crate::grid::Grid;
use crate::run::Run;
use crate::tally::key::VALUE_LIMIT;
use crate::tape::Cursor;

/// What can be said of an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It should be there, and is not.
    Missing,
    /// It should be there, and is there more than once.
    Duplicated,
    /// It should be there, and is there once.
    Single,
    /// It is absent, but listed as allowed, as voided or as a holiday.
    Allowed,
    /// It is there, but outside the stated range.
    OutOfRange,
    /// It is there, but between two steps or on a weekend.
    OffStep,
    /// It is there, but not among the expected ids.
    Unexpected,
    /// It is there, but listed as voided. It is also of one of the other kinds.
    VoidedPresent,
    /// The column of the order falls from the finding's first id to its last, which is the next one
    /// that is there. Both are also of other kinds.
    OutOfOrder,
    /// It is repeated or should not be there, just as an earlier list of findings says.
    Known,
}

impl Kind {
    /// Those that are findings, in the order in which they are listed.
    #[doc(hidden)]
    pub const FINDINGS: [Self; 7] = [
        Self::Missing,
        Self::Duplicated,
        Self::OutOfRange,
        Self::OffStep,
        Self::Unexpected,
        Self::VoidedPresent,
        Self::OutOfOrder,
    ];

    /// What a list of findings calls it, such as `out of range`.
    #[doc(hidden)]
    pub fn label(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Duplicated => "duplicated",
            Self::Single => "single",
            Self::Allowed => "allowed",
            Self::OutOfRange => "out of range",
            Self::OffStep => "off step",
            Self::Unexpected => "unexpected",
            Self::VoidedPresent => "voided present",
            Self::OutOfOrder => "out of order",
            Self::Known => "known",
        }
    }
}

/// Consecutive ids of one kind. [`Series::spell`](crate::Series::spell) turns a value into an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What they have in common.
    pub kind: Kind,
    /// The value of the first.
    pub first: i128,
    /// The value of the last.
    pub last: i128,
    /// How many there are.
    pub ids: u128,
    /// How often each was seen.
    pub times: u64,
    /// Whether they should be there, which [`Kind::Known`] does not tell.
    pub(super) is_due: bool,
    /// Whether they are there, and voided.
    pub(super) is_voided: bool,
}

/// What is asked of one series.
pub(super) struct Demand<'a> {
    pub grid: Grid,
    pub range: Run,
    pub schedule: &'a Schedule,
    /// See [`Lists`](super::lists::Lists).
    pub allowed: Layers<'a>,
    pub voided: Layers<'a>,
    pub known_rows: Layers<'a>,
    pub known_voided: Layers<'a>,
}

/// Stands in once a list of runs is used up.
const BEYOND: Run = Run { first: VALUE_LIMIT, last: VALUE_LIMIT, times: 0 };
/// The expected ids, where there is no list of them.
const EVERYTHING: Run = Run { first: -VALUE_LIMIT, last: VALUE_LIMIT, times: 1 };
/// Stands in until the first run of a list has been read.
const BEFORE: Run = Run { first: -VALUE_LIMIT - 1, last: -VALUE_LIMIT - 1, times: 0 };

/// A sweep line over ascending lists of runs: the range, the expected ids, the schedule, the
/// lists beside the input, and the ids that were seen. It jumps from the edge of one run to the next, so its
/// time follows the number of runs and not their length, except for seen ids on a grid with steps.
pub(super) struct Sweep<'a> {
    demand: Demand<'a>,
    /// Every value below it has been dealt with.
    position: i128,
    /// The rest of a list, and the run that was last read from it.
    seen: (Option<&'a mut Cursor>, Run),
    expected: (Option<&'a mut Cursor>, Run),
    /// What is asked stays the same up to and including this value.
    settled_to: i128,
    /// What is asked: the kind of an absent id, if that is anything (`Ok`), or where none should
    /// be, of a present one.
    due: Result<Option<Kind>, Kind>,
    /// Whether a present id is a finding for being voided.
    is_voided: bool,
    /// An id that comes no more often than this is no news.
    known_times: u64,
    /// Whether the schedule is open, and up to which value that stays so.
    is_open: (bool, i128),
}

impl<'a> Sweep<'a> {
    /// Without a cursor, nothing was seen, or nothing is expected. Without a list of expected
    /// ids at all, the whole range is.
    pub(super) fn new(
        demand: Demand<'a>,
        seen: Option<&'a mut Cursor>,
        expected: Option<Option<&'a mut Cursor>>,
    ) -> Self {
        Self {
            demand,
            position: -VALUE_LIMIT,
            seen: (seen, BEFORE),
            expected: expected.map_or((None, EVERYTHING), |cursor| (cursor, BEFORE)),
            settled_to: BEFORE.last,
            due: Err(Kind::OutOfRange),
            is_voided: false,
            known_times: 0,
            is_open: (true, BEFORE.last),
        }
    }

    /// The next stretch in which nothing changes. Neighbours may be of the same kind.
    #[inline]
    pub(super) fn next_finding(&mut self) -> Result<Option<Finding>, Error> {
        while self.position < VALUE_LIMIT {
            if self.position > self.settled_to {
                self.settle()?;
            }
            let first = self.position;
            let (times, last) = probe(advance(&mut self.seen, first)?, first);
            if let Some(finding) = self.classify(first, last.min(self.settled_to), times) {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Finds what absence means here (`Ok`), or why nothing is due (`Err`), and up to where.
    fn settle(&mut self) -> Result<(), Error> {
        let at = self.position;
        let demand = &self.demand;
        let range = if demand.range.last < at { BEYOND } else { demand.range };
        let expected = advance(&mut self.expected, at)?;
        let mut settled_to = VALUE_LIMIT;
        let mut times_in = |run: Run| {
            let (times, last) = probe(run, at);
            settled_to = settled_to.min(last);
            times
        };
        let is_in_range = times_in(range) > 0;
        let is_expected = times_in(expected) > 0;
        let lists = [&demand.allowed, &demand.voided, &demand.known_rows, &demand.known_voided];
        let [allowed, voided, known_rows, known_voided] = lists.map(|layers| {
            layers.iter().map(|runs| times_in(run_from(runs, at))).max().unwrap_or(0)
        });
        if is_in_range && is_expected {
            if self.is_open.1 < at {
                self.is_open = demand.schedule.at(at);
            }
            settled_to = settled_to.min(self.is_open.1);
        }
        self.due = match (is_in_range, is_expected) {
            (false, _) => Err(Kind::OutOfRange),
            (_, false) => Err(Kind::Unexpected),
            _ if !self.is_open.0 => Ok(None),
            _ if allowed > 0 || voided > 0 => Ok(Some(Kind::Allowed)),
            _ => Ok(Some(Kind::Missing)),
        };
        self.is_voided = voided > 0 && known_voided == 0;
        self.known_times = known_rows;
        self.settled_to = settled_to;
        Ok(())
    }

    /// Consumes all or a first part of `first..=last`, each of which was seen `times` times.
    #[inline]
    fn classify(&mut self, first: i128, last: i128, times: u64) -> Option<Finding> {
        debug_assert!(first == self.position && first <= last && last <= self.settled_to);
        let grid = self.demand.grid;
        self.position = last + 1;
        let present = if times > 1 { Kind::Duplicated } else { Kind::Single };
        let (kind, last) = match (self.due, times) {
            (Err(_) | Ok(None), 0) => return None,
            (Err(kind), _) => (kind, last),
            (Ok(Some(kind)), 0) => {
                let start = grid.rank(first);
                let end = grid.rank(last + 1);
                let first = grid.point(start);
                let last = grid.point(end - 1);
                let ids = (end - start) as u128;
                let absent =
                    Finding { kind, first, last, ids, times, is_due: true, is_voided: false };
                return (ids > 0).then_some(absent);
            }
            (Ok(_), _) if grid == Grid::All => (present, last),
            // A run on a grid with steps is taken apart: a point, then the values up to the next.
            (Ok(_), _) if grid.ceiling(first) == first => (present, first),
            (Ok(_), _) => (Kind::OffStep, last.min(grid.ceiling(first) - 1)),
        };
        self.position = last + 1;
        let is_known = kind != Kind::Single && times <= self.known_times;
        Some(Finding {
            kind: if is_known { Kind::Known } else { kind },
            first,
            last,
            ids: last.abs_diff(first) + 1,
            times,
            is_due: kind == present,
            is_voided: self.is_voided,
        })
    }
}

/// The first run that does not end before `at`.
#[inline]
fn advance((cursor, run): &mut (Option<&mut Cursor>, Run), at: i128) -> Result<Run, Error> {
    while run.last < at {
        *run = cursor.as_mut().map_or(Ok(None), |cursor| cursor.next_run())?.unwrap_or(BEYOND);
    }
    Ok(*run)
}

/// The same among `runs` that are in memory.
pub(super) fn run_from(runs: &[Run], at: i128) -> Run {
    *runs.get(runs.partition_point(|run| run.last < at)).unwrap_or(&BEYOND)
}

/// How often `run` holds `at`, and up to which value that stays so.
#[inline]
fn probe(run: Run, at: i128) -> (u64, i128) {
    debug_assert!(at <= run.last);
    if run.first <= at { (run.times, run.last) } else { (0, run.first - 1) }
}
