//! Regions in a word with an empty column after each row, several at a time and with no branch.
//!
//! Two squares are neighbours just if their bits are 1 or `stride` apart. So a region is the same
//! game after any shift, even one that wraps it round the edge, and after a reversal of its bits.

use super::lanes::Lanes;
use crate::rulesets::cram::grid::Grid;

/// A tall rectangle: a square is bit `row * stride + column`, where `stride` is the width plus 1.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    rows: u32,
    stride: u32,
    first_column: u64,
}

/// A region in each lane, and how the table knows them.
#[derive(Clone, Copy, Default)]
pub(super) struct Regions {
    /// Where they lie in the frame.
    pub(super) squares: Lanes,
    /// The least of their images, shifted down to bit 0.
    pub(super) keys: Lanes,
    /// [`HALF_TURN`] and [`REFLECTION`], if such a symmetry maps the region to itself.
    pub(super) symmetries: Lanes,
}

pub(super) const HALF_TURN: u64 = 1;
const REFLECTION: u64 = 2;

impl Frame {
    /// For grids of up to this size, which are never tall. `None` if they do not fit.
    pub(super) fn new(short_side: usize, long_side: usize) -> Option<Self> {
        let stride = short_side + 1;
        // The last row needs no empty square after it.
        (short_side > 0 && stride * long_side - 1 <= u64::BITS as usize).then(|| Self {
            rows: long_side as u32,
            stride: stride as u32,
            first_column: (0..long_side).map(|row| 1 << (row * stride)).sum(),
        })
    }

    /// The free squares of a grid that fits, stood on its side.
    pub(super) fn squares(self, grid: &Grid) -> u64 {
        grid.free_squares().map(|(row, column)| 1 << (column * self.stride as usize + row)).sum()
    }

    /// The first squares of the dominoes that fit across, and of those that fit down.
    #[inline(always)]
    pub(super) fn dominoes(self, squares: u64) -> [u64; 2] {
        [squares & squares >> 1, squares & squares >> self.stride]
    }

    /// Both squares of the dominoes with these `firsts`, which lie across where `is_across` is 1.
    #[inline(always)]
    pub(super) fn dominoes_at(self, firsts: Lanes, is_across: Lanes) -> Lanes {
        let steps = is_across.map(|is_across| if is_across == 1 { 1 } else { self.stride.into() });
        firsts | firsts.zip(steps, |first, step| first << step)
    }

    /// Without the squares that make no difference, and without the regions that are then a single
    /// domino. Each of those is worth 1, and the XOR of that comes second.
    #[inline(always)]
    pub(super) fn simplified(self, squares: Lanes) -> (Lanes, Lanes) {
        let squares = self.without_spare_leaves(squares & self.neighbours(squares));
        let [on_left, on_right, above, below] = self.leaf_holders(squares);
        let across = on_right & on_left >> 1;
        let down = below & above >> self.stride;
        let firsts = across | down;
        (
            squares ^ (firsts | across << 1 | down << self.stride),
            firsts.count_ones() & Lanes::all(1),
        )
    }

    /// The connected region of the first of `squares`.
    #[inline(always)]
    pub(super) fn first_regions(self, squares: Lanes) -> Lanes {
        let grow = |region| (region | self.neighbours(region)) & squares;
        let mut region = squares & (Lanes::all(0) - squares);
        region = grow(grow(grow(grow(grow(grow(region))))));
        loop {
            // Several steps for each test, since the end of this loop is hard to predict.
            let almost = grow(grow(grow(grow(region))));
            region = grow(almost);
            if (region ^ almost).union() == 0 {
                return region;
            }
        }
    }

    /// Whether the second player wins by answering each domino with its image after a half turn.
    /// That turn maps the region of this `key` to itself.
    pub(super) fn is_mirrored(self, key: u64) -> bool {
        // A square's image is at `last` less its own bit. It must be neither that square nor one of
        // its neighbours.
        // With no squares there is nothing to answer.
        let Some(last) = key.checked_ilog2() else { return true };
        let meets_image = |distance: u32| {
            last.checked_sub(distance)
                .is_some_and(|twice| twice % 2 == 0 && key >> (twice / 2) & 1 == 1)
        };
        ![0, 1, self.stride].into_iter().any(meets_image)
    }

    /// Regions are easy if they are small, symmetric or soon fall apart, which a hole or a square
    /// with four neighbours prevents. The weights come from counting the positions searched on
    /// boards of 30 to 45 squares.
    #[inline(always)]
    pub(super) fn difficulties(self, regions: Regions) -> Lanes {
        let Regions { squares: regions, symmetries, .. } = regions;
        let across = regions & regions >> 1;
        let down = regions & regions >> self.stride;
        let squares = regions.count_ones();
        let moves = across.count_ones() + down.count_ones();
        let blocks = (across & across >> self.stride).count_ones();
        // By Euler's formula, each cycle that is not a block of two by two goes round a hole. A
        // part that is several regions may seem to have fewer than none.
        let holes = (moves + Lanes::all(1)).zip(squares + blocks, u64::saturating_sub);
        let [on_left, on_right, above, below] = self.leaf_holders(regions);
        let leaves = (on_left | on_right | above | below).count_ones();
        let lopsided = symmetries.equals(Lanes::all(0));
        let cut = self.best_cuts(regions, down, squares);
        let inner = (across & across << 1 & down & down << self.stride).count_ones();
        squares * 8 + moves * 10 + holes * 55 + (cut + leaves + inner) * 6 + lopsided * 22
    }

    #[inline(always)]
    fn neighbours(self, squares: Lanes) -> Lanes {
        squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride
    }

    /// Their keys and symmetries. A lane may also hold several regions, or none.
    #[inline(always)]
    pub(super) fn regions(self, squares: Lanes) -> Regions {
        let width = self.stride - 1;
        let mut reflected = Lanes::all(0);
        for column in 0..width {
            reflected = reflected << 1 | squares >> column & Lanes::all(self.first_column);
        }
        // An empty lane has 64 trailing zeros, and stays empty.
        let shifted = |image: Lanes| image.map(|word| word >> (word.trailing_zeros() % u64::BITS));
        let itself = shifted(squares);
        let turned = shifted(squares.map(u64::reverse_bits));
        let mirrored = shifted(reflected);
        let upside_down = shifted(reflected.map(u64::reverse_bits));
        let is_reflected = itself.equals(mirrored) | itself.equals(upside_down);
        Regions {
            squares,
            keys: itself.min(turned).min(mirrored.min(upside_down)),
            symmetries: itself.equals(turned) * HALF_TURN + is_reflected * REFLECTION,
        }
    }

    /// The squares that hold a leaf, which is a square with no other neighbour: on their left, on
    /// their right, above them and below them.
    #[inline(always)]
    fn leaf_holders(self, squares: Lanes) -> [Lanes; 4] {
        let has_right = squares & squares >> 1;
        let has_below = squares & squares >> self.stride;
        let has_left = has_right << 1;
        let has_above = has_below << self.stride;
        let only_across = !(has_above | has_below);
        let only_down = !(has_left | has_right);
        [
            (only_across & has_right & !has_left) << 1,
            (only_across & has_left & !has_right) >> 1,
            (only_down & has_below & !has_above) << self.stride,
            (only_down & has_above & !has_below) >> self.stride,
        ]
    }

    /// Of several leaves on one square only one can ever be covered, so the rest change nothing.
    #[inline(always)]
    fn without_spare_leaves(self, squares: Lanes) -> Lanes {
        let [on_left, on_right, above, below] = self.leaf_holders(squares);
        let spare_below = below & (on_left | on_right | above);
        let spare_above = above & (on_left | on_right);
        let spare_on_right = on_right & on_left;
        squares ^ (spare_below << self.stride | spare_above >> self.stride | spare_on_right << 1)
    }

    /// How thick and how uneven the best cut between two rows is.
    #[inline(always)]
    fn best_cuts(self, regions: Lanes, down: Lanes, squares: Lanes) -> Lanes {
        let mut best = squares;
        let mut row = (1 << self.stride) - 1;
        let mut above = row;
        for _ in 1..self.rows {
            let thickness = (down & Lanes::all(row)).count_ones();
            let twice_above = (regions & Lanes::all(above)).count_ones() * 2;
            best = best.min(thickness * 6 + squares.zip(twice_above, u64::abs_diff));
            row <<= self.stride;
            above |= row;
        }
        best
    }
}
