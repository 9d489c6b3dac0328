//! The basis as a product of sparse triangles, kept up to date as Forrest and Tomlin (1972) did.
//!
//! Each basic variable stands at the place of its pivot row, so no permutation is ever applied.
//! The inverse is `U⁻¹ · R · L⁻¹`: L and U come from [elimination](super::elimination), and each
//! change of the basis adds one row transformation to R and moves one column of U to its end.

use super::sparse::{NEGLIGIBLE, Vectors, entries_at, find_nonzeros};

#[derive(Clone, Debug, Default)]
pub(super) struct Factor {
    /// Each subtracts multiples of the entry at its pivot from the others.
    lower: Vectors,
    lower_pivots: Vec<u32>,
    /// Each replaces the entry at its pivot by its product with the whole vector.
    transformations: Vectors,
    transformed_pivots: Vec<u32>,
    /// For each place whose column of U is only its diagonal, the inverse of that; else 0. These
    /// columns come first in U, and are most: the slacks are among them.
    singleton_inverses: Vec<f64>,
    /// The other columns of U without their diagonals, in order.
    ///
    /// When a pivot moves to the end, its row should be cleared in the columns that it passes.
    /// Those entries are left in place, since neither solve can be affected by them: one has read
    /// that place already when they write to it, and the other still has 0 there when they read it.
    upper: Vectors,
    /// For each column of `upper` that has not been replaced, in order.
    diagonal: Vec<Diagonal>,
    /// The entries that the factors had before any update.
    fresh_size: usize,
}

#[derive(Clone, Copy, Debug)]
struct Diagonal {
    pivot: u32,
    /// Its number in `upper`.
    column: u32,
    inverse: f64,
}

/// What the solves leave for an update, and their other room.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The entering column, before U was applied.
    spike: Vec<(u32, f64)>,
    /// The leaving row of `U⁻¹`.
    row: Vec<(u32, f64)>,
    /// One for each of [`Factor::diagonal`].
    pending: Vec<f64>,
    places: Vec<u32>,
}

impl Factor {
    /// Starts the factors of a basis with `size` rows, to which elimination adds each pivot.
    pub(super) fn reset(&mut self, size: usize) {
        self.lower.clear();
        self.lower_pivots.clear();
        self.transformations.clear();
        self.transformed_pivots.clear();
        self.singleton_inverses.clear();
        self.singleton_inverses.resize(size, 0.0);
        self.upper.clear();
        self.diagonal.clear();
    }

    /// Adds a column of U: `value` in the row `pivot`, and the entries in rows of earlier pivots.
    pub(super) fn push_upper(&mut self, pivot: u32, value: f64, above: &[(u32, f64)]) {
        if above.is_empty() {
            self.singleton_inverses[pivot as usize] = 1.0 / value;
        } else {
            self.push_last(pivot, value, above);
        }
    }

    fn push_last(&mut self, pivot: u32, value: f64, above: &[(u32, f64)]) {
        let column = self.upper.len() as u32;
        self.diagonal.push(Diagonal { pivot, column, inverse: 1.0 / value });
        self.upper.push(above.iter().copied());
    }

    /// Adds the multiples of the row `pivot` that were subtracted from other rows.
    pub(super) fn push_lower(&mut self, pivot: u32, multiples: &[(u32, f64)]) {
        if !multiples.is_empty() {
            self.lower_pivots.push(pivot);
            self.lower.push(multiples.iter().copied());
        }
    }

    pub(super) fn finish(&mut self) {
        self.fresh_size = self.size();
    }

    /// About the steps of one solve.
    pub(super) fn size(&self) -> usize {
        let triangles = self.lower.entry_count() + self.upper.entry_count();
        triangles + self.transformations.entry_count() + self.singleton_inverses.len()
    }

    pub(super) fn update_count(&self) -> usize {
        self.transformed_pivots.len()
    }

    /// Whether the updates have made the solves so slow that it pays to factorise afresh.
    pub(super) fn is_stale(&self) -> bool {
        const FEWEST_UPDATES: usize = 30;
        /// Rounding errors add up, however sparse the updates are.
        const MOST_UPDATES: usize = 200;
        let updates = self.update_count();
        updates >= MOST_UPDATES || (updates >= FEWEST_UPDATES && self.size() > 3 * self.fresh_size)
    }

    /// Multiplies `vector` by the inverse of the basis.
    pub(super) fn solve(&self, vector: &mut [f64], scratch: &mut Scratch) {
        self.apply_lower(vector);
        self.solve_upper(vector, scratch);
    }

    /// The same for the entering column, of which the next [`update`](Self::update) needs a part.
    pub(super) fn solve_entering(&self, column: &mut [f64], scratch: &mut Scratch) {
        self.apply_lower(column);
        find_nonzeros(column, &mut scratch.places);
        scratch.spike.clear();
        scratch.spike.extend(entries_at(column, &scratch.places));
        self.solve_upper(column, scratch);
    }

    /// Multiplies `vector` by the transposed inverse.
    pub(super) fn solve_transposed(&self, vector: &mut [f64], scratch: &mut Scratch) {
        self.solve_upper_transposed(vector, scratch);
        self.apply_lower_transposed(vector);
    }

    /// Sets `row` to the row of the inverse at `place`, of which the next update needs a part.
    pub(super) fn solve_leaving(&self, place: usize, row: &mut [f64], scratch: &mut Scratch) {
        row.fill(0.0);
        row[place] = 1.0;
        self.solve_upper_transposed(row, scratch);
        find_nonzeros(row, &mut scratch.places);
        scratch.row.clear();
        scratch.row.extend(entries_at(row, &scratch.places));
        self.apply_lower_transposed(row);
    }

    /// Puts the entering column at the `place` of the leaving row, where it had the entry `pivot`.
    ///
    /// Let w be the leaving row of `U⁻¹`. Replacing row `place` of U by `w·U` makes it a unit row,
    /// so that the new column can go last. Its diagonal is then w times the spike, or `pivot`.
    pub(super) fn update(&mut self, place: usize, pivot: f64, scratch: &mut Scratch) {
        self.singleton_inverses[place] = 0.0;
        let place = place as u32;
        self.diagonal.retain(|diagonal| diagonal.pivot != place);
        self.transformed_pivots.push(place);
        self.transformations.push(scratch.row.iter().copied());
        scratch.spike.retain(|&(index, _)| index != place);
        // Even with nothing above its diagonal it goes last, past the entries left in its row.
        self.push_last(place, pivot, &scratch.spike);
    }

    fn apply_lower(&self, vector: &mut [f64]) {
        for (number, &pivot) in self.lower_pivots.iter().enumerate() {
            let value = vector[pivot as usize];
            if value.abs() > NEGLIGIBLE {
                self.lower.get(number).add_to(-value, vector);
            }
        }
        for (number, &pivot) in self.transformed_pivots.iter().enumerate() {
            vector[pivot as usize] = self.transformations.get(number).dot(vector);
        }
    }

    fn apply_lower_transposed(&self, vector: &mut [f64]) {
        for (number, &pivot) in self.transformed_pivots.iter().enumerate().rev() {
            let value = std::mem::take(&mut vector[pivot as usize]);
            if value.abs() > NEGLIGIBLE {
                self.transformations.get(number).add_to(value, vector);
            }
        }
        for (number, &pivot) in self.lower_pivots.iter().enumerate().rev() {
            vector[pivot as usize] -= self.lower.get(number).dot(vector);
        }
    }

    fn solve_upper(&self, vector: &mut [f64], scratch: &mut Scratch) {
        scratch.pending.resize(self.diagonal.len(), 0.0);
        for (diagonal, result) in self.diagonal.iter().zip(&mut scratch.pending).rev() {
            *result = vector[diagonal.pivot as usize] * diagonal.inverse;
            if result.abs() > NEGLIGIBLE {
                self.upper.get(diagonal.column as usize).add_to(-*result, vector);
            }
        }
        self.solve_singletons(vector);
        for (diagonal, &result) in self.diagonal.iter().zip(&scratch.pending) {
            vector[diagonal.pivot as usize] = result;
        }
    }

    fn solve_upper_transposed(&self, vector: &mut [f64], scratch: &mut Scratch) {
        scratch.pending.clear();
        scratch.pending.extend(self.diagonal.iter().map(|it| vector[it.pivot as usize]));
        self.solve_singletons(vector);
        for (diagonal, &given) in self.diagonal.iter().zip(&scratch.pending) {
            let known = self.upper.get(diagonal.column as usize).dot(vector);
            vector[diagonal.pivot as usize] = (given - known) * diagonal.inverse;
        }
    }

    /// This also clears the places of all other columns.
    fn solve_singletons(&self, vector: &mut [f64]) {
        vector.iter_mut().zip(&self.singleton_inverses).for_each(|(value, it)| *value *= it);
    }
}
