//! One call of the solver: a model in which some variables are false, or a core of them.

use hardnut_budget::Effort;

use super::clauses::Clause;
use super::{ASSUMED, Literal, Solver, Value, Variable};

/// The search restarts after this many conflicts times the next term of the sequence 1, 1, 2, 1, 1,
/// 2, 4, … (Luby, Sinclair and Zuckerman, 1993).
const CONFLICTS_PER_RESTART: u64 = 100;
/// Lemmas are cleared out after this many conflicts, and then after a few more each time: they
/// slow propagation, but a longer search needs more of them.
const CONFLICTS_BEFORE_CLEARING: u64 = 2000;
const MORE_CONFLICTS_EACH_TIME: u64 = 100;
/// The work of taking a variable from the heap and putting it back, and of storing a lemma.
const STEPS_PER_CHOICE: usize = 40;
const STEPS_PER_LEMMA: usize = 500;

/// Variables of which one must be true.
#[derive(Clone, Debug)]
pub(in crate::solver::cores) struct Core {
    pub(in crate::solver::cores) variables: Vec<Variable>,
    /// The number of the lemma that says so, with the variables in this order.
    pub(in crate::solver::cores) lemma: u32,
}

#[derive(Debug)]
pub(in crate::solver::cores) enum Outcome {
    /// The scope has values that break no clause.
    Model,
    /// These assumptions cannot all hold.
    Core(Core),
    /// It has met as many conflicts as it was allowed.
    GaveUp,
}

/// When to restart, to clear out and to give up, by the count of conflicts.
#[derive(Default)]
pub(super) struct Schedule {
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    clear_outs: u64,
    last_clear_out: u64,
    end_of_call: u64,
}

impl Solver {
    /// Begins a call in which the `assumptions` are false and only the `scope` is decided, and
    /// which gives up after so many `conflicts`.
    pub(in crate::solver::cores) fn ask(
        &mut self,
        assumptions: Vec<Variable>,
        scope: Vec<Variable>,
        conflicts: u64,
    ) {
        self.backtrack(0);
        self.watch_newcomers();
        self.steps += STEPS_PER_CHOICE * scope.len();
        self.assumptions = assumptions;
        self.order.set_scope(scope);
        self.schedule.end_of_call = self.schedule.conflicts.saturating_add(conflicts);
        self.schedule.restarts = 0;
        self.schedule.plan_restart();
    }

    /// Goes on with the call. There is no outcome yet if the turn ends first.
    pub(in crate::solver::cores) fn answer(&mut self, effort: &mut Effort) -> Option<Outcome> {
        let outcome = self.search(effort);
        effort.spend(std::mem::take(&mut self.steps));
        outcome
    }

    fn search(&mut self, effort: &mut Effort) -> Option<Outcome> {
        loop {
            if let Some(conflict) = self.propagate() {
                debug_assert!(self.level() > 0, "all variables can be true");
                if self.level() == ASSUMED {
                    return Some(Outcome::Core(self.core_of(conflict, Vec::new())));
                }
                self.learn_from(conflict);
                effort.spend(std::mem::take(&mut self.steps));
                if self.schedule.conflicts >= self.schedule.end_of_call {
                    return Some(Outcome::GaveUp);
                }
                if effort.turn_is_over() {
                    return None;
                }
            } else if self.level() == 0 {
                if let Some(core) = self.assume() {
                    return Some(Outcome::Core(core));
                }
            } else if self.schedule.take_clear_out() {
                self.clear_out();
            } else if self.schedule.conflicts >= self.schedule.next_restart {
                self.schedule.plan_restart();
                self.backtrack(ASSUMED);
            } else if !self.decide() {
                return Some(Outcome::Model);
            }
        }
    }

    /// Makes the assumptions one by one, so that a core ends with the first that fails.
    fn assume(&mut self) -> Option<Core> {
        self.level_starts.push(self.trail.len());
        for place in 0..self.assumptions.len() {
            let variable = self.assumptions[place];
            let literal = Literal::of(variable);
            match self.value(literal) {
                Value::False => {}
                Value::Open => self.assign(!literal, None),
                Value::True => {
                    let origin = self.origin(literal);
                    return Some(match origin.reason.filter(|_| origin.level > 0) {
                        Some(reason) => self.core_of(reason, vec![literal]),
                        None => {
                            Core { variables: vec![variable], lemma: self.units[variable as usize] }
                        }
                    });
                }
            }
            if let Some(conflict) = self.propagate() {
                return Some(self.core_of(conflict, Vec::new()));
            }
        }
        None
    }

    /// The assumptions that make a clause fall short, together with those of `lemma`.
    fn core_of(&mut self, conflict: Clause, mut lemma: Vec<Literal>) -> Core {
        let hints = self.trace(conflict, &mut lemma);
        debug_assert!(lemma.iter().all(|literal| literal.is_positive()));
        let variables = lemma.iter().map(|literal| literal.variable()).collect();
        Core { variables, lemma: self.log.learn_core(&lemma, hints) }
    }

    /// Returns false if the whole scope has its values.
    fn decide(&mut self) -> bool {
        while let Some(literal) = self.order.pop() {
            self.steps += STEPS_PER_CHOICE;
            if self.value(literal) == Value::Open {
                self.level_starts.push(self.trail.len());
                self.assign(literal, None);
                return true;
            }
        }
        false
    }

    /// Learns a lemma, and goes back to the level at which it forces its first literal.
    fn learn_from(&mut self, conflict: Clause) {
        let mut lemma = self.lemma_of(conflict);
        let hints =
            if self.log.is_wanted() { self.trace(conflict, &mut lemma) } else { Vec::new() };
        let number = self.log.learn(&lemma, hints);
        let level_of = |literal: &Literal| self.origin(*literal).level;
        let glue = lemma.chunk_by(|one, next| level_of(one) == level_of(next)).count() as u32;
        self.backtrack(lemma.get(1).map_or(0, level_of));
        if let [unit] = lemma[..] {
            self.units[unit.variable() as usize] = number;
            self.assign(unit, None);
        } else {
            let clause = self.clauses.add_lemma(&lemma, glue, number);
            self.watch(clause);
            self.assign(lemma[0], Some(clause));
        }
        self.order.age();
        self.schedule.conflicts += 1;
        self.steps += STEPS_PER_LEMMA;
    }
}

impl Schedule {
    fn plan_restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + CONFLICTS_PER_RESTART * luby(self.restarts);
    }

    /// Whether a clear-out is due, which then counts as done.
    fn take_clear_out(&mut self) -> bool {
        let interval = CONFLICTS_BEFORE_CLEARING + MORE_CONFLICTS_EACH_TIME * self.clear_outs;
        let is_due = self.conflicts >= self.last_clear_out + interval;
        if is_due {
            self.clear_outs += 1;
            self.last_clear_out = self.conflicts;
        }
        is_due
    }
}

/// Counted from 1. The terms up to 2ᵏ − 1 are those up to 2ᵏ⁻¹ − 1, twice, and then 2ᵏ⁻¹.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index == 2 * power - 1 { power } else { luby(index - (power - 1)) }
}
