//! A sum of heaps, by the product of their classes in a misère quotient.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hardnut_budget::{Effort, TurnEnd};
use hardnut_input::shortened;
use hardnut_proof::game::Proof;

use super::shared::Handle;
use super::{HeapTable, NO_MOVE};
use crate::Error;
use crate::part::{FamilyHeaps, HeapFilter, Walk, nim_sum};
use crate::quotient::{Class, HeapFamily, IDENTITY, Nim, Quotient};
use crate::search::Outcome;
use crate::sum::analysis::Method;
use crate::sum::{Reason, Sum, VisitMoves};
use crate::support::Periodicity;

/// A Nim heap of n alone makes more than n classes, and is quicker to search beside small parts.
const LARGEST_NIM_HEAP: u64 = 255;

/// A reason names the lost classes if they fit in about two lines.
const MOST_CLASSES_NAMED: usize = 12;

/// A reason names the relations that it uses if a reader could apply them by hand.
const MOST_STEPS_SHOWN: usize = 10;

pub(super) struct ByQuotient<'a> {
    sum: &'a Sum,
    quotient: Handle<Quotient>,
    /// In the order of their names.
    families: Vec<Rc<dyn HeapFamily>>,
    /// For each family, the largest heap that play can meet.
    largest: Vec<u64>,
    /// For each part, the number of its family and its heaps.
    parts: Vec<(usize, Vec<u64>)>,
}

impl<'a> ByQuotient<'a> {
    /// `heaps` has those of each part that is of a family. The others must be Nim in disguise.
    pub(super) fn new(
        sum: &'a Sum,
        heaps: Vec<Option<FamilyHeaps>>,
    ) -> Result<Option<Self>, Error> {
        let mut named = BTreeMap::new();
        let mut parts = Vec::new();
        for (part, heaps) in sum.parts.iter().zip(heaps) {
            let as_nim = || Some(FamilyHeaps { family: Rc::new(Nim), sizes: part.nim_heaps()? });
            let is_nim = heaps.is_none();
            let Some(FamilyHeaps { family, sizes }) = heaps.or_else(as_nim) else {
                return Ok(None);
            };
            let own_largest = sizes.iter().copied().fold(part.highest_raise(), u64::max);
            if is_nim && own_largest > LARGEST_NIM_HEAP {
                return Ok(None);
            }
            let name = family.name();
            let (_, largest) = named.entry(name.clone()).or_insert((family, 0));
            *largest = own_largest.max(*largest);
            parts.push((name, sizes));
        }
        let number = |name: &String| named.range::<String, _>(..name).count();
        let parts = parts.into_iter().map(|(name, sizes)| (number(&name), sizes)).collect();
        let (families, largest): (Vec<_>, _) = named.into_values().unzip();
        let quotient = sum.shared.quotient(families.clone(), &sum.budget)?;
        Ok(Some(Self { sum, quotient, families, largest, parts }))
    }

    fn class(&self, family: usize, heap: u64) -> Class {
        self.quotient.borrow().class(family, heap).expect("the quotient has reached the heap")
    }

    fn times(&self, a: Class, b: Class) -> Class {
        self.quotient.borrow().monoid().product(a, b)
    }

    fn is_lost(&self, class: Class) -> bool {
        self.quotient.borrow().monoid().is_lost(class)
    }

    /// Each heap with its family, part by part.
    fn heaps(&self) -> impl Iterator<Item = (usize, u64)> {
        self.parts.iter().flat_map(|(family, sizes)| sizes.iter().map(|&size| (*family, size)))
    }

    fn product(&self) -> Class {
        let classes = self.heaps().map(|(family, size)| self.class(family, size));
        classes.fold(IDENTITY, |product, class| self.times(product, class))
    }

    /// For each heap, the class of all the others. A monoid has no division, so it is the product
    /// of those before the heap and of those after it.
    fn contexts(&self) -> BTreeMap<(usize, u64), Class> {
        let heaps: Vec<_> = self.heaps().collect();
        let mut before = vec![IDENTITY];
        for (place, &(family, size)) in heaps.iter().enumerate() {
            before.push(self.times(before[place], self.class(family, size)));
        }
        let mut after = IDENTITY;
        let mut contexts = BTreeMap::new();
        for (place, &(family, size)) in heaps.iter().enumerate().rev() {
            contexts.insert((family, size), self.times(before[place], after));
            after = self.times(after, self.class(family, size));
        }
        contexts
    }

    /// Visits the moves that win in a part that is Nim in disguise.
    fn nim_moves(
        &self,
        index: usize,
        wins: impl Fn(u64, [u64; 2]) -> bool,
        visit: VisitMoves<'_>,
    ) -> Walk {
        let sum = self.sum;
        let (family, sizes) = &self.parts[index];
        let total = nim_sum(sizes.iter().copied());
        let mut values = BTreeSet::new();
        for &heap in BTreeSet::from_iter(sizes) {
            let winning_sizes = (0..=self.largest[*family]).filter(|&size| wins(heap, [0, size]));
            values.extend(winning_sizes.map(|size| total ^ heap ^ size));
        }
        // A move changes one heap, and its value does not say which, so each move is then tested.
        for value in values {
            sum.parts[index].moves_to(value, &sum.budget, &mut |option| {
                sum.budget.check()?;
                let after = option.to.nim_heaps().expect("a move keeps the game");
                let changed = sizes.iter().zip(after).find(|(old, new)| *old != new);
                let wins = changed.is_some_and(|(&old, new)| wins(old, [0, new]));
                if wins { visit(index, option) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    /// The name of a family as the position has it, if that is its own.
    fn game(&self, family: usize) -> String {
        let name = self.families[family].name();
        let index = self.parts.iter().position(|&(own, _)| own == family);
        let typed = index.filter(|_| name != Nim.name()).map(|it| self.sum.parts[it].arguments());
        shortened(typed.as_ref().map_or(&name, |words| &words[0])).to_string()
    }

    /// How the classes of the heaps come to their product.
    fn multiplication(&self) -> String {
        let quotient = self.quotient.borrow();
        let monoid = quotient.monoid();
        let factors =
            monoid.spelled_out(self.heaps().map(|(family, size)| self.class(family, size)));
        let by = match monoid.simplification(factors.clone(), MOST_STEPS_SHOWN) {
            Some(used) if used.is_empty() => return format!("Their product is {factors}."),
            Some(used) => {
                Vec::from_iter(used.iter().map(|[left, right]| format!("{left}={right}")))
                    .join(" and ")
            }
            None => "the relations of the quotient".to_owned(),
        };
        format!("Their product is {factors}, which by {by} is {}.", monoid.name(self.product()))
    }

    /// Which sums the quotient is of, and how its classes repeat.
    fn theory(&self) -> Vec<String> {
        let quotient = self.quotient.borrow();
        let mut scopes = Vec::new();
        let mut periods = Vec::new();
        for family in 0..self.families.len() {
            let game = self.game(family);
            match quotient.periodicity(family) {
                Some(Periodicity { period, preperiod }) => {
                    periods.push(format!(
                        "From heap {preperiod} on, the classes of the heaps of {game} provably \
                         repeat with period {period}."
                    ));
                    scopes.push(format!("heaps of {game}"));
                }
                None => {
                    let last = quotient.classes(family).len() - 1;
                    scopes.push(format!("heaps of {game} up to {last}"));
                }
            }
        }
        let classes = format!(
            "Grundy values do not decide misère play, but sums of {} fall into classes that play \
             alike, and the class of a sum is the product of its heaps' classes. This misère \
             quotient has order {}.",
            scopes.join(" and "),
            quotient.monoid().order()
        );
        [vec![classes], periods].concat()
    }
}

impl HeapTable for ByQuotient<'_> {
    fn advance(&mut self, effort: &mut Effort) -> Result<bool, TurnEnd> {
        self.quotient.borrow_mut().reach(&self.largest, effort)
    }

    fn proof(&self) -> Proof {
        let (monoid, maps) = self.quotient.borrow().stated();
        Proof::MisereQuotient { monoid, maps }
    }
}

impl Method for ByQuotient<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(self.is_lost(self.product()))
    }

    fn reason(&self) -> Result<Reason, Error> {
        if self.sum.is_over()? {
            return Ok(Reason::new(Vec::new(), NO_MOVE));
        }
        let quotient = self.quotient.borrow();
        let monoid = quotient.monoid();
        let mut steps = self.theory();
        for (index, (family, sizes)) in self.parts.iter().enumerate() {
            let part = &self.sum.parts[index];
            let is_disguised = part.nim_heaps().is_some() && !part.is_nim();
            let noun = if is_disguised { "It plays like Nim, whose heap" } else { "A heap" };
            let classes: Vec<_> = BTreeSet::from_iter(sizes)
                .into_iter()
                .map(|&size| {
                    format!("of {size} has class {}", monoid.name(self.class(*family, size)))
                })
                .collect();
            steps.push(self.sum.about_part(index, &format!("{noun} {}.", classes.join(", one "))));
        }
        let product = monoid.name(self.product());
        if self.heaps().nth(1).is_some() {
            steps.push(self.multiplication());
        }
        let lost: Vec<_> = monoid.lost_classes().take(MOST_CLASSES_NAMED + 1).collect();
        if lost.len() <= MOST_CLASSES_NAMED {
            let names: Vec<_> =
                lost.into_iter().map(|class| monoid.name(class).to_string()).collect();
            steps.push(format!("The lost classes: {}.", names.join(", ")));
        }
        let conclusion = match self.outcome() {
            Outcome::Loss => format!(
                "Class {product} is lost. No move leaves a lost class, and the opponent can always \
                 return to one, or has no move and so wins."
            ),
            _ => format!(
                "Class {product} is not lost. A move wins exactly when it leaves one that is."
            ),
        };
        Ok(Reason::new(steps, conclusion))
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        let contexts = self.contexts();
        for (index, (part, &(family, _))) in self.sum.parts.iter().zip(&self.parts).enumerate() {
            let wins = |heap: u64, leaves: [u64; 2]| {
                let [smaller, larger] = leaves.map(|left| self.class(family, left));
                self.is_lost(self.times(contexts[&(family, heap)], self.times(smaller, larger)))
            };
            if part.nim_heaps().is_some() {
                self.nim_moves(index, wins, visit)?;
            } else {
                let periodicity = self.quotient.borrow().periodicity(family);
                let filter = HeapFilter { accepts: &wins, periodicity };
                part.heap_moves(&filter, &self.sum.budget, &mut |option| visit(index, option))?;
            }
        }
        Ok(())
    }
}
