//! Times that have drifted off the second.
//!
//! A time is stored as a fraction of a day, and filling a column by dragging adds up the error of
//! its step: 02:00 becomes 01:59:59.995, which the spreadsheet still shows as 02:00. One cell cannot
//! tell that from a real fraction of a second, but its column can.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Unit;
use jiff::civil::{DateTime, Time};

use super::value::spell_moment;
use crate::table::{CellKind, Row};

/// How far, in seconds, a time may lie from any whole second.
const NEAR_A_SECOND: f64 = 0.010;
/// Short of a whole minute it may be further off, since there the error grows with every row.
const NEAR_THE_NEXT_MINUTE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Drift {
    /// The columns that have shown their fractions to be real.
    exact_columns: BTreeSet<usize>,
    first_mended: Option<(u64, String)>,
}

impl Drift {
    /// Fractions are real in a column where one is too large for drift, or two times would be one.
    pub(super) fn judge(sample: &[Row]) -> Self {
        let mut drift = Self::default();
        let mut originals = BTreeMap::new();
        for row in sample {
            for column in (0..row.len()).filter(|&column| row.kind(column) == CellKind::Date) {
                let text = row.cell(column);
                let original =
                    rounded(text).map(|it| *originals.entry((column, it)).or_insert(text));
                if original != Some(text) {
                    drift.exact_columns.insert(column);
                }
            }
        }
        drift
    }

    pub(super) fn mend(&mut self, row: &mut Row) {
        for column in 0..row.len() {
            let text = row.cell(column);
            let has_fraction = row.kind(column) == CellKind::Date && text.contains('.');
            if !has_fraction || self.exact_columns.contains(&column) {
                continue;
            }
            if let Some(rounded) = rounded(text) {
                self.first_mended.get_or_insert_with(|| (row.line, text.to_owned()));
                row.set(column, &rounded, CellKind::Date);
            } else {
                self.exact_columns.insert(column);
            }
        }
    }

    pub(super) fn note(&self) -> Option<String> {
        let (line, text) = self.first_mended.as_ref()?;
        Some(format!("times just off the second, such as {text} in row {line}, were rounded to it"))
    }
}

/// `text` at the nearest second, unless it is too far from that to have drifted.
fn rounded(text: &str) -> Option<String> {
    if !text.contains('.') {
        return Some(text.to_owned());
    }
    let seconds: f64 = text.rsplit_once(':')?.1.parse().ok()?;
    let is_near =
        (seconds - seconds.round()).abs() < NEAR_A_SECOND || 60.0 - seconds < NEAR_THE_NEXT_MINUTE;
    // An offset may pass for the seconds, and must not be lost.
    if !is_near || !text.rsplit_once('.')?.1.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match text.parse::<DateTime>() {
        Ok(moment) => moment.round(Unit::Second).ok().map(spell_moment),
        Err(_) => Some(text.parse::<Time>().ok()?.round(Unit::Second).ok()?.to_string()),
    }
}
