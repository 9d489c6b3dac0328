//! Unit propagation, with two watched literals for each clause (Moskewicz and others, 2001).

use super::clauses::{Clause, Watcher};
use super::{Literal, Origin, Solver, Value};

/// The work of giving a literal its value and taking it back, of meeting a watcher, and of reading
/// its clause.
const STEPS_PER_LITERAL: usize = 25;
const STEPS_PER_WATCHER: usize = 2;
const STEPS_PER_CLAUSE: usize = 15;

impl Solver {
    /// Makes an open literal true.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Option<Clause>) {
        debug_assert_eq!(self.value(literal), Value::Open);
        let level = self.level();
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.origins[literal.variable() as usize] = Origin { level, reason };
        self.trail.push(literal);
        if level == 0
            && let Some(reason) = reason
        {
            self.record_unit(literal, reason);
        }
    }

    /// The checker remembers each lemma of one literal, so later hints can leave it out.
    #[cold]
    fn record_unit(&mut self, literal: Literal, reason: Clause) {
        let number = self.log.learn(&[literal], vec![self.clauses.number(reason)]);
        self.units[literal.variable() as usize] = number;
    }

    /// Takes back every level above this one.
    pub(super) fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for literal in self.trail.drain(start..) {
            self.values[literal.index()] = Value::Open;
            self.values[(!literal).index()] = Value::Open;
            self.order.reopen(literal);
        }
        self.propagated = start;
        self.level_starts.truncate(level as usize);
    }

    /// Draws all consequences of the trail, and returns a clause that falls short if there is one.
    pub(super) fn propagate(&mut self) -> Option<Clause> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let conflict = self.visit_watchers(!literal).or_else(|| self.visit_tallies(!literal));
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Each clause that watches the `failed` literal finds another that is not false, or else
    /// forces the other one that it watches.
    #[inline]
    fn visit_watchers(&mut self, failed: Literal) -> Option<Clause> {
        let mut watchers = std::mem::take(&mut self.watchers[failed.index()]);
        self.steps += STEPS_PER_LITERAL + STEPS_PER_WATCHER * watchers.len();
        let mut kept = 0;
        let mut seen = 0;
        let mut conflict = None;
        while let Some(&Watcher { blocker, clause }) = watchers.get(seen) {
            seen += 1;
            if self.value(blocker) == Value::True {
                watchers[kept] = Watcher { blocker, clause };
                kept += 1;
                continue;
            }
            self.steps += STEPS_PER_CLAUSE;
            let literals = self.clauses.literals_mut(clause);
            let other = Literal(literals[0].0 ^ literals[1].0 ^ failed.0);
            let watcher = Watcher { blocker: other, clause };
            let value = self.values[other.index()];
            let is_open = |literal: &Literal| self.values[literal.index()] != Value::False;
            if value != Value::True
                && let Some(place) = literals[2..].iter().position(is_open)
            {
                literals[0] = other;
                literals[1] = std::mem::replace(&mut literals[2 + place], failed);
                self.watchers[literals[1].index()].push(watcher);
                continue;
            }
            watchers[kept] = watcher;
            kept += 1;
            match value {
                Value::True => {}
                Value::Open => self.assign(other, Some(clause)),
                Value::False => {
                    conflict = Some(clause);
                    break;
                }
            }
        }
        watchers.drain(kept..seen);
        self.watchers[failed.index()] = watchers;
        conflict
    }

    #[inline]
    fn visit_tallies(&mut self, failed: Literal) -> Option<Clause> {
        for place in 0..self.tallies[failed.index()].len() {
            let clause = self.tallies[failed.index()][place];
            if !self.tally(clause) {
                return Some(clause);
            }
        }
        None
    }

    /// Returns whether a clause can still hold, and forces its literals if it has none to spare.
    pub(super) fn tally(&mut self, clause: Clause) -> bool {
        let literals = self.clauses.literals(clause);
        let length = literals.len();
        let left = literals.iter().filter(|&&literal| self.value(literal) != Value::False).count();
        self.steps += STEPS_PER_CLAUSE + length;
        if left == self.clauses.need(clause) {
            for place in 0..length {
                let literal = self.clauses.literals(clause)[place];
                if self.value(literal) == Value::Open {
                    self.assign(literal, Some(clause));
                }
            }
        }
        left >= self.clauses.need(clause)
    }
}
