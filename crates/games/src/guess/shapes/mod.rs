//! Formulas that are put together from several expressions.
//!
//! | Shape | Example |
//! |---|---|
//! | Exceptions, where a variable is small | `if n == 0 then 0 else …` |
//! | Cases, mostly by residue | `if n % 2 == 0 then n / 2 else g(n / 2)` |
//! | A short period | `[0, 1, 0, 1, 2, 3, 2][n % 7]` |
//! | A sum of games, one for each variable | `(a % 3) ^ (b % 4) ^ c` |
//! | Lost pairs on a curve, or between two | `min(a, b) == …`, in terms of `abs(a - b)` |

mod curves;
mod spelled_out;

use hardnut_budget::{Budget, Stop};

use super::bank::Grammar;
use super::formula::Formula::{self, Number, Variable};
use super::search::{Example, search};
use super::table::{Point, Table, Topic};
use crate::rulesets::rule_file::{Binary, Unary};

/// About so many examples are taken from the fitted part of a table, and as many from the rest.
/// Where positions are lost or not, that holds for each outcome.
const EXAMPLES: usize = 2000;

/// With one variable, so many values at the start may be exceptions.
const MOST_EARLY_EXCEPTIONS: usize = 6;

/// Cases by residue are tried up to this modulus, and by the rules' own numbers up to twice that.
const LARGEST_MODULUS: i64 = 8;

/// A case with fewer fitted examples than this would only be learnt by heart.
const FEWEST_EXAMPLES_IN_A_CASE: usize = 4;

/// A case or an exception is searched with this share of the bank, since there are many.
const SHARE_FOR_A_CASE: usize = 10;

/// So many of the numbers in the rules, from the largest, are as cheap as the smallest numbers.
const MOST_OWN_CONSTANTS: usize = 3;

pub(super) struct Shapes<'a> {
    table: &'a Table,
    topic: Topic,
    constants: Vec<i64>,
    examples: Vec<Example>,
    budget: &'a Budget,
}

impl<'a> Shapes<'a> {
    pub fn new(table: &'a Table, topic: Topic, constants: &[i64], budget: &'a Budget) -> Self {
        let mut constants: Vec<i64> =
            constants.iter().copied().filter(|&it| (0..i64::MAX).contains(&it)).collect();
        constants.sort_unstable_by(|a, b| b.cmp(a));
        constants.dedup();
        constants.truncate(MOST_OWN_CONSTANTS);
        // Taking up to k leaves residues modulo k + 1.
        constants = constants.into_iter().flat_map(|constant| [constant, constant + 1]).collect();
        Self { table, topic, constants, examples: examples(table, topic), budget }
    }

    /// Adds an example, and says whether it is new.
    pub fn learn(&mut self, point: Point) -> bool {
        let is_new = self.examples.iter().all(|example| example.point != point);
        self.examples.extend(is_new.then(|| example(self.table, self.topic, point)));
        is_new
    }

    /// The best formula of each shape, which agrees with the examples.
    pub fn formulas(&self, bank_size: usize) -> Result<Vec<Formula>, Stop> {
        let variables: Vec<usize> = (0..self.table.variables).collect();
        let grammar = &self.grammar(&variables, self.topic == Topic::Values);
        let case_size = bank_size / SHARE_FOR_A_CASE;
        let exceptions = self.exceptions();
        let is_regular = |example: &Example| !exceptions.iter().any(|it| self.holds(it, example));
        let regular: Vec<Example> = self.examples.iter().copied().filter(is_regular).collect();

        let mut formulas = Vec::from_iter(self.search(&self.examples, grammar, case_size)?);
        let mut cores = Vec::from_iter(self.search(&regular, grammar, bank_size)?);
        for (key, count) in self.cases() {
            cores.extend(self.by_cases(&key, count, &regular, grammar, case_size)?);
        }
        if self.topic == Topic::Lost && variables.len() == 2 {
            cores.extend(self.curves(&is_regular, bank_size)?);
        }
        for core in cores {
            formulas.extend(self.with_exceptions(core, &exceptions, grammar, case_size)?);
        }
        match (variables.len(), self.topic) {
            (1, _) => {
                formulas.extend(self.period());
                formulas.extend(self.after_a_long_start(grammar, case_size)?);
            }
            (_, Topic::Values) => formulas.extend(self.sum_of_games(bank_size)?),
            (_, Topic::Lost) => {}
        }
        Ok(formulas)
    }

    fn search(
        &self,
        examples: &[Example],
        grammar: &Grammar<'_>,
        bank_size: usize,
    ) -> Result<Option<Formula>, Stop> {
        search(examples, self.topic, grammar, bank_size, self.budget)
    }

    fn holds(&self, condition: &Formula, example: &Example) -> bool {
        condition.value_in(example.point, self.table) == Some(1)
    }

    fn explains(&self, formula: &Formula, examples: &[Example]) -> bool {
        examples.iter().all(|it| formula.value_in(it.point, self.table) == Some(it.target.into()))
    }

    /// The first variable is the first atom.
    fn grammar(&self, variables: &[usize], may_recur: bool) -> Grammar<'a> {
        let each = || variables.iter().copied().map(Variable);
        let mut atoms: Vec<_> = each().map(|variable| (variable, 1)).collect();
        // 8 is cheap since the root of a quadratic equation needs it, as in isqrt(8 * n + 1).
        let cheap = [0, 1, 2, 3, 4, 5, 8].into_iter().chain(self.constants.iter().copied());
        atoms.extend(
            cheap.map(|number| (Number(number), 1)).chain((6..=16).map(|it| (Number(it), 2))),
        );
        for &variable in variables {
            atoms.push((Formula::unary(Unary::IsPrime, Variable(variable)), 3));
            atoms.push((Formula::LeastPrime(variable), 3));
            atoms.push((Formula::DivisorCount(variable), 3));
        }
        // Most games treat their heaps alike, so these count as less than they are.
        for operator in [Binary::Min, Binary::Max, Binary::Add, Binary::Xor] {
            let all = each().reduce(|all, next| all.with(operator, next));
            atoms.extend(all.filter(|_| variables.len() > 1).map(|all| (all, 2)));
        }
        if let &[a, b] = variables {
            atoms.push((distance(a, b), 2));
        }
        let recurring = if may_recur { variables.to_vec() } else { Vec::new() };
        Grammar { atoms, recurring, table: self.table }
    }

    /// Conditions under which a formula need not hold.
    fn exceptions(&self) -> Vec<Formula> {
        let Table { variables, from, .. } = *self.table;
        let count = match variables {
            1 => MOST_EARLY_EXCEPTIONS.min(self.table.fitted_count() / 4),
            // A second row of exceptions would leave too little of a small table.
            _ => 1 + usize::from(self.table.fitted_to() - from >= 16),
        };
        let values = (from as i64..).take(count);
        values
            .flat_map(|value| (0..variables).map(move |it| Variable(it).among(vec![value])))
            .collect()
    }

    /// `core`, after a case for each exception that it does not explain.
    fn with_exceptions(
        &self,
        core: Formula,
        exceptions: &[Formula],
        grammar: &Grammar<'_>,
        bank_size: usize,
    ) -> Result<Option<Formula>, Stop> {
        let mut left = self.examples.clone();
        let mut cases: Vec<(Formula, Formula)> = Vec::new();
        for condition in exceptions {
            let own: Vec<Example> = left.extract_if(.., |it| self.holds(condition, it)).collect();
            if self.explains(&core, &own) {
                // A later case may yet take some of them.
                left.extend(own);
                continue;
            }
            match cases.last_mut() {
                Some((last, formula)) if self.explains(formula, &own) => {
                    *last = last.clone().with(Binary::Or, condition.clone());
                }
                _ => match self.search(&own, grammar, bank_size)? {
                    Some(formula) => cases.push((condition.clone(), formula)),
                    None => return Ok(None),
                },
            }
        }
        if self.table.variables == 1 && cases.len() > 2 {
            let end = self.table.from as i64 + exceptions.len() as i64;
            return Ok(Some(self.spelled_out_before(end, core)));
        }
        Ok(Some(self.chain(cases, core)))
    }

    fn chain(&self, cases: Vec<(Formula, Formula)>, otherwise: Formula) -> Formula {
        let add = |rest, (condition, formula): (Formula, Formula)| {
            condition.choose(formula, rest, self.topic == Topic::Lost)
        };
        cases.into_iter().rfold(otherwise, add)
    }

    /// Keys by which to divide the examples, each with the number of its values.
    fn cases(&self) -> Vec<(Formula, i64)> {
        let residue =
            |number: Formula, modulus| (number.with(Binary::Remainder, Number(modulus)), modulus);
        let variables = self.table.variables;
        if variables == 1 {
            let own = self
                .constants
                .iter()
                .copied()
                .filter(|it| (LARGEST_MODULUS + 1..=2 * LARGEST_MODULUS).contains(it));
            return (2..=LARGEST_MODULUS)
                .chain(own)
                .map(|modulus| residue(Variable(0), modulus))
                .collect();
        }
        let mut keys: Vec<_> = (0..variables).map(|it| residue(Variable(it), 2)).collect();
        keys.extend(
            (0..variables)
                .map(Variable)
                .reduce(|sum, it| sum.with(Binary::Add, it))
                .map(|sum| residue(sum, 2)),
        );
        if variables == 2 {
            let [a, b] = [Variable(0), Variable(1)];
            let divides = |a: &Formula, b: &Formula| {
                b.clone().with(Binary::Remainder, a.clone()).among(vec![0])
            };
            let comparisons = [Binary::Less, Binary::Equal].map(|it| a.clone().with(it, b.clone()));
            keys.extend(
                [divides(&b, &a), divides(&a, &b)].into_iter().chain(comparisons).map(|it| (it, 2)),
            );
        }
        keys
    }

    /// An expression for each value of `key`. The one that serves most of them comes last.
    fn by_cases(
        &self,
        key: &Formula,
        count: i64,
        examples: &[Example],
        grammar: &Grammar<'_>,
        bank_size: usize,
    ) -> Result<Option<Formula>, Stop> {
        let mut cases: Vec<(Vec<i64>, Formula)> = Vec::new();
        let is_condition = matches!(key, Formula::Binary(operator, _) if operator.is_comparison());
        for value in 0..count {
            // A condition comes before its opposite.
            let value = if is_condition { 1 - value } else { value };
            let has_value = |it: &Example| key.value_in(it.point, self.table) == Some(value.into());
            let own: Vec<Example> = examples.iter().copied().filter(has_value).collect();
            if own.iter().filter(|example| example.is_fitted).count() < FEWEST_EXAMPLES_IN_A_CASE {
                return Ok(None);
            }
            match cases.iter_mut().find(|(_, formula)| self.explains(formula, &own)) {
                Some((values, _)) => values.push(value),
                None => match self.search(&own, grammar, bank_size)? {
                    Some(formula) => cases.push((vec![value], formula)),
                    None => return Ok(None),
                },
            }
        }
        cases.sort_by_key(|(values, _)| values.len());
        let Some((_, otherwise)) = cases.pop() else { return Ok(None) };
        let condition = |values| if is_condition { key.clone() } else { key.clone().among(values) };
        let cases = cases.into_iter().map(|(values, formula)| (condition(values), formula));
        Ok(Some(self.chain(cases.collect(), otherwise)))
    }

    /// The XOR of a formula for each variable, if the values are such.
    fn sum_of_games(&self, bank_size: usize) -> Result<Option<Formula>, Stop> {
        let Table { variables, from, .. } = *self.table;
        let corner = self.table.points().next().expect("a table has points");
        let on_axis = |variable: usize, value: i64| {
            let mut point = corner;
            point[variable] = value;
            let mut own = example(self.table, Topic::Values, point);
            // The corner's own value is counted with the first variable alone.
            own.target ^= if variable == 0 { 0 } else { self.table.target(corner, Topic::Values) };
            own
        };
        let is_sum = |it: &Example| {
            (0..variables).fold(0, |sum, at| sum ^ on_axis(at, it.point[at]).target) == it.target
        };
        if !self.examples.iter().all(is_sum) {
            return Ok(None);
        }
        let mut summands = Vec::new();
        for variable in 0..variables {
            let axis: Vec<_> =
                (from..=self.table.last()).map(|it| on_axis(variable, it as i64)).collect();
            match self.search(&axis, &self.grammar(&[variable], false), bank_size)? {
                Some(Number(0)) => {}
                Some(summand) => summands.push(summand),
                None => return Ok(None),
            }
        }
        Ok(summands.into_iter().reduce(|sum, summand| sum.with(Binary::Xor, summand)))
    }
}

fn distance(a: usize, b: usize) -> Formula {
    Formula::unary(Unary::Abs, Variable(a).with(Binary::Subtract, Variable(b)))
}

fn example(table: &Table, topic: Topic, point: Point) -> Example {
    Example { point, target: table.target(point, topic), is_fitted: table.is_fitted(point) }
}

/// Some of the table's points, in order, with all those that lie near its corner.
fn examples(table: &Table, topic: Topic) -> Vec<Example> {
    let all = || table.points().map(|point| example(table, topic, point));
    let group = |it: &Example| {
        2 * usize::from(it.is_fitted) + usize::from(topic == Topic::Lost && it.target == 1)
    };
    let mut counts = [0; 4];
    all().for_each(|example| counts[group(&example)] += 1);
    let mut random = fastrand::Rng::with_seed(0);
    let near = (table.from + MOST_EARLY_EXCEPTIONS as u64) as i64;
    all()
        .filter(|it| {
            random.usize(..counts[group(it)]) < EXAMPLES
                || it.point.iter().all(|&value| value < near)
        })
        .collect()
}
