//! From duals in floating point to a bound in integers.
//!
//! Any multipliers that are not negative add the rows up into one that every solution satisfies.
//! So the duals need not be right, or even feasible: poor ones only give a poor bound. This is the
//! safe bounding of Neumaier and Shcherbina (2004), and it is just what the checker repeats.

use std::rc::Rc;

use hardnut_budget::Effort;
use hardnut_proof::plan::Multipliers;

use super::program::{Program, Range};

/// Above every objective. It is the bound of a node without a solution, and the cutoff while none
/// is known.
pub(crate) const INFINITE: i128 = i128::MAX;

/// Rounding the multipliers costs the bound at most the inverse of this, in units of the objective.
const PRECISION: f64 = 1024.0;
/// A multiplier must fit in 64 bits, and every sum in 127, with room to spare for rounding.
const LARGEST_MULTIPLIER: f64 = (1u64 << 62) as f64;
const LARGEST_SUM: f64 = (1u128 << 123) as f64;

/// Pairs of a row of the program and its dual.
pub(super) type Duals = Vec<(u32, f64)>;

/// A lower bound on the objective within some ranges, and the sum of rows that shows it.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    pub(super) value: i128,
    pub(super) multipliers: Rc<Multipliers>,
}

/// Whole multipliers in the proportions of `duals`, beside a dual of `target` for the target row.
pub(super) fn multipliers(program: &Program, duals: &Duals, target: f64) -> Multipliers {
    let is_usable = |&(_, dual): &(u32, f64)| dual > 0.0 && dual.is_finite();
    let duals = duals.iter().copied().chain([(program.target, target)]).filter(is_usable);
    let mut reach = 1.0;
    let mut largest = f64::MIN_POSITIVE;
    let mut total = f64::MIN_POSITIVE;
    for (number, dual) in duals.clone() {
        let row = &program.rows[number as usize];
        // The target's multiplier is exact, and its right side is never beyond its reach.
        let (error, right_side) =
            if number == program.target { (0.0, row.reach) } else { (row.reach, row.least as f64) };
        reach += error;
        largest = largest.max(dual);
        total += dual * (row.reach + right_side.abs() + 1.0);
    }
    let scale = (PRECISION * reach).min(LARGEST_MULTIPLIER / largest).min(LARGEST_SUM / total);
    let scale = scale.log2().floor().exp2();
    let scaled = duals.map(|(row, dual)| (row, (dual * scale).round() as u64));
    scaled.filter(|&(_, multiplier)| multiplier > 0).collect()
}

/// The multipliers that give the bound of the ranges by themselves.
pub(super) fn target_alone(program: &Program) -> Rc<Multipliers> {
    Rc::new(vec![(program.target, 1)])
}

/// A sum of rows, whose room is reused for the next.
#[derive(Default)]
pub(super) struct Sum {
    multipliers: Rc<Multipliers>,
    /// For each variable.
    coefficients: Vec<i128>,
    /// The multiplier of the target row.
    scale: i128,
    /// The most that the left side can be, less the right sides of all rows but the target.
    headroom: i128,
}

impl Sum {
    /// Adds up rows by `multipliers`, and returns the bound that they show within `ranges`.
    pub(super) fn evaluate(
        &mut self,
        program: &Program,
        multipliers: Rc<Multipliers>,
        ranges: &[Range],
        effort: &mut Effort,
    ) -> Bound {
        self.coefficients.clear();
        self.coefficients.resize(ranges.len(), 0);
        self.scale = 0;
        self.headroom = 0;
        for &(number, multiplier) in multipliers.iter() {
            let row = &program.rows[number as usize];
            let multiplier = i128::from(multiplier);
            effort.spend(row.len());
            for &variable in &row.ones {
                self.coefficients[variable as usize] += multiplier;
            }
            for &(variable, coefficient) in &row.others {
                self.coefficients[variable as usize] += multiplier * i128::from(coefficient);
            }
            match number == program.target {
                true => self.scale += multiplier,
                false => self.headroom -= multiplier * row.least,
            }
        }
        effort.spend(3 * ranges.len());
        for (&coefficient, range) in self.coefficients.iter().zip(ranges) {
            let best = if coefficient > 0 { range.upper } else { range.lower };
            self.headroom += coefficient * i128::from(best);
        }
        // A solution with objective v makes the sum hold, so headroom + scale·v ≥ 0.
        let value = match self.scale {
            0 if self.headroom < 0 => INFINITE,
            0 => -INFINITE,
            scale => -self.headroom.div_euclid(scale),
        };
        self.multipliers = Rc::clone(&multipliers);
        Bound { value, multipliers }
    }

    pub(super) fn multipliers(&self) -> Rc<Multipliers> {
        Rc::clone(&self.multipliers)
    }

    /// Reduced-cost fixing: narrows `ranges`, for which the sum was evaluated, to the values with
    /// which the objective can still be below `cutoff`. Its bound must be below that already.
    ///
    /// It returns the variables that it narrowed.
    pub(super) fn tighten(&self, ranges: &mut [Range], cutoff: i128) -> Vec<u32> {
        let slack = match self.scale {
            0 => self.headroom,
            _ if cutoff == INFINITE => return Vec::new(),
            scale => self.headroom + scale * (cutoff - 1),
        };
        debug_assert!(slack >= 0, "the node is closed");
        let mut narrowed = Vec::new();
        for (variable, (&coefficient, range)) in (0..).zip(self.coefficients.iter().zip(ranges)) {
            if !range.is_fixed() && narrow(range, coefficient, slack) {
                narrowed.push(variable);
            }
        }
        narrowed
    }

    /// How much of the slack `variable` takes at `value`, in proportion to the others.
    pub(super) fn loss(&self, variable: usize, value: f64, range: Range) -> f64 {
        let coefficient = self.coefficients[variable];
        let best = if coefficient > 0 { range.upper } else { range.lower };
        (coefficient as f64 * (value - f64::from(best))).abs()
    }
}

/// Each step that a variable takes from its best end uses up as much `slack` as its `coefficient`
/// is large. This cuts off the steps for which there is not enough, and says if there were any.
pub(super) fn narrow(range: &mut Range, coefficient: i128, slack: i128) -> bool {
    let is_too_wide = coefficient.abs() * i128::from(range.upper - range.lower) > slack;
    if is_too_wide {
        let steps = (slack / coefficient.abs()) as u32;
        match coefficient > 0 {
            true => range.lower = range.upper - steps,
            false => range.upper = range.lower + steps,
        }
    }
    is_too_wide
}
