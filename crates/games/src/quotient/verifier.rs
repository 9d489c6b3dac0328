//! Whether one more kind of heap can be given one of the classes that there are.
//!
//! The classes are right if no move leads from a lost class to a lost class, and every other sum
//! that has a move has one into a lost class. The first is a matter of each heap alone.
//!
//! For the second, take a sum that is not lost, and go through its heaps one by one. Whether a
//! heap has a winning move depends only on the class of all the others. So all that matters on the
//! way is a pair: the class of the heaps that were passed without finding such a move, and the
//! class of the rest. The sum is a counterexample if the rest can be used up. That is a search of
//! at most order² pairs, and a new kind of heap only adds steps to it, since it can be passed last.

use hardnut_budget::{Effort, Lease, TurnEnd};

use super::monoid::{Class, IDENTITY, Monoid};

/// A mark for each class.
pub(super) type ClassSet = Vec<bool>;

pub(super) struct Verifier {
    /// For each class, the classes that complete it to a lost one.
    completions: Vec<ClassSet>,
    /// The pairs that can be reached: the class that was passed, and the class of the rest.
    pairs: Vec<[Class; 2]>,
    /// The same pairs, row by row.
    is_reached: Vec<bool>,
    /// Each class that a heap has, and the classes beside which all such heaps have a winning move.
    admitted: Vec<(Class, ClassSet)>,
    _lease: Lease,
}

impl Verifier {
    /// No heap is admitted yet.
    pub(super) fn new(monoid: &Monoid, effort: &mut Effort) -> Result<Self, TurnEnd> {
        /// Two marks, and a place in `pairs`.
        const BYTES_PER_PAIR: usize = 2 + size_of::<[Class; 2]>();
        let order = monoid.order();
        let lease = Lease::new(effort.budget(), (order as u64).pow(2) * BYTES_PER_PAIR as u64)?;
        let mut completions = Vec::new();
        for class in monoid.classes() {
            effort.try_spend(order)?;
            completions
                .push(monoid.multiples(class).iter().map(|&it| monoid.is_lost(it)).collect());
        }
        let won = monoid.classes().filter(|&class| !monoid.is_lost(class));
        let pairs: Vec<_> = won.map(|whole| [IDENTITY, whole]).collect();
        let mut is_reached = vec![false; order * order];
        pairs.iter().for_each(|&[_, whole]| is_reached[usize::from(whole)] = true);
        Ok(Self { completions, pairs, is_reached, admitted: Vec::new(), _lease: lease })
    }

    /// The classes beside which a heap with options of these classes has a winning move.
    pub(super) fn wins(&self, options: &ClassSet) -> ClassSet {
        let mut wins = vec![false; options.len()];
        for (completions, _) in self.completions.iter().zip(options).filter(|(_, is)| **is) {
            wins.iter_mut().zip(completions).for_each(|(win, &completes)| *win |= completes);
        }
        wins
    }

    /// Admits a heap that has a move, with the one class that it can have, if there is one.
    pub(super) fn classify(
        &mut self,
        monoid: &Monoid,
        wins: &ClassSet,
        effort: &mut Effort,
    ) -> Result<Option<Class>, TurnEnd> {
        // Most heaps are like an earlier one, which takes no search to see.
        let is_alike = |(class, common): &&(Class, ClassSet)| {
            is_subset(common, wins) && self.keeps_lost_apart(*class, wins)
        };
        if let Some(&(class, _)) = self.admitted.iter().find(is_alike) {
            return Ok(Some(class));
        }
        for class in monoid.classes() {
            if self.admit(monoid, class, wins, effort)? {
                return Ok(Some(class));
            }
        }
        Ok(None)
    }

    /// Admits a heap that has a move, if `class` is right for it. Otherwise nothing changes.
    pub(super) fn admit(
        &mut self,
        monoid: &Monoid,
        class: Class,
        wins: &ClassSet,
        effort: &mut Effort,
    ) -> Result<bool, TurnEnd> {
        effort.try_spend(monoid.order() / 8)?;
        if !self.keeps_lost_apart(class, wins) {
            return Ok(false);
        }
        let known = self.admitted.iter().position(|(own, _)| *own == class);
        if known.is_some_and(|place| is_subset(&self.admitted[place].1, wins)) {
            return Ok(true);
        }
        let before = self.pairs.len();
        let holds = self.pass_heaps(monoid, class, wins, effort);
        match known {
            _ if holds != Ok(true) => {
                for [passed, rest] in self.pairs.drain(before..) {
                    self.is_reached[usize::from(passed) * monoid.order() + usize::from(rest)] =
                        false;
                }
            }
            Some(place) => {
                let common = &mut self.admitted[place].1;
                common.iter_mut().zip(wins).for_each(|(common, &win)| *common &= win);
            }
            None => self.admitted.push((class, wins.clone())),
        }
        holds
    }

    /// Whether no move of such a heap leads from a lost class to a lost class.
    fn keeps_lost_apart(&self, class: Class, wins: &ClassSet) -> bool {
        let mut marks = self.completions[usize::from(class)].iter().zip(wins);
        !marks.any(|(&is_lost, &has_win)| is_lost & has_win)
    }

    /// Adds the pairs that passing any number of such heaps leads to. False at a counterexample.
    fn pass_heaps(
        &mut self,
        monoid: &Monoid,
        class: Class,
        wins: &ClassSet,
        effort: &mut Effort,
    ) -> Result<bool, TurnEnd> {
        let order = monoid.order();
        // Most wrong classes fail with one such heap, which is quick to see.
        let is_stuck = |passed: usize| self.is_reached[passed * order + usize::from(class)];
        if (0..order).any(|passed| !wins[passed] && is_stuck(passed)) {
            return Ok(false);
        }
        let mut cofactors = vec![Vec::new(); order];
        for (cofactor, &product) in monoid.classes().zip(monoid.multiples(class)) {
            cofactors[usize::from(product)].push(cofactor);
        }
        let mut next = 0;
        while let Some(&[passed, rest]) = self.pairs.get(next) {
            next += 1;
            let remainders = &cofactors[usize::from(rest)];
            effort.try_spend(2 + 2 * remainders.len())?;
            let passed_now = monoid.product(class, passed);
            for &remainder in remainders {
                if wins[usize::from(monoid.product(passed, remainder))] {
                    continue;
                }
                if remainder == IDENTITY {
                    return Ok(false);
                }
                let place = usize::from(passed_now) * order + usize::from(remainder);
                if !std::mem::replace(&mut self.is_reached[place], true) {
                    self.pairs.push([passed_now, remainder]);
                }
            }
        }
        Ok(true)
    }
}

fn is_subset(some: &ClassSet, all: &ClassSet) -> bool {
    some.iter().zip(all).all(|(&is_in_some, &is_in_all)| is_in_all | !is_in_some)
}
