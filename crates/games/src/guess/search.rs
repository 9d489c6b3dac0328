//! One expression for some examples: one of a bank, or made of one or two of those.
//!
//! The last step is taken backwards from the target, or is given up at the first point where it
//! fails. Either is far cheaper than adding to the bank, and about doubles the size within reach.

use hardnut_budget::{Budget, Meter, Stop, steps};

use super::bank::{BINARY, Bank, Grammar, LANES, Lanes};
use super::formula::Formula::{self, Number};
use super::table::{Point, Topic};
use crate::rulesets::rule_file::Binary;

/// For each expression in the bank, this many pairs are tried, which takes about as long.
const PAIRS_AN_EXPRESSION: usize = 100;

/// A quarter of the lanes are the first examples, in which a pattern has not settled yet.
const EARLY_LANES: usize = LANES / 4;

/// The divisors of `(A + p·n + c) / q`, and the greatest size of p. Such a quotient rounds the root
/// of a quadratic equation.
const DIVISORS: [i64; 3] = [2, 3, 4];
const LARGEST_MULTIPLE: i64 = 3;

/// A point, and what a formula should give there.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub point: Point,
    pub target: i64,
    /// Otherwise it may refute a formula, but never suggests one.
    pub is_fitted: bool,
}

/// The smallest expression that was found to agree with all `examples`.
pub(super) fn search(
    examples: &[Example],
    topic: Topic,
    grammar: &Grammar<'_>,
    bank_size: usize,
    budget: &Budget,
) -> Result<Option<Formula>, Stop> {
    let Some(first) = examples.iter().find(|example| example.is_fitted) else { return Ok(None) };
    if examples.iter().all(|example| example.target == first.target) {
        return Ok(Some(Number(first.target)));
    }
    let samples = samples(examples, topic, bank_size as u64);
    let bank = Bank::new(grammar, samples.map(|sample| sample.point), bank_size, budget)?;
    let targets = samples.map(|sample| sample.target);
    let meter = budget.meter();
    let mut search =
        Search { examples, grammar, bank: &bank, targets, best: None, meter, refuter: 0 };
    if topic == Topic::Values {
        search.sums()?;
        search.quotients()?;
        search.recurrences()?;
        let operators = BINARY
            .into_iter()
            .filter(|(it, _)| !matches!(it, Binary::Add | Binary::Subtract | Binary::Xor));
        search.pairs(&operators.collect::<Vec<_>>(), bank.by_size.len() - 1, bank_size)?;
    } else {
        use Binary::*;
        search.pairs(
            &[(Equal, true), (Less, false), (AtMost, false), (Unequal, true)],
            3,
            bank_size,
        )?;
    }
    Ok(search.best.map(|(formula, _)| formula))
}

/// Fitted examples to tell expressions apart by. If positions are lost or not, they take turns.
fn samples(examples: &[Example], topic: Topic, seed: u64) -> [Example; LANES] {
    let mut random = fastrand::Rng::with_seed(seed);
    let fitted = examples.iter().copied().filter(|example| example.is_fitted);
    let (mut lost, mut others): (Vec<_>, Vec<_>) =
        fitted.partition(|it| topic == Topic::Lost && it.target == 1);
    for group in [&mut lost, &mut others] {
        let early = (EARLY_LANES / if topic == Topic::Lost { 2 } else { 1 }).min(group.len());
        random.shuffle(&mut group[early..]);
        group.truncate(if topic == Topic::Lost { LANES / 2 } else { LANES });
        // The early ones come last, since they rule out the least.
        group.reverse();
    }
    let groups: Vec<_> = [lost, others].into_iter().filter(|group| !group.is_empty()).collect();
    std::array::from_fn(|lane| {
        let group = &groups[lane % groups.len()];
        group[lane / groups.len() % group.len()]
    })
}

/// Of adding it to an expression.
fn size_of_constant(constant: i64) -> usize {
    if constant == 0 { 0 } else { 2 }
}

struct Search<'a> {
    examples: &'a [Example],
    grammar: &'a Grammar<'a>,
    bank: &'a Bank<'a>,
    targets: Lanes,
    /// With its size as the bank counts.
    best: Option<(Formula, usize)>,
    meter: Meter,
    /// The example that refuted the last formula, and so is likely to refute the next.
    refuter: usize,
}

impl Search<'_> {
    fn improves(&self, size: usize) -> bool {
        self.best.as_ref().is_none_or(|(_, best)| size < *best)
    }

    fn consider(
        &mut self,
        size: usize,
        formula: impl FnOnce(&Bank<'_>) -> Formula,
    ) -> Result<(), Stop> {
        if !self.improves(size) {
            return Ok(());
        }
        let formula = formula(self.bank);
        let is_wrong = |&index: &usize| {
            let Example { point, target, .. } = self.examples[index];
            formula.value_in(point, self.grammar.table) != Some(target.into())
        };
        match [self.refuter].into_iter().chain(0..self.examples.len()).find(is_wrong) {
            Some(index) => self.refuter = index,
            None => self.best = Some((formula, size)),
        }
        self.meter.spend(steps::RECORD * self.refuter as u64)
    }

    /// `A + c`, `A + B + c`, `A - B + c` and `A ^ B`. Given B, the A that is needed is looked up.
    fn sums(&mut self) -> Result<(), Stop> {
        let bank = self.bank;
        let targets = self.targets;
        for a in bank.find(&targets).into_iter().chain(bank.find_shifted(&targets)) {
            let constant = targets[0] - bank.lanes[a][0];
            self.consider(bank.size(a) + size_of_constant(constant), |bank| {
                bank.formula(a).plus(constant)
            })?;
        }
        for (b, lanes) in bank.lanes.iter().enumerate() {
            if !self.improves(bank.size(b) + 2) {
                break;
            }
            self.meter.spend(steps::RECORD)?;
            let needed = |undo: fn(i64, i64) -> i64| -> Lanes {
                std::array::from_fn(|lane| undo(targets[lane], lanes[lane]))
            };
            let ways = [
                (Binary::Add, needed(i64::wrapping_sub)),
                (Binary::Subtract, needed(i64::wrapping_add)),
                (Binary::Xor, needed(|target, b| target ^ b)),
            ];
            for (operator, needed) in ways {
                let shifted =
                    if operator == Binary::Xor { None } else { bank.find_shifted(&needed) };
                let exact = if operator == Binary::Xor || shifted.is_some() {
                    bank.find(&needed)
                } else {
                    None
                };
                for a in exact.into_iter().chain(shifted) {
                    let constant = needed[0] - bank.lanes[a][0];
                    let size = 1 + bank.size(a) + bank.size(b) + size_of_constant(constant);
                    self.consider(size, |bank| {
                        bank.formula(a).in_order_with(operator, bank.formula(b)).plus(constant)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// `(A + p·n + c) / q`, where n is the first variable. The remainders pin down c.
    fn quotients(&mut self) -> Result<(), Stop> {
        let bank = self.bank;
        let variable = bank.formula(0);
        let multiples = || -LARGEST_MULTIPLE..=LARGEST_MULTIPLE;
        for (divisor, multiple) in
            DIVISORS.into_iter().flat_map(|q| multiples().map(move |p| (q, p)))
        {
            let term = match multiple.abs() {
                1 => variable.clone(),
                factor => Number(factor).with(Binary::Multiply, variable.clone()),
            };
            let fixed_size = 2 + if multiple == 0 { 0 } else { 1 + term.size() };
            let wanted: Lanes = std::array::from_fn(|lane| {
                divisor * self.targets[lane] - multiple * bank.lanes[0][lane]
            });
            self.meter.spend(bank.lanes.len() as u64)?;
            for (a, lanes) in bank.lanes.iter().enumerate() {
                let mut constants = i64::MIN..i64::MAX;
                let is_possible = wanted.iter().zip(lanes).all(|(wanted, value)| {
                    constants = constants.start.max(wanted - value)
                        ..constants.end.min(wanted - value + divisor);
                    !constants.is_empty()
                });
                for constant in constants.filter(|_| is_possible) {
                    self.consider(
                        fixed_size + bank.size(a) + size_of_constant(constant),
                        |bank| {
                            let sum = match multiple {
                                0 => bank.formula(a),
                                ..0 => bank.formula(a).with(Binary::Subtract, term.clone()),
                                _ => term.clone().with(Binary::Add, bank.formula(a)),
                            };
                            sum.plus(constant).with(Binary::Divide, Number(divisor))
                        },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// `g(A + c)`, where c is −1, 0 or 1.
    fn recurrences(&mut self) -> Result<(), Stop> {
        let bank = self.bank;
        for (&variable, constant) in
            self.grammar.recurring.iter().flat_map(|it| [0, -1, 1].map(|c| (it, c)))
        {
            self.meter.spend(steps::LOOKUP * bank.lanes.len() as u64)?;
            for (a, lanes) in bank.lanes.iter().enumerate() {
                let fits = |lane: usize| {
                    bank.earlier(lane, variable, lanes[lane] + constant) == Some(self.targets[lane])
                };
                if (0..LANES).all(fits) && !bank.recurs(a) {
                    let size = 1 + bank.size(a) + size_of_constant(constant);
                    self.consider(size, |bank| {
                        Formula::Earlier(variable, Box::new(bank.formula(a).plus(constant)))
                    })?;
                }
            }
        }
        Ok(())
    }

    /// `A operator B` from this size up, each operator with whether its operands may change places.
    fn pairs(
        &mut self,
        operators: &[(Binary, bool)],
        least_size: usize,
        bank_size: usize,
    ) -> Result<(), Stop> {
        let bank = self.bank;
        let mut tries_left = PAIRS_AN_EXPRESSION * bank_size;
        for size in least_size..2 * bank.by_size.len() {
            // The smaller operand is the inner loop, so that its values stay in the cache.
            for small_size in 1..=(size - 1) / 2 {
                let smalls = bank.by_size[small_size].clone();
                let larges = bank.by_size.get(size - 1 - small_size).cloned().unwrap_or_default();
                for (&(operator, commutes), large) in
                    operators.iter().flat_map(|it| larges.clone().map(move |large| (it, large)))
                {
                    let tries = smalls.len() * if commutes { 1 } else { 2 };
                    if tries > tries_left || !self.improves(size) {
                        return Ok(());
                    }
                    tries_left -= tries;
                    self.meter.spend(tries as u64)?;
                    for small in smalls.clone() {
                        self.try_pair(operator, large, small, size)?;
                        if !commutes {
                            self.try_pair(operator, small, large, size)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn try_pair(
        &mut self,
        operator: Binary,
        left: usize,
        right: usize,
        size: usize,
    ) -> Result<(), Stop> {
        let [a, b] = [left, right].map(|it| &self.bank.lanes[it]);
        if (0..LANES).all(|lane| operator.apply(a[lane], b[lane]) == Ok(self.targets[lane])) {
            self.consider(size, |bank| {
                bank.formula(left).in_order_with(operator, bank.formula(right))
            })?;
        }
        Ok(())
    }
}
