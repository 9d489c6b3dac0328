//! One minimisation: which methods it uses, and in what order.

use hardnut_budget::{Budget, Stop};
use hardnut_cover::Options;

use super::best::Best;
use super::chart::{Chart, MOST_INPUTS_OF_A_CHART, Witness};
use super::diagrams::Diagrams;
use super::hunt::Hunt;
use super::outputs::Outputs;
use super::pool::Pool;
use super::primes::primes;
use super::table::TablePrimes;
use super::{Cube, Entry, Function, Goal, Implicant, Minimised, Propagation, propagation};
use crate::Error;

/// A larger chart of several outputs comes of large primes that overlap. Few of its rows matter,
/// and it is quicker to find those.
const MOST_ENTRIES: u64 = 8_000_000;
/// The idle rounds of a pool before the primes are listed, which may take seconds and fail.
const PATIENCE_AT_FIRST: usize = 4;
/// Those of a pool that is all there is. A round is short, and a smaller cover may follow many
/// that only move among equal ones.
const PATIENCE_AT_LAST: usize = 64;
/// A wide function whose diagram of all outputs outgrows this seldom has few enough primes. The
/// pool can use the seconds that a larger diagram would take.
const MOST_NODES_FOR_WIDE_PRIMES: usize = 1 << 20;
/// What a clause takes while an answer is sorted, verified and put into lists, as measured on the
/// 100,000 prime clauses of an 8-bit S-box. A list may have room for twice its literals.
const BYTES_PER_CLAUSE: usize = 200;
const BYTES_PER_LITERAL: usize = 2 * size_of::<i64>();

pub(super) struct Work<'a> {
    function: &'a Function,
    goal: Goal,
    outputs: Outputs,
    best: Best,
    /// The primes of a table, which are known from the start.
    table: Option<TablePrimes>,
    /// All primes, once they are listed.
    primes: Option<Vec<Implicant>>,
    options: Options,
    budget: &'a Budget,
}

impl<'a> Work<'a> {
    /// It has a cover from the start.
    pub fn new(
        function: &'a Function,
        goal: Goal,
        proof: bool,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        // The diagrams of a table are small, and it is to have an answer whatever the limits.
        let first_budget = if function.is_a_table() { &Budget::new() } else { budget };
        let mut outputs = Outputs::of(function, goal.form(), first_budget).map_err(too_large)?;
        if goal == Goal::PropagatingClauses && !outputs.are_one_relation() {
            return Err(Error::NoRelation);
        }
        let witness = outputs.bounds.iter().enumerate().find_map(|(output, bounds)| {
            let row = outputs.diagrams.first_row(bounds.needed)?;
            Some(Witness { cube: Cube::row(row, outputs.inputs), output })
        });
        let table = function
            .is_a_table()
            .then(|| TablePrimes::of(outputs.bounds[0].allowed, &outputs.diagrams));
        let cover = match &table {
            Some(table) => table.greedy_cover(),
            None => outputs.first_cover().map_err(too_large)?,
        };
        let best = Best::new(cover, witness);
        let options = Options::new().with_proof(proof);
        Ok(Self { function, goal, outputs, best, table, primes: None, options, budget })
    }

    pub fn run(mut self) -> Result<Minimised, Error> {
        let outcome = match self.goal {
            Goal::PropagatingClauses => {
                // All primes are the first clauses that are known to propagate completely.
                self.list_primes().map_err(too_large)?;
                let primes = self.primes.as_deref().unwrap_or_default();
                // A limit makes them the answer, and by then it is too late to refuse.
                self.budget.check_memory(bytes_of_an_answer(primes)).map_err(Error::Stopped)?;
                self.best.cover = primes.to_vec();
                propagation::search(
                    &mut self.best,
                    primes,
                    self.outputs.inputs,
                    &self.options,
                    self.budget,
                )
            }
            _ if self.outputs.inputs <= MOST_INPUTS_OF_A_CHART => self.search_narrow(),
            _ => self.search_wide(),
        };
        // The covers of a table have nothing to spare. If this fails, the cover stands as it is.
        let may_spare = self.table.is_none() && self.goal != Goal::PropagatingClauses;
        if may_spare && let Ok(cover) = self.outputs.sparse(&self.best.cover) {
            self.best.offer(cover);
        }
        let propagation = match self.goal {
            Goal::PropagatingClauses => Ok(Propagation::Complete),
            Goal::Clauses if self.function.outputs.len() == 1 => self.test_propagation(),
            _ => Ok(Propagation::Unknown),
        };
        // Where no run could settle it, this one has not been cut short.
        let unsettled = propagation.as_ref().err().copied().filter(|&stop| stop != Stop::TableSize);
        let stop = outcome.err().filter(|_| !self.best.is_minimal()).or(unsettled);
        let Best { mut cover, bound, has_fewest_literals } = self.best;
        cover.sort_by_cached_key(|it| {
            (it.cube.width(), Vec::from_iter(it.literals(self.goal.form())))
        });
        Ok(Minimised {
            goal: self.goal,
            cover,
            has_fewest_literals,
            primes: self.primes.map(|all| all.len()).or(self.table.map(|table| table.count())),
            propagation: propagation.unwrap_or(Propagation::Unknown),
            stop,
            bound,
            order: self.outputs.diagrams.order().to_vec(),
        })
    }

    fn list_primes(&mut self) -> Result<(), Stop> {
        if self.primes.is_some() {
            return Ok(());
        }
        self.primes = Some(match &self.table {
            Some(table) => table.listed(self.budget)?,
            None => {
                let diagrams = &mut self.diagrams_for_primes();
                let allowed = self.function.bounds(self.goal.form(), None, diagrams)?.allowed;
                primes(allowed, diagrams, self.budget)?
            }
        });
        Ok(())
    }

    /// Primes have diagrams of their own, which may grow large and are freed at once.
    fn diagrams_for_primes(&self) -> Diagrams {
        let diagrams = self.function.diagrams(self.budget);
        match self.outputs.inputs {
            ..=MOST_INPUTS_OF_A_CHART => diagrams,
            _ => diagrams.with_most_nodes(MOST_NODES_FOR_WIDE_PRIMES),
        }
    }

    /// With a whole chart of all primes, if that fits.
    fn search_narrow(&mut self) -> Result<(), Stop> {
        let most_entries = if self.table.is_some() { u64::MAX } else { MOST_ENTRIES };
        let outcome = self.list_primes().and_then(|()| {
            let primes = self.primes.as_deref().unwrap_or_default();
            let chart = Chart::of(primes, most_entries, &mut self.outputs, self.budget)?;
            self.best.search(primes, chart, &self.options, self.budget)
        });
        match (is_out_of_room(outcome) && self.table.is_none(), &self.primes) {
            (false, _) => outcome,
            (true, Some(_)) => self.search_wide(),
            (true, None) => {
                self.pool()?.improve(&mut self.best, PATIENCE_AT_LAST, &mut self.outputs)?;
                outcome
            }
        }
    }

    /// With a pool, and then with all primes on the witnesses that the pool has needed.
    fn search_wide(&mut self) -> Result<(), Stop> {
        let mut pool = self.pool()?;
        pool.improve(&mut self.best, PATIENCE_AT_FIRST, &mut self.outputs)?;
        if self.best.is_minimal() {
            return Ok(());
        }
        let outcome = self.list_primes().and_then(|()| {
            let Self { outputs, budget, .. } = self;
            let primes = self.primes.as_deref().unwrap_or_default();
            let hunt = Hunt::of(primes, outputs, budget)?;
            let draft = hunt.chart_from(&pool.witnesses, outputs, budget)?;
            self.best.search_lazily(draft, &self.options, budget, |mut chosen, draft| {
                hunt.complete(&mut chosen, draft, outputs, budget)?;
                Ok(chosen.into_iter().map(|at| primes[at]).collect())
            })
        });
        if is_out_of_room(outcome) {
            pool.improve(&mut self.best, PATIENCE_AT_LAST, &mut self.outputs)?;
        }
        outcome
    }

    /// From the best cover, and from the function's own cubes, which someone may have minimised.
    fn pool(&mut self) -> Result<Pool, Stop> {
        let value = self.goal.form().covered_value();
        let implicant =
            |entry: &Entry| Implicant { cube: entry.cube, outputs: entry.outputs_with(value) };
        let given = self.function.entries.iter().map(implicant).filter(|it| it.outputs != 0);
        Pool::new(self.best.cover.iter().copied().chain(given), &mut self.outputs, self.budget)
    }

    /// A miss is nearly always among the first few tried, so it is worth looking past a limit.
    fn test_propagation(&mut self) -> Result<Propagation, Stop> {
        let cover = &self.best.cover;
        let inputs = self.outputs.inputs;
        let budget = self.budget;
        // Clauses settle the rows that did not matter, and then have primes of their own.
        match (self.outputs.are_one_relation(), &self.table, &self.primes) {
            (true, Some(table), _) => propagation::test(cover, table.iter(), inputs, budget),
            (true, _, Some(all)) => propagation::test(cover, all.iter().copied(), inputs, budget),
            (false, Some(_), _) => {
                let diagrams = &mut self.outputs.diagrams;
                let table = TablePrimes::of(diagrams.of(&mut cover.clone())?, diagrams);
                propagation::test(cover, table.iter(), inputs, budget)
            }
            (_, None, _) => {
                let diagrams = &mut self.diagrams_for_primes();
                let all = primes(diagrams.of(&mut cover.clone())?, diagrams, budget)?;
                propagation::test(cover, all.into_iter(), inputs, budget)
            }
        }
    }
}

fn bytes_of_an_answer(clauses: &[Implicant]) -> u64 {
    let bytes = |clause: &Implicant| BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.cube.width();
    clauses.iter().map(bytes).sum::<usize>() as u64
}

fn is_out_of_room(outcome: Result<(), Stop>) -> bool {
    matches!(outcome, Err(Stop::TableSize | Stop::Memory))
}

fn too_large(stop: Stop) -> Error {
    if stop == Stop::TableSize { Error::TooLarge } else { Error::Stopped(stop) }
}
