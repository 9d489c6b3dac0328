//! Gomory's mixed-integer cuts (1960), from the rows of the tableau.
//!
//! The tableau only suggests multipliers. The cut is then derived from the program's own rows, in
//! integers, by the rule that `hardnut_proof::plan` explains and checks. It does not use the target,
//! so it holds under any cutoff, at the node where it was made and at all below.

use hardnut_proof::plan::{Cut, Lemma, Multipliers};

use super::exact::Duals;
use super::program::{Program, Range, Row};
use super::search::Search;
use crate::arithmetic::common_divisor;

/// The least common multiple of 1 to 28. The tableau of a small basis holds simple fractions, and
/// those come out exactly.
const MODULUS: i128 = 80_313_433_200;
/// Coefficients are rounded to this size, which keeps the relaxation stable.
const LARGEST_COEFFICIENT: u128 = 1 << 16;
/// Rows that reach further could overflow when they are multiplied by the square of the modulus.
const LARGEST_REACH: f64 = (1u64 << 48) as f64;
/// A value nearer to a whole number than this gives a weak and unstable cut.
const LEAST_FRACTION: f64 = 0.02;
const MOST_TRIED: usize = 40;
const MOST_ADDED: usize = 30;
/// The least distance by which a cut must pass the solution.
const LEAST_DEPTH: f64 = 1e-4;
/// A cut at a smaller angle to a deeper one than this cosine gives adds little.
const MOST_PARALLEL: f64 = 0.999;

struct Candidate {
    row: Row,
    cut: Cut,
    /// Its coefficients on the free variables, as a unit vector over all variables.
    normal: Vec<f64>,
    depth: f64,
}

impl Search<'_> {
    /// Adds to the program the deepest cuts of the present solution, and returns their numbers.
    pub(super) fn separate_cuts(&mut self) -> Vec<u32> {
        let fraction =
            |variable: usize| (self.values[variable] - self.values[variable].round()).abs();
        let mut sources: Vec<usize> =
            (0..self.values.len()).filter(|&it| fraction(it) >= LEAST_FRACTION).collect();
        sources.sort_by(|&one, &other| fraction(other).total_cmp(&fraction(one)));
        sources.truncate(MOST_TRIED);
        let mut candidates: Vec<Candidate> =
            sources.into_iter().filter_map(|variable| self.cut_from(variable)).collect();
        candidates.sort_by(|one, other| other.depth.total_cmp(&one.depth));
        let mut chosen: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            let cosine = |other: &Candidate| -> f64 {
                candidate.normal.iter().zip(&other.normal).map(|(a, b)| a * b).sum()
            };
            if chosen.len() < MOST_ADDED && chosen.iter().all(|it| cosine(it) < MOST_PARALLEL) {
                chosen.push(candidate);
            }
        }
        chosen.into_iter().map(|it| self.program.add_lemma(it.row, Lemma::Cut(it.cut))).collect()
    }

    fn cut_from(&mut self, variable: usize) -> Option<Candidate> {
        let multipliers = remainders(&self.lp.tableau_multipliers(variable)?);
        let is_nearer_upper = |&variable: &u32| {
            let range = self.ranges[variable as usize];
            let middle = (f64::from(range.lower) + f64::from(range.upper)) / 2.0;
            !range.is_fixed() && self.values[variable as usize] > middle
        };
        let from_upper = (0..self.values.len() as u32).filter(is_nearer_upper).collect();
        let entries: usize =
            multipliers.iter().map(|&(row, _)| self.program.rows[row as usize].len()).sum();
        self.effort.spend(6 * entries + 60 * self.values.len());
        let (row, cut) = derive(self.program, &self.ranges, multipliers, from_upper)?;
        let mut normal = vec![0.0; self.values.len()];
        for (variable, coefficient) in row.terms() {
            if !self.ranges[variable as usize].is_fixed() {
                normal[variable as usize] = coefficient as f64;
            }
        }
        let length = normal.iter().map(|it| it * it).sum::<f64>().sqrt().max(1.0);
        normal.iter_mut().for_each(|it| *it /= length);
        let depth = row.shortfall(&self.values) / length;
        (depth >= LEAST_DEPTH).then_some(Candidate { row, cut, normal, depth })
    }
}

/// The fractional parts of `multipliers`, over the modulus. Their whole parts change no remainder.
fn remainders(multipliers: &Duals) -> Multipliers {
    let scaled = multipliers.iter().map(|&(row, multiplier)| {
        let numerator = (multiplier.rem_euclid(1.0) * MODULUS as f64).round() as u64;
        (row, numerator % MODULUS as u64)
    });
    scaled.filter(|&(_, numerator)| numerator > 0).collect()
}

/// The cut holds within `ranges`.
fn derive(
    program: &Program,
    ranges: &[Range],
    multipliers: Multipliers,
    from_upper: Vec<u32>,
) -> Option<(Row, Cut)> {
    let rows = || multipliers.iter().map(|&(row, m)| (&program.rows[row as usize], i128::from(m)));
    let reach: f64 = rows().map(|(row, _)| row.reach + (row.least as f64).abs()).sum();
    if reach > LARGEST_REACH {
        return None;
    }
    // Each variable is measured from `origin`, upwards or, if its sign is −1, downwards.
    let mut origin: Vec<u32> = ranges.iter().map(|range| range.lower).collect();
    let mut signs = vec![1; origin.len()];
    for &variable in &from_upper {
        origin[variable as usize] = ranges[variable as usize].upper;
        signs[variable as usize] = -1;
    }
    let shortfalls: Vec<i128> = rows().map(|(row, _)| row.least - row.value(&origin)).collect();
    let right_side: i128 = rows().zip(&shortfalls).map(|((_, m), short)| m * short).sum();
    let peak = right_side.rem_euclid(MODULUS);
    let tent = |coefficient: i128| {
        let remainder = coefficient.rem_euclid(MODULUS);
        (remainder * (MODULUS - peak)).min((MODULUS - remainder) * peak)
    };

    // For each variable: its coefficient in the equation, and what the slacks add to it in the cut.
    let mut sums = vec![(0, 0); origin.len()];
    let mut least = tent(right_side);
    for ((row, multiplier), shortfall) in rows().zip(shortfalls) {
        let on_slack = tent(-multiplier);
        least += on_slack * shortfall;
        for (variable, coefficient) in row.terms() {
            let (in_equation, from_slacks) = &mut sums[variable as usize];
            *in_equation += multiplier * i128::from(coefficient);
            *from_slacks += on_slack * i128::from(coefficient);
        }
    }
    let coefficients = sums.into_iter().zip(&signs);
    let coefficients: Vec<i128> = coefficients
        .map(|((in_equation, from_slacks), sign)| tent(sign * in_equation) + sign * from_slacks)
        .collect();

    let divisor = divisor_for(&coefficients)?;
    let divided = |number: i128| -(-number).div_euclid(divisor as i128);
    let mut least = divided(least);
    let mut terms = Vec::new();
    for (variable, coefficient) in coefficients.into_iter().enumerate() {
        let coefficient = signs[variable] * divided(coefficient);
        least += coefficient * i128::from(origin[variable]);
        terms.push((variable as u32, coefficient as i64));
    }
    let row = Row::new(terms.into_iter(), least, &program.ranges);
    let narrowed =
        (0..).zip(ranges.iter().zip(&program.ranges)).filter(|(_, (own, all))| own != all);
    let within = narrowed.map(|(variable, (own, _))| (variable, own.lower, own.upper)).collect();
    Some((row, Cut { within, multipliers, modulus: MODULUS as u64, from_upper, divisor }))
}

/// Their common divisor if that leaves them small, so that nothing is lost to rounding. There is
/// none if all are 0.
fn divisor_for(coefficients: &[i128]) -> Option<u128> {
    let sizes = || coefficients.iter().map(|coefficient| coefficient.unsigned_abs());
    let least = sizes().max().filter(|&largest| largest > 0)?.div_ceil(LARGEST_COEFFICIENT);
    let exact = sizes().try_fold(0, |all, size| {
        Some(common_divisor(all, size)).filter(|&divisor| divisor == 0 || divisor >= least)
    });
    Some(exact.unwrap_or(least))
}
