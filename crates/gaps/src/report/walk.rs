//! Going through the series of a report, each as often as is needed.

use std::cmp::Ordering;
use std::fmt;

use hardnut_budget::{Budget, Meter, steps};

use super::Report;
use super::falls::Falls;
use super::lists::Target;
use super::ranges::Ranges;
use super::series::{Counts, Series};
use super::sweep::{Demand, Finding, Kind, Sweep};
use crate::Error;
use crate::grid::Grid;
use crate::ids::{BETWEEN_KEYS, SeriesName, natural_order, nearest};
use crate::run::Run;
use crate::tally::key::VALUE_LIMIT;
use crate::tape::{Bookmark, Cursor, Heading, Tape};

/// The most buckets of a [strip](Walk::strip).
pub const MAX_BUCKETS: usize = 10_000;

/// A place among the series of a [`Report`]. Memory is O(1), however long the lists are.
pub struct Walk<'a> {
    report: &'a Report,
    seen: Track,
    expected: Option<Track>,
    falls: Option<Track>,
    /// The group and the label that an expected list without any is being applied to.
    family: Option<Vec<u8>>,
    meter: Meter,
}

/// A tape, with the heading that comes next and the start of the current series if it has it.
struct Track {
    cursor: Cursor,
    upcoming: Option<(Heading, Bookmark)>,
    current: Option<Bookmark>,
}

/// It lives on the stack for the length of one list, so its size does not matter.
#[allow(clippy::large_enum_variant)]
enum Lister<'a> {
    Ranges(Ranges<'a>),
    Falls(Falls<'a>),
}

impl Track {
    fn new(tape: &Tape) -> Result<Self, Error> {
        let mut track = Self { cursor: tape.cursor(), upcoming: None, current: None };
        track.look_ahead().map(|()| track)
    }

    fn look_ahead(&mut self) -> Result<(), Error> {
        self.upcoming = self.cursor.next_series()?.map(|heading| (heading, self.cursor.bookmark()));
        Ok(())
    }

    /// Enters the upcoming series if `is_due`, and returns its heading and its extreme values.
    fn enter(&mut self, is_due: bool) -> Result<Option<(Heading, Run)>, Error> {
        self.current = None;
        let Some((heading, start)) = self.upcoming.take_if(|_| is_due) else { return Ok(None) };
        self.current = Some(start);
        self.cursor.go_to(start);
        let mut extent = self.cursor.next_run()?.unwrap_or(Run { first: 0, last: -1, times: 0 });
        while let Some(run) = self.cursor.next_run()? {
            extent.last = run.last;
        }
        self.look_ahead().map(|()| Some((heading, extent)))
    }

    fn rewound(&mut self) -> Option<&mut Cursor> {
        self.cursor.go_to(self.current?);
        Some(&mut self.cursor)
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(report: &'a Report) -> Result<Self, Error> {
        Ok(Self {
            seen: Track::new(&report.seen)?,
            expected: report.expected.as_ref().map(Track::new).transpose()?,
            falls: report.summary.falls.as_ref().map(Track::new).transpose()?,
            family: None,
            meter: report.seen.bytes.scratch.budget().meter(),
            report,
        })
    }

    /// Moves to the next series, in the natural order of group, name and run, and counts it.
    pub fn next_series(&mut self) -> Result<Option<Series>, Error> {
        let Some((heading, extent)) = self.enter_next()? else { return Ok(None) };
        if let Some(falls) = &mut self.falls {
            // Its series are some of those that were seen.
            let upcoming = falls.upcoming.as_ref();
            falls.enter(upcoming.is_some_and(|(next, _)| next.name == heading.name))?;
        }
        let mut series = self.describe(heading, extent)?;
        let mut counts = Counts::default();
        let mut present = None;
        let mut range = None;
        let widen = |span: &mut Option<(i128, i128)>, finding: &Finding| {
            *span = Some((span.map_or(finding.first, |(first, _)| first), finding.last));
        };
        let mut ranges = self.ranges(&series, None);
        while let Some(finding) = ranges.next_range()? {
            counts.add(&finding);
            if finding.is_due {
                widen(&mut range, &finding);
                if finding.times > 0 {
                    widen(&mut present, &finding);
                }
            }
        }
        drop(ranges);
        let mut falls = self.falls(&series);
        while falls.next_fall()?.is_some() {
            counts.out_of_order_count += 1;
        }
        drop(falls);
        series.counts = counts;
        series.present = present;
        series.range = range;
        Ok(Some(series))
    }

    /// The ranges of one kind in the current series, ascending. It ends at its first error.
    ///
    /// Each call sweeps the series again, unless it has nothing of that kind.
    pub fn findings<'b>(
        &'b mut self,
        series: &'b Series,
        kind: Kind,
    ) -> impl Iterator<Item = Result<Finding, Error>> + 'b {
        // A kind that was not counted needs no sweep.
        let mut is_over = series.counts.of(kind) == 0;
        let mut lister = match kind {
            _ if is_over => None,
            Kind::OutOfOrder => Some(Lister::Falls(self.falls(series))),
            _ => Some(Lister::Ranges(self.ranges(series, Some(kind)))),
        };
        std::iter::from_fn(move || {
            let next = match lister.as_mut().filter(|_| !is_over)? {
                Lister::Falls(falls) => falls.next_fall().transpose(),
                Lister::Ranges(ranges) => ranges.next_range().transpose(),
            };
            is_over = !matches!(next, Some(Ok(_)));
            next
        })
    }

    /// Like [`findings`](Self::findings), with each id a finding of its own.
    pub fn each_id<'b>(
        &'b mut self,
        series: &'b Series,
        kind: Kind,
    ) -> impl Iterator<Item = Result<Finding, Error>> + 'b {
        let mut meter = self.meter.clone();
        let grid = series.grid_of(kind);
        let mut findings = self.findings(series, kind);
        let mut rest = None;
        std::iter::from_fn(move || {
            let whole: Finding = match rest.take().map(Ok).or_else(|| findings.next())? {
                Ok(whole) => whole,
                Err(error) => return Some(Err(error)),
            };
            let first = grid.ceiling(whole.first + 1);
            let ids = whole.ids - 1;
            rest = (ids > 0).then_some(Finding { first, ids, ..whole });
            let single =
                if ids > 0 { Finding { last: whole.first, ids: 1, ..whole } } else { whole };
            Some(meter.spend(steps::LOOKUP).map(|()| single).map_err(Error::from))
        })
    }

    /// The budget that it keeps to.
    pub fn budget(&self) -> &Budget {
        self.meter.budget()
    }

    /// The share that is missing in each of up to `buckets` equal parts of the current series.
    /// It is exactly 0 only where nothing is.
    pub fn strip(&mut self, series: &Series, buckets: usize) -> Result<Vec<f64>, Error> {
        let Some((first, last)) = series.range.filter(|_| buckets > 0) else {
            return Ok(Vec::new());
        };
        let grid = series.grid;
        let origin = series.grid.rank(first);
        let length = grid.count(first, last) as i128;
        let buckets = length.min(buckets.min(MAX_BUCKETS) as i128);
        // In ranks. No bucket is empty, since there are no more of them than points; and the
        // product fits, since `length` is below 2^71 and `bucket` below 2^14.
        let start_of = |bucket: usize| origin + length * bucket as i128 / buckets;
        let mut missing = vec![0; buckets as usize];
        let mut bucket = 0;
        let mut bucket_end = start_of(1);
        for finding in self.findings(series, Kind::Missing) {
            let finding = finding?;
            let mut start = grid.rank(finding.first);
            let end = grid.rank(finding.last) + 1;
            while start < end {
                while bucket_end <= start {
                    bucket += 1;
                    bucket_end = start_of(bucket + 1);
                }
                missing[bucket] += end.min(bucket_end) - start;
                start = end.min(bucket_end);
            }
        }
        let share = |(bucket, ids): (usize, i128)| {
            ids as f64 / (start_of(bucket + 1) - start_of(bucket)) as f64
        };
        Ok(missing.into_iter().enumerate().map(share).collect())
    }

    /// Visits ranges of values that hold every id whose rows lie behind a finding of `series`.
    pub(crate) fn each_range_with_rows(
        &mut self,
        series: &Series,
        with_duplicates: bool,
        mut visit: impl FnMut((i128, i128)),
    ) -> Result<(), Error> {
        let mut falls = self.falls(series);
        while let Some(Finding { first, last, .. }) = falls.next_fall()? {
            visit((first, first));
            visit((last, last));
        }
        drop(falls);
        let is_listed =
            |kind| Kind::FINDINGS.contains(&kind) && (with_duplicates || kind != Kind::Duplicated);
        if !Kind::FINDINGS.into_iter().any(|kind| is_listed(kind) && series.counts.of(kind) > 0) {
            return Ok(());
        }
        let Ranges { mut sweep, meter, .. } = self.ranges(series, None);
        // The last id that was seen, until a gap has claimed it; and whether a gap awaits the next.
        let mut before = None;
        let mut is_in_gap = false;
        while let Some(Finding { kind, first, last, times, is_voided, .. }) =
            sweep.next_finding()?
        {
            meter.spend(steps::LOOKUP)?;
            if kind == Kind::Missing {
                before.take().into_iter().for_each(|id| visit((id, id)));
                is_in_gap = true;
            } else if times > 0 {
                if is_listed(kind) || is_voided {
                    visit((first, last));
                } else if is_in_gap {
                    visit((first, first));
                }
                before = Some(last);
                is_in_gap = false;
            }
        }
        Ok(())
    }

    fn ranges<'b>(&'b mut self, series: &'b Series, only: Option<Kind>) -> Ranges<'b> {
        let Report { lists, schedule, .. } = self.report;
        let demand = Demand {
            grid: series.grid,
            range: series.bounds,
            schedule,
            allowed: lists.allowed.layers(&series.targets),
            voided: lists.voided.layers(&series.targets),
            known_rows: lists.known_rows.layers(&series.targets),
            known_voided: lists.known_voided.layers(&series.targets),
        };
        let sweep =
            Sweep::new(demand, self.seen.rewound(), self.expected.as_mut().map(Track::rewound));
        Ranges { sweep, series, only, meter: &mut self.meter, growing: None, past_the_wrap: None }
    }

    fn falls(&mut self, series: &Series) -> Falls<'_> {
        let known = self.report.lists.known_falls.layers(&series.targets);
        Falls::new(self.falls.as_mut().and_then(Track::rewound), known, &mut self.meter)
    }

    /// Joins the two tapes by name. The extent is that of the expected ids, if there are any.
    fn enter_next(&mut self) -> Result<Option<(Heading, Run)>, Error> {
        let Some(expected) = &mut self.expected else { return self.seen.enter(true) };
        if self.report.expects_of_each_group {
            let next_family =
                self.seen.upcoming.as_ref().map(|(heading, _)| family_of(&heading.name));
            if let Some(family) =
                next_family.filter(|&family| Some(family) != self.family.as_deref())
                && (expected.upcoming.is_none() || self.family.is_none())
            {
                self.family = Some(family.to_vec());
                expected.cursor.go_to(Bookmark::default());
                expected.look_ahead()?;
            }
            if let (Some((heading, _)), Some(family)) = (&mut expected.upcoming, &self.family) {
                heading.name.splice(..family_of(&heading.name).len(), family.iter().copied());
            }
        }
        let order = match (&self.seen.upcoming, &expected.upcoming) {
            (Some((seen, _)), Some((expected, _))) => natural_order(&seen.name, &expected.name),
            _ => Ordering::Equal,
        };
        Ok(match (self.seen.enter(order.is_le())?, expected.enter(order.is_ge())?) {
            (Some((seen, _)), Some((mut heading, extent))) => {
                heading.style.absorb(seen.style);
                Some((heading, extent))
            }
            (seen, expected) => seen.or(expected),
        })
    }

    fn describe(&self, heading: Heading, extent: Run) -> Result<Series, Error> {
        let report = self.report;
        let name = SeriesName::decode(&heading.name)?;
        let recipe = &report.summary.recipe;
        let [from, to] =
            [(&report.from, extent.first), (&report.to, extent.last)].map(|(bounds, near)| {
                let value = bounds.of(&name)?.value;
                Some(recipe.wrap.map_or(value, |wrap| nearest(value, near, wrap)))
            });
        let (lowest, highest) = match report.expected {
            Some(_) => (1 - VALUE_LIMIT, VALUE_LIMIT - 1),
            None => (extent.first, extent.last),
        };
        let group = recipe.by.as_ref().map(|_| name.shown_group());
        let keys = group.iter().flat_map(|_| name.group.split(BETWEEN_KEYS));
        let targets = (!report.lists.is_empty()).then(|| Target::all_for(&name, group.as_deref()));
        Ok(Series {
            name: name.title(),
            keys: keys.map(str::to_owned).collect(),
            group,
            targets: targets.unwrap_or_default(),
            run: u64::from(name.restarts) + 1,
            present: None,
            range: None,
            counts: Counts::default(),
            prefix: name.prefix.to_owned(),
            suffix: name.suffix.to_owned(),
            style: heading.style,
            clock: report.clock.clone(),
            wrap: recipe.wrap,
            radix: recipe.radix,
            has_sign_within_width: recipe.signs.has_sign_within_width(name.prefix),
            grid: Grid::of(recipe, from.unwrap_or(extent.first)),
            bounds: Run { first: from.unwrap_or(lowest), last: to.unwrap_or(highest), times: 1 },
            key: heading.name,
        })
    }
}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk").field("report", self.report).finish_non_exhaustive()
    }
}

/// The group and the label at the start of an encoded name.
pub(super) fn family_of(name: &[u8]) -> &[u8] {
    &name[..memchr::memchr_iter(0, name).nth(1).unwrap_or(0)]
}
