//! An integer program, exactly.

use hardnut_budget::Lease;
use hardnut_proof::plan::Lemma;

use crate::arithmetic::common_divisor;

/// The whole numbers that a variable may be. It is empty if `lower` is above `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) lower: u32,
    pub(crate) upper: u32,
}

impl Range {
    pub(crate) fn is_fixed(self) -> bool {
        self.lower == self.upper
    }

    pub(super) fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    pub(super) fn meet(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}

/// Says that the sum of each coefficient times its variable is at least `least`.
///
/// It is in lowest terms, as the checker's rows are: no variable in it is fixed from the start,
/// and its coefficients have no common divisor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// The variables with a coefficient of 1, which are most.
    pub(super) ones: Vec<u32>,
    /// The rest, with their coefficients.
    pub(super) others: Vec<(u32, i64)>,
    pub(super) least: i128,
    /// The left side as it was given is `offset` plus `unit` times the left side here.
    offset: i128,
    unit: i128,
    /// The left side is never further from 0 than this.
    pub(super) reach: f64,
}

impl Row {
    /// No variable may be in `terms` twice. `ranges` are those of the program.
    pub(crate) fn new(
        terms: impl Iterator<Item = (u32, i64)> + Clone,
        least: i128,
        ranges: &[Range],
    ) -> Self {
        let mut offset = 0;
        let mut unit = 0;
        for (variable, coefficient) in terms.clone() {
            let range = ranges[variable as usize];
            match range.is_fixed() {
                true => offset += i128::from(coefficient) * i128::from(range.lower),
                false => unit = common_divisor(unit, coefficient.unsigned_abs()),
            }
        }
        let unit = unit.max(1) as i64;
        let mut row = Self {
            ones: Vec::new(),
            others: Vec::new(),
            least: 0,
            offset,
            unit: unit.into(),
            reach: 0.0,
        };
        for (variable, coefficient) in terms {
            let range = ranges[variable as usize];
            if range.is_fixed() || coefficient == 0 {
                continue;
            }
            let coefficient = if unit == 1 { coefficient } else { coefficient / unit };
            row.reach += coefficient.abs() as f64 * f64::from(range.upper);
            match coefficient {
                1 => row.ones.push(variable),
                _ => row.others.push((variable, coefficient)),
            }
        }
        row.ones.shrink_to_fit();
        row.ask_for(least);
        row
    }

    /// Changes the right side, which is given in the original terms.
    pub(crate) fn ask_for(&mut self, least: i128) {
        self.least = self.lowest_terms(least);
    }

    /// The least value of the left side here at which the original one is at least `value`.
    pub(crate) fn lowest_terms(&self, value: i128) -> i128 {
        -(self.offset - value).div_euclid(self.unit)
    }

    /// The original left side, where the one here is `value`.
    pub(crate) fn original_terms(&self, value: i128) -> i128 {
        self.offset + self.unit * value
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = (u32, i64)> + Clone {
        self.ones.iter().map(|&variable| (variable, 1)).chain(self.others.iter().copied())
    }

    pub(super) fn len(&self) -> usize {
        self.ones.len() + self.others.len()
    }

    fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.ones[..]) + size_of_val(&self.others[..])) as u64
    }

    /// The left side at `point`.
    pub(super) fn value(&self, point: &[u32]) -> i128 {
        self.evaluate(|variable, _| point[variable as usize])
    }

    /// The least that the left side can be within `ranges`.
    pub(super) fn lowest(&self, ranges: &[Range]) -> i128 {
        self.evaluate(|variable, is_positive| {
            let range = ranges[variable as usize];
            if is_positive { range.lower } else { range.upper }
        })
    }

    /// The most.
    pub(super) fn highest(&self, ranges: &[Range]) -> i128 {
        self.evaluate(|variable, is_positive| {
            let range = ranges[variable as usize];
            if is_positive { range.upper } else { range.lower }
        })
    }

    /// `value_of` is told a variable, and whether its coefficient is positive.
    fn evaluate(&self, value_of: impl Fn(u32, bool) -> u32) -> i128 {
        let ones: u64 = self.ones.iter().map(|&variable| u64::from(value_of(variable, true))).sum();
        let term = |&(variable, coefficient): &(u32, i64)| {
            i128::from(coefficient) * i128::from(value_of(variable, coefficient > 0))
        };
        i128::from(ones) + self.others.iter().map(term).sum::<i128>()
    }

    /// By how much the left side falls short of the right at fractional `values`.
    pub(crate) fn shortfall(&self, values: &[f64]) -> f64 {
        let ones: f64 = self.ones.iter().map(|&variable| values[variable as usize]).sum();
        let term = |&(variable, coefficient)| coefficient as f64 * values[variable as usize];
        self.least as f64 - ones - self.others.iter().map(term).sum::<f64>()
    }

    /// Adds `factor` times each coefficient to its variable's entry of `dense`.
    pub(super) fn add_to(&self, factor: f64, dense: &mut [f64]) {
        self.terms().for_each(|(variable, it)| dense[variable as usize] += factor * it as f64);
    }
}

/// Find whole numbers within `ranges` that satisfy every row but the `target`, and that make the
/// left side of that one as large as can be.
///
/// The search minimises, so its *objective* is minus that left side. A proof that nothing beats
/// some value treats the target as one more row, whose right side asks for better.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) ranges: Vec<Range>,
    /// The model's, and then one for each of `lemmas`.
    pub(crate) rows: Vec<Row>,
    /// The rows that only define a variable to branch on, and so add nothing to a relaxation.
    pub(crate) definitions: std::ops::Range<u32>,
    pub(crate) target: u32,
    /// For each variable, whether it can be whole wherever the others are, at no loss.
    pub(crate) is_implied: Vec<bool>,
    pub(crate) lemmas: Vec<Lemma>,
    /// For the lemmas and their rows.
    pub(crate) lease: Lease,
}

impl Program {
    pub(crate) fn target(&self) -> &Row {
        &self.rows[self.target as usize]
    }

    pub(crate) fn objective(&self, point: &[u32]) -> i128 {
        -self.target().value(point)
    }

    /// The numbers of all rows but the target.
    pub(super) fn constraints(&self) -> impl Iterator<Item = u32> + use<> {
        let target = self.target;
        (0..self.rows.len() as u32).filter(move |&row| row != target)
    }

    /// The first of those that is the model's own, and that `point` does not satisfy.
    pub(super) fn violated_row(&self, point: &[u32]) -> Option<u32> {
        self.constraints().take(self.given_count() - 1).find(|&number| {
            let row = &self.rows[number as usize];
            row.value(point) < row.least
        })
    }

    /// Returns the number of the new row.
    pub(crate) fn add_lemma(&mut self, row: Row, lemma: Lemma) -> u32 {
        self.lease.record(self.lease.bytes() + row.bytes() + bytes_of_lemma(&lemma));
        self.rows.push(row);
        self.lemmas.push(lemma);
        self.rows.len() as u32 - 1
    }

    /// How many of the rows are the model's own.
    pub(super) fn given_count(&self) -> usize {
        self.rows.len() - self.lemmas.len()
    }

    /// Forgets every lemma, as they may rest on a right side that is about to change.
    pub(crate) fn forget_lemmas(&mut self) {
        self.rows.truncate(self.given_count());
        self.lemmas.clear();
        self.lease.record(0);
    }

    /// The number of the model's nonzero coefficients, variables and rows.
    pub(crate) fn size(&self) -> usize {
        let given = &self.rows[..self.given_count()];
        given.iter().map(Row::len).sum::<usize>() + self.ranges.len() + given.len()
    }
}

/// It is held once more in a proof, or in the guide's index of its rows.
fn bytes_of_lemma(lemma: &Lemma) -> u64 {
    let lists = match lemma {
        Lemma::Hall(goals) => size_of_val(&goals[..]),
        Lemma::Cut(cut) => {
            size_of_val(&cut.within[..])
                + size_of_val(&cut.multipliers[..])
                + size_of_val(&cut.from_upper[..])
        }
    };
    2 * (size_of::<Lemma>() + lists) as u64
}
