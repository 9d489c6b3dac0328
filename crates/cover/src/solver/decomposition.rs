//! Finds the cheapest cover of a problem: presolves it, splits it, and searches each part.
//!
//! Parts share no column, so their covers unite and their bounds add. Searched together, the sizes
//! of their trees would multiply.
//!
//! The solver is recursive, and this is where it is entered again: a restart presolves and splits
//! what is left of a part, and the neighbourhood search solves a piece of one.

use hardnut_budget::{Effort, Stop};
use hardnut_proof::cover::{Part, Reduction};

use super::context::Context;
use super::greedy::greedy;
use super::incumbent::Incumbent;
use super::partial::Partial;
use super::presolve::{KEEPING_THE_OPTIMUM, presolve, split};
use super::problem::{Problem, Selection};
use super::search::Search;
use super::{sweep, table};

/// Each part first gets this many steps on one thread. That is enough for most, which then cost no
/// threads and hold no memory while the others are searched.
const FIRST_ROUND: u64 = 30_000_000;
/// Later rounds are short enough for the reports of progress to look alive.
const LATER_ROUNDS: u64 = 150_000_000;

/// What is known about the cheapest cover, in units.
pub(super) struct Optimum {
    pub(super) cover: Selection,
    /// No cover costs less.
    pub(super) bound: u64,
    /// The proof of that, which is whole only if the context asks for one.
    pub(super) reductions: Vec<Reduction>,
    pub(super) parts: Vec<Part>,
}

impl Optimum {
    /// Adds the result of one more part.
    fn add(&mut self, (cover, bound, proof): (Selection, u64, Option<Part>)) {
        debug_assert!(bound <= cover.cost, "a lower bound is above a cover");
        self.cover.cost += cover.cost;
        self.cover.candidates.extend(cover.candidates);
        self.bound += bound;
        self.parts.extend(proof);
    }
}

/// Searches a problem that has a cover, until the bound reaches the best cover's cost or `cutoff`.
///
/// It starts from the candidates of `hint`, which ascend. It tells `report` the bound and that cost
/// as it goes. There is no result after an early stop.
pub(super) fn optimum(
    problem: Problem,
    cutoff: u64,
    hint: &[u32],
    context: &Context,
    effort: &mut Effort,
    report: impl Fn(u64, u64),
) -> Option<Optimum> {
    let mut decomposition =
        Presolved::of(problem, context, effort)?.start(cutoff, hint, context, effort)?;
    while !decomposition.is_done() && context.steps_left(effort) > 0 {
        let (bound, cost) = decomposition.range();
        report(bound, cost);
        // A limit on steps is meant to give the same result each time.
        let threads = if context.step_limit.is_some() { 1 } else { context.budget.threads() };
        decomposition.advance(LATER_ROUNDS, threads, effort);
        if !decomposition.is_done() && context.is_time_to_finish(decomposition.matrix_bytes()) {
            effort.halt(Stop::Time);
        }
    }
    Some(decomposition.finish())
}

/// What presolving leaves of a problem.
pub(super) struct Presolved {
    /// Who was taken before or by presolving. The parts have taken nobody.
    taken: Selection,
    reductions: Vec<Reduction>,
    /// Smallest first.
    parts: Vec<Problem>,
}

impl Presolved {
    /// The problem must have a cover. There is no result after an early stop.
    pub(super) fn of(problem: Problem, context: &Context, effort: &mut Effort) -> Option<Self> {
        let time_to_hand_over = context.time_to_hand_over(&problem);
        let (mut problem, reductions) = presolve(problem, KEEPING_THE_OPTIMUM, effort);
        let taken = std::mem::take(&mut problem.taken);
        let parts = match effort.stop() {
            Some(_) if !context.can_spare(time_to_hand_over) => return None,
            // A greedy cover gains nothing from parts.
            Some(_) if problem.row_count() > 0 => vec![problem],
            _ => split(problem),
        };
        Some(Self { taken, reductions, parts })
    }

    pub(super) fn most_rows(&self) -> usize {
        self.parts.iter().map(Problem::row_count).max().unwrap_or(0)
    }

    /// Gives each part its first round, from a cover with those of `hint` (ascending) that it has.
    pub(super) fn start(
        self,
        cutoff: u64,
        hint: &[u32],
        context: &Context,
        effort: &mut Effort,
    ) -> Option<Decomposition> {
        debug_assert!(hint.is_sorted());
        let Self { taken, reductions, parts } = self;
        let mut done = Optimum { bound: taken.cost, cover: taken, reductions, parts: Vec::new() };
        let mut searches = Vec::new();
        for part in parts {
            if part.row_count() >= sweep::FEWEST_ROWS
                && let Some((cover, proof)) = sweep::cheapest_cover(&part, context.scale, effort)
            {
                done.add((cover, proof.bound, context.proof.then_some(proof)));
                continue;
            }
            let (cover, is_cheapest) = first_cover(&part, hint, effort)?;
            if is_cheapest && !context.proof {
                let cost = cover.cost;
                done.add((cover, cost, None));
                continue;
            }
            if effort.stop().is_some() {
                done.add((cover, 0, None));
                continue;
            }
            // The parts that are done cost at least their bound, which leaves this one the rest.
            let incumbent = Incumbent::new(cover, cutoff.saturating_sub(done.bound));
            let mut search = Search::new(part, incumbent, context, effort);
            search.advance(FIRST_ROUND, 1, effort);
            if search.is_done() { done.add(search.finish()) } else { searches.push(search) }
        }
        Some(Decomposition { done, searches, cutoff })
    }
}

/// The searches of a problem's parts, which take turns.
pub(super) struct Decomposition {
    /// The sum of what presolving took and of the searches that have ended.
    done: Optimum,
    /// The searches that go on.
    searches: Vec<Search>,
    /// A bound that reaches this is enough.
    cutoff: u64,
}

impl Decomposition {
    /// The lower bound, and the cost of the best cover.
    pub(super) fn range(&self) -> (u64, u64) {
        let add = |sum: (u64, u64), (bound, cost)| (sum.0 + bound, sum.1 + cost);
        self.searches.iter().map(Search::range).fold((self.done.bound, self.done.cover.cost), add)
    }

    pub(super) fn is_done(&self) -> bool {
        self.searches.is_empty() || self.range().0 >= self.cutoff
    }

    /// What is leased for the matrices of the parts, and for the threads' copies of them.
    pub(super) fn matrix_bytes(&self) -> u64 {
        self.searches.iter().map(Search::matrix_bytes).sum()
    }

    /// Shares about `steps` steps of each of `threads` threads among the parts.
    pub(super) fn advance(&mut self, steps: u64, threads: usize, effort: &mut Effort) {
        let round = (steps / self.searches.len().max(1) as u64).max(FIRST_ROUND);
        self.searches.iter_mut().for_each(|search| search.advance(round, threads, effort));
        let ended = self.searches.extract_if(.., |search| search.is_done());
        ended.for_each(|search| self.done.add(search.finish()));
    }

    pub(super) fn finish(mut self) -> Optimum {
        self.searches.into_iter().for_each(|search| self.done.add(search.finish()));
        self.done
    }
}

/// A cover, and whether it is known to be the cheapest. The table gives no proof, so a part that
/// needs one is searched all the same.
fn first_cover(part: &Problem, hint: &[u32], effort: &mut Effort) -> Option<(Selection, bool)> {
    let nothing = Partial::new(part);
    let cheapest = table::is_small(part).then(|| table::cheapest_cover(part, effort)).flatten();
    let is_cheapest = cheapest.is_some();
    let picks = cheapest.or_else(|| {
        let hinted = (0..).zip(&part.candidates).filter(|(_, one)| hint.binary_search(one).is_ok());
        let seed = hinted.map(|(column, _)| column).collect();
        greedy(part, &nothing, seed, &vec![0.0; part.row_count()], effort)
    });
    Some((nothing.selection(part, &picks?), is_cheapest))
}
