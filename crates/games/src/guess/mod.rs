//! Guesses a formula for the Grundy values of a game, or else for its lost positions.
//!
//! A `subject` gives a `table`, of which only the first quarter or less is fitted. For some of its
//! points, a `bank` lists the small expressions in order of size, and `search` looks for one among
//! them or made of two. `shapes` puts such expressions together, by cases and with exceptions, into
//! a `formula`. One that fails anywhere in the rest of the table is dropped. No game is known here.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_games::guess::Subject;
//!
//! let budget = Budget::new();
//! let mut subject = Subject::named("bachet:3", &budget)?.unwrap();
//! let finding = subject.guess(0, Some(100), &budget)?;
//! assert_eq!(finding.conjecture.unwrap().formula, "n % 4");
//! # Ok::<(), hardnut_games::Error>(())
//! ```

mod bank;
mod formula;
mod search;
mod shapes;
mod subject;
mod table;
#[cfg(test)]
mod tests;
mod writing;

use hardnut_budget::{Budget, Stop};

pub use subject::Subject;

use crate::Error;
use formula::Formula;
use shapes::Shapes;
use table::{Point, Table, Topic};

/// How many expressions a bank holds in each round. The last takes about a second and 100 MB.
const BANK_SIZES: [usize; 3] = [3_000, 40_000, 400_000];

/// After the first round, a larger formula than this may have a simpler one in the next. So may a
/// recurrence of twice this size after the second.
const PLAINLY_SMALL: usize = 5;

/// A round is repeated with the points that refuted its formulas, at most this often.
const MOST_REPEATS: usize = 2;

/// How far a recurrence is followed for an answer, which takes a third of a second, and for each of
/// the many tests.
const STEPS_FOR_AN_ANSWER: usize = 1_000_000;
const STEPS_FOR_A_TEST: usize = 2000;

/// What came of looking for a formula.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The formula, if one was found and passed every test.
    pub conjecture: Option<Conjecture>,
    /// The greatest value of a variable among the positions that were fitted.
    pub fitted_to: u64,
    /// The same for the whole table.
    pub tested_to: u64,
    /// Why the table ends early or a formula was withheld, in sentences.
    pub remarks: Vec<String>,
}

/// A formula that agrees with a table.
#[derive(Debug)]
#[non_exhaustive]
pub struct Conjecture {
    /// In the language of rule files, where `g(…)` is the value of an earlier position.
    pub formula: String,
    /// Whether it gives the Grundy value. Otherwise it is true where a position is lost.
    pub is_of_values: bool,
    /// Whether some positions of the table are drawn, so that one which is not lost may not be won.
    pub has_draws: bool,
    /// How many single positions beyond the table it was tested on as well.
    pub far_tests: usize,
    tree: Formula,
    table: Table,
}

impl Conjecture {
    /// What the formula gives where the variables have these values.
    ///
    /// That is `None` if it has no value from 0 up there, or is a recurrence that takes more than a
    /// million steps. Its arithmetic has 128 bits.
    pub fn at(&self, values: &[u64]) -> Option<u64> {
        self.tree.far_value(table::point(values), &self.table, STEPS_FOR_AN_ANSWER)?.try_into().ok()
    }
}

impl Subject {
    /// Tabulates the positions whose variables are at least `from`, and looks for a formula.
    ///
    /// With no `to`, the table is as large as a second or two of work make it. The search takes up
    /// to a few seconds more. Neither depends on the clock, so the result is always the same.
    pub fn guess(&mut self, from: u64, to: Option<u64>, budget: &Budget) -> Result<Finding, Error> {
        let (table, remark) = Table::of(self, from, to, budget)?;
        let mut finding = Finding {
            conjecture: None,
            fitted_to: table.fitted_to(),
            tested_to: table.last(),
            remarks: Vec::from_iter(remark),
        };
        if !table.is_large_enough() {
            finding.remarks.push("That is too few positions to test a formula on.".into());
            return Ok(finding);
        }
        let far = self.far_entries(&table, budget)?;
        let topics =
            if table.has_cycles() { &[Topic::Lost][..] } else { &[Topic::Values, Topic::Lost] };
        for &topic in topics {
            let Some(tree) = find(&table, topic, &self.constants, &far, budget)? else { continue };
            let formula = tree.written(&self.variables);
            // A few far positions can confirm values, but would miss the rare lost ones.
            let witnesses = if topic == Topic::Values { &far[..] } else { &[] };
            if let Some(constant) = self.untested_constant(&table, witnesses) {
                finding.remarks.push(format!(
                    "The table agrees with {formula}, but ends too early to show what the \
                     {constant} in the rules does."
                ));
                break;
            }
            let is_of_values = topic == Topic::Values;
            let has_draws = table.has_draws();
            let far_tests = far.len();
            finding.conjecture =
                Some(Conjecture { formula, is_of_values, has_draws, far_tests, tree, table });
            break;
        }
        Ok(finding)
    }
}

/// The best formula that the first rounds find to agree with the table and with `far`.
fn find(
    table: &Table,
    topic: Topic,
    constants: &[i64],
    far: &[(Point, u64)],
    budget: &Budget,
) -> Result<Option<Formula>, Stop> {
    let mut shapes = Shapes::new(table, topic, constants, budget);
    let fails_far = |formula: &Formula| {
        far.iter().any(|&(point, value)| {
            // A recurrence may be too long to follow, which tells nothing.
            let guessed = formula.far_value(point, table, STEPS_FOR_A_TEST);
            guessed.map_or(!formula.recurs(), |guessed| guessed != topic.of_value(value).into())
        })
    };
    let rank = |formula: &Formula| (formula.crawls(), formula.size());
    let mut best: Option<Formula> = None;
    for (round, bank_size) in BANK_SIZES.into_iter().enumerate() {
        budget.report(format!("trying {bank_size} expressions"), None);
        for _ in 0..=MOST_REPEATS {
            let mut formulas = match shapes.formulas(bank_size) {
                // Only a simpler formula was still being looked for.
                Err(Stop::Time | Stop::Memory) if best.is_some() => return Ok(best),
                formulas => formulas?,
            };
            // One that is no shorter than what it explains is no guess.
            formulas.retain(|formula| formula.size() < table.fitted_count());
            formulas.retain(|formula| best.as_ref().is_none_or(|best| rank(formula) < rank(best)));
            formulas.sort_by_key(rank);
            let mut has_learnt = false;
            for formula in formulas {
                match table.counterexample(&formula, topic, budget)? {
                    Some(point) => has_learnt |= shapes.learn(point),
                    None if fails_far(&formula) => {}
                    None => {
                        best = Some(formula);
                        break;
                    }
                }
            }
            if !has_learnt {
                break;
            }
        }
        let is_final = |best: &Formula| {
            rank(best) <= (false, PLAINLY_SMALL << round) || (round > 0 && !best.recurs())
        };
        if best.as_ref().is_some_and(is_final) {
            break;
        }
    }
    Ok(best)
}
