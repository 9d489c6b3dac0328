//! A SAT solver by conflict-driven clause learning (Marques-Silva and Sakallah, 1996), which finds
//! cores and says why each lemma holds.
//!
//! | Step | Where |
//! |---|---|
//! | Assume, decide, restart | [`search`] |
//! | Choose the variable to decide | [`order`] |
//! | Find what the clauses then force | [`propagation`] |
//! | Turn a conflict into a lemma, with its hints | [`analysis`] |
//! | Store the clauses, and forget the worse lemmas | [`clauses`] |
//! | Keep the lemmas that the proof needs | [`log`] |
//!
//! It differs from a general solver in two ways, both for the sake of thousands of quick calls. All
//! assumptions share decision level 1, so a restart keeps them. And a call decides only the
//! variables of its *scope*: in a covering problem any other may simply be true.

mod analysis;
mod clauses;
mod log;
mod order;
mod propagation;
mod search;
#[cfg(test)]
mod tests;

use hardnut_proof::cover::Step;

use self::analysis::Analysis;
use self::clauses::{Clause, Clauses, Watcher};
use self::log::Log;
use self::order::Order;
use self::search::Schedule;
pub(super) use self::search::{Core, Outcome};

pub(super) type Variable = u32;

/// A variable or its negation, numbered as in the certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn of(variable: Variable) -> Self {
        Self(2 * variable)
    }

    fn variable(self) -> Variable {
        self.0 / 2
    }

    fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Open,
    True,
    False,
}

/// How a variable came by its value.
#[derive(Clone, Copy, Debug)]
struct Origin {
    level: u32,
    /// The clause that forced it, if any did. At level 0 this is of no use, and may be stale.
    reason: Option<Clause>,
}

/// The level of the assumptions. Level 0 has what is always true.
const ASSUMED: u32 = 1;

/// Some clauses that all variables satisfy by being true, and the search for other models.
pub(super) struct Solver {
    clauses: Clauses,
    /// For each literal, the clauses of need 1 that have it in one of their first two places.
    watchers: Vec<Vec<Watcher>>,
    /// For each literal, all the clauses of a higher need that have it.
    tallies: Vec<Vec<Clause>>,
    /// For each literal.
    values: Vec<Value>,
    /// For each variable that has a value.
    origins: Vec<Origin>,
    /// For each variable that is true at level 0, the number of the lemma that says so.
    units: Vec<u32>,
    /// The true literals, oldest first. The consequences of the first `propagated` are on it too.
    trail: Vec<Literal>,
    propagated: usize,
    /// Where on the trail each level above 0 starts.
    level_starts: Vec<usize>,
    /// The variables that the present call assumes to be false.
    assumptions: Vec<Variable>,
    order: Order,
    analysis: Analysis,
    schedule: Schedule,
    log: Log,
    /// The work that has not been reported yet.
    steps: usize,
}

impl Solver {
    pub(super) fn new(wants_proof: bool) -> Self {
        Self {
            clauses: Clauses::default(),
            watchers: Vec::new(),
            tallies: Vec::new(),
            values: Vec::new(),
            origins: Vec::new(),
            units: Vec::new(),
            trail: Vec::new(),
            propagated: 0,
            level_starts: Vec::new(),
            assumptions: Vec::new(),
            order: Order::default(),
            analysis: Analysis::default(),
            schedule: Schedule::default(),
            log: Log::new(wants_proof),
            steps: 0,
        }
    }

    pub(super) fn add_variable(&mut self) -> Variable {
        self.watchers.extend([Vec::new(), Vec::new()]);
        self.tallies.extend([Vec::new(), Vec::new()]);
        self.values.extend([Value::Open; 2]);
        self.origins.push(Origin { level: 0, reason: None });
        self.units.push(0);
        self.order.add_variable();
        self.analysis.add_variable();
        self.origins.len() as Variable - 1
    }

    /// Adds a clause that the checker writes for itself: at least `need` of the `literals` hold.
    /// What it forces is found by the next call, so that no lemma comes between such clauses.
    pub(super) fn add_axiom(&mut self, literals: &[Literal], need: u32) {
        debug_assert!(need > 0 && literals.len() >= need as usize);
        self.backtrack(0);
        let number = self.log.skip_axiom();
        self.clauses.add_axiom(literals, need, number);
        self.steps += 50 + 5 * literals.len();
    }

    /// Puts a step other than a lemma into the proof.
    pub(super) fn record(&mut self, step: Step) {
        self.log.push(step);
    }

    /// Whether a variable is true in the model that the last call found.
    pub(super) fn is_true_in_model(&self, variable: Variable) -> bool {
        self.value(Literal::of(variable)) != Value::False
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        const BYTES_PER_VARIABLE: usize = 200;
        BYTES_PER_VARIABLE * self.origins.len() + self.clauses.bytes() + self.log.bytes()
    }

    pub(super) fn bytes_of_proof(&self) -> usize {
        self.log.bytes()
    }

    /// The steps of the proof, without the lemmas that no core needs.
    pub(super) fn into_proof(self) -> Vec<Step> {
        self.log.into_steps()
    }

    #[inline]
    fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable() as usize]
    }
}
