//! A sum in a formula, such as `a + b + 2*c`, with its value on every tuple.

use std::cmp::Ordering;

use crate::model::Relation;

pub(super) struct Sum(Vec<i64>);

impl Sum {
    pub fn zero(arity: usize) -> Self {
        Self(vec![0; 1 << arity])
    }

    /// Adds `amount` on the tuples of a relation of the same arity.
    pub fn add(&mut self, amount: i64, tuples: &Relation) {
        for (tuple, value) in (0..).zip(&mut self.0) {
            *value += amount * i64::from(tuples.contains(tuple));
        }
    }

    /// The tuples on which it compares with zero in one of these `ways`.
    pub fn tuples_where(&self, ways: &[Ordering]) -> Relation {
        let arity = self.0.len().ilog2() as usize;
        Relation::from_fn(arity, |tuple| ways.contains(&self.0[tuple as usize].cmp(&0)))
    }
}
