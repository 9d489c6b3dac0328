//! A monoid for people: products of named generators, and the equations that simplify them.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::monoid::{Class, Monoid};

/// How often each generator occurs. It is written as `1` or `a*c^2`, and the generators after `z`
/// are `a1`, `b1` and so on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Product(Vec<u32>);

/// A product, and the name of its class.
pub(crate) type Relation = [Product; 2];

impl Monoid {
    /// The least product that is of this class.
    pub(crate) fn name(&self, class: Class) -> Product {
        self.spelled_out([class])
    }

    /// The product of the names of `classes`, as it stands.
    pub(crate) fn spelled_out(&self, classes: impl IntoIterator<Item = Class>) -> Product {
        let mut exponents = vec![0; self.generators().count()];
        let generators = classes.into_iter().flat_map(|class| self.generators_in(class));
        generators.for_each(|generator| exponents[generator] += 1);
        Product(exponents)
    }

    /// Equations from which all others follow. Applied from left to right in any order, they turn
    /// every product into the name of its class, since each makes it less.
    ///
    /// Their left sides are the products that are no names, though all their proper factors are.
    pub(crate) fn relations(&self) -> Vec<Relation> {
        let names: HashSet<Product> = self.classes().map(|class| self.name(class)).collect();
        let has_named_factors = |product: &Product| {
            (0..product.0.len()).filter(|&generator| product.0[generator] > 0).all(|generator| {
                let mut factor = product.clone();
                factor.0[generator] -= 1;
                names.contains(&factor)
            })
        };
        let mut relations = BTreeMap::new();
        for class in self.classes() {
            for generator in self.generators() {
                let product = self.spelled_out([class, generator]);
                if !names.contains(&product) && has_named_factors(&product) {
                    let latest_first = Vec::from_iter(product.0.iter().rev().copied());
                    let name = self.name(self.product(class, generator));
                    relations.insert(latest_first, [product, name]);
                }
            }
        }
        relations.into_values().collect()
    }

    /// The relations that turn `product` into a name, in the order of their first use. `None` if
    /// that takes more than `most_steps`.
    pub(crate) fn simplification(
        &self,
        mut product: Product,
        most_steps: usize,
    ) -> Option<Vec<Relation>> {
        let relations = self.relations();
        let mut used = Vec::new();
        for _ in 0..=most_steps {
            let divides =
                |[left, _]: &&Relation| left.0.iter().zip(&product.0).all(|(a, b)| a <= b);
            let Some(relation @ [left, right]) = relations.iter().find(divides) else {
                return Some(used);
            };
            for (generator, exponent) in product.0.iter_mut().enumerate() {
                *exponent = *exponent - left.0[generator] + right.0[generator];
            }
            if !used.contains(relation) {
                used.push(relation.clone());
            }
        }
        None
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LETTERS: usize = 26;
        let power = |(generator, &exponent): (usize, &u32)| {
            let mut name = char::from(b'a' + (generator % LETTERS) as u8).to_string();
            if generator >= LETTERS {
                name += &(generator / LETTERS).to_string();
            }
            if exponent == 1 { name } else { format!("{name}^{exponent}") }
        };
        let present = self.0.iter().enumerate().filter(|(_, exponent)| **exponent > 0);
        let powers: Vec<_> = present.map(power).collect();
        if powers.is_empty() { f.write_str("1") } else { f.write_str(&powers.join("*")) }
    }
}
