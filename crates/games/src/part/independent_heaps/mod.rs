//! Games on independent heaps, where a move changes one heap.
//!
//! A ruleset says in its [`HeapRules`] what may be done to one heap and what a heap is worth. This
//! adapter makes a [`Part`] of any number of such heaps: it adds their values, words each move
//! (`change`) and reads typed ones (`typed`).

mod change;
mod typed;

use std::rc::Rc;

use hardnut_budget::{Budget, steps};

pub(crate) use change::Leaves;

use crate::Error;
use crate::part::{
    Explanation, FamilyHeaps, HeapFilter, Part, PartMove, Picture, Piece, Statement, Touch, Visit,
    Walk, Words, first, nim_sum, offer_all, spell,
};
use crate::quotient::HeapFamily;
use crate::search::{Game, Halt, Moves};
use crate::support::Periodicity;

/// What may be done to one heap, and what a heap is worth.
pub(crate) trait HeapRules: 'static {
    /// The game as it is written before the heaps, such as `bachet:3`.
    fn name(&self) -> String;

    /// Visits every move of a heap once.
    fn options(&self, heap: u64, visit: Visit<'_, Leaves>) -> Walk;

    /// Whether a heap may become `leaves`. If not, the error tells a player what is allowed.
    fn check(&self, heap: u64, leaves: Leaves) -> Result<(), Error>;

    /// The Grundy value of a heap.
    fn value(&self, heap: u64, budget: &Budget) -> Result<u64, Error>;

    /// How the values of heaps are known, in a sentence. It is asked after those values.
    fn theory(&self) -> String;

    /// These heaps' share of a certificate.
    fn statement(&self, heaps: &[u64], budget: &Budget) -> Result<Statement, Error>;

    /// Visits every move of a heap to this Grundy value.
    fn options_to(&self, heap: u64, value: u64, budget: &Budget, visit: Visit<'_, Leaves>) -> Walk {
        self.value(heap, budget)?;
        let has_value = &|leaves: Leaves| {
            let add = |sum, left| self.value(left, budget).map(|value| sum ^ value);
            Ok(leaves.heaps().try_fold(0, add)? == value)
        };
        self.options_where(heap, has_value, self.periodicity(), budget, visit)
    }

    /// Visits every move of a heap that passes a `test`, which may repeat in each heap that is
    /// left.
    fn options_where(
        &self,
        heap: u64,
        test: &dyn Fn(Leaves) -> Result<bool, Error>,
        _repeats: Option<Periodicity>,
        budget: &Budget,
        visit: Visit<'_, Leaves>,
    ) -> Walk {
        let mut meter = budget.meter();
        self.options(heap, &mut |leaves| {
            meter.spend(steps::LOOKUP)?;
            if test(leaves)? { visit(leaves) } else { Ok(()) }
        })
    }

    /// The period of the values, if those that have been asked for have proved one.
    fn periodicity(&self) -> Option<Periodicity> {
        None
    }

    /// The game, if it is one of taking and breaking.
    fn family(&self) -> Option<Rc<dyn HeapFamily>> {
        None
    }

    /// The Nim heap that can replace a heap in any sum, even in misère play.
    fn nim_heap(&self, _heap: u64) -> Option<u64> {
        None
    }

    /// Whether the game is Nim itself.
    fn is_nim(&self) -> bool {
        false
    }

    /// The highest that a move can raise the [`nim_heap`](Self::nim_heap) of a heap.
    fn highest_raise(&self, _heap: u64) -> u64 {
        0
    }
}

/// The position whose heaps are the arguments in `words`.
pub(crate) fn read(rules: Box<dyn HeapRules>, words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let sizes = words.heaps()?;
    let game = Rc::new(OneHeap(rules));
    let searched = words.shelf.get(words.name, || Ok(game.clone()))?;
    Ok(Rc::new(Heaps { game, searched: Rc::clone(&searched), sizes }))
}

struct Heaps {
    game: Rc<OneHeap>,
    /// The same rules for all positions of a batch, so that their pieces can be equal.
    searched: Rc<OneHeap>,
    sizes: Vec<u64>,
}

impl Heaps {
    fn rules(&self) -> &dyn HeapRules {
        &*self.game.0
    }

    fn values(&self, budget: &Budget) -> Result<Vec<u64>, Error> {
        self.sizes.iter().map(|&size| self.rules().value(size, budget)).collect()
    }

    fn change(&self, index: usize, leaves: Leaves) -> PartMove {
        let mut sizes = self.sizes.clone();
        sizes.splice(index..=index, leaves.heaps());
        PartMove::new(
            leaves.describe(index + 1, self.sizes[index]),
            vec![Touch::Heap { heap: index + 1, leaves: leaves.heaps().collect() }],
            Rc::new(Self { game: self.game.clone(), searched: self.searched.clone(), sizes }),
        )
    }
}

impl Part for Heaps {
    fn arguments(&self) -> Vec<String> {
        spell(self.rules().name(), &self.sizes)
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.sizes.iter().enumerate().try_for_each(|(index, &size)| {
            self.rules().options(size, &mut |leaves| visit(self.change(index, leaves)))
        })
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        self.sizes.iter().map(|&size| Piece::new(&self.searched, size)).collect()
    }

    fn value(&self, budget: &Budget) -> Result<u64, Error> {
        Ok(nim_sum(self.values(budget)?))
    }

    fn picture(&self) -> Picture {
        Picture::Heaps { noun: "heap", sizes: self.sizes.clone(), caption: None }
    }

    fn statement(&self, budget: &Budget) -> Result<Statement, Error> {
        self.rules().statement(&self.sizes, budget)
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        let change = value ^ self.value(budget)?;
        if change == 0 {
            return Ok(());
        }
        self.sizes.iter().enumerate().try_for_each(|(index, &size)| {
            let wanted = change ^ self.rules().value(size, budget)?;
            let visit = &mut |leaves| visit(self.change(index, leaves));
            self.rules().options_to(size, wanted, budget, visit)
        })
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let (index, leaves) = typed::read(text, &self.sizes, self.rules())?;
        self.rules().check(self.sizes[index], leaves)?;
        Ok(self.change(index, leaves))
    }

    fn explain(&self, budget: &Budget) -> Result<Explanation, Error> {
        let values = self.values(budget)?;
        if values == self.sizes {
            return Ok(Explanation::of_heaps(self.rules().theory(), &values));
        }
        let labels = (1..).zip(&self.sizes).map(|(heap, size)| format!("heap {heap}, of {size}"));
        Ok(Explanation::of_summands(self.rules().theory(), labels.zip(values)))
    }

    fn nim_heaps(&self) -> Option<Vec<u64>> {
        self.sizes.iter().map(|&size| self.rules().nim_heap(size)).collect()
    }

    fn is_nim(&self) -> bool {
        self.rules().is_nim()
    }

    fn highest_raise(&self) -> u64 {
        self.sizes.iter().map(|&size| self.rules().highest_raise(size)).max().unwrap_or(0)
    }

    fn family_heaps(&self) -> Result<Option<FamilyHeaps>, Error> {
        Ok(self.rules().family().map(|family| FamilyHeaps { family, sizes: self.sizes.clone() }))
    }

    fn heap_moves(
        &self,
        filter: &HeapFilter<'_>,
        budget: &Budget,
        visit: Visit<'_, PartMove>,
    ) -> Walk {
        self.sizes.iter().enumerate().try_for_each(|(index, &size)| {
            let test = &|leaves: Leaves| Ok((filter.accepts)(size, leaves.pair()));
            let visit = &mut |leaves| visit(self.change(index, leaves));
            self.rules().options_where(size, test, filter.periodicity, budget, visit)
        })
    }
}

/// The rules as the search engine sees them.
pub(crate) struct OneHeap(pub(crate) Box<dyn HeapRules>);

impl Game for OneHeap {
    type Position = u64;
    type Error = Error;

    fn moves(&self, &heap: &u64, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        offer_all(|visit| self.0.options(heap, visit), |leaves| moves.to_sum(leaves.heaps()))
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn difficulty(&self, &heap: &u64) -> u32 {
        heap.try_into().unwrap_or(u32::MAX)
    }
}

fn first_option(rules: &dyn HeapRules, heap: u64) -> Result<Option<Leaves>, Error> {
    first(|visit| rules.options(heap, visit))
}
