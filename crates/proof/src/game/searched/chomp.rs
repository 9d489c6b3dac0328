use serde::{Deserialize, Serialize};

use crate::game::{Flaw, Options, Piece, Ruleset, Theorem, Worth};
use crate::{Rejection, Report, Watch};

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

    /// Recomputes the value of every shape that can be left, from the values of all its bites.
    ///
    /// The shapes are numbered in dictionary order, in which a bite leads to an earlier one.
    fn by_theorem(&self, theorem: &Theorem, watch: &mut Watch<'_>) -> Result<Worth, Rejection> {
        theorem.must_be("all shapes")?;
        // A value is below the number of squares, and is kept in 16 bits.
        let squares = self.rows.iter().fold(0, |sum: u64, &length| sum.saturating_add(length));
        let squares = usize::from(u16::try_from(squares).map_err(|_| Flaw::TooManyMoves)?);
        let outline: Vec<usize> = self.rows.iter().map(|&length| length as usize).collect();
        let shorter = shorter_shapes(&outline).ok_or(Flaw::TooManyMoves)?;
        let count = shorter[0][outline[0] + 1];
        watch.report(Report::Memory(2 * count as u64))?;
        watch.expect(count as u64 * squares as u64);
        // The first shape has no squares, and no bite leaves it.
        let mut shape = vec![0; outline.len()];
        let mut values = vec![0_u16];
        let mut is_option = vec![false; squares];
        while advance(&mut shape, &outline) {
            watch.spend(squares as u64)?;
            is_option.fill(false);
            for kept in 0..shape[0] {
                // A bite at one row higher up shortens that row as well.
                let mut bitten = values.len();
                let height = shape.partition_point(|&length| length > kept);
                for row in (usize::from(kept == 0)..height).rev() {
                    bitten -= shorter[row][shape[row]] - shorter[row][kept];
                    is_option[usize::from(values[bitten])] = true;
                }
            }
            values.push(is_option.iter().take_while(|&&is_option| is_option).count() as u16);
        }
        Ok(Worth::Value(values[count - 1].into()))
    }
}

/// For each row and each length: in how many ways that row and those below it can be filled, if the
/// row is shorter than that. The number of a shape is the sum of these for its rows' lengths.
///
/// `None` if there are more than 2^32 shapes.
fn shorter_shapes(outline: &[usize]) -> Option<Vec<Vec<usize>>> {
    let mut shorter = vec![Vec::new(); outline.len()];
    for row in (0..outline.len()).rev() {
        let mut counts = vec![0_usize];
        for length in 0..=outline[row] {
            let below = |next: &Vec<usize>| next[length.min(outline[row + 1]) + 1];
            let count = counts[length].checked_add(shorter.get(row + 1).map_or(1, below))?;
            counts.push(u32::try_from(count).ok()? as usize);
        }
        shorter[row] = counts;
    }
    Some(shorter)
}

/// Turns `shape` into the next one within `outline`, unless it is the last.
fn advance(shape: &mut [usize], outline: &[usize]) -> bool {
    let can_grow =
        |&row: &usize| shape[row] < outline[row] && (row == 0 || shape[row] < shape[row - 1]);
    let Some(row) = (0..shape.len()).rfind(can_grow) else { return false };
    shape[row] += 1;
    shape[row + 1..].fill(0);
    true
}
