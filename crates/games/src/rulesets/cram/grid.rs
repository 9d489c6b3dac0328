//! Boards of any size, square by square: the plain twin of [`bitboard`](super::bitboard).

use std::convert::Infallible;

use crate::search::{Game, Halt, Moves};

/// A row and a column, from 0.
pub(super) type Square = (usize, usize);

/// A rectangle of squares, some of them free.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    free: Box<[bool]>,
}

impl Grid {
    pub(super) fn from_fn(rows: usize, columns: usize, is_free: impl Fn(Square) -> bool) -> Self {
        let free = (0..rows * columns).map(|at| is_free((at / columns, at % columns))).collect();
        Self { rows, columns, free }
    }

    /// False outside the grid too.
    pub(super) fn is_free(&self, (row, column): Square) -> bool {
        row < self.rows && column < self.columns && self.free[row * self.columns + column]
    }

    pub(super) fn free_squares(&self) -> impl Iterator<Item = Square> {
        let free = self.free.iter().enumerate().filter(|(_, is_free)| **is_free);
        free.map(|(at, _)| (at / self.columns, at % self.columns))
    }

    pub(super) fn dominoes(&self) -> impl Iterator<Item = [Square; 2]> {
        let pairs = self.free_squares().flat_map(|(row, column)| {
            [(row, column + 1), (row + 1, column)].map(|other| [(row, column), other])
        });
        pairs.filter(|&[_, other]| self.is_free(other))
    }

    pub(super) fn covered(&self, domino: [Square; 2]) -> Self {
        let mut rest = self.clone();
        domino.into_iter().for_each(|square| _ = rest.take(square));
        rest
    }

    /// The connected regions that have room for a domino, each in its canonical form.
    pub(super) fn regions(&self) -> Vec<Self> {
        let mut rest = self.clone();
        let regions = self.free_squares().map(|square| rest.take_region(square));
        regions
            .filter(|squares| squares.len() > 1)
            .map(|squares| Self::canonical(&squares))
            .collect()
    }

    /// Whether a half turn maps it to itself, and no domino to one that it overlaps. The second
    /// player then answers each domino by its image, and so makes the last move.
    pub(super) fn is_mirrored(&self) -> bool {
        let has_centre = self.rows % 2 == 1 || self.columns % 2 == 1;
        self.free.iter().eq(self.free.iter().rev())
            && !(has_centre && self.is_free((self.rows / 2, self.columns / 2)))
    }

    /// A domino that leaves it [mirrored](Self::is_mirrored), and so wins: the one at the centre,
    /// or the image of the only one that has been laid out of symmetry.
    pub(super) fn mirroring_domino(&self) -> Option<[Square; 2]> {
        let is_unanswered = |&(row, column): &Square| {
            let image = (self.rows - 1 - row, self.columns - 1 - column);
            !self.is_free(image) || distance((row, column), image) <= 1
        };
        let unanswered: Vec<_> = self.free_squares().filter(is_unanswered).take(3).collect();
        let domino: [Square; 2] = unanswered.try_into().ok()?;
        (distance(domino[0], domino[1]) == 1).then_some(domino)
    }

    fn take(&mut self, (row, column): Square) -> bool {
        self.is_free((row, column)) && std::mem::take(&mut self.free[row * self.columns + column])
    }

    fn take_region(&mut self, first: Square) -> Vec<Square> {
        let mut region = Vec::from_iter(self.take(first).then_some(first));
        let mut next = 0;
        while let Some(&(row, column)) = region.get(next) {
            let above = row.wrapping_sub(1);
            let left = column.wrapping_sub(1);
            let around = [(above, column), (row, left), (row, column + 1), (row + 1, column)];
            region.extend(around.into_iter().filter(|&square| self.take(square)));
            next += 1;
        }
        region
    }

    /// The least of the eight images of the smallest grid around `squares`; it is never tall.
    fn canonical(squares: &[Square]) -> Self {
        let span = |coordinate: fn(&Square) -> usize| {
            let coordinates = squares.iter().map(coordinate);
            let least = coordinates.clone().min().unwrap_or(0);
            (least, coordinates.max().unwrap_or(0) + 1 - least)
        };
        let (top, height) = span(|square| square.0);
        let (left, width) = span(|square| square.1);
        let image = |symmetry: u8| {
            let is_transposed = symmetry & 4 != 0;
            let (rows, columns) = if is_transposed { (width, height) } else { (height, width) };
            let mut free = vec![false; rows * columns].into_boxed_slice();
            for &(row, column) in squares {
                let row = if symmetry & 1 == 0 { row - top } else { top + height - 1 - row };
                let column =
                    if symmetry & 2 == 0 { column - left } else { left + width - 1 - column };
                free[if is_transposed { column * columns + row } else { row * columns + column }] =
                    true;
            }
            Self { rows, columns, free }
        };
        (1..8).map(image).fold(image(0), Ord::min)
    }
}

/// In steps across and down.
fn distance(one: Square, other: Square) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// Cram on canonical regions of any size.
pub(super) struct OnGrids;

impl Game for OnGrids {
    type Position = Grid;
    type Error = Infallible;

    fn moves(&self, region: &Grid, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Infallible>> {
        /// Finding the regions, and the eight images of each.
        const STEPS_A_SQUARE: u64 = 32;
        region.dominoes().try_for_each(|domino| {
            moves.spend(STEPS_A_SQUARE * region.free.len() as u64)?;
            moves.to_sum(region.covered(domino).regions())
        })
    }

    fn heap_bytes(&self, region: &Grid) -> usize {
        region.free.len()
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn difficulty(&self, region: &Grid) -> u32 {
        region.free_squares().count() as u32
    }
}
