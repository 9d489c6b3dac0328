//! The misère quotient of one heap game, as users see it.

use std::fmt;
use std::rc::Rc;

use hardnut_budget::{Budget, Effort, Stop, unless_spent};
use hardnut_proof::Certificate;
use hardnut_proof::quotient::{Claim, Proof};

use super::{HeapGame, Periodicity};
use crate::quotient::{Class, MOST_CLASSES, Quotient};

/// The classes of sums of heaps that play alike in misère play, as far as they have been found.
///
/// A class is named by a product of generators, such as `a*b^2`, or `1` for the empty sum.
///
/// ```
/// use hardnut_budget::Budget;
/// use hardnut_games::heaps::{HeapGame, MisereQuotient};
///
/// let mut kayles = MisereQuotient::new("0.77".parse::<HeapGame>()?, 1000, &Budget::new())?;
/// assert!(kayles.reach(u64::MAX)?);
/// assert_eq!((kayles.order(), kayles.lost_classes().len()), (40, 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MisereQuotient {
    quotient: Quotient,
    budget: Budget,
}

impl fmt::Debug for MisereQuotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MisereQuotient").field("order", &self.order()).finish_non_exhaustive()
    }
}

impl MisereQuotient {
    /// The most classes of a quotient by which positions are solved.
    pub const USUAL_LIMIT: u16 = MOST_CLASSES;

    /// Of no heaps yet. It will not grow beyond `most_classes`.
    pub fn new(game: HeapGame, most_classes: u16, budget: &Budget) -> Result<Self, Stop> {
        let quotient = Quotient::new(vec![Rc::new(game)], most_classes, budget)?;
        Ok(Self { quotient, budget: budget.clone() })
    }

    /// Takes in the heaps up to `heap`, or until their classes prove a period. False if one of them
    /// needs too many classes. Then, or after a stop, it is the quotient of the smaller heaps.
    ///
    /// A heap that fits a class takes time linear in its moves and in the order. One that enlarges
    /// the quotient takes at least the square of the new order.
    pub fn reach(&mut self, heap: u64) -> Result<bool, Stop> {
        let reached = self.quotient.reach(&[heap], &mut Effort::new(&self.budget));
        Ok(unless_spent(reached)? == Some(true))
    }

    /// The number of classes.
    pub fn order(&self) -> usize {
        self.quotient.monoid().order()
    }

    /// The last heap whose class was computed.
    pub fn computed_to(&self) -> u64 {
        self.quotient.classes(0).len() as u64 - 1
    }

    /// The period of the classes of heaps, once they have proved it.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.quotient.periodicity(0)
    }

    /// The name of each generator, and the first heap that has it as its class.
    pub fn generators(&self) -> Vec<(String, u64)> {
        let first_heap = |class| self.quotient.classes(0).iter().position(|&own| own == class);
        let describe = |class| {
            (self.name(class), first_heap(class).expect("a generator is a heap's class") as u64)
        };
        self.quotient.monoid().generators().map(describe).collect()
    }

    /// Equations that, applied from left to right, turn any product into the name of its class.
    pub fn relations(&self) -> Vec<[String; 2]> {
        let relations = self.quotient.monoid().relations().into_iter();
        relations.map(|sides| sides.map(|side| side.to_string())).collect()
    }

    /// The classes of the sums that the player to move loses.
    pub fn lost_classes(&self) -> Vec<String> {
        self.quotient.monoid().lost_classes().map(|class| self.name(class)).collect()
    }

    /// The class of each heap from 0, to the end of the first period or as far as computed.
    pub fn heap_classes(&self) -> Vec<String> {
        let classes = self.quotient.classes(0);
        let count = self.periodicity().map_or(classes.len(), Periodicity::length);
        classes[..count].iter().map(|&class| self.name(class)).collect()
    }

    /// A certificate of the quotient as it stands, whole or partial.
    pub fn certificate(&self) -> Certificate<Claim> {
        let (monoid, mut maps) = self.quotient.stated();
        let map = maps.remove(0);
        let proved = self.periodicity();
        let claim = Claim {
            order: monoid.order,
            p_count: monoid.lost.len(),
            period: proved.map(|proved| proved.period),
            preperiod: proved.map(|proved| proved.preperiod),
            to: proved.is_none().then(|| self.computed_to()),
        };
        Certificate { problem: map.rule, claim, proof: Proof { monoid, classes: map.classes } }
    }

    fn name(&self, class: Class) -> String {
        self.quotient.monoid().name(class).to_string()
    }
}
