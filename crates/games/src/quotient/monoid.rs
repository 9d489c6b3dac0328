//! The classes of a quotient: how they multiply, and which are lost.

use hardnut_budget::{Effort, Lease};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagram::{Diagram, SetId, Word};
use super::{GaveUp, Limits};

/// A class of sums that play alike, by its number.
pub(crate) type Class = u16;

/// The class of the empty sum.
pub(crate) const IDENTITY: Class = 0;

/// A finite commutative monoid with a set of lost classes.
///
/// A heap is a generator if its class is no product of earlier ones. Each class is named by its
/// least product of generators, where fewer of a later generator is less, and they are numbered in
/// that order.
pub(crate) struct Monoid {
    /// Row by row.
    products: Vec<Class>,
    lost: Vec<bool>,
    /// For each class but the identity: its name without the last generator, and that generator.
    factors: Vec<(Class, usize)>,
    /// The level of each generator in the diagram, and its class.
    generators: Vec<(u16, Class)>,
    _lease: Lease,
}

impl Monoid {
    /// The quotient of no heaps.
    pub(super) fn trivial() -> Self {
        Self {
            products: vec![IDENTITY],
            lost: vec![false],
            factors: Vec::new(),
            generators: Vec::new(),
            _lease: Lease::default(),
        }
    }

    /// The quotient of the heaps of `diagram`, and the class of each.
    ///
    /// Two sums play alike just if the same sums complete them to lost ones. Such a set of
    /// completions is stored only once, so the sets are the classes.
    pub(super) fn of(
        diagram: &mut Diagram,
        limits: Limits,
        effort: &mut Effort,
    ) -> Result<(Self, Vec<Class>), GaveUp> {
        let lost_sums = diagram.lost(limits, effort)?;
        let mut sets: IndexSet<SetId, FxBuildHasher> = IndexSet::from_iter([lost_sums]);
        let mut factors = Vec::new();
        let mut generators = Vec::new();
        let mut heaps = Vec::new();
        for level in 0..diagram.levels() {
            let alone = diagram.completions(lost_sums, level, effort)?;
            let known = sets.get_index_of(&alone);
            heaps.push(known.unwrap_or(sets.len()) as Class);
            if known.is_some() {
                continue;
            }
            generators.push((level, sets.len() as Class));
            let mut class = 0;
            while let Some(&set) = sets.get_index(class) {
                if sets.insert(diagram.completions(set, level, effort)?) {
                    factors.push((class as Class, generators.len() - 1));
                }
                if sets.len() > limits.classes {
                    return Err(GaveUp::TooLarge);
                }
                class += 1;
            }
        }
        let mut multiples = Vec::new();
        for &(level, _) in &generators {
            let times = |&set| {
                let product = sets.get_index_of(&diagram.completions(set, level, effort)?);
                Ok(product.expect("the products of generators are closed") as Class)
            };
            multiples.push(sets.iter().map(times).collect::<Result<Vec<_>, GaveUp>>()?);
        }
        let order = sets.len();
        let lease = Lease::new(effort.budget(), (order as u64).pow(2) * size_of::<Class>() as u64)?;
        let mut products = Vec::with_capacity(order * order);
        products.extend(0..order as Class);
        for &(rest, generator) in &factors {
            effort.try_spend(order)?;
            let row = products.len();
            products.extend_from_within(usize::from(rest) * order..usize::from(rest + 1) * order);
            for product in &mut products[row..] {
                *product = multiples[generator][usize::from(*product)];
            }
        }
        let lost = sets.iter().map(|&set| diagram.holds_empty_sum(set)).collect();
        Ok((Self { products, lost, factors, generators, _lease: lease }, heaps))
    }

    /// The number of classes.
    pub(crate) fn order(&self) -> usize {
        self.lost.len()
    }

    pub(crate) fn classes(&self) -> std::ops::Range<Class> {
        0..self.order() as Class
    }

    /// The product of `class` with each class.
    #[inline]
    pub(crate) fn multiples(&self, class: Class) -> &[Class] {
        &self.products[usize::from(class) * self.order()..][..self.order()]
    }

    #[inline]
    pub(crate) fn product(&self, a: Class, b: Class) -> Class {
        self.products[usize::from(a) * self.order() + usize::from(b)]
    }

    #[inline]
    pub(crate) fn is_lost(&self, class: Class) -> bool {
        self.lost[usize::from(class)]
    }

    pub(crate) fn lost_classes(&self) -> impl Iterator<Item = Class> {
        self.classes().filter(|&class| self.is_lost(class))
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = Class> {
        self.generators.iter().map(|&(_, class)| class)
    }

    /// The sum of heaps that `class` is named by.
    pub(super) fn word(&self, class: Class) -> Word {
        self.generators_in(class).map(|generator| self.generators[generator].0).collect()
    }

    /// With repeats, the latest first.
    pub(super) fn generators_in(&self, mut class: Class) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (rest, generator) = self.factors[usize::from(class).checked_sub(1)?];
            class = rest;
            Some(generator)
        })
    }
}
