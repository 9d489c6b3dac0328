//! Good duals for a program that the simplex method would take long over.
//!
//! This is the primal-dual hybrid gradient method, with the diagonal steps of Pock and Chambolle
//! (2011), and restarted from its averages as in PDLP (Applegate and others, 2021). An iteration
//! reads each row twice. It soon comes near the relaxation's optimum, and never quite reaches it.

use hardnut_budget::Effort;

use super::exact::Duals;
use super::program::{Program, Range};

const ITERATIONS_OF_THE_FIRST_EPOCH: usize = 16;
/// Each epoch is longer than the last by one iteration in so many.
const EPOCH_GROWTH: usize = 4;
/// A row with more than this share of the variables that are not implied is a limit on all of them.
const SHARE_OF_A_LIMIT: f64 = 0.5;

pub(super) struct FirstOrder {
    /// The program's numbers of the rows. `duals` and `dual_steps` have an entry for each.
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
    pub(super) fn new(program: &Program, rows: Vec<u32>, ranges: &[Range]) -> Self {
        let free_count =
            program.is_implied.iter().filter(|&&is_implied| !is_implied).count() as f64;
        let mean_column = (program.size() as f64 / free_count.max(1.0)).max(1.0);
        let mut column_sums = vec![0.0; ranges.len()];
        let mut dual_steps = Vec::new();
        for &number in &rows {
            let row = &program.rows[number as usize];
            let sizes = || row.terms().map(|(_, coefficient)| coefficient.abs() as f64);
            let total = sizes().sum::<f64>().max(1.0);
            // The dual of a limit stands against all the other duals of a column, so it must be
            // able to move as far as they do together.
            let is_limit = row.len() as f64 > SHARE_OF_A_LIMIT * free_count;
            let scale = if is_limit { mean_column } else { 1.0 } * row.len() as f64 / total;
            for (variable, coefficient) in row.terms() {
                column_sums[variable as usize] += scale * coefficient.abs() as f64;
            }
            dual_steps.push(scale / total);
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
        let mut ahead = Vec::with_capacity(self.values.len());
        for (variable, value) in self.values.iter_mut().enumerate() {
            let Range { lower, upper } = ranges[variable];
            let step = self.primal_steps[variable] / self.balance * reduced[variable];
            let next = (*value - step).clamp(lower.into(), upper.into());
            ahead.push(2.0 * next - *value);
            *value = next;
        }
        for ((&number, dual), step) in self.rows.iter().zip(&mut self.duals).zip(&self.dual_steps) {
            let row = &program.rows[number as usize];
            effort.spend(20 + row.len());
            let next = (*dual + step * self.balance * row.shortfall(&ahead)).max(0.0);
            if next != *dual {
                row.add_to(*dual - next, reduced);
                *dual = next;
            }
        }
    }
}

fn distance(from: &[f64], to: &[f64], steps: &[f64]) -> f64 {
    let squares =
        from.iter().zip(to).zip(steps).map(|((from, to), step)| (to - from).powi(2) / step);
    squares.filter(|square| square.is_finite()).sum::<f64>().sqrt()
}
