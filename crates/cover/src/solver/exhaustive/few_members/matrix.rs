//! A dense matrix in the three forms that the search reads, and the loops over them.

use crate::solver::problem::Problem;

/// Gains are updated for this many columns at a time, whose losses then stay in registers.
pub(super) const LANES: usize = 128;

/// The number of unmet rows that a column holds, or 0 if it may not be taken. Every processor with
/// vectors can find the largest of some signed 16-bit numbers.
pub(super) type Gain = i16;

/// Aligned, so that no load spans two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u8; LANES]);

pub(super) struct Matrix {
    /// The words in a set of rows, and in a set of columns.
    pub(super) row_words: usize,
    column_words: usize,
    /// For each column its rows, and for each row its columns.
    columns: Vec<u64>,
    rows: Vec<u64>,
    /// For each lot of columns and each row, 1 for those that hold it.
    lots: Vec<Vec<Lanes>>,
}

impl Matrix {
    pub(super) fn new(problem: &Problem) -> Self {
        let lot_count = problem.column_count().div_ceil(LANES);
        let row_words = problem.row_count().div_ceil(64);
        let column_words = lot_count * LANES / 64;
        let mut columns = vec![0; problem.column_count() * row_words];
        let mut rows = vec![0; problem.row_count() * column_words];
        let mut lots = vec![vec![Lanes([0; LANES]); problem.row_count()]; lot_count];
        for (column, own_rows) in problem.columns.iter().enumerate() {
            for row in own_rows.iter().map(|&row| row as usize) {
                insert(&mut columns[column * row_words..], row);
                insert(&mut rows[row * column_words..], column);
                lots[column / LANES][row].0[column % LANES] = 1;
            }
        }
        Self { row_words, column_words, columns, rows, lots }
    }

    pub(super) fn bytes(&self) -> usize {
        // A cell is a byte in the lots, and a bit in each of the others.
        10 * size_of_val(&self.rows[..])
    }

    /// The number of columns, rounded up to whole lots.
    pub(super) fn width(&self) -> usize {
        self.lots.len() * LANES
    }

    #[inline(always)]
    pub(super) fn column(&self, column: usize) -> &[u64] {
        &self.columns[column * self.row_words..][..self.row_words]
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.rows[row * self.column_words..][..self.column_words]
    }

    /// The gains `after` some rows are `met`. To add up rows as bytes takes a quarter of the
    /// instructions that it does to count the bits of each column.
    #[inline(always)]
    pub(super) fn lower_gains(&self, met: &[u16], before: &[Gain], after: &mut [Gain]) {
        after.copy_from_slice(before);
        for (lot, gains) in self.lots.iter().zip(after.as_chunks_mut::<LANES>().0) {
            for rows in met.chunks(u8::MAX.into()) {
                let mut losses = [0u8; LANES];
                for &row in rows {
                    let Lanes(holders) = &lot[usize::from(row)];
                    for lane in 0..LANES {
                        losses[lane] += holders[lane];
                    }
                }
                for lane in 0..LANES {
                    gains[lane] = (gains[lane] - Gain::from(losses[lane])).max(0);
                }
            }
        }
    }

    /// Whether any column holds each of the `lacking` rows that this `column` does not.
    #[inline(always)]
    pub(super) fn has_partner(&self, column: usize, lacking: &[u64]) -> bool {
        // So many rows nearly always leave no column, and a fixed number is free of branches.
        const ROWS_TRIED: usize = 12;
        let rest = lacking.iter().zip(self.column(column)).map(|(lacking, own)| lacking & !own);
        let mut starts = [0; ROWS_TRIED];
        let mut count = 0;
        for row in ones(rest).take(ROWS_TRIED) {
            starts[count] = row * self.column_words;
            count += 1;
        }
        let has_one_in_lot = |word: usize| {
            let mut common = [u64::MAX; 2];
            for start in &starts[..count] {
                let holders = &self.rows[start + word..][..2];
                common = [common[0] & holders[0], common[1] & holders[1]];
            }
            let is_partner = |bit| self.hold_all([column, 64 * word + bit], lacking);
            common != [0; 2] && ones(common.into_iter()).any(is_partner)
        };
        count == 0 || (0..self.column_words).step_by(2).any(has_one_in_lot)
    }

    fn hold_all(&self, [one, other]: [usize; 2], rows: &[u64]) -> bool {
        let both = self.column(one).iter().zip(self.column(other));
        both.zip(rows).all(|((one, other), rows)| rows & !(one | other) == 0)
    }
}

pub(super) fn insert(set: &mut [u64], index: usize) {
    set[index / 64] |= 1 << (index % 64);
}

/// The places of the ones in some words, ascending.
#[inline(always)]
pub(super) fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(place, mut word)| {
        std::iter::from_fn(move || {
            let lowest = (word != 0).then(|| 64 * place + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            lowest
        })
    })
}
