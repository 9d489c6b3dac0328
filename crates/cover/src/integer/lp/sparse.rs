//! Sparse vectors in floating point, stored end to end.

/// Smaller entries are rounding errors.
pub(super) const NEGLIGIBLE: f64 = 1e-13;

/// The rows or the columns of a sparse matrix.
#[derive(Clone, Debug)]
pub(super) struct Vectors {
    /// Where each starts, and then where the last one ends.
    starts: Vec<usize>,
    indices: Vec<u32>,
    values: Vec<f64>,
}

/// One of them.
#[derive(Clone, Copy)]
pub(super) struct Vector<'a> {
    indices: &'a [u32],
    values: &'a [f64],
}

impl Default for Vectors {
    fn default() -> Self {
        Self { starts: vec![0], indices: Vec::new(), values: Vec::new() }
    }
}

impl Vectors {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn entry_count(&self) -> usize {
        self.indices.len()
    }

    pub(super) fn clear(&mut self) {
        self.starts.truncate(1);
        self.indices.clear();
        self.values.clear();
    }

    pub(super) fn push(&mut self, entries: impl IntoIterator<Item = (u32, f64)>) {
        for (index, value) in entries {
            self.indices.push(index);
            self.values.push(value);
        }
        self.starts.push(self.indices.len());
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Vector<'_> {
        let span = self.starts[number]..self.starts[number + 1];
        Vector { indices: &self.indices[span.clone()], values: &self.values[span] }
    }

    /// The columns of these rows, whose indices are below `width`. Takes linear time.
    pub(super) fn transposed(&self, width: usize) -> Self {
        let mut starts = vec![0; width + 1];
        self.indices.iter().for_each(|&index| starts[index as usize + 1] += 1);
        (0..width).for_each(|index| starts[index + 1] += starts[index]);
        let mut next = starts.clone();
        let mut indices = vec![0; self.entry_count()];
        let mut values = vec![0.0; self.entry_count()];
        for number in 0..self.len() {
            for (index, value) in self.get(number).entries() {
                let place = &mut next[index as usize];
                indices[*place] = number as u32;
                values[*place] = value;
                *place += 1;
            }
        }
        Self { starts, indices, values }
    }
}

impl<'a> Vector<'a> {
    pub(super) fn len(self) -> usize {
        self.indices.len()
    }

    #[inline]
    pub(super) fn entries(self) -> impl Iterator<Item = (u32, f64)> + use<'a> {
        self.indices.iter().copied().zip(self.values.iter().copied())
    }

    /// Adds `factor` times itself to `dense`.
    #[inline]
    pub(super) fn add_to(self, factor: f64, dense: &mut [f64]) {
        self.entries().for_each(|(index, value)| dense[index as usize] += factor * value);
    }

    #[inline]
    pub(super) fn dot(self, dense: &[f64]) -> f64 {
        // Two sums, so that each addition need not wait for the one before.
        let (index_pairs, last_index) = self.indices.as_chunks::<2>();
        let (value_pairs, last_value) = self.values.as_chunks::<2>();
        let mut even = last_index.first().map_or(0.0, |&it| last_value[0] * dense[it as usize]);
        let mut odd = 0.0;
        for (indices, values) in index_pairs.iter().zip(value_pairs) {
            even += values[0] * dense[indices[0] as usize];
            odd += values[1] * dense[indices[1] as usize];
        }
        even + odd
    }
}

/// Sets `places` to where `dense` is not negligible.
pub(super) fn find_nonzeros(dense: &[f64], places: &mut Vec<u32>) {
    places.resize(dense.len(), 0);
    let mut count = 0;
    for (place, value) in (0..).zip(dense) {
        // No branch, since it could not be predicted: a place that is not wanted is written over.
        places[count] = place;
        count += usize::from(value.abs() > NEGLIGIBLE);
    }
    places.truncate(count);
}

/// The entries of `dense` at `places`.
pub(super) fn entries_at(dense: &[f64], places: &[u32]) -> impl Iterator<Item = (u32, f64)> {
    places.iter().map(|&place| (place, dense[place as usize]))
}
