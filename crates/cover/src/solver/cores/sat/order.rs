//! Which literal to decide next: the open variable that has had most to do with recent conflicts,
//! with the value that it last had (Moskewicz and others, 2001; Pipatsrisawat and Darwiche, 2007).

use super::{Literal, Variable};

/// Each conflict counts for this much of the next, so the last few dozen decide the order.
const DECAY: f64 = 0.95;
/// Beyond this, all activities are scaled down.
const MAX_ACTIVITY: f64 = 1e100;

/// Places that are none in the heap.
const OUT_OF_SCOPE: u32 = u32::MAX;
const TAKEN_OUT: u32 = u32::MAX - 1;

pub(super) struct Order {
    /// For each variable.
    activities: Vec<f64>,
    phases: Vec<bool>,
    places: Vec<u32>,
    /// The variables that may be decided.
    scope: Vec<Variable>,
    /// A binary heap, the most active first. It has every open variable of the scope.
    heap: Vec<Variable>,
    /// What the next conflict adds to an activity. Raising it ages all earlier ones at once.
    increment: f64,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            activities: Vec::new(),
            phases: Vec::new(),
            places: Vec::new(),
            scope: Vec::new(),
            heap: Vec::new(),
            increment: 1.0,
        }
    }
}

impl Order {
    pub(super) fn add_variable(&mut self) {
        self.activities.push(0.0);
        self.phases.push(false);
        self.places.push(OUT_OF_SCOPE);
    }

    /// The variables are distinct.
    pub(super) fn set_scope(&mut self, scope: Vec<Variable>) {
        self.scope.iter().for_each(|&variable| self.places[variable as usize] = OUT_OF_SCOPE);
        self.heap.clear();
        scope.iter().for_each(|&variable| self.insert(variable));
        self.scope = scope;
    }

    /// Notes that a true literal has lost its value.
    #[inline]
    pub(super) fn reopen(&mut self, literal: Literal) {
        let variable = literal.variable();
        self.phases[variable as usize] = literal.is_positive();
        if self.places[variable as usize] == TAKEN_OUT {
            self.insert(variable);
        }
    }

    /// Takes out the most active variable, which may not be open.
    pub(super) fn pop(&mut self) -> Option<Literal> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            self.sink(last);
        }
        self.places[top as usize] = TAKEN_OUT;
        Some(if self.phases[top as usize] { Literal::of(top) } else { !Literal::of(top) })
    }

    pub(super) fn bump(&mut self, variable: Variable) {
        self.activities[variable as usize] += self.increment;
        let place = self.places[variable as usize];
        if place < TAKEN_OUT {
            self.lift(variable, place as usize);
        }
    }

    pub(super) fn age(&mut self) {
        self.increment /= DECAY;
        if self.increment > MAX_ACTIVITY {
            self.activities.iter_mut().for_each(|activity| *activity /= MAX_ACTIVITY);
            self.increment /= MAX_ACTIVITY;
        }
    }

    fn insert(&mut self, variable: Variable) {
        self.heap.push(variable);
        self.lift(variable, self.heap.len() - 1);
    }

    /// Puts a variable at `place`, or as far above it as it belongs.
    fn lift(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.outranks(variable, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Puts a variable at the top, or as far below it as it belongs.
    fn sink(&mut self, variable: Variable) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(left);
            let child = 2 * place + 1 + usize::from(self.outranks(right, left));
            if !self.outranks(self.heap[child], variable) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }

    fn outranks(&self, one: Variable, other: Variable) -> bool {
        self.activities[one as usize] > self.activities[other as usize]
    }

    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
