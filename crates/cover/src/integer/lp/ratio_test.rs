//! Which variable enters the basis.
//!
//! As the duals move, the objective rises by the leaving variable's infeasibility for each unit of
//! the step, until some reduced cost reaches 0. Flipping that variable to its other bound keeps the
//! duals feasible and lowers the slope. The step goes on while a slope is left (Fourer, 1994).

use super::State;

/// A smaller entry of the tableau is taken for 0.
const LEAST_PIVOT: f64 = 1e-9;
/// A pivot below this is passed over if a flipped variable offers a larger one.
const SAFE_PIVOT: f64 = 1e-5;
/// After so many flips, sorting the rest is cheaper than searching them for each further one.
const FLIPS_BEFORE_SORTING: usize = 8;

/// Where a reduced cost reaches 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Breakpoint {
    pub(super) variable: u32,
    pub(super) step: f64,
    /// The size of its entry in the tableau.
    pub(super) rate: f64,
}

#[derive(Debug, Default)]
pub(super) struct RatioTest {
    candidates: Vec<u32>,
    ahead: Vec<Breakpoint>,
    /// After a choice, the variables to flip.
    pub(super) passed: Vec<Breakpoint>,
}

impl RatioTest {
    /// The breakpoint at which the step ends, or else the slope that is left after all of them.
    ///
    /// `sign` times the `tableau_row` is how fast the reduced costs fall.
    pub(super) fn choose(
        &mut self,
        state: &State,
        tableau_row: &[f64],
        sign: f64,
        mut slope: f64,
        tolerances: (f64, f64),
    ) -> Result<Breakpoint, f64> {
        let (primal_tolerance, dual_tolerance) = tolerances;
        self.find_breakpoints(state, tableau_row, sign);
        self.passed.clear();
        loop {
            let nearest = self.nearest().ok_or(slope)?;
            let Breakpoint { variable, rate, .. } = self.ahead[nearest];
            slope -= rate * (state.upper[variable as usize] - state.lower[variable as usize]);
            if slope <= primal_tolerance {
                break;
            }
            self.passed.push(self.ahead.swap_remove(nearest));
        }
        // Harris (1973): of those that are nearest within the tolerance, the largest is safest.
        let reach = |point: &Breakpoint| point.step + dual_tolerance / point.rate;
        let longest = self.ahead.iter().map(reach).fold(f64::INFINITY, f64::min);
        let near = self.ahead.iter().filter(|point| point.step <= longest);
        let best = *near.max_by(|a, b| a.rate.total_cmp(&b.rate)).ok_or(slope)?;
        if best.rate < SAFE_PIVOT
            && let Some(place) = self.passed.iter().rposition(|point| point.rate >= SAFE_PIVOT)
        {
            let safer = self.passed[place];
            self.passed.truncate(place);
            return Ok(safer);
        }
        Ok(best)
    }

    fn find_breakpoints(&mut self, state: &State, tableau_row: &[f64], sign: f64) {
        self.candidates.resize(tableau_row.len(), 0);
        let mut count = 0;
        for (variable, (entry, direction)) in (0..).zip(tableau_row.iter().zip(&state.direction)) {
            // No branch, since it could not be predicted.
            self.candidates[count] = variable;
            count += usize::from(sign * entry * direction > LEAST_PIVOT);
        }
        self.ahead.clear();
        self.ahead.extend(self.candidates[..count].iter().map(|&variable| {
            let index = variable as usize;
            let rate = tableau_row[index].abs();
            let room = (state.reduced[index] * state.direction[index]).max(0.0);
            Breakpoint { variable, step: room / rate, rate }
        }));
    }

    /// The place of the nearest breakpoint ahead.
    fn nearest(&mut self) -> Option<usize> {
        if self.passed.len() == FLIPS_BEFORE_SORTING {
            self.ahead.sort_unstable_by(|a, b| b.step.total_cmp(&a.step));
        }
        if self.passed.len() >= FLIPS_BEFORE_SORTING {
            return self.ahead.len().checked_sub(1);
        }
        // Steps are never negative, so their bits are in their order.
        (0..self.ahead.len()).min_by_key(|&place| self.ahead[place].step.abs().to_bits())
    }
}
