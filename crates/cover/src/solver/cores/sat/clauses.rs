//! The clauses, stored end to end, and the forgetting of lemmas that do not earn their keep.

use std::num::NonZeroU32;

use super::{Literal, Solver, Value};

/// A lemma that spans at most this many decision levels is kept for good. The count is its *glue*
/// (Audemard and Simon, 2009), which foretells its use better than its length does.
const LASTING_GLUE: u32 = 2;
/// Up to this glue, a lemma outlasts one more clear-out after each use.
const GOOD_GLUE: u32 = 6;

/// The words before a clause's literals.
const NUMBER: usize = 5;
const NEED: usize = 4;
/// An axiom has no glue.
const GLUE: usize = 3;
/// How many more clear-outs it is sure to outlast.
const GRACE: usize = 2;
const LENGTH: usize = 1;
const HEADER: usize = 5;

/// Where the literals of a clause start in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clause(NonZeroU32);

impl Clause {
    fn start(self) -> usize {
        self.0.get() as usize
    }
}

/// A clause that must be looked at when one of its first two literals becomes false.
#[derive(Clone, Copy)]
pub(super) struct Watcher {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub(super) blocker: Literal,
    pub(super) clause: Clause,
}

#[derive(Default)]
pub(super) struct Clauses {
    /// Each clause is a header, whose words are stored as if they were literals, and its literals.
    words: Vec<Literal>,
    /// The axioms that nothing watches yet.
    newcomers: Vec<Clause>,
}

impl Clauses {
    pub(super) fn add_axiom(&mut self, literals: &[Literal], need: u32, number: u32) {
        let clause = self.push(literals, [number, need, 0, 0]);
        self.newcomers.push(clause);
    }

    pub(super) fn add_lemma(&mut self, literals: &[Literal], glue: u32, number: u32) -> Clause {
        self.push(literals, [number, 1, glue, 1])
    }

    fn push(&mut self, literals: &[Literal], header: [u32; HEADER - 1]) -> Clause {
        self.words.extend(header.map(Literal));
        self.words.push(Literal(literals.len() as u32));
        let start = u32::try_from(self.words.len()).ok().and_then(NonZeroU32::new);
        self.words.extend(literals);
        Clause(start.expect("the search ends long before its clauses take 16 GB"))
    }

    #[inline]
    pub(super) fn literals(&self, clause: Clause) -> &[Literal] {
        &self.words[clause.start()..][..self.header(clause, LENGTH) as usize]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, clause: Clause) -> &mut [Literal] {
        let length = self.header(clause, LENGTH) as usize;
        &mut self.words[clause.start()..][..length]
    }

    /// Its number in the proof.
    pub(super) fn number(&self, clause: Clause) -> u32 {
        self.header(clause, NUMBER)
    }

    pub(super) fn need(&self, clause: Clause) -> usize {
        self.header(clause, NEED) as usize
    }

    /// Notes that it has taken part in a conflict.
    pub(super) fn touch(&mut self, clause: Clause) {
        let grace = if self.header(clause, GLUE) <= GOOD_GLUE { 2 } else { 1 };
        self.words[clause.start() - GRACE] = Literal(grace);
    }

    /// With the watchers, and the room that vectors keep to spare.
    pub(super) fn bytes(&self) -> usize {
        3 * size_of_val(&self.words[..])
    }

    #[inline]
    fn header(&self, clause: Clause, field: usize) -> u32 {
        self.words[clause.start() - field].0
    }

    fn all(&self) -> impl Iterator<Item = Clause> {
        let at = |start: usize| {
            let start = NonZeroU32::new(start as u32).filter(|_| start < self.words.len());
            start.map(Clause)
        };
        std::iter::successors(at(HEADER), move |&clause| {
            at(clause.start() + self.literals(clause).len() + HEADER)
        })
    }
}

impl Solver {
    /// Lets the axioms that have been added take effect. It must be at level 0.
    pub(super) fn watch_newcomers(&mut self) {
        for clause in std::mem::take(&mut self.clauses.newcomers) {
            self.watch_at_root(clause);
        }
    }

    pub(super) fn watch(&mut self, clause: Clause) {
        let [first, second, ..] = *self.clauses.literals(clause) else { return };
        self.watchers[first.index()].push(Watcher { blocker: second, clause });
        self.watchers[second.index()].push(Watcher { blocker: first, clause });
    }

    /// Like `watch`, for a clause of any need, some of whose literals may be false for good.
    fn watch_at_root(&mut self, clause: Clause) {
        debug_assert_eq!(self.level(), 0);
        if self.clauses.need(clause) > 1 {
            for literal in self.clauses.literals(clause) {
                self.tallies[literal.index()].push(clause);
            }
        } else {
            let is_false = |literal: &Literal| self.values[literal.index()] == Value::False;
            self.clauses.literals_mut(clause).sort_by_key(is_false);
            self.watch(clause);
        }
        let can_hold = self.tally(clause);
        debug_assert!(can_hold, "all variables can be true");
    }

    /// Forgets the worse half of the lemmas that have not been used lately, and goes to level 0.
    pub(super) fn clear_out(&mut self) {
        self.backtrack(0);
        let old = std::mem::take(&mut self.clauses);
        debug_assert!(old.newcomers.is_empty());
        let rank = |clause| (old.header(clause, GLUE), old.header(clause, LENGTH));
        let is_idle = |&clause: &Clause| {
            old.header(clause, GLUE) > LASTING_GLUE && old.header(clause, GRACE) == 0
        };
        let mut ranks: Vec<_> = old.all().filter(is_idle).map(rank).collect();
        ranks.sort_unstable();
        let median = ranks.get(ranks.len() / 2).copied().unwrap_or_default();

        self.watchers.iter_mut().for_each(Vec::clear);
        self.tallies.iter_mut().for_each(Vec::clear);
        for clause in old.all().filter(|clause| !is_idle(clause) || rank(*clause) < median) {
            let literals = old.literals(clause);
            let true_for_good = literals.iter().filter(|&&one| self.value(one) == Value::True);
            if true_for_good.count() < old.need(clause) {
                let mut header = [NUMBER, NEED, GLUE, GRACE].map(|field| old.header(clause, field));
                header[3] = header[3].saturating_sub(1);
                let moved = self.clauses.push(literals, header);
                self.watch_at_root(moved);
            }
        }
        self.steps += 10 * old.words.len() + self.watchers.len();
        self.steps += self.log.trim_if_due(self.clauses.all().map(|it| self.clauses.number(it)));
    }
}
