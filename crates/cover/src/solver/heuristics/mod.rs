//! Primal heuristics: ways to find good covers, which prove nothing.
//!
//! | Method | What it changes at a time | What it relies on |
//! |---|---|---|
//! | [`swaps`] | One member for another | Equal costs, and needs of one |
//! | [`row_weighting`] | One column | Very many cheap steps |
//! | [`dive`] | Most of the cover | Duals that tell good columns from bad |
//! | [`neighbourhood`] | Some related members | Small pieces being easy to solve exactly |
//!
//! Which works best depends on the problem, and is not known beforehand. So they take turns, and
//! the last one to succeed gets twice its usual time.

mod dive;
mod index_set;
pub(super) mod neighbourhood;
mod row_weighting;
mod scored_set;
mod swaps;

use fastrand::Rng;
use hardnut_budget::Effort;

use self::dive::Dive;
use self::neighbourhood::NeighbourhoodSearch;
use self::row_weighting::RowWeighting;
use self::swaps::Swaps;
use super::bounds::pricing::Pricing;
use super::greedy::greedy;
use super::incumbent::Incumbent;
use super::partial::Partial;
use super::problem::Problem;
use super::tree::Tree;

/// The local search suits easy problems best, so it has this many steps before the others start.
const HEAD_START: u64 = 30_000_000;
/// A *walk* is one run of the local search. Each lasts this many steps, plus half of all those
/// before it: short walks try several cores, and long ones get far.
const FIRST_WALK: u64 = 20_000_000;
/// The cores of successive walks have this many spare columns for each row. A small core is quick
/// to search, and a large one is likelier to hold the optimum.
const SPARE_COLUMNS: [u32; 3] = [4, 8, 2];
/// Where swaps suit the problem they are the likeliest to succeed, and have this many times the
/// steps of another method.
const SHARE_OF_THE_SWAPS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Swaps,
    Walk,
    Dive,
    Neighbourhood,
}

/// One thread's heuristics for one problem, which take turns.
pub(super) struct Heuristics {
    rng: Rng,
    /// The steps that each method is charged with. The least charged goes next.
    charges: [(u64, Method); 4],
    last_winner: Method,
    swaps: Option<Swaps>,
    walk: Option<RowWeighting>,
    /// How many walks have begun, and the steps of them all.
    walks: usize,
    steps_walked: u64,
    /// The value of `steps_walked` at which the next walk begins.
    end_of_walk: u64,
    dive: Option<Dive>,
    neighbourhood: NeighbourhoodSearch,
}

impl Heuristics {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            charges: [
                (0, Method::Swaps),
                (0, Method::Walk),
                (HEAD_START, Method::Dive),
                (HEAD_START, Method::Neighbourhood),
            ],
            last_winner: Method::Walk,
            swaps: None,
            walk: None,
            walks: 0,
            steps_walked: 0,
            end_of_walk: 0,
            dive: None,
            neighbourhood: NeighbourhoodSearch::new(),
        }
    }

    /// Looks for a better cover for one turn, guided by the best duals that are known.
    pub(super) fn advance(&mut self, tree: &Tree, effort: &mut Effort) {
        let problem = tree.problem();
        let duals = &tree.root_duals();
        let best = &tree.incumbent;
        let start = effort.spent();
        let cutoff = best.cutoff();
        let method = self.next_method(tree, effort);
        match (method, &mut self.swaps) {
            (Method::Swaps, Some(swaps)) => swaps.advance(problem, best, &mut self.rng, effort),
            (Method::Swaps | Method::Walk, _) => self.walk(problem, duals, best, effort),
            (Method::Dive, _) => self.dive(problem, duals, best, effort),
            (Method::Neighbourhood, _) => self.neighbourhood.advance(tree, &mut self.rng, effort),
        }
        if best.cutoff() < cutoff {
            self.last_winner = method;
        }
        let share = if method == Method::Swaps { SHARE_OF_THE_SWAPS } else { 1 };
        let share = if method == self.last_winner { 2 * share } else { share };
        self.charges[0].0 += (effort.spent() - start) / share;
    }

    /// The least charged, which it puts first. Swaps that cannot start are never chosen again.
    fn next_method(&mut self, tree: &Tree, effort: &mut Effort) -> Method {
        self.charges.sort_by_key(|&(charge, _)| charge);
        if self.charges[0].1 == Method::Swaps && self.swaps.is_none() {
            self.swaps = Swaps::of(tree.problem(), &tree.context.budget, effort);
            if self.swaps.is_none() {
                self.charges[0].0 = u64::MAX;
                self.charges.rotate_left(1);
            }
        }
        self.charges[0].1
    }

    fn walk(&mut self, problem: &Problem, duals: &[f64], best: &Incumbent, effort: &mut Effort) {
        if self.steps_walked >= self.end_of_walk {
            self.end_of_walk = self.steps_walked + self.steps_walked / 2 + FIRST_WALK;
            let spare = SPARE_COLUMNS[self.walks % SPARE_COLUMNS.len()];
            // A fresh start explores, but in a large problem it is slow to catch up.
            let seed = if self.walks % 2 == 1 { best.cover().candidates } else { Vec::new() };
            self.walk = start_walk(problem, duals, spare, &seed, best.cutoff(), effort);
            self.walks += 1;
        }
        if let Some(walk) = &mut self.walk {
            let start = effort.spent();
            walk.advance(best, &mut self.rng, effort);
            self.steps_walked += effort.spent() - start;
        }
    }

    fn dive(&mut self, problem: &Problem, duals: &[f64], best: &Incumbent, effort: &mut Effort) {
        let dive = self.dive.get_or_insert_with(|| {
            effort.spend(3 * problem.size());
            Dive::refining(problem, &best.cover(), duals, &mut self.rng)
        });
        if !dive.advance(best, &mut self.rng, effort) {
            self.dive = None;
        }
    }
}

/// A local search among the best-priced columns, without those that cannot be below the cutoff.
/// It starts from a greedy cover with the candidates of `seed`. After a stop there is none.
fn start_walk(
    problem: &Problem,
    duals: &[f64],
    spare: u32,
    seed: &[u32],
    cutoff: u64,
    effort: &mut Effort,
) -> Option<RowWeighting> {
    let nothing = Partial::new(problem);
    let mut pricing = Pricing::new(problem, &nothing, duals, effort);
    // These stay whatever their reduced costs, so that the core has a cover.
    let needed = pricing.core(problem, &nothing, 0, effort);
    effort.unless_stopped()?;
    // Reduced-cost fixing, in floating point, which is good enough for a heuristic.
    let gap = cutoff as f64 - 1.0 - pricing.bound;
    pricing
        .reduced
        .retain(|(column, reduced)| *reduced <= gap || needed.binary_search(column).is_ok());
    let mut columns = pricing.core(problem, &nothing, spare, effort);
    effort.unless_stopped()?;
    columns.extend(problem.columns_of(seed));
    columns.sort_unstable();
    columns.dedup();
    let core = nothing.with_columns(problem, &columns);
    let start = greedy(&core, &Partial::new(&core), core.columns_of(seed), duals, effort);
    effort.unless_stopped()?;
    RowWeighting::new(core, &start.unwrap_or_default(), duals, effort)
}
