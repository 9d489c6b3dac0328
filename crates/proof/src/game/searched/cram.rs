use serde::{Deserialize, Serialize};

use crate::game::{Flaw, Options, Piece, Ruleset, Theorem, Worth};
use crate::{Rejection, Watch};

const LONGEST_SIDE: usize = 1000;
/// While regions are found: two for a square in each of three lists, and one in each of two pieces.
const NUMBERS_PER_SQUARE: usize = 8;

/// A row and a column.
type Square = (u64, u64);

/// A move covers two free squares that share a side.
///
/// A piece is a connected region, moved to the corner in the least of its eight orientations: its
/// width, then `row * width + column` for each square, ascending.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cram {
    /// The rows from the top, with `.` for a free square and `x` for a covered one.
    pub rows: Vec<String>,
}

impl Cram {
    /// The piece of a connected region, from the row and the column of each of its squares.
    pub fn piece(region: &[Square]) -> Piece {
        (0..8).map(|symmetry| oriented(region, symmetry)).min().unwrap_or_default()
    }

    fn columns(&self) -> usize {
        self.rows.first().map_or(0, String::len)
    }

    /// In ascending order.
    fn free_squares(&self) -> Vec<Square> {
        let rows = (0..).zip(&self.rows);
        let marks = rows.flat_map(|(row, marks)| (0..).map(move |at| (row, at)).zip(marks.bytes()));
        marks.filter(|&(_, mark)| mark == b'.').map(|(square, _)| square).collect()
    }
}

impl Ruleset for Cram {
    fn describe(&self) -> String {
        if self.rows.iter().any(|row| row.contains('x')) {
            format!("Cram on the board {:?}", self.rows.join("/"))
        } else {
            format!("Cram on an empty board of {} by {}", self.rows.len(), self.columns())
        }
    }

    fn start(&self, watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        if [self.rows.len(), self.columns()].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            return Err(Flaw::NoPosition("a side of a board has from 1 to 1000 squares").into());
        }
        let is_drawn = |row: &String| row.bytes().all(|mark| mark == b'.' || mark == b'x');
        if !self.rows.iter().all(|row| row.len() == self.columns() && is_drawn(row)) {
            return Err(Flaw::NoPosition("the rows must be equally long, of . and x").into());
        }
        watch.expect_numbers(NUMBERS_PER_SQUARE * self.rows.len() * self.columns())?;
        Ok(regions(&self.free_squares()))
    }

    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        let width = piece[0];
        let squares: Vec<Square> = piece[1..].iter().map(|at| (at / width, at % width)).collect();
        for &(row, column) in &squares {
            for other in [(row, column + 1), (row + 1, column)] {
                if squares.binary_search(&other).is_ok() {
                    let mut rest = squares.clone();
                    rest.retain(|&square| square != (row, column) && square != other);
                    out.watch().spend(32 * squares.len() as u64)?;
                    out.add(regions(&rest))?;
                }
            }
        }
        Ok(())
    }

    /// If a half turn maps the board to itself, and no domino overlaps its image, then the second
    /// player can always answer with the image.
    ///
    /// After a domino, given as the row and the column of each square from 0, that shows it to win.
    fn by_theorem(&self, theorem: &Theorem, _: &mut Watch<'_>) -> Result<Worth, Rejection> {
        let mut squares = self.free_squares();
        let worth = match (theorem.name.as_str(), &theorem.numbers[..]) {
            ("half turn", []) => Worth::Value(0),
            ("half turn after", &[row, column, other_row, other_column]) => {
                let domino = [(row, column), (other_row, other_column)];
                let are_free = domino.iter().all(|square| squares.contains(square));
                if !are_free || distance(domino[0], domino[1]) != 1 {
                    return Err(theorem.unknown());
                }
                squares.retain(|square| !domino.contains(square));
                Worth::IsZero(false)
            }
            _ => return Err(theorem.unknown()),
        };
        // A domino overlaps its image just if one of its squares is its own image, or the other's.
        let can_be_answered = |&(row, column): &Square| {
            let image = (self.rows.len() as u64 - 1 - row, self.columns() as u64 - 1 - column);
            squares.binary_search(&image).is_ok() && distance((row, column), image) > 1
        };
        if squares.iter().all(can_be_answered) { Ok(worth) } else { Err(theorem.unknown()) }
    }
}

/// In steps across and down, between squares of a board.
fn distance(one: Square, other: Square) -> u64 {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// The connected regions of the ascending `squares` that have room for a domino.
fn regions(squares: &[Square]) -> Vec<Piece> {
    let mut is_seen = vec![false; squares.len()];
    let mut pieces = Vec::new();
    for &first in squares {
        let mut region = Vec::new();
        let mut candidates = vec![first];
        while let Some((row, column)) = candidates.pop() {
            if let Ok(index) = squares.binary_search(&(row, column))
                && !std::mem::replace(&mut is_seen[index], true)
            {
                region.push((row, column));
                candidates.extend([(row + 1, column), (row, column + 1)]);
                candidates.extend([(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))]);
            }
        }
        if region.len() > 1 {
            pieces.push(Cram::piece(&region));
        }
    }
    pieces
}

/// In `symmetry`, 1 and 2 reflect the rows and the columns, and 4 transposes. A reflection
/// may be about any line, since the image is then moved to the corner.
fn oriented(region: &[Square], symmetry: u8) -> Piece {
    let reflected = |at: u64, bit: u8| if symmetry & bit == 0 { at } else { u64::MAX - at };
    let image = region.iter().map(|&(row, column)| {
        let row = reflected(row, 1);
        let column = reflected(column, 2);
        if symmetry & 4 == 0 { (row, column) } else { (column, row) }
    });
    let top = image.clone().map(|(row, _)| row).min().unwrap_or(0);
    let left = image.clone().map(|(_, column)| column).min().unwrap_or(0);
    let width = image.clone().map(|(_, column)| column - left + 1).max().unwrap_or(1);
    let mut piece = vec![width];
    piece.extend(image.map(|(row, column)| (row - top) * width + (column - left)));
    piece[1..].sort_unstable();
    piece
}
