//! From a conflict to a lemma, and to the hints with which the checker confirms it.
//!
//! A literal is forced by the false literals of its reason. That holds for a clause of any need:
//! once it has forced anything, it has no open literal that could become false later.

use super::clauses::Clause;
use super::{Literal, Solver, Value};

/// The search for a literal's causes among those of the lemma goes no deeper than this, which
/// bounds its stack.
const MAX_DEPTH: u32 = 100;
/// The work of looking at a literal of a reason, and of raising a variable's activity.
const STEPS_PER_LITERAL: usize = 5;
const STEPS_PER_BUMP: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// Its value follows from the negation of the lemma.
    Implied,
    /// It was not found to follow.
    Independent,
}

/// Space that is used again for each conflict. Between conflicts nothing is marked.
#[derive(Default)]
pub(super) struct Analysis {
    /// For each variable.
    marks: Vec<Mark>,
    marked: Vec<Literal>,
}

impl Analysis {
    pub(super) fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    fn mark_of(&self, literal: Literal) -> Mark {
        self.marks[literal.variable() as usize]
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable() as usize] = mark;
        self.marked.push(literal);
    }

    fn clear(&mut self) {
        for literal in self.marked.drain(..) {
            self.marks[literal.variable() as usize] = Mark::None;
        }
    }
}

impl Solver {
    /// The lemma with one literal of the present level, as near to the conflict as can be: the
    /// first unique implication point. That literal comes first, and the others by falling level.
    pub(super) fn lemma_of(&mut self, conflict: Clause) -> Vec<Literal> {
        let mut lemma = Vec::new();
        let mut unresolved = 0;
        let mut place = self.trail.len();
        let mut clause = conflict;
        let point = loop {
            self.clauses.touch(clause);
            self.steps += STEPS_PER_LITERAL * self.clauses.literals(clause).len();
            for &cause in self.clauses.literals(clause) {
                if self.is_new_cause(cause) {
                    self.analysis.mark(cause, Mark::Implied);
                    self.order.bump(cause.variable());
                    self.steps += STEPS_PER_BUMP;
                    match self.origin(cause).level == self.level() {
                        true => unresolved += 1,
                        false => lemma.push(cause),
                    }
                }
            }
            place -= 1;
            while self.analysis.mark_of(self.trail[place]) == Mark::None {
                place -= 1;
            }
            unresolved -= 1;
            match self.origin(self.trail[place]).reason {
                Some(reason) if unresolved > 0 => clause = reason,
                _ => break !self.trail[place],
            }
        };
        let levels = lemma.iter().fold(0, |levels, &literal| levels | self.level_bit(literal));
        lemma.retain(|&literal| !self.has_implied_causes(literal, levels, 0));
        self.analysis.clear();
        lemma.push(point);
        lemma.sort_unstable_by_key(|&literal| std::cmp::Reverse(self.origin(literal).level));
        lemma
    }

    /// Whether a literal is forced by others of the lemma, at some remove, so that the lemma can
    /// do without it (Sörensson and Biere, 2009). That needs no level outside their `levels`.
    fn has_implied_causes(&mut self, literal: Literal, levels: u64, depth: u32) -> bool {
        let Some(reason) = self.origin(literal).reason else { return false };
        if depth == MAX_DEPTH || self.level_bit(literal) & levels == 0 {
            return false;
        }
        for place in 0..self.clauses.literals(reason).len() {
            self.steps += STEPS_PER_LITERAL;
            let cause = self.clauses.literals(reason)[place];
            if self.is_new_cause(cause) {
                let is_implied = self.has_implied_causes(cause, levels, depth + 1);
                let mark = if is_implied { Mark::Implied } else { Mark::Independent };
                self.analysis.mark(cause, mark);
            }
            if self.value(cause) == Value::False
                && self.analysis.mark_of(cause) == Mark::Independent
            {
                return false;
            }
        }
        true
    }

    /// Follows the reasons back from a conflict, as far as the literals of `lemma` and those that
    /// have no reason, which it adds to the lemma. Returns the numbers of the clauses on the way,
    /// each after those that force its literals.
    pub(super) fn trace(&mut self, conflict: Clause, lemma: &mut Vec<Literal>) -> Vec<u32> {
        lemma.iter().for_each(|&literal| self.analysis.mark(literal, Mark::Implied));
        let mut hints = Vec::new();
        // The clauses that are being read, each with the place that it has reached.
        let mut stack = vec![(conflict, 0)];
        while let Some((clause, place)) = stack.pop() {
            let unread = &self.clauses.literals(clause)[place..];
            let Some(offset) = unread.iter().position(|&cause| self.is_new_cause(cause)) else {
                self.steps += STEPS_PER_LITERAL * self.clauses.literals(clause).len();
                hints.push(self.clauses.number(clause));
                continue;
            };
            let cause = unread[offset];
            self.analysis.mark(cause, Mark::Implied);
            stack.push((clause, place + offset + 1));
            match self.origin(cause).reason {
                Some(reason) => stack.push((reason, 0)),
                None => lemma.push(cause),
            }
        }
        self.analysis.clear();
        hints
    }

    /// Whether a literal of a reason is false, though not for good, and has not been met yet.
    #[inline]
    fn is_new_cause(&self, literal: Literal) -> bool {
        self.analysis.mark_of(literal) == Mark::None
            && self.value(literal) == Value::False
            && self.origin(literal).level > 0
    }

    fn level_bit(&self, literal: Literal) -> u64 {
        1 << (self.origin(literal).level % u64::BITS)
    }
}
