//! Core-guided search (OLL: Andres, Kaufmann, Matheis and Schaub, 2012), for sparse problems.
//!
//! It assumes that no variable with a weight is true, and asks the [`sat`] solver why that cannot
//! be. The reason is a *core*: variables of which one must be true. Paying for that one raises the
//! bound, and a counter in the [`objective`] charges for any more. Once the assumptions can hold,
//! their model is a cover that costs just the bound.
//!
//! Each core makes later ones harder by as much as it is large, so all depends on finding the small
//! ones first. The [`plain_cores`] need no search. The others are sought in [`windows`] that grow
//! from a few columns to the whole problem, and each is made minimal by [`shrinking`]. The counters
//! then come to describe compact regions, about which short lemmas can be learned.

mod objective;
mod plain_cores;
mod sat;
mod shrinking;
mod windows;

use hardnut_budget::Effort;
use hardnut_proof::cover::Record;

use self::objective::Objective;
use self::sat::{Core, Literal, Outcome, Solver, Variable};
use self::shrinking::Shrinking;
use self::windows::Windows;
use super::incumbent::Incumbent;
use super::partial::Partial;
use super::problem::Problem;

/// Where most rows have more holders than this, every core is large, and little is learned.
const MAX_USUAL_HOLDERS: usize = 12;
/// A counter has clauses for the square of its row's need.
const MAX_NEED: u32 = 8;
/// A new output gets this many conflicts to show that it is a core all by itself.
const CONFLICTS_PER_OUTPUT: u64 = 1000;
/// The work of listing a variable for a call.
const STEPS_PER_VARIABLE: usize = 20;

/// The clauses of a problem, and what has been paid of its cost.
struct Formula {
    solver: Solver,
    objective: Objective,
}

impl Formula {
    /// Begins to ask whether all of these variables can be false.
    fn ask(&mut self, assumptions: Vec<Variable>, conflicts: u64, effort: &mut Effort) {
        let scope = self.objective.below(&assumptions);
        effort.spend(STEPS_PER_VARIABLE * (assumptions.len() + scope.len()));
        self.solver.ask(assumptions, scope, conflicts);
    }

    fn pay(&mut self, core: &Core) {
        self.objective.pay(&core.variables, 1, core.lemma, &mut self.solver);
    }

    fn raise(&mut self) -> Vec<Variable> {
        self.objective.raise(&mut self.solver)
    }
}

/// The question that the SAT solver has been asked.
enum Task {
    /// Is there a core in the present window?
    Window,
    /// Can a core do without one of its variables?
    Shrink(Shrinking),
    /// Is a new output true in any case? These others are still to be asked about.
    Probe(Vec<Variable>),
    /// None: the bound is the cost of a cover, or there was a stop before the first.
    Done,
}

/// A search that can be resumed. Its methods must be given the problem that it began with.
pub(super) struct CoreSearch {
    formula: Formula,
    windows: Windows,
    task: Task,
}

impl CoreSearch {
    /// Whether the problem is sparse enough for cores to be worth a try.
    pub(super) fn suits(problem: &Problem) -> bool {
        let short_rows = problem.rows().iter().filter(|row| row.len() <= MAX_USUAL_HOLDERS);
        2 * short_rows.count() > problem.row_count()
            && problem.needs.iter().all(|&need| need <= MAX_NEED)
    }

    /// About how much memory a new search takes.
    pub(super) fn first_bytes(problem: &Problem) -> usize {
        const BYTES_PER_COLUMN: usize = 1000;
        BYTES_PER_COLUMN * problem.column_count() + 3 * problem.bytes()
    }

    /// The problem has a cover and has taken nobody. Each column holds a row, and has a cost.
    pub(super) fn new(problem: &Problem, wants_proof: bool, effort: &mut Effort) -> Self {
        debug_assert!(problem.taken.cost == 0 && !problem.costs.contains(&0));
        let mut solver = Solver::new(wants_proof);
        let objective = Objective::new(&problem.costs, &mut solver);
        for (row, &need) in problem.rows().iter().zip(&problem.needs) {
            solver.add_axiom(&Vec::from_iter(row.iter().copied().map(Literal::of)), need);
        }
        let mut formula = Formula { solver, objective };
        plain_cores::pay(problem, &mut formula, effort);
        let windows = Windows::new(problem);
        let mut search = Self { formula, windows, task: Task::Done };
        if effort.stop().is_none() {
            search.task = search.next_window(problem, effort);
        }
        search
    }

    /// No cover costs less.
    pub(super) fn bound(&self) -> u64 {
        self.formula.objective.bound()
    }

    pub(super) fn bytes(&self) -> usize {
        self.formula.solver.bytes() + self.formula.objective.bytes()
    }

    pub(super) fn bytes_of_proof(&self) -> usize {
        self.formula.solver.bytes_of_proof()
    }

    /// Searches until the turn is over, or the bound reaches the cutoff.
    pub(super) fn advance(
        &mut self,
        problem: &Problem,
        incumbent: &Incumbent,
        effort: &mut Effort,
    ) {
        while !effort.turn_is_over() && self.bound() < incumbent.cutoff() {
            let Some(outcome) = self.formula.solver.answer(effort) else { return };
            self.task = match (std::mem::replace(&mut self.task, Task::Done), outcome) {
                (Task::Window, Outcome::Core(core)) => {
                    let shrinking = Shrinking::new(core, &mut self.formula);
                    self.shrink(shrinking, effort)
                }
                (Task::Window, _) if self.windows.has_assumed_all() => {
                    self.offer_model(problem, incumbent);
                    Task::Done
                }
                (Task::Window, _) => self.next_window(problem, effort),
                (Task::Shrink(mut shrinking), outcome) => {
                    shrinking.heed(outcome);
                    self.shrink(shrinking, effort)
                }
                (Task::Probe(outputs), outcome) => {
                    if let Outcome::Core(core) = outcome {
                        self.formula.pay(&core);
                    }
                    self.probe(outputs, problem, effort)
                }
                (Task::Done, _) => unreachable!("the bound has reached the cutoff"),
            };
        }
    }

    /// The proof of its bound, if one was wanted.
    pub(super) fn into_proof(self) -> Vec<Record> {
        vec![Record::Cores(self.formula.solver.into_proof())]
    }

    fn search_window(&mut self, effort: &mut Effort) -> Task {
        let assumptions = self.formula.objective.above(self.windows.columns());
        self.formula.ask(assumptions, u64::MAX, effort);
        Task::Window
    }

    /// New counters get their outputs only after a sweep. So the cores of one sweep are disjoint,
    /// and no region swallows its neighbours before they have grown too.
    fn next_window(&mut self, problem: &Problem, effort: &mut Effort) -> Task {
        if self.windows.move_on(problem, effort) {
            return self.search_window(effort);
        }
        self.probe(Vec::new(), problem, effort)
    }

    fn shrink(&mut self, mut shrinking: Shrinking, effort: &mut Effort) -> Task {
        if shrinking.ask(&mut self.formula, effort) {
            return Task::Shrink(shrinking);
        }
        self.formula.pay(shrinking.core());
        self.windows.note_core();
        self.search_window(effort)
    }

    /// Asks about the next of the `outputs`. Those that are cores call for further ones. When no
    /// counter is due any more, the next sweep begins.
    fn probe(
        &mut self,
        mut outputs: Vec<Variable>,
        problem: &Problem,
        effort: &mut Effort,
    ) -> Task {
        if outputs.is_empty() {
            outputs = self.formula.raise();
        }
        if let Some(output) = outputs.pop() {
            self.formula.ask(vec![output], CONFLICTS_PER_OUTPUT, effort);
            return Task::Probe(outputs);
        }
        self.windows.start_sweep(effort);
        self.next_window(problem, effort)
    }

    fn offer_model(&self, problem: &Problem, incumbent: &Incumbent) {
        let columns = 0..problem.column_count() as u32;
        let picks = Vec::from_iter(columns.filter(|&it| self.formula.solver.is_true_in_model(it)));
        let cover = Partial::new(problem).selection(problem, &picks);
        debug_assert_eq!(cover.cost, self.bound());
        incumbent.offer(cover);
    }
}
