//! A finite commutative monoid, from what its generators do.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::{Rejection, Report, Watch};

/// A class of sums, by its number. Class 0 is that of the empty sum.
pub type Class = u16;

/// The bytes that a check holds for each pair of classes: their product, and two marks.
const BYTES_PER_PAIR: u64 = 4;

/// Classes that can be multiplied, some of which are lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monoid {
    /// The number of classes.
    pub order: usize,
    /// For each generator, its product with each class.
    pub generators: Vec<Vec<Class>>,
    /// The lost classes, ascending.
    pub lost: Vec<Class>,
}

/// The whole multiplication table of a [`Monoid`].
pub(super) struct Products {
    rows: Vec<Vec<Class>>,
    is_lost: Vec<bool>,
}

impl Monoid {
    /// Maps that commute, and that lead from class 0 to every class, make the classes a commutative
    /// monoid: multiplying by a class is doing the maps that lead to it. Two ways to one class do
    /// the same to class 0, and so to any class, since they commute with the way there.
    pub(super) fn products(&self, watch: &mut Watch<'_>) -> Result<Products, Rejection> {
        let Self { order, generators, lost } = self;
        let are_classes = |classes: &[Class]| classes.iter().all(|&it| usize::from(it) < *order);
        let is_map = |map: &Vec<Class>| map.len() == *order && are_classes(map);
        let is_valid = (1..=usize::from(Class::MAX)).contains(order)
            && generators.iter().all(is_map)
            && are_classes(lost)
            && lost.is_sorted_by(|a, b| a < b);
        if !is_valid {
            return Err(Flaw::NoClass.into());
        }
        let after = |first: &[Class], second: &[Class]| -> Vec<Class> {
            first.iter().map(|&class| second[usize::from(class)]).collect()
        };
        for (place, one) in generators.iter().enumerate() {
            for other in &generators[..place] {
                watch.spend(2 * *order as u64)?;
                if after(one, other) != after(other, one) {
                    return Err(Flaw::NotCommutative.into());
                }
            }
        }
        watch.report(Report::Memory(BYTES_PER_PAIR * (*order as u64).pow(2)))?;
        let mut rows = vec![Vec::new(); *order];
        rows[0] = (0..*order as Class).collect();
        let mut unexplored = vec![0];
        while let Some(class) = unexplored.pop() {
            watch.spend((order + generators.len()) as u64)?;
            for generator in generators {
                let product = usize::from(generator[class]);
                if rows[product].is_empty() {
                    rows[product] = after(&rows[class], generator);
                    unexplored.push(product);
                }
            }
        }
        if rows.iter().any(Vec::is_empty) {
            return Err(Flaw::NotGenerated.into());
        }
        let is_lost = (0..*order as Class).map(|class| lost.binary_search(&class).is_ok());
        Ok(Products { rows, is_lost: is_lost.collect() })
    }
}

impl Products {
    pub(super) fn order(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn classes(&self) -> std::ops::Range<Class> {
        0..self.order() as Class
    }

    pub(super) fn of(&self, a: Class, b: Class) -> Class {
        self.rows[usize::from(a)][usize::from(b)]
    }

    pub(super) fn is_lost(&self, class: Class) -> bool {
        self.is_lost[usize::from(class)]
    }

    /// Rejects two classes that have the same outcome beside every class.
    pub(super) fn require_distinct(&self, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let mut seen = HashSet::new();
        for (class, row) in self.classes().zip(&self.rows) {
            watch.spend(2 * row.len() as u64)?;
            if !seen.insert(Vec::from_iter(row.iter().map(|&product| self.is_lost(product)))) {
                return Err(Flaw::NotReduced(class).into());
            }
        }
        Ok(())
    }
}
