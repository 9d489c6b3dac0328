//! One series of a report: its name, its counts, and how its ids are spelled.

use std::fmt;

use serde::Serialize;

use super::lists::Target;
use super::sweep::{Finding, Kind};
use crate::grid::Grid;
use crate::ids::{Style, spell_in_radix};
use crate::run::Run;
use crate::time::Clock;

/// How many ids, or rows, are of each [`Kind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Ids that should be there and are.
    pub present_count: u128,
    /// Ids that should be there and are not.
    pub missing_count: u128,
    /// The ranges that the missing ids form.
    pub gap_count: u128,
    /// Rows beyond the first of each id.
    pub duplicate_count: u128,
    /// Ids that have such rows.
    pub duplicated_id_count: u128,
    /// Absent ids that are allowed to be, are voided, or are holidays.
    pub allowed_count: u128,
    /// Rows outside the stated range.
    pub out_of_range_count: u128,
    /// Rows between two steps, or on a weekend.
    pub off_step_count: u128,
    /// Rows that are not among the expected ids.
    pub unexpected_count: u128,
    /// Voided ids that are there.
    pub voided_present_count: u128,
    /// Places where the column of the order falls from one id to the next.
    pub out_of_order_count: u128,
    /// Surplus and stray rows that an earlier list of findings has already.
    pub known_count: u128,
}

impl Counts {
    /// How many rows hold an id that should not be there.
    pub fn stray_count(&self) -> u128 {
        self.out_of_range_count + self.off_step_count + self.unexpected_count
    }

    /// The count that is above 0 just if there are ids of this `kind`.
    #[doc(hidden)]
    pub fn of(&self, kind: Kind) -> u128 {
        match kind {
            Kind::Missing => self.missing_count,
            Kind::Duplicated => self.duplicate_count,
            Kind::Single => self.present_count,
            Kind::Allowed => self.allowed_count,
            Kind::OutOfRange => self.out_of_range_count,
            Kind::OffStep => self.off_step_count,
            Kind::Unexpected => self.unexpected_count,
            Kind::VoidedPresent => self.voided_present_count,
            Kind::OutOfOrder => self.out_of_order_count,
            Kind::Known => self.known_count,
        }
    }

    /// Adds what a sweep has found.
    #[inline]
    pub(super) fn add(&mut self, finding: &Finding) {
        debug_assert!(finding.ids > 0 && finding.first <= finding.last);
        let rows = finding.ids * u128::from(finding.times);
        match finding.kind {
            Kind::Missing => {
                self.missing_count += finding.ids;
                self.gap_count += 1;
            }
            Kind::Single => self.present_count += finding.ids,
            Kind::Duplicated => {
                self.present_count += finding.ids;
                self.duplicated_id_count += finding.ids;
                self.duplicate_count += rows - finding.ids;
            }
            Kind::Allowed => self.allowed_count += finding.ids,
            Kind::OutOfRange => self.out_of_range_count += rows,
            Kind::OffStep => self.off_step_count += rows,
            Kind::Unexpected => self.unexpected_count += rows,
            Kind::Known if finding.is_due => {
                self.present_count += finding.ids;
                self.known_count += rows - finding.ids;
            }
            Kind::Known => self.known_count += rows,
            Kind::VoidedPresent | Kind::OutOfOrder => {
                unreachable!("these are listed beside a sweep")
            }
        }
        self.voided_present_count += if finding.is_voided { finding.ids } else { 0 };
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.present_count += other.present_count;
        self.missing_count += other.missing_count;
        self.gap_count += other.gap_count;
        self.duplicate_count += other.duplicate_count;
        self.duplicated_id_count += other.duplicated_id_count;
        self.allowed_count += other.allowed_count;
        self.out_of_range_count += other.out_of_range_count;
        self.off_step_count += other.off_step_count;
        self.unexpected_count += other.unexpected_count;
        self.voided_present_count += other.voided_present_count;
        self.out_of_order_count += other.out_of_order_count;
        self.known_count += other.known_count;
    }
}

/// Ids that differ only in their counter.
#[derive(Clone)]
#[non_exhaustive]
pub struct Series {
    /// Its ids with `#` for the counter, as in `INV-#`, or what a pattern's `series` matched.
    pub name: String,
    /// Its value in the grouping column, if there is one. Several are joined, as in `orders, 0`.
    pub group: Option<String>,
    /// Its value for each key by which the ids are grouped.
    pub keys: Vec<String>,
    /// Which run of a restarting counter it is, from 1.
    pub run: u64,
    /// The values of the first and the last id that should be there and is.
    pub present: Option<(i128, i128)>,
    /// The values of the first and the last id that should be there.
    pub range: Option<(i128, i128)>,
    /// What it holds and lacks.
    pub counts: Counts,
    /// Its encoded name.
    pub(crate) key: Vec<u8>,
    /// The entries of the lists that apply to it. There are none if all the lists are empty.
    pub(super) targets: Vec<Target>,
    pub(super) prefix: String,
    pub(super) suffix: String,
    pub(super) style: Style,
    pub(super) clock: Option<Clock>,
    pub(super) wrap: Option<u64>,
    pub(super) radix: Option<u32>,
    /// Whether a minus sign takes the place of a leading zero, as in `f-004` beside `f0004`.
    pub(super) has_sign_within_width: bool,
    pub(super) grid: Grid,
    /// What was stated or seen, before the grid and the expected ids narrow it.
    pub(super) bounds: Run,
}

impl Series {
    /// The id with this value, as the input would spell it.
    pub fn spell(&self, value: i128) -> String {
        let mut id = String::new();
        self.spell_into(value, &mut id);
        id
    }

    /// Appends what [`spell`](Self::spell) returns.
    pub fn spell_into(&self, value: i128, out: &mut String) {
        out.push_str(&self.prefix);
        if self.clock.as_ref().and_then(|clock| clock.spell(value, self.style, out)).is_none() {
            self.spell_counter(value, out);
        }
        out.push_str(&self.suffix);
    }

    fn spell_counter(&self, value: i128, out: &mut String) {
        let value = self.wrap.map_or(value, |wrap| value.rem_euclid(wrap.into()));
        let size = value.unsigned_abs();
        let mut buffer = itoa::Buffer::new();
        let digits = match (self.radix, u64::try_from(size)) {
            (Some(radix), _) => &spell_in_radix(size, radix, self.style),
            (None, Ok(short)) => buffer.format(short),
            (None, Err(_)) => buffer.format(size),
        };
        let length = digits.len() + usize::from(value < 0 && self.has_sign_within_width);
        out.extend((value < 0).then_some('-'));
        out.extend((length..self.style.width.into()).map(|_| '0'));
        out.push_str(digits);
    }

    /// The value of each id of `finding`, ascending.
    pub fn values(&self, finding: &Finding) -> impl Iterator<Item = i128> + use<> {
        let grid = self.grid_of(finding.kind);
        // A fall is that of its last id.
        let first = if finding.kind == Kind::OutOfOrder { finding.last } else { finding.first };
        (grid.rank(first)..=grid.rank(finding.last)).map(move |rank| grid.point(rank))
    }

    /// Ids that should not be there do not keep to the step.
    pub(super) fn grid_of(&self, kind: Kind) -> Grid {
        match kind {
            Kind::Missing | Kind::Duplicated | Kind::Single | Kind::Allowed => self.grid,
            _ => Grid::All,
        }
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series")
            .field("name", &self.name)
            .field("group", &self.group)
            .field("run", &self.run)
            .field("present", &self.present)
            .field("range", &self.range)
            .field("counts", &self.counts)
            .finish_non_exhaustive()
    }
}
