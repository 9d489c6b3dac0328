//! Good duals for a program that the simplex method would take long over.
//!
//! This is the primal-dual hybrid gradient method, with the diagonal steps of Pock and Chambolle
//! (2011), and restarted from its averages as in PDLP (Applegate and others, 2021). An iteration
//! reads each row twice. It soon comes near the relaxation's optimum, and never quite reaches it.
//!
//! The longest row is often a budget, whose dual stands against all the others and would move far
//! too slowly. So that row is kept exactly: each step of the variables is projected onto it.

use hardnut_budget::Effort;

use super::exact::Duals;
use super::program::{Program, Range, Row};

const ITERATIONS_OF_THE_FIRST_EPOCH: usize = 16;
/// Each epoch is longer than the last by one iteration in so many.
const EPOCH_GROWTH: usize = 4;
/// The most passes over the longest row to find its dual, and the share of its reach by which it
/// may then miss its right side.
const MOST_PASSES: usize = 12;
const ACCURACY: f64 = 1e-7;

pub(super) struct FirstOrder {
    /// The program's numbers of the rows, the longest first. `duals` and `dual_steps` have an entry for each.
    rows: Vec<u32>,
    duals: Vec<f64>,
    dual_steps: Vec<f64>,
    /// For each variable.
    values: Vec<f64>,
    primal_steps: Vec<f64>,
    /// Dual steps are multiplied by this, and primal ones divided.
    balance: f64,
    epoch_length: usize,
}

impl FirstOrder {
    /// There must be a row.
    pub(super) fn new(program: &Program, mut rows: Vec<u32>, ranges: &[Range]) -> Self {
        let length = |&place: &usize| program.rows[rows[place] as usize].len();
        let longest = (0..rows.len()).max_by_key(length).unwrap_or(0);
        rows.swap(0, longest);
        let mut column_sums = vec![0.0; ranges.len()];
        let mut dual_steps = vec![0.0];
        for &number in &rows[1..] {
            let row = &program.rows[number as usize];
            let total: f64 = row.terms().map(|(_, coefficient)| coefficient.abs() as f64).sum();
            // As if the row were scaled to a mean coefficient of 1.
            let scale = row.len() as f64 / total.max(1.0);
            for (variable, coefficient) in row.terms() {
                column_sums[variable as usize] += scale * coefficient.abs() as f64;
            }
            dual_steps.push(scale / total.max(1.0));
        }
        let target = program.target();
        let total_cost: f64 = target.terms().map(|(_, cost)| cost.abs() as f64).sum();
        Self {
            duals: vec![0.0; rows.len()],
            rows,
            dual_steps,
            values: ranges.iter().map(|range| range.lower.into()).collect(),
            primal_steps: column_sums.into_iter().map(|sum: f64| 1.0 / sum.max(1.0)).collect(),
            balance: (total_cost / target.len().max(1) as f64).max(1.0),
            epoch_length: ITERATIONS_OF_THE_FIRST_EPOCH,
        }
    }

    pub(super) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(super) fn duals(&self) -> Duals {
        self.rows.iter().copied().zip(self.duals.iter().copied()).collect()
    }

    /// Iterates for one epoch, or until the work must stop, and moves to the epoch's average.
    pub(super) fn advance(&mut self, program: &Program, ranges: &[Range], effort: &mut Effort) {
        let start = (self.values.clone(), self.duals.clone());
        let mut value_sums = vec![0.0; self.values.len()];
        let mut dual_sums = vec![0.0; self.duals.len()];
        let mut reduced = self.reduced_costs(program);
        let mut count = 0;
        while count < self.epoch_length && (count == 0 || effort.stop().is_none()) {
            self.iterate(program, ranges, &mut reduced, effort);
            value_sums.iter_mut().zip(&self.values).for_each(|(sum, value)| *sum += value);
            dual_sums.iter_mut().zip(&self.duals).for_each(|(sum, dual)| *sum += dual);
            count += 1;
        }
        self.values = value_sums.into_iter().map(|sum| sum / count as f64).collect();
        self.duals = dual_sums.into_iter().map(|sum| sum / count as f64).collect();
        // The two sides should travel equally far, each measured in its own steps.
        let primal_distance = distance(&start.0, &self.values, &self.primal_steps);
        let dual_distance = distance(&start.1, &self.duals, &self.dual_steps);
        if primal_distance > 0.0 && dual_distance > 0.0 {
            self.balance = (self.balance * dual_distance / primal_distance).sqrt();
        }
        self.epoch_length += self.epoch_length / EPOCH_GROWTH;
    }

    fn reduced_costs(&self, program: &Program) -> Vec<f64> {
        let mut reduced = vec![0.0; self.values.len()];
        program.target().add_to(-1.0, &mut reduced);
        for (&row, &dual) in self.rows.iter().zip(&self.duals) {
            program.rows[row as usize].add_to(-dual, &mut reduced);
        }
        reduced
    }

    /// Each variable goes down its reduced cost. Each dual then goes up by its row's shortfall, at
    /// the point twice as far along the variables' step.
    fn iterate(
        &mut self,
        program: &Program,
        ranges: &[Range],
        reduced: &mut [f64],
        effort: &mut Effort,
    ) {
        self.project(&program.rows[self.rows[0] as usize], ranges, reduced, effort);
        let mut ahead = Vec::with_capacity(self.values.len());
        for variable in 0..self.values.len() {
            let next = self.stepped(variable, reduced[variable], ranges[variable]);
            ahead.push(2.0 * next - std::mem::replace(&mut self.values[variable], next));
        }
        let rows = self.rows.iter().zip(&mut self.duals).zip(&self.dual_steps);
        for ((&number, dual), step) in rows.skip(1) {
            let row = &program.rows[number as usize];
            effort.spend(20 + row.len());
            let next = (*dual + step * self.balance * row.shortfall(&ahead)).max(0.0);
            if next != *dual {
                row.add_to(*dual - next, reduced);
                *dual = next;
            }
        }
    }

    /// Where its step takes a variable with this reduced cost.
    fn stepped(&self, variable: usize, reduced: f64, range: Range) -> f64 {
        let step = self.primal_steps[variable] / self.balance * reduced;
        (self.values[variable] - step).clamp(range.lower.into(), range.upper.into())
    }

    /// Sets the dual of the longest `row` to the least with which the step satisfies it.
    ///
    /// The left side rises with the dual, piece by straight piece. So this is Newton's method,
    /// which halves what is known to hold the answer wherever it would leave that.
    fn project(&mut self, row: &Row, ranges: &[Range], reduced: &mut [f64], effort: &mut Effort) {
        let old = self.duals[0];
        let mut dual = old;
        let mut low = f64::NEG_INFINITY;
        let mut high = f64::INFINITY;
        for _ in 0..MOST_PASSES {
            effort.spend(3 * row.len());
            let mut shortfall = row.least as f64;
            let mut slope = 0.0;
            let mut steepest = f64::MIN_POSITIVE;
            for (variable, coefficient) in row.terms() {
                let variable = variable as usize;
                let coefficient = coefficient as f64;
                let range = ranges[variable];
                let value =
                    self.stepped(variable, reduced[variable] - (dual - old) * coefficient, range);
                let rate = coefficient * coefficient * self.primal_steps[variable] / self.balance;
                let is_inside = f64::from(range.lower) < value && value < f64::from(range.upper);
                shortfall -= coefficient * value;
                slope += if is_inside { rate } else { 0.0 };
                steepest += rate;
            }
            if shortfall.abs() <= ACCURACY * row.reach || (dual == 0.0 && shortfall < 0.0) {
                break;
            }
            *(if shortfall > 0.0 { &mut low } else { &mut high }) = dual;
            let newton =
                dual + shortfall / if slope > 0.0 { slope } else { steepest / row.len() as f64 };
            dual = if low < newton && newton < high { newton } else { (low + high) / 2.0 }.max(0.0);
        }
        if dual.is_finite() {
            row.add_to(old - dual, reduced);
            self.duals[0] = dual;
        }
    }
}

fn distance(from: &[f64], to: &[f64], steps: &[f64]) -> f64 {
    let squares =
        from.iter().zip(to).zip(steps).map(|((from, to), step)| (to - from).powi(2) / step);
    squares.filter(|square| square.is_finite()).sum::<f64>().sqrt()
}
