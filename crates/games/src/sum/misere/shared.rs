//! The tables of misère play, which serve a whole game or a whole batch of positions.

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::{Budget, Stop};
use rustc_hash::FxHashMap;

use crate::quotient::{HeapFamily, LoneHeap, MOST_CLASSES, Quotient};
use crate::search::{Convention, Solver};
use crate::sum::pool::Pool;

pub(super) type Handle<T> = Rc<RefCell<T>>;

/// Each table is made when it is first asked for.
#[derive(Default)]
pub(crate) struct Shared {
    /// By the names of their families.
    quotients: RefCell<FxHashMap<Vec<String>, Handle<Quotient>>>,
    lone_heaps: RefCell<FxHashMap<String, Handle<LoneHeap>>>,
    /// Of sums with cycles, and of those that always end.
    searches: RefCell<[Option<Handle<Solver<Pool>>>; 2]>,
}

impl Shared {
    pub(super) fn quotient(
        &self,
        families: Vec<Rc<dyn HeapFamily>>,
        budget: &Budget,
    ) -> Result<Handle<Quotient>, Stop> {
        let names = families.iter().map(|family| family.name()).collect();
        if let Some(known) = self.quotients.borrow().get(&names) {
            return Ok(known.clone());
        }
        let quotient = handle(Quotient::new(families, MOST_CLASSES, budget)?);
        self.quotients.borrow_mut().insert(names, quotient.clone());
        Ok(quotient)
    }

    pub(super) fn lone_heap(
        &self,
        family: Rc<dyn HeapFamily>,
        budget: &Budget,
    ) -> Handle<LoneHeap> {
        let mut tables = self.lone_heaps.borrow_mut();
        tables.entry(family.name()).or_insert_with(|| handle(LoneHeap::new(family, budget))).clone()
    }

    pub(super) fn search(&self, always_ends: bool, budget: &Budget) -> Handle<Solver<Pool>> {
        let new =
            || handle(Solver::new(Pool::new(always_ends, budget), Convention::Misere, budget));
        self.searches.borrow_mut()[usize::from(always_ends)].get_or_insert_with(new).clone()
    }

    /// Leaves their memory to a search.
    pub(super) fn forget_heaps(&self) {
        self.quotients.take();
        self.lone_heaps.take();
    }

    /// Leaves their memory to the tables of heaps.
    pub(super) fn forget_searches(&self) {
        self.searches.take();
    }
}

fn handle<T>(table: T) -> Handle<T> {
    Rc::new(RefCell::new(table))
}
