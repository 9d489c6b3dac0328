use serde::{Deserialize, Serialize};

use crate::game::{Flaw, Options, Piece, Ruleset};
use crate::{Rejection, Watch};

/// A move eats a square with all below it and to its right, but never the top left square.
///
/// A piece is the lengths of its rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chomp {
    /// The lengths of the rows, from the top.
    pub rows: Vec<u64>,
}

impl Ruleset for Chomp {
    fn describe(&self) -> String {
        match self.rows[..] {
            [first, ..] if self.rows.iter().all(|&length| length == first) => {
                format!("Chomp on a bar of {} by {first}", self.rows.len())
            }
            _ => format!("Chomp with rows of {:?} squares", self.rows),
        }
    }

    fn start(&self, _: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        if self.rows.is_empty() || self.rows.contains(&0) {
            return Err(Flaw::NoPosition("a bar needs rows, and a row needs squares").into());
        }
        if !self.rows.is_sorted_by(|above, below| above >= below) {
            return Err(Flaw::NoPosition("a row is longer than the one above it").into());
        }
        Ok(vec![self.rows.clone()])
    }

    fn options(&self, rows: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        for (row, &length) in rows.iter().enumerate() {
            for kept in u64::from(row == 0)..length {
                let mut rest = rows.to_vec();
                rest[row..].iter_mut().for_each(|length| *length = kept.min(*length));
                rest.retain(|&length| length > 0);
                out.add(vec![rest])?;
            }
        }
        Ok(())
    }
}
