//! Misère quotients of games on heaps (Plambeck and Siegel, "Misère quotients for impartial games",
//! 2008).
//!
//! Two sums of heaps play alike if adding any third sum to each gives the same misère outcome. The
//! classes of such sums form a commutative `monoid`, and a sum is lost just if the product of its
//! heaps' classes is a lost class. So classes are to misère play what Grundy values are to normal
//! play, but they depend on which heaps there are, and there may be infinitely many.
//!
//! A [`Quotient`] grows heap by heap. The `verifier` finds the class that a new heap fits. If there
//! is none, `enlarge` finds the next quotient with a decision `diagram`. Once the classes of a
//! `family` of heaps have repeated for long enough, they do so for ever, by the argument of Guy and
//! Smith: a heap with options of the same classes as another's fits the same class.
//!
//! A `lone_heap` that never splits needs no quotient. Either gives the `outcomes` of all single
//! heaps, once it has a period. The `presentation` names the classes.

mod diagram;
mod enlarge;
mod family;
mod lone_heap;
mod monoid;
mod outcomes;
mod presentation;
#[cfg(test)]
mod tests;
mod verifier;

use std::rc::Rc;

use hardnut_budget::{Budget, Effort, Lease, Stop, TurnEnd};
use hardnut_proof::quotient as proof;

pub(crate) use family::{HeapFamily, Nim, Takes};
pub(crate) use lone_heap::LoneHeap;
pub(crate) use monoid::{Class, IDENTITY, Monoid};
pub use outcomes::Outcomes;

use crate::support::{Lookout, Periodicity};
use diagram::Diagram;
use enlarge::{Enlargement, Heap, Verified};
use verifier::Verifier;

/// Its class, its place in the order of heaps, and its stand-in while the quotient is enlarged.
const BYTES_PER_HEAP: u64 = 96;

/// The usual limit on the order. A quotient that grows steadily gets there in seconds, and it is
/// eight times the order of the largest whole quotient that we have met, that of 0.4107.
pub(crate) const MOST_CLASSES: u16 = 4096;

/// Where a quotient is taken to be out of reach. An infinite one passes any such limits.
#[derive(Clone, Copy)]
struct Limits {
    /// The most classes. Time and memory grow with their square.
    classes: usize,
    /// The most copies of one heap before further copies must repeat what fewer did.
    copies: usize,
}

impl Limits {
    /// Where copies never repeat, following them costs the square of their number, so they get a
    /// smaller limit. A quotient that grows steadily, as that of 0.57 does, has about 2,000 classes
    /// when it needs 64 copies.
    fn new(most_classes: u16) -> Self {
        let classes = usize::from(most_classes);
        Self { classes, copies: (classes / 16).max(128) }
    }
}

/// Why a quotient was not enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GaveUp {
    /// It passes the [`Limits`].
    TooLarge,
    Ended(TurnEnd),
}

impl<T: Into<TurnEnd>> From<T> for GaveUp {
    fn from(end: T) -> Self {
        Self::Ended(end.into())
    }
}

/// The quotient of all sums of the heaps so far, which may be of several families.
pub(crate) struct Quotient {
    families: Vec<Family>,
    /// Those that have a move, in the order in which they were added.
    heaps: Vec<Heap>,
    known: Verified,
    /// That of the last enlargement, whose lower levels mostly serve the next.
    diagram: Diagram,
    limits: Limits,
    lease: Lease,
}

struct Family {
    rules: Rc<dyn HeapFamily>,
    lookout: Lookout,
    /// Whether its next heap has been found to pass the limits.
    is_blocked: bool,
}

impl Quotient {
    /// Of no heaps yet. The families are numbered from 0.
    pub(crate) fn new(
        families: Vec<Rc<dyn HeapFamily>>,
        most_classes: u16,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let monoid = Monoid::trivial();
        let verifier =
            Verifier::new(&monoid, &mut Effort::new(budget)).map_err(|_| Stop::Memory)?;
        let classes = vec![vec![IDENTITY]; families.len()];
        let family = |rules| Family { rules, lookout: Lookout::default(), is_blocked: false };
        Ok(Self {
            families: families.into_iter().map(family).collect(),
            heaps: Vec::new(),
            known: Verified { monoid, verifier, classes, essential: Vec::new() },
            diagram: Diagram::default(),
            limits: Limits::new(most_classes),
            lease: Lease::empty(budget),
        })
    }

    /// Grows until it has the class of the `largest` heap of each family, or else passes its
    /// limits.
    ///
    /// Whatever ends it, it is the quotient of the heaps that it has, and it can go on later.
    pub(crate) fn reach(&mut self, largest: &[u64], effort: &mut Effort) -> Result<bool, TurnEnd> {
        loop {
            let open = (0..largest.len()).filter(|&it| self.class(it, largest[it]).is_none());
            // A heap with few tokens is cheap, and may enlarge the quotient for all the others.
            let Some(family) = open.min_by_key(|&family| self.classes(family).len()) else {
                return Ok(true);
            };
            if self.families[family].is_blocked {
                return Ok(false);
            }
            match self.grow(family, largest[family], effort) {
                Ok(()) => {}
                Err(GaveUp::Ended(end)) => return Err(end),
                Err(GaveUp::TooLarge) => {
                    self.families[family].is_blocked = true;
                    self.diagram = Diagram::default();
                }
            }
        }
    }

    pub(crate) fn monoid(&self) -> &Monoid {
        &self.known.monoid
    }

    /// The classes of heaps 0, 1, 2, … as far as they have been computed.
    pub(crate) fn classes(&self, family: usize) -> &[Class] {
        &self.known.classes[family]
    }

    /// The class of a heap, if it has been computed or follows from the period.
    pub(crate) fn class(&self, family: usize, heap: u64) -> Option<Class> {
        let heap = self.periodicity(family).map_or(heap, |proved| proved.fold(heap));
        self.classes(family).get(usize::try_from(heap).ok()?).copied()
    }

    /// The period of a family's classes, once they have proved it.
    pub(crate) fn periodicity(&self, family: usize) -> Option<Periodicity> {
        self.families[family].lookout.proved()
    }

    /// The outcomes of a family's single heaps, once their classes have proved a period.
    pub(crate) fn outcomes(&self, family: usize) -> Option<Outcomes> {
        let is_lost = self.classes(family).iter().map(|&class| self.monoid().is_lost(class));
        Some(Outcomes::new(is_lost, self.periodicity(family)?))
    }

    /// All that it knows, for the checker.
    pub(crate) fn stated(&self) -> (proof::Monoid, Vec<proof::HeapMap>) {
        let monoid = self.monoid();
        let generators = monoid.generators().map(|class| monoid.multiples(class).to_vec());
        let map = |(number, family): (usize, &Family)| {
            let classes = self.classes(number);
            let proved = family.lookout.proved();
            proof::HeapMap {
                rule: family.rules.stated(classes.len()),
                classes: classes[..proved.map_or(classes.len(), Periodicity::length)].to_vec(),
                period: proved.map(|proved| proved.period),
            }
        };
        let maps = self.families.iter().enumerate().map(map).collect();
        let lost = monoid.lost_classes().collect();
        (proof::Monoid { order: monoid.order(), generators: generators.collect(), lost }, maps)
    }

    /// Adds a family's heaps up to its next look for a period, or up to `largest`, and looks.
    fn grow(&mut self, family: usize, largest: u64, effort: &mut Effort) -> Result<(), GaveUp> {
        let wanted = usize::try_from(largest).unwrap_or(usize::MAX).saturating_add(1);
        let end = wanted.min(self.families[family].lookout.next_look());
        let takes_of = |(number, other): (usize, &Family)| {
            other.rules.takes(if number == family { end } else { self.classes(number).len() })
        };
        let takes: Vec<_> = self.families.iter().enumerate().map(takes_of).collect();
        while self.classes(family).len() < end {
            self.add_heap(family, &takes, effort)?;
        }
        let Family { rules, lookout, .. } = &mut self.families[family];
        let classes = &self.known.classes[family];
        lookout.note(classes.len(), rules.repetition(classes, &mut effort.budget().meter())?);
        Ok(())
    }

    fn add_heap(
        &mut self,
        family: usize,
        takes: &[Takes],
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        let size = self.classes(family).len();
        let heap = (family, size);
        let known = &mut self.known;
        let count: usize = known.classes.iter().map(Vec::len).sum();
        self.lease.resize(BYTES_PER_HEAP * count as u64)?;
        let Some(wins) = known.wins(heap, takes, effort)? else {
            known.classes[family].push(IDENTITY);
            return Ok(());
        };
        if let Some(class) = known.verifier.classify(&known.monoid, &wins, effort)? {
            known.classes[family].push(class);
        } else {
            let order = known.monoid.order();
            effort.budget().report(format!("heap {size}, beyond {order} classes"), None);
            let heaps = [&self.heaps[..], &[heap]].concat();
            let enlargement = Enlargement::new(known, &heaps, takes);
            *known = enlargement.run(&mut self.diagram, self.limits, effort)?;
            // Heaps that played alike may not do so beside the new one.
            self.families.iter_mut().for_each(|family| family.lookout = Lookout::default());
        }
        self.heaps.push(heap);
        Ok(())
    }
}
